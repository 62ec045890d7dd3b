import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.parse import LONGEST_LINE, parse
from proofwalk.explain.dialogue.queries import Unclear, Whether, Why
from proofwalk.explain.language.lexicon import Lexicon
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import compound
from support.parsing import described

pytestmark = pytest.mark.usefixtures("without_encoder")

OFFICE = r"""
:- modeh(1, active(+drug)).
:- modeb(*, atm(+drug, -atom, #element, -charge)).
:- modeb(*, colour(+drug, #colour)).
:- modeb(*, logp(+drug, -number)).
:- modeb(*, advised_by(+person, +person)).
:- modeb(*, helps(+person, +person)).
:- modeb(*, parent(+person, +person)).
:- modeb(*, older(+person, +person)).
atm(d4, d4_1, c, -0.1). atm(d41, d41_1, o, 0.2). colour(d4, red). colour(d41, blue). logp(d4, 2.5).
advised_by(will, daniel). helps(daniel, 'Mary Ann'). parent(may, '<b>x</b>').
older(a, 'O\'Neil'). older('Zoë', back). long([car(1), car(2)]).
"""


@pytest.fixture(scope="module")
def tasks(tmp_path_factory):
    rules = tmp_path_factory.mktemp("office") / "rules.pl"
    rules.write_text("active(X) :- colour(X, red).")
    models = {name: proofwalk.learn(EXAMPLES / name) for name in ("beings", "family", "trains")}
    models["office"] = proofwalk.learn(proofwalk.Task(OFFICE, "active(d4).", ""), rules=rules)
    yield lambda name: models[name].explainer
    for model in models.values():
        model.close()


def heard(explainer, line, *in_view):
    """The query as text. The first goal `in_view` is the focus, and the others its reasons."""
    focus, *reasons = [*map(explainer.knowledge.parse, in_view)] or [None]
    context = Context(focus, tuple(reasons), choices=("Show me", "Go back"))
    text, query = described(explainer, line, context)
    return " ".join([text, *getattr(query, "candidates", ())])


def table(text):
    return [tuple(row.strip().split(" => ")) for row in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("line", "meant"),
    table("""
    what does tracks down mean? => global tracks_down
    when does a being hunt another being => global tracks_down
    What have you learned? => global
    what does it take to track down something => global tracks_down
    Argo hunts Bobby, doesn't he? => whether tracks_down(argo,bobby)
    explain the second rule => global rule 2
    wyh does Boby trakc down the dandelion => why tracks_down(bobby,dandelion)
    I don't get it, how come Argo's hunting Bobby? => why tracks_down(argo,bobby)
    That is fascinating! Why is Bobby chased by Argo? => why tracks_down(argo,bobby)
    why tracks_down(Argo, bobby)? => why tracks_down(argo,bobby)
    why not tracks_down(wanda,tulip) => why-not tracks_down(wanda,tulip)
    why doesn't Argo hunt Tweety => why-not tracks_down(argo,tweety)
    why not Argo? => why-not tracks_down(argo,dandelion)
    Could you tell me if Argo preys on Bobby, please? => whether tracks_down(argo,bobby)
    is Bobby Argo's prey => whether tracks_down(argo,bobby)
    does Argo hunt himself => whether tracks_down(argo,argo)
    who tracks down Bobby? => whether tracks_down(A,bobby)
    whom does Argo hunt => whether tracks_down(argo,A)
    who is Bobby hunted by => whether tracks_down(A,bobby)
    who is a herbivore => whether is(A,herbivore)
    do rabbits have fur => whether has(rabbit,fur)
    is Bobby the rabbit a living thing => whether is(bobby,being)
    and Argo? => whether tracks_down(argo,dandelion)
    what about the apple tree => whether tracks_down(bobby,apple_tree)
    why is that? => drill-down
    why is he a herbivor? => drill-down is(bobby,herbivore) reason 0
    why is it a plant => drill-down is(dandelion,plant) reason 1
    tell me more about the second reason => drill-down reason 1
    the last one => drill-down reason 1
    Sorry, what exactly is a carnivore? => define carnivore
    who is he => define bobby
    what does has mean => define has
    May I see a picture of that? => picture
    what does Bobby look like => picture bobby
    back to words please => picture words
    1 => picture
    option two => back
    go up a level => back
    any other reason? => alternative
    what can I ask? => help
    thanks, that's all => end
    ok, makes sense => accept
    that's wrong => reject
    fur has nothing to do with it => correct
    Samson is a cat, not a dog => correct
    that's wrong, Argo doesn't track down Tweety => correct
    does Molly hunt Bobby => unclear does Dolly hunt Bobby
    why tracks_down(zorro, bobby) => unclear
    does Argo or Bobby hunt Dolly => unclear
    the ninth reason => unclear
    7 => unclear
    asdf qwer => unclear
    can I use Bobby => unclear
    is it a herbivore? => whether is(bobby,herbivore)
    Argo is a dog, so why does he not hunt Tweety? => why-not tracks_down(argo,tweety)
    why is Argo chasin Bobby => why tracks_down(argo,bobby)
    elaborate on the plant part => drill-down is(dandelion,plant) reason 1
    I don't understand the first reason => drill-down reason 0
    cheers, goodbye => end
    ?! => unclear
    """),
)
def test_lines_in_a_dialogue(tasks, line, meant):
    in_view = "tracks_down(bobby,dandelion)", "is(bobby,herbivore)", "is(dandelion,plant)"
    assert heard(tasks("beings"), line, *in_view) == meant


