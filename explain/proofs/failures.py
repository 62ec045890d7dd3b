"""Why a goal has no proof. The reasons are steps that hold, so they open as a proof's do."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any, cast

from proofwalk.explain.facts.goals import positive
from proofwalk.explain.language import english
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.proofs.cached import lazy
from proofwalk.explain.proofs.step import Step, StepContext
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.dates import NUMBER_TESTS, magnitude
from proofwalk.prolog.replies import FailedAttempt, FailedGoal, ProofStep
from proofwalk.prolog.terms import Compound, Term, arguments, predicate

MOST_TOLD = 3
_UNTOLD = ("\\+", "\\==", *COMPARISONS, *NUMBER_TESTS)
_SHORTFALLS = {
    "at least": (operator.lt, "below"),
    "at most": (operator.gt, "above"),
    "greater than": (operator.le, "not above"),
    "less than": (operator.ge, "not below"),
}


class Attempt(Step):
    """How far one rule gets: the goals that it `holds`, and the condition that `fails`.

    It is `chosen` if a goal that holds had another answer, which did no better.
    """

    def __init__(self, failure: "Failure", number: int, reply: FailedAttempt) -> None:
        step = failure.step
        own: dict[str, Any] = {
            "goal": step.goal,
            "term": step.term,
            "kind": "absent",
            "premises": [],
        }
        super().__init__(failure.context, failure.handle, way=cast(ProofStep, {**reply, **own}))
        self._failure, self._reply, self.number = failure, reply, self.rule or number
        self.asked = step.asked
        self.fails: str = reply["fails"]
        self.chosen: bool = reply["chosen"]
        self.before: int = reply.get("before", 0)  # how many of `held` precede what fails
        self.distance = reply["cause"] != "condition", reply["unmet"], -len(reply["holds"])

    @property
    def holds(self) -> list[str]:
        return [step.goal for step in self.held]

    @lazy
    def reasons(self) -> list[Step]:
        steps = [*self.held, *self._against]
        return [step.plain for step in steps if not step.is_trivial]

    @lazy
    def text(self) -> str:
        name = f"Rule {self.rule}" if self.rule else "A given rule" if self.file else "One way"
        against = self._listed(self._against)
        if self._reply["cause"] == "head":
            return f"{name} is about other cases: {against}."
        if self._reply["cause"] == "cut":
            return f"{name} is not tried: an earlier rule ends the search" + (
                f", as {against}." if against else "."
            )
        # Limits that are kept and exceptions that are absent are left to the steps below.
        held = [step for step in self.held if predicate(step.term)[0] not in _UNTOLD]
        if not against:
            return f"{name} rules it out{': ' if self.held else ''}{self._listed(self.held)}."
        failed = self._reply["failed"]
        classes = self._context.wording.vocabulary.classes
        if classes.are_rivals(positive(self.term), positive(failed)):
            if not held:
                return f"{name} is only for what no earlier class takes, and {against}."
            against += ", which comes first"
        elif (
            predicate(failed) == ("\\==", 2)
            and held
            and arguments(failed)[0] in arguments(held[-1].term)
        ):
            against = f"{self._listed([held.pop()])}, which the rule excludes"
        elif short := _shortfall(failed):
            value, miss, bound = short
            vocabulary = self._context.wording.vocabulary
            number = (
                partial(vocabulary.figure, "") if isinstance(bound, date) else vocabulary.number
            )
            if isinstance(bound, date):
                miss = miss.replace("below", "before").replace("above", "after")
            limit = f"{miss} {number(bound)}"
            sources = [step for step in held if value in arguments(step.term)]
            source = self._listed(sources) if len(sources) == 1 else ""
            against = f"{number(value)} is {limit}"
            ends = source.endswith((f" {value}", f" {value:,}", f" {number(value)}"))
            if ends or (source and self._context.wording.vocabulary.column(sources[0].term)):
                held.remove(sources[0])
                against = f"{source}, {'' if ends else 'which is '}{limit}"
        elif len(self._against) == 1 and (instead := self._listed(gist(self._against[0]))):
            against += f" ({instead})"
        text = ", but ".join(filter(None, [self._listed(held), against]))
        if unmet := self._reply["unmet"]:
            text += f"; {unmet} more {'condition fails' if unmet == 1 else 'conditions fail'} too"
        rest = " No other choice meets all its conditions." * self.chosen
        return f"{name} does not apply: {text}.{rest}"

    @property
    def cited(self) -> list[Term]:
        return [step.term for step in (*self.held, *self._against)]

    @property
    def source(self) -> str:
        return f"rule, {self.file}:{self.line}" if self.file else super().source

    @property
    def restates(self) -> bool:
        """Whether all that it says is the denial itself, as "is_a" says what "is" does."""
        if self.rule or len(self.reasons) != 1 or self.reasons[0].kind != "absent":
            return False
        label = self._context.wording.relation
        own, other = positive(self.term), positive(self.reasons[0].term)
        same = label(own) == label(other) and arguments(own)[:1] == arguments(other)[:1]
        return same or self.reasons[0].text == self._failure.step.text

    def ways(self) -> Iterator[Step | None]:
        return iter(self._failure.attempts)

    def as_reason(self) -> dict[str, Any]:
        return {"rule": self.number, "holds": self.holds, "fails": self.fails, "text": self.text}

    def _listed(self, steps: list[Step]) -> str:
        told = [step for step in steps if not step.is_trivial]
        said = [*dict.fromkeys(self._context.wording.statement(step.term) for step in told)]
        if len(said) > MOST_TOLD + 1:
            said[: 1 - MOST_TOLD] = [f"{len(said) - MOST_TOLD + 1} conditions hold"]
        if self._context.wording.vocabulary.lexicon.columns:
            said = english.sharing(said, " has ")
        return english.listed(said)

    @lazy
    def held(self) -> list[Step]:
        return [Step(self._context, handle) for handle in self._reply["holds"]]

    @lazy
    def _against(self) -> list[Step]:
        if self._reply["failed"] in ("fail", "false"):
            return []
        steps = [Step(self._context, handle) for handle in self._reply["against"]]
        for step in steps:
            step.denied_above = {*self._failure.step.denied_above, self.goal}
        return steps


class Failure:
    """Why the goal that `step` negates has no proof. Around a cycle, nothing is told twice."""

    def __init__(self, step: Step, context: StepContext, handle: str) -> None:
        self.step, self.context, self.handle = step, context, handle
        reply: FailedGoal = {"attempts": [], "instead": []}
        if step.goal not in step.denied_above:
            reply = context.worker.failures.failure(handle)
        tried = list(enumerate(reply["attempts"], 1))
        if context.wording.vocabulary.classes.label(positive(step.term)) is not None:
            # The rules of the other classes are beside the point.
            tried = [(number, one) for number, one in tried if one["cause"] != "head"]
        attempts = (Attempt(self, number, one) for number, one in tried)
        self.attempts = sorted(attempts, key=lambda attempt: attempt.distance)
        self._instead: list[str] = reply["instead"]

    @lazy
    def reasons(self) -> list[Step]:
        """A step for each rule, except for a given rule that is alone and had no choice."""
        attempts = [one for one in self.attempts if one.rule or not one.restates]
        if len(attempts) == 1 and not (attempts[0].rule or attempts[0].chosen):
            return attempts[0].reasons
        if attempts:
            return [*attempts]
        restated = {step.text: step for one in self.attempts for step in one.reasons[0].reasons}
        return [*restated.values()] or [Step(self.context, handle) for handle in self._instead]


@dataclass(frozen=True)
class WhyNot:
    """A verdict in words. A no has `reasons`, nearest rule first, and their `tree`."""

    verdict: Verdict
    text: str
    tree: Step | None

    @property
    def reasons(self) -> list[Attempt]:
        if not self.tree or self.verdict != Verdict.NO:
            return []
        attempts = [one for one in self.tree.failure.attempts if isinstance(one, Attempt)]
        return [one for one in attempts if one.rule] or attempts

    def as_json(self) -> dict[str, Any]:
        reasons = [reason.as_reason() for reason in self.reasons]
        measures = {"measures": self.tree.measures().as_json()} if self.tree and reasons else {}
        return {"verdict": self.verdict, "text": self.text, "reasons": reasons} | measures

    def lines(self, depth: float = 1) -> list[str]:
        if self.tree and self.verdict == Verdict.NO:
            return self.tree.lines(depth)
        return [self.text, *(self.tree.outline(depth) if self.tree else ())]

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def gist(step: Step, levels: int = 2) -> list[Step]:
    """What holds in place of a denied goal: "Argo is a dog", and then "a dog is a carnivore"."""
    if step.kind != "absent" or not levels:
        return []
    found: list[Step] = []
    for reason in step.reasons:
        if reason.kind != "absent":
            found.append(reason)
        elif isinstance(reason, Attempt) or _relation(reason) != _relation(step):
            return []
        else:
            found += gist(reason, levels - 1)
    return found if len(found) < MOST_TOLD else []


def _relation(step: Step) -> tuple[str, int]:
    return predicate(positive(step.term))


def _shortfall(goal: Term) -> tuple[Any, str, Any] | None:
    """The number that misses a limit, and how it does: (2400, "below", 2500)."""
    match goal:
        case Compound(name, (int() | float() | date() as value, int() | float() | date() as limit)):
            misses, word = _SHORTFALLS.get(
                COMPARISONS.get(NUMBER_TESTS.get(name, name), ""), (None, "")
            )
            if misses and misses(magnitude(value) or 0, magnitude(limit) or 0):
                return value, word, limit
    return None
