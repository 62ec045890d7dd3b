import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofwalk.explain.language import english
from proofwalk.explain.language.lexicon import Lexicon
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.explain.language.wording import Wording
from proofwalk.ilp.task.task import Mode
from proofwalk.prolog.terms import Var, compound, head_and_body

MODES = """
ring_size_5(+drug,-ring)
tracks_down(+being,+being) is(+being,#concept) active(+drug) lumo(+drug,-energy)
benzene(+drug,-ring) atm(+drug,-atomid,#element,#int,-charge) bond(+drug,+atomid,-atomid,#int)
gteq(+charge,#float) gteq(+energy,#float) lteq(+charge,#float) lteq(+energy,#float) east(+train)
has_car(+train,-car) short(+car) closed(+car) wheels(+car,#int) load(+car,#shape,#int)
flies(+animal) bird(+animal) injured(+animal) grandparent(+person,+person) parent(+person,-person)
gets_gift(+member) tier(+member,#tier) comfortable(+room) temperature(+room,-degrees) great(+a,+a)
size(+a,-d) gt(+d,+d) advisedby(+person,+person) publication(-title,+person)
publication(+title,-person) professor(+person) lives_in(+person,-town) neighbour(+person,+person)
capital(+city,-country) author(+book,-person) owner(+person,-car) flex(+part,-flexval)
samecourse(+course,+course) taughtby(+course,-person,-quarter) in_front(+train,-car,-car)
alert(#kind,+drug,-ring) bought(+customer,-item) directed(+film,-person) rated(+film,#stars)
contents(+crate,#goods) ring_subst_2(+drug,-b) pi_doner(+b,-c)
"""

# Each goal or rule is followed by its sentence, indented.
GOALS = r"""
is(rabbit,herbivore)
    A rabbit is a herbivore.
is_a(d1,apple_tree)
    d1 is an apple tree.
has(rabbit,fur)
    A rabbit has fur.
has(rabbit,stomach)
    A rabbit has a stomach.
\+ owes(m3,_)
    m3 does not owe anything.
\+ has_car(t1,_)
    t1 does not have any car.
has_no_gills(x)
    x has no gills.
livesIn('李明','New York')
    李明 lives in New York.
likes('iPhone','<b>Ann</b>')
    iPhone likes <b>Ann</b>.
atm(d1,d1_1,c,22,-0.117)
    d1 has the atom d1_1 with element c, value 22 and charge -0.117.
lumo(d1,-1.4)
    d1 has a lumo of -1.4.
wheels(c1,1)
    c1 has 1 wheel.
parent(ann,bob)
    ann is a parent of bob.
colour(x,red)
    x has the colour red.
great(d1,d2)
    d1 is linked by “great” to d2.
capital(paris,france)
    paris is linked by “capital” to france.
author(b1,ann)
    b1 has the author ann.
owner(ann,c1)
    ann is an owner of c1.
flex(x,flex0)
    x has the flex flex0.
samecourse(a1,a2)
    a1 is the same course as a2.
older(ann,bob)
    ann is older than bob.
taughtby(c1,ann,q1)
    c1 is taught by ann with quarter q1.
in_front(t1,c1,c2)
    “in_front” holds with train t1, first car c1 and second car c2.
alert(halide,d1,r1)
    d1 has an “alert” entry with kind halide and ring r1.
left(p(1,2),p(0,2))
    p(1, 2) is linked by “left” to p(0, 2).
left_of(a1,b1)
    a1 is left of b1.
is_north(a1,b1)
    a1 is north of b1.
ring_subst_2(d1,cf3)
    d1 has ring_subst_2 cf3.
mix(a1,b1,c1)
    “mix” holds for a1, b1 and c1.
survived(p1)
    p1 survived.
\+ has_defaulted(p1)
    p1 did not default.
acted_in(ann,f1)
    ann acted in f1.
\+ wrote(ann,b1)
    ann did not write b1.
\+ bought(ann,_)
    ann did not buy any item.
contents(c1,fruit)
    c1 has the contents fruit.
edge(n1,n2)
    n1 has an edge to n2.
published(dune,chilton)
    dune is linked by “published” to chilton.
starred(e1)
    e1 is starred.
sold(h1)
    h1 is sold.
ordered_in(o1,may)
    o1 is ordered in may.
passed_by(b1,senate)
    b1 is passed by senate.
directed(f1,ann)
    f1 is linked by “directed” to ann.
rated(f1,good)
    f1 has the rated value good.
in_shed(x)
    x is in a shed.
open(x)
    x is open.
can_fly(x)
    x can fly.
metabolism(g1)
    g1 is classed as “metabolism”.
raining
    “raining” holds.
length([a,b,c,d,e,f,g,h,i,j],10)
    [a, b, c, d, e, f and 4 more] has a length of 10.
findall(D,visit(m1,D),[mon,wed])
    [mon, wed] is the list of everything that m1 visits.
960 >= 500
    960 is at least 500.
tracks_down(bobby,X)
    bobby tracks down a being.
bond(d1,a1,a2,7)
    d1 has a bond with value 7 from atom a1 to atom a2.
colour(x,'dark and red')
    x has the colour “dark and red”.
findall(C,short(C),[c1])
    [c1] is the list of every car that is short.
findall(C,has_car(t1,C),[c1])
    [c1] is the list of every car that t1 has.
"""

