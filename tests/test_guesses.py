"""Lines that are not wholly understood: a guess is spelt out, or else only offered."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from explain.dialogue.hearing import gist

ROOT = Path(__file__).parents[1]
TASKS = ROOT / "benchmarks/questions/tasks"
LINES = [
    row.partition(" | ")[2] for row in (ROOT / "scripts/gist.txt").read_text("utf-8").splitlines()
]
TAKEN = "I take that as: "


@pytest.fixture(scope="module")
def flights():
    with proofwalk.learn(TASKS / "flights.csv", target="delayed", id="flight") as model:
        yield model


def after(model, *lines):
    chat = model.chat()
    return [chat.ask(line) for line in lines][-1]


@pytest.mark.parametrize(
    ("line", "act", "taken"),
    [
        (
            "so what's the story with 102, how come it took off promptly",
            "why-not",
            "Why is flight 102 not delayed?",
        ),
        (
            "what could the crew have done to avoid it",
            "counterfactual",
            "What would change whether flight 101 is delayed?",
        ),
        (
            "say the wind eased off to 5, would it still be held up",
            "what-if",
            "What if flight 101 has a wind speed of 5",
        ),
        (
            "does the weather come into it at all",
            "because",
            "Does “weather” matter for flight 101?",
        ),
        ("anything in my spreadsheet that looks dodgy?", "review", "What should I check?"),
    ],
)
def test_a_guess_says_what_it_answers(flights, line, act, taken):
    reply = after(flights, "Is 101 delayed?", line)
    assert (reply.act, reply.text[: len(TAKEN + taken)]) == (act, TAKEN + taken)


@pytest.mark.parametrize(
    "line",
    [
        "did 102 get diverted in the end",
        "how come Lufthansa was held up",
        "how come 999 was held up",
        "can you email the passengers a voucher",
    ],
)
def test_what_may_be_about_something_else_is_not_answered(flights, line):
    assert after(flights, "Is 101 delayed?", line).act == "unclear"


def test_a_guess_that_is_only_offered_can_be_chosen(flights):
    chat = flights.chat()
    reply = chat.ask("is 102 running behind schedule")
    assert reply.text.endswith("Did you mean: Is flight 102 delayed?")
    assert chat.ask(reply.choices[0]).goal == "delayed('102')"


def test_a_remark_before_a_why_sets_no_limit(flights):
    line = "101 only had a wind speed of 40, how on earth was it delayed"
    assert after(flights, "Is 102 delayed?", line).act != "constrain"


def test_a_supposition_about_the_part_leaves_other_cases_alone():
    facts = "bright_screen(a). bright_screen(b). old(c)."
    modes = ":- modeh(1, drains(+phone)). :- modeb(1, bright_screen(+phone))."
    words = '[wording]\n"bright_screen(A)" = "{A} has a bright screen"'
    task = proofwalk.Task(f"{modes} {facts}", ["drains(a)", "drains(b)"], ["drains(c)"], words)
    with proofwalk.learn(task) as model:
        said = after(model, "drains(b)?", "what if the screen wasn't bright").text
    assert said.startswith("Suppose that b does not have a bright screen.")


def test_the_weights_are_for_todays_cues():
    fitted = {name.removeprefix("cue ") for name in gist._weights() if name.startswith("cue ")}
    assert fitted and fitted <= {name for name, _ in gist._CUES}, "run scripts/gist.py"


@settings(max_examples=150)
@given(
    line=st.sampled_from(LINES),
    names=st.lists(st.sampled_from(["Argo", "Bobby", "the rabbit"]), min_size=9, max_size=9),
)
def test_any_line_gets_a_reply_and_changes_no_model(beings, line, names):
    for name in names:
        line = line.replace("@", name, 1)
    chat = beings.chat()
    chat.ask("Why does Argo track down Bobby?")
    reply = chat.ask(line)
    assert reply.text.removeprefix(TAKEN).strip() and reply.choices
    assert chat.latest.explainer is beings.explainer
