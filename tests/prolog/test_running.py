"""A task means what it means in plain SWI-Prolog, or is refused by name."""

import subprocess

import pytest

import proofwalk
from proofwalk.prolog.bridge import find_swipl
from proofwalk.prolog.errors import Error

MODES = ":- modeh(1,f(+t)). :- modeb(1,p(+t)). :- determination(f/1,p/1). p(a). p(b). :- [bk].\n"
ASK = """forall(between(0, 5, N),
    (   call_delays(g(N), D), D == true -> writeln(yes)
    ;   g(N) -> writeln(undecided) ; writeln(no) ))"""
PROGRAMS = {
    "undefined": b""":- table u/0. u :- undefined.
        g(0) :- u. g(1) :- \\+ u. g(2) :- ( u ; true ). g(3) :- u, fail. g(4) :- tnot(u).
        g(5) :- G = undefined, call(G).""",
    "game": b""":- table win/1. win(X) :- move(X,Y), tnot(win(Y)).
        move(0,1). move(1,0). move(2,3). move(4,0). move(4,3). move(5,2).
        g(N) :- once(win(N)).""",
    "stratified": b""":- table r/2, far/1. r(X,Y) :- e(X,Y). r(X,Y) :- r(X,Z), e(Z,Y).
        e(0,1). e(1,0). e(1,2). far(X) :- tnot(r(0,X)). g(N) :- far(N).""",
    "rationals": b"""v(1/2). :- set_prolog_flag(rational_syntax, natural). w(1/2).
        g(0) :- w(X), rational(X). g(1) :- v(X), rational(X).""",
    "joined": b""":- dynamic(d/1), set_prolog_flag(double_quotes, codes), op(700, xfx, is_a).
        :- set_prolog_flag(verbose, silent). :- set_prolog_flag(iso, false).
        g(0) :- "a" = [_]. g(1) :- X = (a is_a b), compound(X). g(2) :- d(_).""",
    "encodings": b"""% :- encoding(iso_latin_1).
        u('\xc3\xa9'). :- encoding(iso_latin_1). w('caf\xe9'). v('\xc3\xa9').
        :- encoding(utf8). x('\xc3\xa9').
        g(0) :- w(X), atom_length(X,4). g(1) :- v(X), atom_length(X,2). g(2) :- u(X), x(X).""",
    "letters": """g(0) :- char_type('Ø', upper). g(1) :- upcase_atom(é, 'É').
        g(2) :- char_type(ж, alpha). g(3) :- string_lower("Ø", "ø").""".encode(),
    "inspection": b"""g(0) :- term_singletons(f(X,X,_), [_]). g(1) :- f(_) \\=@= f(a).
        g(2) :- divmod(7,2,3,1). g(3) :- is_most_general_term(f(_)). g(4) :- same_term(a,b).""",
}


@pytest.fixture
def task(tmp_path):
    def write(background):
        files = {"t.b": MODES.encode(), "t.f": b"f(a). f(b).", "t.n": b"f(c).", "bk.pl": background}
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return tmp_path / "t"

    return write


def plain(file):
    start = f"set_prolog_flag(encoding, utf8), consult('{file}')"
    command = [find_swipl(), "-f", "none", "-q", "-g", start, "-g", ASK, "-t", "halt"]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()


@pytest.mark.parametrize("name", PROGRAMS)
def test_verdicts_are_those_of_plain_prolog_in_any_locale(task, tmp_path, monkeypatch, name):
    monkeypatch.setenv("LC_ALL", "C")
    with proofwalk.learn(task(PROGRAMS[name])) as model:
        model.save(tmp_path / "t.model")
    with proofwalk.load(tmp_path / "t.model") as model:
        verdicts = [str(model.predict(f"g({n})")) for n in range(6)]
        model.export(tmp_path / "exported.pl")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    assert verdicts == plain(tmp_path / "bk.pl") == plain(tmp_path / "exported.pl")


@pytest.mark.parametrize(
    ("directive", "name"),
    [
        ("set_prolog_flag(prefer_rationals, true)", "prefer_rationals"),
        ("set_prolog_flag(float_zero_div, infinity)", "float_zero_div"),
        ("set_prolog_flag(var_prefix, true)", "var_prefix"),
        ("set_prolog_flag(character_escapes, false)", "character_escapes"),
        ("set_prolog_flag(allow_variable_name_as_functor, true)", "allow_variable_name"),
        ("initialization(set_prolog_flag(double_quotes, atom))", "double_quotes"),
        ("char_conversion(a, b)", "char_conversion"),
        ("encoding(utf16be)", "utf16be"),
        ("table p/1 as max_answers(1)", "plain tables"),
    ],
)
def test_what_cannot_act_as_in_prolog_is_refused_by_name(task, directive, name):
    with pytest.raises(Error, match=f"bk.pl:2: .*{name}"):
        proofwalk.check(task(f"\n:- {directive}.".encode()))


