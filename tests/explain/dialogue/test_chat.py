"""The dialogue: what it answers, what it remembers, and that its choices work."""

import json
import subprocess
import sys

import pytest
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.explain.dialogue.acts import Act
from support import CASES

WHY = "why does Bobby track down dandelion?"
GOAL = "tracks_down(bobby,dandelion)"


def last(model, *lines):
    chat = model.chat()
    return [chat.ask(line) for line in lines][-1]


def test_a_walk_down_a_proof_and_back(beings):
    chat = beings.chat()
    lines = WHY, "why is he a herbivore?", "the first reason", "show me", "go back", "go back"
    replies = [chat.ask(line) for line in lines]
    assert [(reply.act, reply.goal, reply.path) for reply in replies] == [
        ("why", GOAL, ()),
        ("drill-down", "is(bobby,herbivore)", (0,)),
        ("drill-down", "is_a(bobby,rabbit)", (0, 0)),
        ("picture", "is_a(bobby,rabbit)", (0, 0)),
        ("back", "is(bobby,herbivore)", (0,)),
        ("back", GOAL, ()),
    ]
    assert replies[0].text == (
        "The model predicts that Bobby tracks down the dandelion, by rule 2, because:\n"
        "1. Bobby is a herbivore.\n2. The dandelion is a plant."
    )
    assert replies[2].text == "Bobby is a rabbit. This is a given fact (task.b, line 43)."
    assert chat.turns == list(zip(lines, replies, strict=True))


@pytest.mark.parametrize(
    ("lines", "act", "goal", "text"),
    [
        (["what are the rules?"], "global", None, "Rule 1: A carnivore tracks down a herbivore."),
        (["tell me about rule 9"], "unclear", None, "no rule 9: the model has 2 rules"),
        (["tracks_down(X, bobby)?"], "whether", "tracks_down(A,bobby)", "- Rusty tracks down"),
        (["does Bobby track down dandelion?", "why?"], "why", GOAL, "by rule 2"),
        (
            ["why does Argo track down Argo?"],
            "why-not",
            "tracks_down(argo,argo)",
            "That is not so. The model predicts that Argo does not track down Argo. The nearest",
        ),
        (
            ["why doesn't Bobby track down dandelion?"],
            "why-not",
            GOAL,
            "That is by rule 2, because",
        ),
        ([WHY, "why is that?", "go back", "why is that?"], "drill-down", "is(dandelion,plant)", ""),
        ([WHY, "what is a carnivore?"], "define", None, "a carnivore: a dog, a fox and a cat."),
        ([WHY, "reason 1", "what is a dog?", "go back"], "back", "is(bobby,herbivore)", "rabbit"),
        ([WHY, "does Argo track down Bobby?", "go back"], "back", GOAL, "by rule 2"),
        ([WHY, "any other reason?"], "alternative", GOAL, "There is no other reason why the"),
        ([WHY, "xyzzy plugh", "reason 2"], "drill-down", "is(dandelion,plant)", "a flower"),
        (["go back"], "back", None, "This is where we started."),
        (["why?"], "unclear", None, ""),
    ],
)
def test_a_reply(beings, lines, act, goal, text):
    reply = last(beings, *lines)
    assert (reply.act, reply.goal) == (act, goal)
    assert text in reply.text
    assert reply.choices


def test_the_wish_for_pictures_or_words_is_kept(beings):
    assert last(beings, WHY).drawing is None
    assert last(beings, WHY, "show me", "reason 1").drawing.nodes
    worded = last(beings, WHY, "show me", "Say it in words", "reason 1")
    assert (worded.drawing, worded.pictures) == (None, ())


def test_a_click_is_the_same_as_asking(beings):
    chat = beings.chat()
    assert chat.visit(GOAL, (0,)) == last(beings, WHY, "reason 1")
    assert chat.turns[0][0] == "Why is Bobby a herbivore?"
    assert chat.visit(GOAL, (7,)).act == "unclear"
    assert chat.ask("go back").goal == GOAL


