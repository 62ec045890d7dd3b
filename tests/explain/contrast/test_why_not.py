"""Why a goal does not hold: the reasons, their words, and their truth."""

import subprocess

import pytest
from hypothesis import given as generated
from hypothesis import settings
from hypothesis import strategies as st

GOAL = "tracks_down(argo, dandelion)"


def told(step):
    return [reason.text for reason in step.reasons]


def test_the_nearest_rule_comes_first(beings_file, run):
    answer = run("why-not", beings_file, "tracks_down(bobby, argo)", "--json").json
    assert answer["verdict"] == "no"
    assert [(one["rule"], one["holds"], one["fails"]) for one in answer["reasons"]] == [
        (2, ["is(bobby,herbivore)"], "is(argo,plant)"),
        (1, [], "is(bobby,carnivore)"),
    ]
    assert answer["reasons"][0]["text"] == (
        "Rule 2 does not apply: Bobby is a herbivore, but Argo is not a plant "
        "(Argo is a dog and a dog is a carnivore)."
    )


def test_a_goal_that_holds_or_is_undecided_has_no_reasons(beings, given):
    answer = beings.why_not("tracks_down(bobby, dandelion)")
    assert (answer.verdict, answer.reasons) == ("yes", [])
    answer = given("p(X) :- X > 1.").why_not("t(a)")
    assert (answer.verdict, answer.reasons) == ("undecided", [])


@pytest.mark.parametrize(
    ("background", "rules", "holds", "fails", "text"),
    [
        (
            "income(a, 2400).",
            "t(X) :- income(X, I), I >= 2500.",
            ["income(a,2400)"],
            "2400>=2500",
            "Rule 1 does not apply: a has an income of 2400, below 2500.",
        ),
        (
            "owns(a, b). owns(a, c). red(c). big(b).",
            "t(X) :- owns(X, Y), red(Y), big(Y).",
            ["owns(a,c)", "red(c)"],
            "big(c)",
            "Rule 1 does not apply: a owns c and c is red, but c is not big. "
            "No other choice meets all its conditions.",
        ),
        (
            "red(b).",
            "t(b) :- red(b).",
            [],
            "a=b",
            "Rule 1 is about other cases: a is not b.",
        ),
        (
            "red(a). big(a).",
            "t(X) :- red(X), !, fail. t(X) :- big(X).",
            [],
            "\\+red(a)",
            "Rule 2 is not tried: an earlier rule ends the search, as a is red.",
        ),
        (
            "red(b). big(a). old(b).",
            "t(X) :- ( red(X) -> big(X) ; old(X) ).",
            ["\\+red(a)"],
            "old(a)",
            "Rule 1 does not apply: a is not old.",
        ),
    ],
)
def test_the_last_reason(given, background, rules, holds, fails, text):
    reason = given(background, rules).why_not("t(a)").reasons[-1]
    assert (reason.holds, reason.fails, reason.text) == (holds, fails, text)


def test_an_exception_opens_as_a_proof_and_a_negation_as_a_why_not(given):
    model = given(
        "red(a). red(b). heavy(a). old(X) :- red(X), heavy(X).", "t(X) :- red(X), \\+ old(X)."
    )
    exception = model.why_not("t(a)").reasons[0].reasons[-1]
    assert (exception.text, told(exception)) == ("a is old.", ["a is red.", "a is heavy."])
    negation = model.why("t(b)").premises[1]
    assert told(negation) == ["b is red.", "b is not heavy."]
    assert negation.as_json(0)["premises"] == negation.premises == []


def test_a_cycle_is_walked_once(given):
    model = given(
        "link(a, b). link(b, a). link(z, z). p(X) :- link(X, Y), p(Y). p(z).",
    )
    step, walked = model.why_not("t(a)").reasons[0], []
    while not step.is_leaf:
        step = step.reasons[-1]
        walked.append(step.goal)
    assert walked == ["\\+p(a)", "\\+p(b)", "\\+p(a)"]


