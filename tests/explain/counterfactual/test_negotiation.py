"""Topoi, constraints and offers."""

import pytest

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.explain.counterfactual.constraints import said
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import moves
from proofwalk.explain.dialogue.parsing.linking import link
from proofwalk.explain.dialogue.queries import Constrain
from proofwalk.explain.facts.changes import Change

JOB, CAP = "Maria's job stays as it is", "Maria's income is at most 2800"
UNDER = "Maria's income is at most 2499"
NO_JOB = "Maria does not have a qualified job"
BOTH = (
    "no offer in which Maria has an income of 2500 (instead of 2200) "
    "and Maria has a qualified job (instead of unqualified)"
)
READINGS = {
    JOB: """I won't change jobs | the job is not possible | leave her job alone | not the job
        a new job is out of the question | I want to keep my job | I'm not going to switch careers
        don't touch my job | the income is fine, but the job is impossible | sorry, I can't retrain
        is there a way without changing jobs? | my job is fixed | A different job? No way
        no, I can't get another job | I don't want to quit my job | forget the job
        changing my ocupation isn't an option | I'd rather stay in my current position""",
    CAP: """I can't earn more than 2800 | my salary can be at most 2,800 | 2800 is my maximum
        no more than 2.8k | income must not exceed 2800 | the most I can make is €2800
        Maria cannot earn over 2800 | I can only earn 2800 | cap her income at 2800 | 2800 tops
        I can't raise my income by more than 600 | keep my wage at 2800 or less
        what if I can't earn more than 2800? | I could earn up to 2800 | I can get 600 more at most
        my income has to stay under 2801 | anything above 2800 is unrealistic""",
    UNDER: """that income is out of reach | I can't earn that much | 2500 is too much
        not the first one | I can't earn 2500 | the salary is too high | that's too much
        I'll never make 2500 a month | the first change is impossible""",
    "Maria's income does not go up": "I can't earn more | my pay can only go down",
    "Maria's income is at least 2000 and at most 2600": "income must be between 2000 and 2600",
    "Maria's income is at least 2300": "I must earn at least 2300 | I won't earn less than 2300",
    "Maria's age stays as it is": "leave his age alone | I can't change my age",
    "Maria's age does not go down": "I can't get younger | I can only get older",
    "age does not go down": "nobody can get younger",
    "Tom's age stays as it is": "don't change Tom's age",
    NO_JOB: "not the second one | I can't get a qualified job | the latter is not an option",
    BOTH: "that is out of reach | I can't do that | impossible | not that",
    f"{JOB}; {CAP}": "I won't change jobs and I can't earn more than 2800",
    f"{JOB}; Maria's age stays as it is": "leave my job and age alone",
    "": """why can't I get a loan? | anything else? | what if she earned 3000? | no thanks
        I don't understand that | that can't be right | Maria does not have a qualified job
        does Tom earn at least 2500? | show me | no | what is income? | why not? | go back""",
}
DIALOGUES = [
    """Does Maria get a loan? | What would it take? | The job is not possible
    That is out of reach""",
    """why was Maria declined? | what would have to change? | I won't change jobs
    I can't earn more than 2800""",
    """is Maria approved | what can I do to get the loan? | sorry, a new job isn't an option for me
    no way, 3000 is far too much""",
    """Will Maria get the loan? | how could that be changed? | not the first one
    I'll never make that much money""",
]


def lines(text):
    return [line.strip() for line in text.replace("\n", "|").split("|")]


@pytest.fixture(scope="module")
def loans():
    with proofwalk.learn(EXAMPLES / "loans") as model:
        yield model


@pytest.mark.parametrize(
    ("line", "meant"), [(line, meant) for meant, text in READINGS.items() for line in lines(text)]
)
def test_a_constraint_is_read_as_meant(loans, line, meant):
    explainer = loans.explainer
    parse = explainer.knowledge.parse
    offer = Change(
        parse("[income(maria, 2500), job(maria, qualified)]"),
        parse("[income(maria, 2200), job(maria, unqualified)]"),
    )
    goal = parse("approved(maria)")
    context = Context(goal, act=Act.COUNTERFACTUAL, claim=goal, made=(offer,))
    query = moves.read(explainer, link(explainer, line), context)
    assert isinstance(query, Constrain) == bool(meant)
    if meant:
        assert "; ".join(said(limit, explainer.wording) for limit in query.limits) == meant


def replies(model, text):
    chat = model.chat()
    return [chat.ask(line) for line in lines(text)]


@pytest.mark.parametrize("dialogue", DIALOGUES)
def test_the_loan_dialogue(loans, dialogue):
    _, first, second, third = turns = replies(loans, dialogue)
    assert [turn.act for turn in turns[1:]] == ["counterfactual", "constrain", "constrain"]
    assert "2500" in first.text and "qualified job" in first.text
    assert "3000" in second.text and "job" not in second.text.partition("Offer 2")[2]
    assert "“Nobody gets younger”" in third.text and "age of 30" in third.text
    assert all(turn.drawing and turn.goal == "approved(maria)" for turn in turns[1:])


