"""The most similar real example with the other verdict, and the difference that decides."""

from dataclasses import asdict, dataclass
from itertools import zip_longest
from typing import Any

from proofwalk.explain.contrast.similarity import nearest
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation, positive
from proofwalk.explain.language import english
from proofwalk.explain.proofs.step import Step
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.media.drawing import Drawing, Edge, Node, Note
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, arguments, predicate, variables


@dataclass(frozen=True)
class Point:
    """A statement that holds of one case. A `deciding` one sets it apart from the other case."""

    goal: str
    text: str
    deciding: bool


@dataclass(frozen=True)
class Side:
    goal: str
    verdict: Verdict
    text: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class NearMiss:
    """The `case` that was asked about beside the `other`, by the `rule` that only one meets."""

    verdict: Verdict
    text: str
    case: Side | None = None
    other: Side | None = None
    rule: int | None = None
    drawing: Drawing | None = None

    def as_json(self) -> dict[str, Any]:
        case, other = (side and asdict(side) for side in (self.case, self.other))
        fields = {"case": case, "other": other, "rule": self.rule}
        return {"verdict": self.verdict, "text": self.text} | fields

    def __repr__(self) -> str:
        if not (self.case and self.other):
            return self.text
        left, right = (
            [side.text, *(f"{'*' if one.deciding else '-'} {one.text}" for one in side.points)]
            for side in (self.case, self.other)
        )
        width = max(map(len, left))
        rows = (f"{a:<{width}} │ {b}".rstrip() for a, b in zip_longest(left, right, fillvalue=""))
        return "\n".join([self.text.partition("\n")[0], "", *rows, "", "* marks what decides."])


def near_miss(explainer: Explainer, goal: Term) -> NearMiss:
    if variables(goal := explainer.case(goal)):
        raise Error("A near miss is for one case. Give each variable a value.")
    answer = explainer.answer(goal)
    if answer.verdict == Verdict.UNDECIDED:
        return NearMiss(answer.verdict, answer.text)
    wanted = Verdict.NO if answer.proof else Verdict.YES
    # An example that the model gets wrong is a poor witness, so it is the last resort.
    right = nearest(explainer, goal, wanted, bool(wanted))
    if not (other := right or nearest(explainer, goal, wanted, not wanted)):
        text = f"{answer.text} No example of this question gets a {wanted}, so none is a near miss."
        return NearMiss(answer.verdict, text)
    said = explainer.wording.sentence(other.goal if wanted else negation(other.goal))
    among = f", of the {other.among:,} that I compared" if other.among else ""
    doubt = "" if right else " Its label says otherwise."
    lead = f"The most similar example with the other verdict{among}: {said}{doubt}"
    return contrasted(explainer, goal, other.goal, lead)


def contrasted(explainer: Explainer, goal: Term, other: Term, lead: str = "") -> NearMiss:
    """`goal` beside `other`, if one is a yes and the other a no."""
    answer, rival = explainer.answer(goal), explainer.answer(other)
    proof = answer.proof or rival.proof
    if not proof or Verdict.NO not in (answer.verdict, rival.verdict):
        same = "They get the same verdict.\n" * (answer.verdict == rival.verdict)
        return NearMiss(answer.verdict, f"{same}{answer.text}\n{rival.text}")
    yes, no = _sides(explainer, proof, other if answer.proof else goal)
    sides = (yes, no) if answer.proof else (no, yes)
    lines = [lead, f"What decides, by rule {proof.rule}:" if proof.rule else "What decides:"]
    for side in sides:
        lines.append(" ".join(["-", side.text, *(p.text for p in side.points if p.deciding)]))
    text = "\n".join(filter(None, lines))
    drawing = _drawn(explainer, dict(zip((goal, other), sides, strict=True)), text)
    return NearMiss(answer.verdict, text, *sides, proof.rule, drawing)


def _sides(explainer: Explainer, proof: Step, denied: Term) -> tuple[Side, Side]:
    """What the rule of `proof` finds in its own case, and in the one that it misses."""
    wording, written = explainer.wording, explainer.knowledge.text(denied)
    attempts = explainer.why_not(written).reasons
    attempt = next((one for one in attempts if one.rule == proof.rule), None)
    met = decisive = proof.reasons
    missed: list[Step] = []
    failed: list[Step] = []
    if attempt:
        held, places = attempt.held, dict[str, int]()
        for step in held[: attempt.before]:
            places[step.goal] = _place(step.asked, met, max(places.values(), default=-1) + 1)
        start = max(places.values(), default=-1) + 1
        place = _place(explainer.knowledge.parse(attempt.fails), met, start)
        decisive = met[place : place + 1] or met
        failed = [step for step in attempt.reasons if step not in [one.plain for one in held]]
        missed = sorted(
            attempt.reasons,
            key=lambda step: (
                place
                if step in failed
                else places.get(step.goal, _place(step.asked, met, place + 1))
            ),
        )
    denial = wording.sentence(negation(denied))
    return (
        Side(proof.goal, Verdict.YES, proof.text, _points(met, decisive)),
        Side(written, Verdict.NO, denial, _points(missed, failed)),
    )


def _place(goal: Term, steps: list[Step], start: int) -> int:
    """The index of the next step from `start` with the relation of `goal`, or else of an earlier
    one; past the end if there is none."""
    mine = predicate(positive(goal))
    alike = [at for at, step in enumerate(steps) if predicate(positive(step.asked)) == mine]
    return min(alike, key=lambda at: at < start, default=len(steps))


def _points(steps: list[Step], deciding: list[Step]) -> tuple[Point, ...]:
    """A deciding comparison brings with it the statement that gave it its number."""
    tests = [arguments(positive(step.term)) for step in deciding]
    numbers = [test[0] for test in tests if test and all(isinstance(n, int | float) for n in test)]
    marked = list(deciding)
    for number in numbers:
        before = steps[: steps.index(deciding[0])]
        marked += [s for s in before if s.kind != "builtin" and number in arguments(s.term)][-1:]
    return tuple(dict.fromkeys(Point(step.goal, step.text, step in marked) for step in steps))


def _drawn(explainer: Explainer, sides: dict[Term, Side], alt: str) -> Drawing:
    """A box for each case, pictured by the first thing that the other case lacks."""
    nodes = []
    for goal, side in sides.items():
        shared = set.intersection(*(set(arguments(one)) for one in sides))
        own = [thing for thing in arguments(goal) if thing not in shared] or arguments(goal)
        notes = [Note(point.text, point.deciding) for point in side.points]
        label = english.listed([explainer.wording.name(thing) for thing in arguments(goal)])
        picture = next(filter(None, map(explainer.illustrator.picture, own)), None)
        nodes.append(Node(label, picture, notes=[Note(side.text, True, True), *notes]))
    caption = "Green is each verdict, and blue the difference that decides."
    return Drawing(nodes, [Edge(0, 1, "compared with")], alt, caption)