def test_alternatives_are_never_repeated(given):
    model = given(
        "owns(a, x1). owns(a, x2). owns(a, x2). rich(a).", "t(X) :- owns(X, _). t(X) :- rich(X)."
    )
    chat = model.chat()
    claim = "The model predicts that a is classed as “t”"
    assert [chat.ask(line).text for line in ["why t(a)?", *["any other reason?"] * 3]] == [
        f"{claim}, by rule 1, because a owns x1.",
        f"There is another reason. {claim}, by rule 1, because a owns x2.",
        f"There is another reason. {claim}, by rule 2, because a is rich.",
        "There is no other reason why the model predicts that a is classed as “t”.",
    ]


@pytest.mark.parametrize(
    ("background", "goal", "text"),
    [
        ("p(X) :- q(X), !. p(X) :- r(X). q(a). r(a).", "p(a)", "There is no other"),
        (
            "p(X, Y) :- e(X, Y). p(X, Y) :- p(X, Z), e(Z, Y). e(a, b). e(b, c). e(c, b). p(a).",
            "p(a, b)",
            "There is no other",
        ),
        ("p(X) :- q(X). p(X) :- r(X, 0). q(a). r(X, N) :- r(X, s(N)).", "p(a)", "did not finish"),
    ],
    ids=["cut", "cycle", "endless"],
)
def test_what_is_no_proof_is_no_alternative(given, background, goal, text):
    assert text in last(given(background), f"why {goal}?", "any other reason?").text


def test_undecided_is_never_told_as_no(given):
    model = given("p(X) :- r(X, 0). r(X, N) :- r(X, s(N)).")
    for line in ("t(a)?", "why t(a)?", "why not t(a)?"):
        assert last(model, line).text.startswith("Undecided:")


def test_many_rules_are_told_a_few_at_a_time(given):
    rules = " ".join(f"t(X) :- size(X, {number})." for number in range(30))
    model = given("size(a, 29). size(b, 29).", rules, negatives="t(b).")
    chat = model.chat()
    texts = [chat.ask(line).text for line in ["what are the rules?", *["Any other rules?"] * 9]]
    told = [line.split(":")[0] for text in texts for line in text.splitlines()[1:]]
    assert told[:3] == ["Rule 1", "Rule 2", "Rule 30"]
    assert len(told) == len(set(told)) == 30
    assert "wrongly covers 1 negative example:\n- b is" in chat.ask("tell me about rule 30").text


def test_a_step_that_says_nothing_is_no_reason(given):
    model = given("size(a, 1). p(X) :- size(X, _), S = small, S = small.")
    assert [reason.goal for reason in model.why("p(a)").reasons] == ["size(a,1)"]


def test_a_predicate_is_defined_by_its_rules_its_facts_or_its_entry(tmp_path):
    (tmp_path / "rules.pl").write_text("flies(X) :- agile(X).")
    background = """:- modeh(1, flies(+animal)). :- modeb(1, agile(+animal)).
        agile(X) :- small(X). small(tweety). winged(tweety)."""
    entry = '[definitions]\n"winged/1" = "It has two wings."'
    task = proofwalk.Task(background, "flies(tweety).", wording=entry)
    with proofwalk.learn(task, rules=tmp_path / "rules.pl") as model:
        words = ("agile", "small", "winged")
        assert [last(model, f"what does {word} mean?").text for word in words] == [
            "“agile” is defined by 1 rule:\n- An animal is agile if it is small.",
            "“small” is given by 1 fact:\n- tweety is small.",
            "It has two wings.",
        ]