def test_no_offer_is_made_twice(loans):
    turns = replies(loans, "does Maria get a loan? | what would it take?" + " | anything else?" * 4)
    assert [turn.text.count(f"Offer {n}:") for n, turn in enumerate(turns[1:4], 1)] == [1, 1, 1]
    assert len({turn.text.rpartition(":")[2] for turn in turns[1:4]}) == 3
    assert turns[4].text.startswith("No other allowed change would do it. Offer 1 still stands")


@pytest.mark.parametrize(
    "line",
    lines("""withdraw constraint 1 | I can change jobs after all | drop the first constraint
    forget what I said about the job | clear all constraints"""),
)
def test_constraints_are_listed_and_withdrawn(loans, line):
    *_, listing, again = replies(loans, f"{DIALOGUES[1]} | what are my constraints? | {line}")
    assert listing.text.startswith(f"Your constraints:\n1. {JOB}\n2. {CAP}\n")
    assert again.text.startswith(f"Withdrawn: {JOB}") and "qualified job" in again.text


def test_a_contradiction_changes_nothing(loans):
    talk = f"{DIALOGUES[1]} | I must earn at least 3000 | list my constraints"
    *_, clash, listing = replies(loans, talk)
    assert clash.text == (
        f"“Maria's income is at least 3000” contradicts what you said before: “{CAP}”. "
        "I have changed nothing."
    )
    assert "3000" not in listing.text


def test_a_bound_that_is_said_again_replaces_the_first(loans):
    last = replies(loans, f"{DIALOGUES[1]} | actually I could earn up to 3200")[-1]
    assert last.text.startswith("Noted: Maria's income is at most 3200.") and "3000" in last.text


def test_constraints_stay_with_their_case(loans):
    last = replies(loans, f"{DIALOGUES[1]} | what about Lars?")[-1]
    assert last.goal == "approved(lars)"
    assert last.text.startswith("Offer 1: If Lars had an income of 2500")


def test_constraints_on_relations(beings):
    talk = "does Bobby track down Dolly? | what would it take? | Bobby must stay a rabbit"
    assert replies(beings, talk)[-1].text.startswith("Noted: Bobby is a rabbit.")


def with_changes(folder, changes):
    files = {
        "task.b": ":- modeh(1, t(+thing)). size(a, 5). size(b, 9). colour(a, red).",
        "task.f": "t(b).",
        "task.toml": f"[changes]\n{changes}",
        "rules.pl": "t(X) :- size(X, S), S >= 9. t(X) :- size(X, S), S =< 2.",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return proofwalk.learn(folder / "task", rules=folder / "rules.pl")


@pytest.mark.parametrize(
    ("changes", "added"),
    [
        ('fixed = ["size/2"]', []),
        ('fixed = ["size(a, _)"]', []),
        ('up = ["size/2"]', ["size(a,9)"]),
        ('"size/2" = "down"', ["size(a,2)"]),
        ('"size/2" = { change = [3, 20], text = "Nothing is tiny" }', ["size(a,9)"]),
    ],
)
def test_python_obeys_the_topoi(tmp_path, changes, added):
    with with_changes(tmp_path, changes) as model:
        found = model.counterfactuals("t(a)").as_json()["changes"]
    assert [fact for change in found for fact in change["add"]] == added


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ('fixed = ["size/3"]', "Did you mean size/2?"),
        ('fixed = ["size"]', "size names no facts"),
        ('fixd = ["size/2"]', "Did you mean fixed?"),
        ('"size/2" = [9, 1]', "The range is empty"),
        ('up = ["colour/2"]', "colour/2 holds no number"),
    ],
)
def test_a_bad_topos_is_placed(tmp_path, changes, message):
    with pytest.raises(proofwalk.Error, match=rf"task\.toml:2: \[changes\] .*{message}"):
        with_changes(tmp_path, changes)


@pytest.mark.parametrize("line", ["Bobby can't be a carnivore", "Bobby must stay a herbivore"])
def test_a_limit_on_a_kind_holds_for_its_subkinds(beings, line):
    chat = beings.chat()
    chat.ask("what would it take for Bobby to track down Fluffy?")
    replies = [chat.ask(each).text for each in (line, *["anything else?"] * 3)]
    assert "Offer 2: If Fluffy" in replies[0]
    assert not any("instead of a rabbit, Bobby" in one and "If Bobby" in one for one in replies)


def test_an_offer_within_a_new_limit_is_said_to_stand(loans):
    chat = loans.chat()
    chat.ask("what would it take for Lars to get a loan?")
    assert "Offer 1 still stands" in chat.ask("I can't earn more than 2800").text


def test_a_cause_with_a_bound_says_what_it_was_taken_for(loans):
    chat = loans.chat()
    chat.ask("why does Tom get a loan?")
    for line in ("is it because he earns less than 2000?", "is it because he is too young?"):
        assert chat.ask(line).text.startswith("I take that as: Does “")
    assert chat.ask("what if he were 36?").text == "That is already so."