@pytest.mark.parametrize(
    ("line", "meant"),
    table("""
    what makes a drug active => global active
    what makes compound D4 active => why active(d4)
    why is d41 inactive => why-not active(d41)
    why is this drug active => why active(d4)
    what about d41? => whether active(d41)
    which drugs are active => whether active(A)
    is d14 active => unclear is d4 active is d41 active
    is drug 99 active => unclear
    what's wrong with d41? => why-not active(d41)
    how much logp does d4 have => whether logp(d4,A)
    how do you decide if a drug is active => global active
    is d4 red => whether colour(d4,red)
    what is the colour of d4 => whether colour(d4,A)
    is d4's logp 2.5 => whether logp(d4,2.5)
    does d4 have an atom with element c => whether atm(d4,A,c,B)
    does Daniel advise Will => whether advised_by(will,daniel)
    is Daniel Will's advisor => whether advised_by(will,daniel)
    does daniel help "Mary Ann" => whether helps(daniel,'Mary Ann')
    does Daniela help Will => unclear does daniel help Will
    is May <b>x</b>'s parent => whether parent(may,'<b>x</b>')
    is Daniel's parent May => whether parent(may,daniel)
    is Daniel his own parent => whether parent(daniel,daniel)
    who is Daniel the parent of => whether parent(daniel,A)
    is zoe older than O'Neil => whether older('Zoë','O\\'Neil')
    what is a parent => define parent
    help => help
    go back => back
    """),
)
def test_a_task_with_no_wording_and_awkward_names(tasks, line, meant):
    assert heard(tasks("office"), line, "active(d4)") == meant


def test_an_unknown_word_is_never_passed_over(tasks):
    for line in ("does Argo love Bobby", "does Argo secretly hunt Bobby", "is he a dog"):
        assert heard(tasks("beings"), line).startswith("unclear")


def test_a_cue_gives_way_to_the_tasks_own_word(tasks):
    assert heard(tasks("trains"), "is it open?", "short(t1a)") == "whether open(t1a)"
    assert heard(tasks("trains"), "is train15 east-bound") == "whether eastbound(t15)"


def test_a_value_finds_its_own_predicate():
    background = """
    :- modeh(1, good(+dish)). :- modeb(1, taste(+dish, #flavour)). :- modeb(1, size(+dish, #size)).
    is_a(pea_soup, starter). taste(pea_soup, mild). size(pea_soup, small).
    """
    with proofwalk.learn(proofwalk.Task(background, "good(pea_soup).", "")) as model:
        for line, goal in (
            ("is pea soup mild", "taste(pea_soup,mild)"),
            ("is the soup small", "size(pea_soup,small)"),
            ("is it a starter", "is_a(pea_soup,starter)"),
        ):
            assert heard(model.explainer, line, "good(pea_soup)") == f"whether {goal}"


POST = """
:- modeh(1, delayed(+parcel)). :- modeb(1, heavy(+parcel)). :- modeb(*, contains(+parcel, -item)).
heavy(p1). heavy(p2). contains(p1, vase). is_a(vase, ornament). colour(p1, brown). weight(p1, 25).
shipped_to(p1, oslo). signed_by(p1, mr_reed). score(p1, speed, 30). owns('Ana Silva', p1).
"""


