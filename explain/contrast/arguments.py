"""The rules, exceptions and rival classes at work in a case, as an argument graph."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import permutations
from typing import Any, Literal, NamedTuple

from proofwalk.explain.contrast.dung import preferred
from proofwalk.explain.facts.goals import is_negation, negation, positive, with_argument
from proofwalk.explain.language import english
from proofwalk.explain.language.messages import contrast as messages
from proofwalk.explain.language.messages.verdicts import conclusion
from proofwalk.explain.language.messages.weighted import outweigh
from proofwalk.explain.proofs.answers import Answer
from proofwalk.explain.proofs.tally import Tally
from proofwalk.explain.prover import Prover
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.media.drawing import Drawing, Edge, Node, Note
from proofwalk.prolog.terms import Term, Var, arguments, predicate, variables

MOST_DRAWN, MOST_EXCEPTIONS = 12, 5
Kind = Literal["rule", "rival", "exception"]


@dataclass(frozen=True)
class Argument:
    """A rule that speaks for `goal`, or the exception `goal`. `rule` is a learned rule's number."""

    id: str
    kind: Kind
    rule: int | None
    goal: str
    claim: str
    text: str

    @property
    def name(self) -> str:
        return "exception" if self.kind == "exception" else messages.rule_name(self.rule)


@dataclass(frozen=True)
class Debate:
    """The verdict is yes just when an extension accepts an argument of the kind `rule`."""

    goal: str
    verdict: Verdict
    arguments: list[Argument]
    attacks: list[tuple[str, str]]
    supports: list[tuple[str, str]]
    extensions: list[list[str]]
    text: str
    chart: Drawing | None = None  # of weighted rules, in place of the graph

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "chart"}

    def standing(self, argument: Argument) -> str:
        places = [argument.id in extension for extension in self.extensions]
        return "accepted" if all(places) else "contested" if any(places) else "defeated"

    @property
    def lines(self) -> list[str]:
        return [f"{one.id} ({self.standing(one)}). {one.text}" for one in self.arguments]

    @property
    def links(self) -> list[str]:
        """The attacks and supports, in words."""
        if self.chart:
            losers = [*dict.fromkeys(target for _, target in self.attacks)]
            return [outweigh(self.extensions[0], losers)] if losers else []
        return [
            f"{one.id} {verb} {english.listed(targets)}."
            for one in self.arguments
            for verb, pairs in (("attacks", self.attacks), ("supports", self.supports))
            if (targets := [target for source, target in pairs if source == one.id])
        ]

    @property
    def drawing(self) -> Drawing:
        if self.chart:
            return self.chart
        shown = self.arguments[:MOST_DRAWN]
        place = {one.id: index for index, one in enumerate(shown)}
        nodes = [
            Node(
                f"{one.id}: {one.name}",
                marked=self.standing(one) != "defeated",
                notes=(Note(one.claim), Note(self.standing(one))),
            )
            for one in shown
        ]
        both = [(a, b) for a, b in self.attacks if (b, a) in self.attacks]
        kinds = {
            "attacks": [pair for pair in self.attacks if pair not in both],
            "attack each other": [(a, b) for a, b in both if a < b],
            "support each other": [(a, b) for a, b in self.supports if a < b],
        }
        edges = [
            Edge(place[a], place[b], label, marked=label == "attacks")
            for label, pairs in kinds.items()
            for a, b in pairs
            if a in place and b in place
        ]
        caption = messages.arguments_caption(MOST_DRAWN, len(self.arguments))
        return Drawing(nodes, edges, " ".join([*self.links, self.text]), caption)

    def __repr__(self) -> str:
        return "\n".join([*self.lines, *self.links, self.text])


class _Node(NamedTuple):
    """An argument before it is named and worded."""

    kind: Kind
    rule: int | None
    goal: Term
    reasons: Sequence[Term] = ()
    has_exception: bool = False