RULES = r"""
active(A) :- atm(A,B,cl,93,C), bond(A,D,E,1), bond(A,F,E,2)
    A drug is active if it has an atom with element cl and value 93, has a bond with value 1 to
    a second atom, and has a bond with value 2 to the second atom.
in_front(A,B,B)
    “in_front” holds with train A, first car B and second car B in every case.
active(A) :- ring_size_5(A,B)
    A drug is active if it has a ring of size 5.
tracks_down(A,B) :- is(A,carnivore), is(B,herbivore)
    A carnivore tracks down a herbivore.
active(A) :- atm(A,B,c,22,C), lteq(C,0.1)
    A drug is active if it has an atom with element c, value 22 and a charge of at most 0.1.
active(A) :- atm(A,B,c,27,C), bond(A,B,D,1), lumo(A,E), lteq(E,-1.2)
    A drug is active if it has an atom with element c and value 27, has a bond with value 1 from
    the atom, and has a lumo of at most -1.2.
active(A) :- atm(A,B,c,27,C), atm(A,D,n,38,C), benzene(A,E)
    A drug is active if it has an atom with element c, value 27 and a charge; has an atom with
    element n, value 38 and that same charge; and has a benzene.
east(A) :- has_car(A,B), short(B), closed(B), wheels(B,2)
    A train is east if all of these hold:
    - the train has a car
    - the car is short
    - the car is closed
    - the car has 2 wheels
east(A) :- has_car(A,B), short(B), closed(B)
    A train is east if it has a car that is short and closed.
east(A) :- has_car(A,B), short(B), wheels(B,2)
    A train is east if it has a car that is short and that has 2 wheels.
great(A,B) :- ring_subst_2(A,C), ring_subst_2(B,C)
    A is linked by “great” to B if A has ring_subst_2 C and B has ring_subst_2 C.
active(A) :- ring_subst_2(A,B), great_ne(B,C), lumo(A,D), \+ (r_subst(A,E), pi_doner(E,F))
    Drug A is active if all of these hold:
    - drug A has ring_subst_2 B
    - B is linked by “great_ne” to something
    - drug A has a lumo
    - there is no E such that drug A is linked by “r_subst” to E and E has a pi_doner
east(A) :- \+ (has_car(A,B), short(B))
    A train is east unless it has a car that is short.
east(A) :- has_car(A,B), \+ short(B), \+ load(B,_,3)
    A train is east if it has a car that is not short and that does not have a load with value
    3.
flies(A) :- bird(A), \+ injured(A)
    An animal flies if it is a bird and is not injured.
flies(A) :- bird(A), \+ (injured(A) ; small(A))
    An animal flies if it is a bird, and (it is not true that either the animal is injured or the
    animal is small).
flies(A) :- (bird(A) ; bat(A)), not(injured(A))
    An animal flies if (either the animal is a bird or the animal is a bat), and the animal is
    not injured.
flies(A)
    An animal flies in every case.
grandparent(A,B) :- parent(A,C), parent(C,B)
    A person is a grandparent of a second person if the first is a parent of a third person who
    is a parent of the second.
neighbour(A,B) :- lives_in(A,C), lives_in(B,C), A \= B
    A person is a neighbour of a second person if the first person lives in a town, the second
    person lives in the town, and the first person is different from the second person.
advisedby(A,B) :- professor(B), publication(C,A), publication(C,B)
    Person A is advised by person B if person B is a professor, title C is linked by “publication”
    to person A, and title C is linked by “publication” to person B.
comfortable(A) :- temperature(A,B), B >= 18, B =< 24.5
    A room is comfortable if it has a temperature of at least 18 and at most 24.5.
great(A,B) :- size(A,C), size(B,D), gt(C,D)
    A is linked by “great” to B if A has size C, B has size D, and C is greater than D.
settled(M) :- \+ owes(M,_)
    Something is settled if it does not owe anything.
orphan(M) :- \+ parent(_,M)
    A person is an orphan if nobody is a parent of the person.
regular(M) :- findall(D,visit(M,D),Ds), length(Ds,N), N >= 2
    Something is regular if there is a list of everything which that thing visits, and the list
    has a length of at least 2.
tier(M,T) :- points(M,P), P >= 500, !, T = gold
    A member has a tier if the member has at least 500 points, and the tier is gold; no later
    rule is then tried.
tier(M,T) :- points(M,P), (P >= 200 -> T = silver ; T = bronze)
    A member has a tier if the member has a number of points, and (if the number of points is at
    least 200 then the tier is silver, and otherwise the tier is bronze).
east(A) :- forall(has_car(A,B), short(B))
    A train is east if whenever the train has a car, the car is short.
active(A) :- lumo(A,B), \+ gteq(B,1)
    A drug is active if it has a lumo that is not at least 1.
active(A) :- \+ (lumo(A,B), gteq(B,1))
    A drug is active unless it has a lumo of at least 1.
flies(A) :- bird(A)
    A bird flies.
tracks_down(A,B) :- is(A,carnivore)
    A being tracks down a second being if the first is a carnivore.
tracks_down(A,B) :- is(A,carnivore), is(B,carnivore)
    A carnivore tracks down a second carnivore.
tracks_down(A,A) :- is(A,carnivore)
    A being tracks down itself if it is a carnivore.
flies(A) :- \+ bird(A)
    An animal flies if it is not a bird.
east(A) :- has_car(A,B), short(B), has_car(A,C), closed(C)
    A train is east if all of these hold:
    - the train has a car
    - the first car is short
    - the train has a second car
    - the second car is closed
active(A) :- bond(A,B,C,1), bond(A,C,B,2)
    A drug is active if it has a bond with value 1 from an atom to a second atom, and has a bond
    with value 2 from the second atom to the first atom.
east(A) :- wheels(A,C), doors(A,C)
    A train is east if it has a number of wheels and has as many doors as the number of wheels.
east(A) :- findall(B,load(B,C,3),D), length(D,2)
    A train is east if there is a list of each car such that the car has a load with value 3,
    and the list has a length of 2.
"""


