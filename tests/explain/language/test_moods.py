import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.language.lexicon import Lexicon
from proofwalk.explain.language.realiser import Clause, Mood, realise
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.explain.language.wording import Wording
from proofwalk.prolog.terms import compound

# The statement, denial, question, supposition, result and prediction, then the last three denied.
FORMS = {
    "is": "x is|x is not|is x|x were|x would be|x is|x were not|x would not be|x is not",
    "has": "x has|x does not have|does x have|x had|x would have|x has"
    "|x did not have|x would not have|x does not have",
    "flies": "x flies|x does not fly|does x fly|x were to fly|x would fly|x flies"
    "|x did not fly|x would not fly|x does not fly",
    "churned": "x churned|x did not churn|did x churn|x were to churn|x would churn|x churns"
    "|x did not churn|x would not churn|x does not churn",
    "can": "x can|x cannot|can x|x could|x would be able to|x can"
    "|x could not|x would not be able to|x cannot",
}


@pytest.mark.parametrize("verb", FORMS)
def test_a_clause_takes_every_mood(verb):
    clause = Clause("x", verb)
    said = [realise(clause, mood) for mood in Mood]
    said += [realise(clause.denied(), mood) for mood in [*Mood][3:]]
    forms = FORMS[verb].split("|")
    for at in (5, 8):
        forms[at] = f"the model predicts that {forms[at]}"
    assert said == forms


def test_a_clause_with_no_verb_takes_its_mood_from_a_frame():
    clause = Clause("", "", "x has no fur")
    assert realise(clause, Mood.SUPPOSED) == "it were true that x has no fur"
    assert realise(clause.denied(), Mood.RESULTING) == "it would not be true that x has no fur"


WORDS = st.sampled_from(["Rain", "is", "has", "not", "were", "and", "(", "flies", "a"])


@given(st.lists(WORDS, min_size=2, max_size=5).map(" ".join), st.sampled_from(Mood), st.booleans())
def test_a_name_stays_whole_whatever_verbs_it_holds(name, mood, holds):
    wording = Wording(Vocabulary(Lexicon(), [], lambda _: False, lambda _: True))
    for predicate in ("short", "has_fur", "flies"):
        said, usual = (wording.say(compound(predicate, x), mood, holds) for x in (name, "X1"))
        assert said == usual.replace("X1", name)


def test_a_counterfactual_keeps_a_name_that_holds_its_verb(tmp_path):
    (rules := tmp_path / "rules.pl").write_text("good(A) :- short(A).")
    background = ":- modeh(1, good(+film)). :- modeb(1, short(+film)). "
    background += "short(dawn). long('Rain is Near')."
    task = proofwalk.Task(background, ["good(dawn)"], ["good('Rain is Near')"])
    with proofwalk.learn(task, rules=rules) as model:
        [change] = model.counterfactuals("good('Rain is Near')")
    assert change.text == "If Rain is Near were short, Rain is Near would be good."