def test_an_undefined_condition_is_no_ground_for_a_rule(task):
    with proofwalk.learn(task(b"")) as model:
        assert len(model.rules) == 1
    background = MODES.replace(
        "p(a). p(b). :- [bk].", ":- table p/1. p(a). p(b). p(c) :- undefined."
    )
    with proofwalk.learn(
        proofwalk.Task(background, "f(a). f(b).", "f(c)."), strategy="aleph"
    ) as model:
        assert model.rules == []


def test_a_proof_rests_on_nothing_undefined(task):
    with proofwalk.learn(task(PROGRAMS["game"])) as model:
        text = str(model.why("win(4)").as_json(depth=9))
    assert "move(4,3)" in text and "move(4,0)" not in text and "3 does not win" in text


def test_a_saved_model_opens_with_a_flag_that_is_now_refused(task, tmp_path):
    with proofwalk.learn(task(b"")) as model:
        model.explainer.model.record.sources.texts["bk.pl"] = ":- set_prolog_flag(iso, true)."
        model.save(tmp_path / "t.model")
    with proofwalk.load(tmp_path / "t.model") as model:
        assert model.predict("f(a)") and "the flag iso" in model.warnings[0].message


def test_hooks_have_alephs_helpers(tmp_path):
    background = """:- modeh(1, late(+parcel)).
    :- modeb(1, abroad(+parcel)). :- determination(late/1, abroad/1).
    :- modeb(1, heavy(+parcel)). :- determination(late/1, heavy/1).
    abroad(1). abroad(2). heavy(1). heavy(2). heavy(3).
    false :- hypothesis(_, Body, _), goals_to_list(Body, Goals),
        member(abroad(_), Goals), \\+ member(heavy(_), Goals).
    prune((Head :- Body)) :- term_singletons(Head-Body, [_, _|_]).
    g(0) :- goals_to_list((true,a,b), [a,b]), list_to_goals([a,b], (a,b)).
    g(1) :- clause_to_list((h :- a,b), [h,a,b]), clause_to_list(h, [h]).
    g(2) :- list_to_clause([h], (h :- true)), list_to_clause([h,a], (h :- a)).
    g(3) :- nlits((h :- a,b), 3), nlits((a,b), 2), aleph_append([a], [b], [b,a]).
    g(4) :- findall(X, aleph_member1(X, [a,b]), [a]), aleph_delete1(a, [a,b,a], [b,a]).
    g(5) :- aleph_subset1([a], [b,a]), aleph_reverse([a,b], [b,a]).
    """
    task = proofwalk.Task(background, "late(1). late(2).", "late(3). late(4).")
    with proofwalk.learn(task, strategy="aleph") as model:
        assert model.explainer.model.record.rules == ["late(A) :- abroad(A), heavy(A)."]
        assert all(model.predict(f"g({n})") for n in range(6)) and model.warnings == []
        model.export(tmp_path / "exported.pl")
    assert plain(tmp_path / "exported.pl") == ["yes"] * 6


def test_a_counterfactual_sees_through_tnot(task):
    game = b":- table win/1. win(X) :- move(X,Y), tnot(win(Y)). move(c,d). move(d,e)."
    with proofwalk.learn(task(game)) as model:
        assert "If d did not move e, c would win." in str(model.counterfactuals("win(c)").as_json())


@pytest.mark.parametrize(
    ("background", "cause"),
    [
        (":- table p/1. p(X) :- tnot(p(X)).", "the rules make it neither true nor false"),
        ("p(_) :- undefined.", "the rules make it neither true nor false"),
        ("p(X) :- X > 1.", "the proof ended in an error"),
        ("p(X) :- p(s(X)).", "the proof did not finish"),
    ],
)
def test_an_undecided_answer_names_its_cause(given, background, cause):
    answer = given(background).why_not("t(a)")
    assert answer.verdict == "undecided"
    assert answer.text.startswith(f"Undecided: {cause}, so the model cannot say whether")