def debate(prover: Prover, goal: Term) -> Debate:
    """The arguments about `goal`. With variables, it stands for its first instance that holds."""
    answer = prover.answer(goal)
    goal = answer.proof.term if answer.proof else goal
    if isinstance(answer.tree, Tally):
        return _weighed(prover, answer, answer.tree)
    if prover.model.scorecard and prover.is_target(goal) and not answer.proof:
        return Debate(answer.goal, answer.verdict, [], [], [], [[]], answer.text)
    nodes: list[_Node] = []
    attacks: list[tuple[int, int]] = []
    for claim in (goal, *_rivals(prover, goal)):
        for rule, reasons, exceptions in _cases_for(prover, claim):
            kind: Kind = "rule" if claim == goal else "rival"
            attacks += [(len(nodes) + 1 + at, len(nodes)) for at in range(len(exceptions))]
            nodes.append(_Node(kind, rule, claim, reasons, bool(exceptions)))
            nodes += [_Node("exception", rule, one) for one in exceptions]
    pairs = [*permutations([at for at, one in enumerate(nodes) if one.kind != "exception"], 2)]
    attacks += [(a, b) for a, b in pairs if nodes[a].goal != nodes[b].goal]
    supports = [(a, b) for a, b in pairs if nodes[a].goal == nodes[b].goal]
    ids = [f"A{number}" for number in range(1, len(nodes) + 1)]
    extensions = [[ids[at] for at in sorted(one)] for one in preferred(len(nodes), attacks)]
    return Debate(
        answer.goal,
        answer.verdict,
        [_worded(prover, name, node) for name, node in zip(ids, nodes, strict=True)],
        [(ids[a], ids[b]) for a, b in attacks],
        [(ids[a], ids[b]) for a, b in supports],
        extensions,
        f"{messages.what_stands(extensions)} {answer.text}",
    )


def _weighed(prover: Prover, answer: Answer, tally: Tally) -> Debate:
    """The base and each rule that holds take a side. The side with more points wins."""
    other = negation(tally.claim)
    if tally.rival is not None:
        other = prover.classes.with_label(tally.claim, tally.card.classes[tally.rival])
    is_ahead = tally.head_start > 0 or (tally.head_start == 0 and tally.holds)
    points: list[tuple[int | None, bool, str]] = [(None, is_ahead, tally.start)]
    points += [(one.rule, one.lead > 0, one.text) for one in tally.rules if one.holds and one.lead]
    found = []
    for number, (rule, is_for, text) in enumerate(points, 1):
        goal = tally.claim if is_for else other
        written, claim = prover.knowledge.text(goal), conclusion(prover.wording, goal)
        found.append(
            Argument(f"A{number}", "rule" if is_for else "rival", rule, written, claim, text)
        )
    winners = [one.id for one in found if (one.kind == "rule") == tally.holds]
    attacks = [(one, loser.id) for one in winners for loser in found if loser.id not in winners]
    supports = [(a.id, b.id) for a, b in permutations(found, 2) if a.kind == b.kind]
    text = f"{messages.what_stands([winners])} {answer.text}"
    chart = tally.chart()
    return Debate(answer.goal, answer.verdict, found, attacks, supports, [winners], text, chart)


def _worded(prover: Prover, name: str, node: _Node) -> Argument:
    wording, goal = prover.wording, node.goal
    if node.kind == "exception":
        claim, text = wording.sentence(goal), messages.exception(node.rule, wording.statement(goal))
    else:
        claim, reasons = conclusion(wording, goal), [*map(wording.statement, node.reasons)]
        text = messages.argument(node.rule, wording.predicted(goal), reasons, node.has_exception)
    return Argument(name, node.kind, node.rule, prover.knowledge.text(goal), claim, text)


def _cases_for(prover: Prover, claim: Term) -> Iterator[tuple[int | None, list[Term], list[Term]]]:
    """The rules that apply, or would but for exceptions: number, reasons and those exceptions."""
    proof, applies = prover.answer(claim).proof, False
    for trial in prover.prolog.arguments.trials(claim):
        exceptions = [positive(one) for one in trial["fail"] if is_negation(one)]
        # A cut in an earlier clause can keep a rule from applying, so the verdict has the say.
        if trial["whole"] and len(exceptions) == len(trial["fail"]) and (exceptions or proof):
            applies = applies or not exceptions
            told = [*dict.fromkeys(exceptions)][:MOST_EXCEPTIONS]
            yield trial["rule"], trial["hold"], [_instance(prover, one) for one in told]
    if proof and not applies:
        yield proof.rule, [step.term for step in proof.premises], []


def _instance(prover: Prover, exception: Term) -> Term:
    """The exception with the values that make it hold."""
    replies = prover.prolog.questions.verdicts([exception])
    return prover.knowledge.parse(replies[0]["goal"])


def _rivals(prover: Prover, goal: Term) -> list[Term]:
    """`goal` with each other constant where its head mode has a `#`."""
    heads = [head for head in prover.heads if predicate(head) == predicate(goal)]
    rivals: list[Term] = []
    for mode in prover.model.task.head_modes:
        if mode.predicate != predicate(goal) or variables(goal):
            continue
        for at, marker in enumerate(arguments(mode.template)):
            if predicate(marker) == ("#", 1):
                named = [arguments(head)[at] for head in heads]
                if any(isinstance(one, Var) for one in named):
                    named += prover.knowledge.values(str(arguments(marker)[0]))
                rivals += [with_argument(goal, at, one) for one in named]
    return [one for one in dict.fromkeys(rivals) if one != goal and not variables(one)]
