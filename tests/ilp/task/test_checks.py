"""Mistakes that are found without learning, and the reasons for uncovered seeds."""

import pytest

import proofwalk
from support.learning import FAMILY, TRADE_OFF, learn, reasons

HEAD = ":- modeh(1, t(+x)). p(a). link(a, b). parent(a, b).\n"
SOUND = HEAD + ":- modeb(1, p(+x)). :- determination(t/1, p/1).\n"


def warnings(background, positives="t(a). t(b).", negatives="t(c)."):
    return [str(one) for one in proofwalk.check(proofwalk.Task(background, positives, negatives))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (":- set(noise, 0.1).", "It counts negatives; to allow a share of errors, use minacc."),
        (":- set(clauselength, 1).", "It counts the head, so no rule can have a body."),
        (":- set(minpos, 3).", "more than all the positives (2)"),
        (":- modeb(1, link(+x, -x)).", "Add `:- determination(t/1, link/2).`"),
        (":- determination(t/1, link/2).", "link/2 has no body mode"),
        (":- determination(t/2, p/1).", "t/2 has no head mode"),
        (":- modeb(1, parnet(+x, -x)).", "never defined, so this mode finds nothing. Did you mean"),
        (":- modeb(1, link(+x)). :- determination(t/1, link/1).", "Did you mean link/2?"),
        (":- modeb(1, not(q(+x))). :- determination(t/1, not/1).", "q/1 is never defined"),
        (":- modeb(1, p(x)).", "Without a sign, x is a name here and no type. Write +x for"),
        ("link(Ann, b).", "Ann is a variable, and stands for anything. For a name write 'Ann'"),
        (":- modeb(1, p(+y)).", "Nothing produces the type y, so no mode with +y is ever used."),
        (
            ":- set(i, 1). :- modeb(1, link(+x, -y)). :- modeb(1, p(+y)). "
            ":- determination(t/1, link/2).",
            "With i=1, no mode with +y is ever used: such an input is too far from the head. "
            "Set i to 2.",
        ),
    ],
)
def test_a_mistake_gets_one_warning_with_its_line(line, expected):
    [warning] = warnings(SOUND + line)
    assert warning.startswith("task.b:3: ")
    assert expected in warning


@pytest.mark.parametrize(
    "line",
    [
        ":- determination(t/1, t/1).",
        ":- mode(1, t(+x)).",
        ":- modeb(1, +x = #x). :- determination(t/1, (=)/2).",
        ":- dynamic q/1. :- modeb(1, q(+x)). :- determination(t/1, q/1).",
        ":- modeb(1, not(link(+x, +x))). :- modeb(1, link(+x, +x)). :- determination(t/1, not/1).",
    ],
)
def test_what_is_sound_gets_none(line):
    assert warnings(SOUND + line) == []


def test_a_misspelt_determination_is_offered_the_mode_that_lacks_one():
    found = warnings(SOUND + ":- modeb(1, parent(+x, -x)). :- determination(t/1, parnet/2).")
    assert found[1].endswith("this determination does nothing. Did you mean parent/2?")


def test_a_head_is_checked_against_its_modes_and_examples():
    modes = ":- modeh(1, t(f(+x), -y)). :- modeb(1, p(+x)). :- determination(t/2, p/1). p(a)."
    assert warnings(modes, "t(f(a), 1).\nt(b, 2). t(c, 2).", "t(f(c), 1).") == [
        "task.f:2: t(b,2) (and 1 more) fits no head mode, so no rule can cover it. "
        "Correct the example, or add a modeh for it.",
        "task.b:1: No usable body mode produces the head's output -y, so no rule can be finished. "
        "Add a mode with -y, or write +y or #y here.",
    ]


def test_the_command_finds_what_learn_warns_of_and_reads_the_wording(run, tmp_path):
    (tmp_path / "a.b").write_text(SOUND + ":- modeb(1, q(+x)).")
    (tmp_path / "a.f").write_text("t(a).")
    found = run("check", "a", "--json").json["warnings"]
    assert [(one["file"], one["line"]) for one in found] == [("a.b", 1), ("a.b", 3)]
    *same, searching = run("learn", "a", "--json").json["warnings"]
    assert same == found and searching["message"].startswith("posonly draws random examples")
    (tmp_path / "a.toml").write_text("[")
    assert "a.toml" in run("check", "a", status=1).stderr


@pytest.mark.parametrize(
    ("background", "examples", "settings", "expected"),
    [
        (FAMILY, ("12", "3"), {"i": 3, "clauselength": 3}, "Try clauselength=4, with which a rule"),
        (FAMILY, ("12", "3"), {"i": 3, "language": 1}, "with language=1. Try language=inf"),
        (FAMILY, ("12", "3"), {}, "with i=2 also holds of the negative example t(3). Check"),
        (
            TRADE_OFF,
            ("123", "56"),
            {"minpos": 3},
            "Try minpos=2, with which a rule covers it and 1",
        ),
        (TRADE_OFF, ("12", "5"), {"minpos": 3}, "Only 2 positives were left, and minpos is 3."),
        (TRADE_OFF, ("1", "5"), {}, "No other positive was left to share a rule with it"),
        (TRADE_OFF, ("134", "5"), {}, "Try noise=1, with which a rule covers it and 2 more"),
        (TRADE_OFF, ("10", "5"), {"noise": 1}, "The search found no rule of up to 4 literals"),
        (TRADE_OFF + "prune(_).", ("12", "5"), {}, "with no negatives, given the task's hooks."),
        (TRADE_OFF, ("12", "115"), {"noise": 1}, "negative example t(1) and 1 more."),
    ],
)
def test_an_uncovered_seed_is_told_what_stands_in_its_way(background, examples, settings, expected):
    assert expected in reasons(learn(background, *examples, **settings))["t(1)"]


def test_an_output_that_misses_an_input_by_a_letter_is_a_slip():
    modes = ":- modeh(1, t(+node)). :- modeb(1, link(+node, -nod)). :- determination(t/1, link/2)."
    assert warnings(f"{modes} link(a, b).") == [
        "task.b:1: No other mode has the type nod. Did you mean node?"
    ]


def test_a_variable_in_an_example_is_pointed_out():
    [warning] = warnings(SOUND + "same(X, X). any(_). first(X, [X|Rest]).", negatives="t(C).")
    assert warning.startswith("task.n:1: C is a variable")


def test_declarations_need_no_neck():
    assert warnings(SOUND.replace(":- ", "")) == []
