"""Why a case has one class rather than another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation, positive
from proofwalk.explain.language import english
from proofwalk.explain.proofs.answers import Answer
from proofwalk.explain.proofs.failures import WhyNot
from proofwalk.explain.proofs.step import Step
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.terms import Term, Var, head_and_body, variables

MOST_RULES = 3


@dataclass(frozen=True)
class RatherThan:
    """The `answer` on the class that was asked about, and why the `rival` class is not given."""

    text: str
    answer: Answer
    rival: WhyNot

    def as_json(self, depth: float = 1) -> dict[str, Any]:
        return self.answer.as_json(depth) | {"text": self.text, "rival": self.rival.as_json()}

    def __repr__(self) -> str:
        return self.text


def read_label(explainer: Explainer, text: str) -> Term:
    """The class that `text` names, as it is shown or in Prolog."""
    if not explainer.labels:
        raise Error(
            "This model says yes or no, and has no classes to compare. Ask why, or why not."
        )
    for label in explainer.labels:
        if explainer.knowledge.text(label).casefold() == text.strip().casefold():
            return label
    names = [*map(explainer.wording.name, explainer.labels)]
    return explainer.labels[names.index(read_class(text, names))]


def read_class(text: str, names: Sequence[str]) -> str:
    for name in names:
        if name.casefold() == text.strip().casefold():
            return name
    hint = did_you_mean(text, names) or f" Use {english.listed(names[:10], 'or')}."
    raise Error(f"There is no class {text}.{hint}")


def rivals(explainer: Explainer, answer: Answer) -> list[str]:
    """The names of the classes that the one in `answer` can be compared with."""
    own = explainer.classes.label(answer.proof.term) if answer.proof else None
    others = [] if own is None else [label for label in explainer.labels if label != own]
    return [*map(explainer.wording.name, others)]


def rather_than(explainer: Explainer, goal: Term, label: Term) -> RatherThan:
    """If the class in `goal` is a variable, the model's own class is meant."""
    classes, wording = explainer.classes, explainer.wording
    if classes.label(goal) is None or variables(classes.with_label(goal, label)):
        raise Error(f"{explainer.knowledge.text(goal)} is not the class of one case. Name a case.")
    answer = explainer.answer(goal)
    other = explainer.answer(classes.with_label(goal, label))
    rival, name = WhyNot(other.verdict, other.text, other.tree), wording.name(label)
    if not answer.proof:
        actual = explainer.answer(classes.with_label(goal)).proof
        instead = f" {actual.text}" if actual and not isinstance(classes.label(goal), Var) else ""
        return RatherThan(answer.text + instead, answer, rival)
    proof = answer.proof
    if classes.label(proof.term) == label:
        raise Error(f"{proof.text} Name another class to compare that with.")
    if other.verdict != Verdict.NO:
        return RatherThan(f"{proof.text} As for {name}: {other.text}", answer, rival)
    against = [one.text for one in rival.reasons[:MOST_RULES]] or ["No rule gives that class."]
    if rest := len(rival.reasons[MOST_RULES:]):
        against.append(f"{rest:,} more {'rule fails' if rest == 1 else 'rules fail'} too.")
    lines = [
        f"{proof.text.removesuffix('.')} rather than {name}.",
        f"For {wording.name(classes.label(proof.term) or 0)}: {_ground(explainer, proof)}",
        f"Against {name}: {' '.join(against)}",
        *filter(None, [proof.remark]),
    ]
    return RatherThan("\n".join(lines), answer, rival)


def is_default(explainer: Explainer, step: Step) -> bool:
    """Whether a class is given only because the others are not."""
    classes = explainer.classes
    if (own := classes.label(step.term)) is None:
        return False
    given = {classes.label(head_and_body(clause)[0]) for clause in explainer.model.clauses}
    others = [classes.with_label(step.term, one) for one in given - {own} if one is not None]
    denials = {negation(other) for other in others}
    return bool(denials) and denials == {one.term for one in step.reasons}


def passed_over(explainer: Explainer, step: Step) -> tuple[list[Step], str]:
    """The closing reasons that only deny other classes, if several, and one sentence for them."""
    classes, wording = explainer.classes, explainer.wording
    steps: list[Step] = []
    for one in reversed(step.reasons):
        if one.kind != "absent" or not classes.are_rivals(step.term, positive(one.term)):
            break
        steps.insert(0, one)
    names = [wording.name(classes.label(positive(one.term)) or 0) for one in steps]
    leads = {one.text.removesuffix(f" {name}.") for one, name in zip(steps, names, strict=True)}
    if len(steps) < 2 or len(leads) > 1:
        return [], ""
    return steps, f"{leads.pop()} {english.listed(names, 'or')}."


def _ground(explainer: Explainer, proof: Step) -> str:
    """The rule that gives a class, with the case's own values beside its limits."""
    if not proof.rule:
        return f"The background says so ({proof.source})."
    if is_default(explainer, proof):
        return f"It is the default (rule {proof.rule}), and no other class takes the case."
    facts = [
        explainer.wording.statement(step.term)
        for step in proof.reasons
        if step.kind not in ("builtin", "absent")
    ]
    here = (
        f" Here {english.listed(english.sharing([*dict.fromkeys(facts)], ' has '))}."
        if facts
        else ""
    )
    return f"Rule {proof.rule} applies. {explainer.rules[proof.rule - 1].text}{here}"