def test_the_chat_corrects_explains_and_drills_down(beings):
    chat = beings.chat()
    reply = chat.ask("why does Argo track down the dandelion?")
    assert reply.text.startswith(
        "That is not so. The model predicts that Argo does not track down the dandelion."
    )
    assert (reply.act, reply.goal) == ("why-not", "tracks_down(argo,dandelion)")
    assert chat.ask("Tell me more about reason 2").path == (1,)
    reply = chat.ask("tell me more")
    assert reply.text == "Argo is not a herbivore: Argo is a dog, and a dog is a carnivore."
    assert reply.path == (1, 1)
    assert chat.ask("go back").path == (1,)
    assert chat.ask("any other reason?").path == (0,)
    assert "Argo is a dog." in chat.ask("show me").drawing.alt


def test_the_report_holds_the_reasons(beings, tmp_path):
    beings.export(tmp_path / "no.html", GOAL)
    assert "A dog is not a herbivore." in (tmp_path / "no.html").read_text()


THINGS = st.sampled_from("abcd")
FACTS = st.lists(
    st.builds("{}({}).".format, st.sampled_from("pq"), THINGS)
    | st.builds("e({},{}).".format, THINGS, THINGS)
    | st.builds("n({},{}).".format, THINGS, st.integers(1, 4)),
    min_size=4,
    max_size=14,
)
CONDITIONS = [
    *("p(X)", "q(Y)", "e(X,Y)", "e(Y,Z)", "p(Z)", "path(X,Y)", "path(Y,d)", "n(X,N), N >= 3"),
    *("\\+ q(X)", "\\+ (e(X,W), p(W))", "(p(X) -> q(X) ; e(X,Y))", "(q(X) ; e(Y,X))", "!"),
    "dif(X,Y)",
]
BODIES = st.lists(st.sampled_from(CONDITIONS), min_size=1, max_size=4).map(", ".join)
HELPERS = """
:- dynamic p/1, q/1, e/2, n/2.
path(X,Y) :- e(X,Y).
path(X,Y) :- path(X,Z), e(Z,Y).
r(X) :- {}.
r(X) :- {}.
thing(a). thing(b). thing(c). thing(d).
"""


@settings(max_examples=12)
@generated(FACTS, BODIES, BODIES, st.lists(st.tuples(st.sampled_from("XXXa"), BODIES), max_size=2))
def test_every_reason_is_true_in_plain_prolog(given, tmp_path, facts, first, second, others):
    background = HELPERS.format(first, second) + "\n".join(sorted(set(facts)))
    rules = "\n".join(f"t({head}) :- {body}." for head, body in [*others, ("X", "thing(X), r(X)")])
    claims = set()

    def collect(step, depth):
        claims.add(step.goal)
        for reason in step.reasons if depth else ():
            collect(reason, depth - 1)

    with given(background, rules) as model:
        for thing in "abcd":
            answer = model.why_not(f"t({thing})")
            if answer.tree:
                collect(answer.tree, 5)
            if answer.verdict == "no":
                assert len(answer.reasons) == len(others) + 1
            for reason in answer.reasons:
                claims |= {*reason.holds, f"\\+ ({reason.fails})"}
                assert reason.text.startswith(f"Rule {reason.rule} ")
    checks = "\n".join(f"claim(({claim}))." for claim in sorted(claims))
    (tmp_path / "plain.pl").write_text(f":- table path/2.\n{background}\n{rules}\n{checks}\n")
    query = "forall((claim(C), \\+ C), print(C)), write(checked)"
    command = ["swipl", "-q", "-g", query, "-t", "halt", str(tmp_path / "plain.pl")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "checked"


def test_a_forall_that_fails_shows_its_counterexample(given):
    model = given("score(a, 70). score(a, 40).", "t(X) :- forall(score(X, M), M >= 50).")
    assert "a has a score of 40." in "\n".join(model.why_not("t(a)").lines(4))
    assert model.because("t(a)", "score").text.startswith("Yes.")