def rows(table):
    found = re.findall(r"^(\S.*)\n((?: .*\n)+)", table, re.M)
    joined = ((text, re.sub(r"\n +(?=[^ -])", " ", words.strip())) for text, words in found)
    return [pytest.param(text, re.sub(r"\n +", "\n", words), id=text) for text, words in joined]


@pytest.fixture(scope="module")
def parse(beings):
    return beings.explainer.knowledge.parse


@pytest.fixture(scope="module")
def wording(parse):
    modes = [Mode(None, parse(mode)) for mode in MODES.split()]
    kinds = {"rabbit", "herbivore", "carnivore"}
    return Wording(Vocabulary(Lexicon(), modes, kinds.__contains__, {("is", 2)}.__contains__))


@pytest.mark.parametrize(("goal", "sentence"), rows(GOALS))
def test_a_goal_reads_from_its_names_alone(wording, parse, goal, sentence):
    assert wording.sentence(parse(goal)) == sentence


@pytest.mark.parametrize(("clause", "sentence"), rows(RULES))
def test_a_rule_reads_with_typed_nouns(wording, parse, clause, sentence):
    assert wording.worded_rule(*head_and_body(parse(clause))).text == sentence


@pytest.mark.parametrize(
    ("goal", "denial", "question", "label"),
    [
        ("tracks_down(x, y)", "x does not track down y", "does x track down y", "tracks down"),
        ("is_a(x, owl)", "x is not an owl", "is x an owl", "is a"),
        ("flies(x)", "x does not fly", "does x fly", "flies"),
        ("can_fly(x)", "x cannot fly", "can x fly", "can fly"),
        ("wheels(x, 2)", "x does not have 2 wheels", "does x have 2 wheels", "has wheels"),
        (
            r"\+ owes(x, _)",
            "x owes something",
            "is it true that x does not owe anything",
            "does not owe",
        ),
        (
            "has_no_fur(x)",
            "it is not true that x has no fur",
            "is it true that x has no fur",
            "has no fur",
        ),
    ],
)
def test_one_phrase_gives_every_form(wording, parse, goal, denial, question, label):
    forms = wording.negated, wording.question, wording.relation
    assert [form(parse(goal)) for form in forms] == [denial, question, label]


