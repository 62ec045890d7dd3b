"""A study's conditions decide which composed queries it answers."""

import pytest

from proofwalk.explain.dialogue.chat import Chat
from proofwalk.explain.dialogue.queries import (
    Ask,
    Cases,
    Composed,
    Condition,
    Outcome,
    Parse,
    Setting,
)
from proofwalk.explain.groups.population import population
from proofwalk.webui.study import design as designs
from proofwalk.webui.study.dialogue import Dialogue

STUDY = """
title = "Loans"
consent = "I agree."
model = "loans.model"
cases = ["approved(maria)"]
[conditions.plain]
show = "text"
[conditions.groups]
show = "text"
groups = true
[conditions.labels]
show = "text"
labels = true
[conditions.all]
show = "text"
groups = true
labels = true
counterfactuals = true
[questions]
predict = ["{}"]
"""
MARIA, RICHER = Cases(ids=("maria",)), (Setting("income", "+", 500),)


@pytest.fixture(scope="module")
def design(tmp_path_factory, loans):
    folder = tmp_path_factory.mktemp("study")
    loans.save(folder / "loans.model")
    hidden = next(one.goal for one in loans.explainer.examples if one.positive)
    (folder / "study.toml").write_text(STUDY.format(hidden))
    design = designs.read(folder / "study.toml")
    yield design
    design.explainer.model.worker.close()


def turn(design, name, query, monkeypatch):
    monkeypatch.setattr(Chat, "_parse", lambda *_: Parse(query))
    dialogue = Dialogue(design, design.conditions[name], "approved(maria)")
    dialogue.take("a line")
    return dialogue.shown[-1]


@pytest.mark.parametrize(
    ("query", "allowing"),
    [
        (Composed((Ask.WHY,), MARIA), "plain groups labels all"),
        (Composed((Ask.VERDICT,)), "groups all"),
        (Composed((Ask.LABELS,), MARIA), "labels all"),
        (Composed((Ask.SCORES,)), "all"),
        (Composed((Ask.COUNT,), Cases(either=((Condition(Outcome.MISTAKE),),))), "all"),
        (Composed((Ask.VERDICT,), by="account"), "all"),
        (Composed((Ask.VERDICT,), MARIA, RICHER), "all"),
        (Composed((Ask.VERDICT,), Cases(described=(Setting("income", "=", 1),))), ""),
    ],
)
def test_the_conditions_that_allow_a_query(design, monkeypatch, query, allowing):
    turns = {name: turn(design, name, query, monkeypatch) for name in design.conditions}
    allowed = [name for name, one in turns.items() if one.allowed and one.reply.act != "unclear"]
    assert allowed == allowing.split()


def test_a_case_to_predict_is_in_no_group(design, loans, monkeypatch):
    [hidden] = design.explainer.withheld
    shown, everyone = (one.once(population) for one in (design.explainer, loans.explainer))
    assert {*everyone.goals} - {*shown.goals} == {hidden}
    reply = turn(design, "all", Composed((Ask.VERDICT,), Cases(ids=hidden.args)), monkeypatch).reply
    assert reply.act == "unclear" and "predicts" not in reply.text