def test_facts_with_no_mode_and_other_ways_to_say_them():
    with proofwalk.learn(proofwalk.Task(POST, "delayed(p1).", "delayed(p3).")) as model:
        for line, meant in table("""
            is it brown => whether colour(p3,brown)
            does parcel 1 weigh 25 => whether weight(p1,25)
            did p1 score 30 in speed => whether score(p1,speed,30)
            did Mr. Reed sign p1 => whether signed_by(p1,mr_reed)
            does Ana own p1 => whether owns('Ana Silva',p1)
            is a vase contained in p1 => whether contains(p1,vase)
            was p1 shipped from Oslo => unclear Is p1 shipped to oslo?
            what about p1, is it heavy? => whether heavy(p1)
            I expected p3 to be delayed. Why isn't it? => why-not delayed(p3)
            but p1 is heavy, so why not? => why-not
            p2? => whether delayed(p2)
        """):
            assert (line, heard(model.explainer, line, "delayed(p3)")) == (line, meant)


def test_a_repeated_question_is_about_the_claim_and_presumes_nothing(tasks):
    explainer = tasks("trains")
    claim, step = map(explainer.knowledge.parse, ("eastbound(t5)", "closed(t5b)"))
    context = Context(step, act=Act.WHY, claim=claim)
    for train, kind in (("t1", Why), ("t2", Whether)):
        query = parse(explainer, f"same question for {train}", context).query
        assert query == kind(compound("eastbound", train))


def test_a_fragment_is_not_guessed_at(tasks):
    in_view = "eastbound(t5)", "has_car(t5,t5b)", "closed(t5b)"
    assert heard(tasks("trains"), "the closed part", *in_view) == "drill-down closed(t5b) reason 1"
    assert heard(tasks("trains"), "the long part", *in_view).startswith("unclear")
    assert heard(tasks("family"), "and Bruno?", "ancestor(alice,mia)") == (
        "unclear Is Bruno an ancestor of Mia? Is Alice an ancestor of Bruno?"
    )


def test_the_examples_have_synonyms(tasks):
    assert heard(tasks("family"), "is Clara Alice's child") == "whether parent(alice,clara)"
    assert heard(tasks("family"), "does Mia descend from Alice") == "whether ancestor(alice,mia)"
    assert heard(tasks("trains"), "why does train 1 go east") == "why eastbound(t1)"


def test_structures_and_comparisons_are_found_in_the_context(tasks):
    in_view = "long([car(1),car(2)])", "2.5 >= 2"
    assert heard(tasks("office"), "why is 2.5 at least 2?", *in_view).endswith("reason 0")
    line = "why is [car(1), car(2)] long"
    assert heard(tasks("office"), line, *in_view) == "why long([car(1),car(2)])"


def test_a_long_line_is_refused(tasks):
    query = parse(tasks("beings"), "a" * (LONGEST_LINE + 1), Context()).query
    doubt = "That is too long: a question may have 80 words and 2,000 characters."
    assert query == Unclear(doubt)


@pytest.mark.parametrize("name", ["beings", "family", "trains", "office"])
@for_all(data=st.data())
def test_what_the_model_says_is_understood(tasks, name, data):
    explainer = tasks(name)
    wording = explainer.wording
    mode = data.draw(st.sampled_from(explainer.model.task.modes))
    ranges = [explainer.knowledge.values(place.type) or ["fur"] for place, _ in mode.places()]
    goal = compound(mode.predicate[0], *(data.draw(st.sampled_from(one)) for one in ranges))
    for act, line in (
        (Act.WHETHER, f"{wording.question(goal)}?"),
        (Act.WHETHER, wording.sentence(goal)),
        (Act.WHY, f"Why {wording.question(goal)}?"),
        (Act.WHY_NOT, f"Explain why {wording.negated(goal)}"),
    ):
        query = parse(explainer, line, Context()).query
        assert (line, query.act) == (line, act)
        assert wording.statement(query.goal) == wording.statement(goal)


PIECES = (
    "why not is Bobby he 's ( ) [ ] ' \" , 2 rule the hunts who has X is(a,b) § · \0 \\ its own"
)


@for_all(st.text() | st.lists(st.sampled_from(PIECES.split())).map(" ".join))
def test_any_line_gets_a_request_whose_candidates_are_understood(tasks, line):
    query = parse(tasks("beings"), line, Context()).query
    assert query.act != Act.UNCLEAR or query.doubt
    for candidate in getattr(query, "candidates", ()):
        assert parse(tasks("beings"), candidate, Context()).query.act != Act.UNCLEAR


def test_synonyms_must_be_text():
    with pytest.raises(Error, match=r"task.toml:2: \[synonyms\] hunts: The value must be text"):
        Lexicon.read("[synonyms]\nhunts = [1]", "task.toml", str)