def test_a_built_in_name_is_arithmetic_unless_the_task_defines_it(wording, parse):
    plain = Wording(Vocabulary(Lexicon(), [], lambda _: False, lambda _: False))
    assert plain.statement(parse("7 is 1 + 2 * 3")) == "7 is equal to 1 + (2 × 3)"
    assert wording.statement(parse("is(x, red)")) == "x is red"


def test_only_a_name_of_several_plain_words_takes_a_capital(parse):
    lexicon = Lexicon(names={"t1": "train 1", "p5": "iPhone 5"})
    words = Wording(Vocabulary(lexicon, [], lambda _: False, lambda _: True))
    said = [words.sentence(parse(f"small({thing})")) for thing in ("t1", "p5", "'a b'")]
    assert said == ["Train 1 is small.", "iPhone 5 is small.", "a b is small."]


def test_a_type_can_be_given_its_noun(parse):
    lexicon = Lexicon(types={"drug": "molecule"})
    words = Wording(
        Vocabulary(lexicon, [Mode(1, parse("active(+drug)"))], lambda _: False, lambda _: True)
    )
    rule = head_and_body(parse("active(A) :- toxic(A)"))
    assert words.worded_rule(*rule).text == "A molecule is active if it is toxic."


@pytest.mark.parametrize(
    "text", ["an hour", "a unit", "an uncle", "a euro", "an owl", "an x value", "an MRI", "a user"]
)
def test_an_article_follows_the_sound(text):
    assert english.indefinite(text.partition(" ")[2]) == text


NAMES = st.text(max_size=6) | st.lists(
    st.sampled_from(
        [
            "is",
            "has",
            "of",
            "in",
            "by",
            "to",
            "a",
            "no",
            "same",
            "up",
            "size",
            "parent",
            "eats",
            "not",
            "than",
        ]
    ),
    min_size=1,
    max_size=3,
).map("_".join)


@given(NAMES, st.lists(st.text("aZ<'李{}", min_size=3), max_size=4), st.booleans())
def test_any_goal_keeps_its_constants_as_written(name, constants, typed):
    places = [compound("-" if at else "+", f"type{at}") for at in range(len(constants))]
    modes = [Mode(None, compound(name, *places))] if typed else []
    words = Wording(Vocabulary(Lexicon(), modes, lambda _: False, lambda _: True))
    goal = compound(name, *constants)
    for form in (words.sentence, words.negated, words.question):
        assert [constant for constant in constants if constant not in form(goal)] == []
    general = compound(name, *map(Var, constants))
    assert " if " in words.worded_rule(general, (general, general)).text
    single = words.worded_rule(general, (general,)).text
    assert " if " in single or re.fullmatch(r"An? (.+) is an? \1\.", single)  # "A bird is a bird."