@pytest.mark.parametrize(
    "task",
    [*sorted(EXAMPLES.iterdir()), CASES / "cut-and-negation", CASES / "windows-and-names"],
    ids=lambda path: path.name,
)
def test_every_choice_does_what_it_says(task):
    """Each is also typed in lower case, so that it has to be understood rather than recognised."""

    def meaning(reply):
        return reply.act, reply.goal, reply.text

    with proofwalk.learn(task) as model:
        seen, ways = set(), [((), model.chat().opening)]
        for way, reply in ways:
            for choice in reply.choices:
                if (reply.text, choice) not in seen and len(seen) < 80:
                    seen.add((reply.text, choice))
                    picked = last(model, *way, choice)
                    assert picked.act != Act.UNCLEAR, (way, choice)
                    typed = last(model, *way, choice[0].lower() + choice[1:])
                    assert meaning(typed) == meaning(picked), (way, choice)
                    ways.append(((*way, choice), picked))
        assert {"global", "why", "drill-down", "picture", "back"} <= {one.act for _, one in ways}


LINES = [WHY, "why?", "why not?", "reason 2", "show me", "go back", "any other reason?", "rule 1"]
LINES += ["what are the rules?", "who is Bobby?", "tracks_down(argo, X)", "in words", "no", "ok"]
LINES += ["does Argo track down Argo?", "what if Bobby were a fox?", "what does has mean?"]


@settings(max_examples=60)
@for_any(st.lists(st.sampled_from(LINES) | st.text(max_size=12), max_size=12))
def test_any_dialogue_goes_on_and_stays_in_step_with_its_proof(beings, lines):
    chat = beings.chat()
    for reply in map(chat.ask, lines):
        assert reply.text and reply.choices
        if reply.act in ("why", "drill-down") and reply.root:
            assert beings.why(reply.root).at(reply.path).goal == reply.goal


def test_json_gives_one_line_for_each_line_at_once(beings_file):
    command = [sys.executable, "-m", "proofwalk", "chat", beings_file, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as chat:
        acts = []
        for line in (b"", b"\xff\xfe\0", b"goodbye", WHY.encode() + b"\r"):
            chat.stdin.write(line + b"\n")
            chat.stdin.flush()
            reply = json.loads(chat.stdout.readline())
            acts.append(reply["act"])
        assert chat.communicate()[0] == b""
    assert acts == ["unclear", "unclear", "end", "why"]
    assert list(reply) == ["act", "goal", "text", "pictures", "choices", "query"]


@pytest.mark.parametrize(
    ("first", "then", "act", "goal"),
    [
        ("why does Argo hunt Bobby", "and Dolly?", Act.WHY, "tracks_down(argo,dolly)"),
        ("does Argo hunt Bobby", "and Dolly?", Act.WHETHER, "tracks_down(argo,dolly)"),
        ("why isn't Argo a plant", "and Dolly?", Act.WHY_NOT, "is(dolly,plant)"),
        ("who is Argo", "and Dolly?", Act.DEFINE, None),
        (WHY, "and is Dolly a plant?", Act.WHETHER, "is(dolly,plant)"),
        (WHY, "2", Act.DRILL_DOWN, "is(dandelion,plant)"),
    ],
)
def test_a_short_line_follows_the_last_question(beings, first, then, act, goal):
    chat = beings.chat()
    chat.ask(first)
    reply = chat.ask(then)
    assert (reply.act, reply.goal) == (act, goal)


def test_starting_over_forgets_the_way(beings):
    chat = beings.chat()
    *_, reply = map(chat.ask, (WHY, "the first reason", "show me", "let's start over"))
    assert (reply.act, reply.goal, reply.text) == (Act.BACK, None, "This is where we started.")
    assert "Go back" not in reply.choices


def test_each_example_is_new_and_of_the_rule_in_view(beings):
    chat = beings.chat()
    first, second = map(chat.ask, ("give me an example", "another example"))
    assert first.act == second.act == Act.WHY and first.goal != second.goal
    for rule in ("rule 1", "rule 2"):
        chat.ask(rule)
        assert f"by {rule}" in chat.ask("for example?").text


def test_the_command_greets_and_stops_at_goodbye(run, beings_file):
    text = run("chat", beings_file, stdin=f"goodbye\n{WHY}\n").stdout
    assert text.startswith("This model has 2 rules.")
    assert "Goodbye." in text and "because" not in text
