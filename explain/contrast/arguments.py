"""The rules, exceptions and rival classes at work in a case, as an argument graph."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import permutations
from typing import Any, Literal

from proofwalk.explain.contrast.dung import preferred
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import is_negation, positive, with_argument
from proofwalk.explain.language import english
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.media.drawing import Drawing, Edge, Node, Note
from proofwalk.prolog.terms import Term, Var, arguments, head_and_body, predicate, variables

MOST_DRAWN, MOST_EXCEPTIONS = 12, 5


@dataclass(frozen=True)
class Argument:
    """A rule that speaks for `goal`, or the exception `goal`. `rule` is a learned rule's number."""

    id: str
    kind: Literal["rule", "rival", "exception"]
    rule: int | None
    goal: str
    claim: str
    text: str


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

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def standing(self, argument: Argument) -> str:
        places = [argument.id in extension for extension in self.extensions]
        return "accepted" if all(places) else "contested" if any(places) else "defeated"

    @property
    def lines(self) -> list[str]:
        return [f"{one.id} ({self.standing(one)}). {one.text}" for one in self.arguments]

    @property
    def links(self) -> list[str]:
        """The attacks and supports, in words."""
        return [
            f"{one.id} {verb} {english.listed(targets)}."
            for one in self.arguments
            for verb, pairs in (("attacks", self.attacks), ("supports", self.supports))
            if (targets := [target for source, target in pairs if source == one.id])
        ]

    @property
    def drawing(self) -> Drawing:
        shown = self.arguments[:MOST_DRAWN]
        place = {one.id: index for index, one in enumerate(shown)}
        nodes = [
            Node(
                f"{one.id}: {'exception' if one.kind == 'exception' else _name(one.rule)}",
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
        caption = "A blue argument can be defended."
        if len(self.arguments) > MOST_DRAWN:
            caption += f" Left out: the arguments after the first {MOST_DRAWN}."
        return Drawing(nodes, edges, " ".join([*self.links, self.text]), caption)

    def __repr__(self) -> str:
        return "\n".join([*self.lines, *self.links, self.text])


def debate(explainer: Explainer, goal: Term) -> Debate:
    """A goal with variables stands for its first instance that holds."""
    answer, wording = explainer.answer(goal), explainer.wording
    goal = answer.proof.term if answer.proof else goal
    found: list[Argument] = []
    attacks: list[tuple[str, str]] = []

    def add(kind: Any, rule: int | None, about: Term, text: str) -> str:
        written, claim = explainer.knowledge.text(about), wording.sentence(about)
        found.append(Argument(f"A{len(found) + 1}", kind, rule, written, claim, text))
        return found[-1].id

    for claim in (goal, *_rivals(explainer, goal)):
        kind, said = "rule" if claim == goal else "rival", wording.statement(claim)
        for rule, reasons, exceptions in _cases_for(explainer, claim):
            since = f", since {english.listed([*map(wording.statement, reasons)])}" * bool(reasons)
            verb = "would say" if exceptions else "says"
            name = add(kind, rule, claim, f"{_name(rule).capitalize()} {verb} that {said}{since}.")
            for exception in exceptions:
                text = f"An exception to {_name(rule)} holds: {wording.statement(exception)}."
                attacks.append((add("exception", rule, exception, text), name))
    pairs = list(permutations([one for one in found if one.kind != "exception"], 2))
    attacks += [(a.id, b.id) for a, b in pairs if a.goal != b.goal]
    supports = [(a.id, b.id) for a, b in pairs if a.goal == b.goal]
    place = {one.id: index for index, one in enumerate(found)}
    sets = preferred(len(found), [(place[a], place[b]) for a, b in attacks])
    extensions = [[found[index].id for index in sorted(one)] for one in sets]
    text = f"{_outcome(extensions)} {answer.text}"
    return Debate(answer.goal, answer.verdict, found, attacks, supports, extensions, text)


def _cases_for(
    explainer: Explainer, claim: Term
) -> Iterator[tuple[int | None, list[Term], list[Term]]]:
    """The rules that apply, or would but for exceptions: number, reasons and those exceptions."""
    proof, applies = explainer.answer(claim).proof, False
    for trial in explainer.model.worker.arguments.trials(claim):
        exceptions = [positive(one) for one in trial["fail"] if is_negation(one)]
        # A cut in an earlier clause can keep a rule from applying, so the verdict has the say.
        if trial["whole"] and len(exceptions) == len(trial["fail"]) and (exceptions or proof):
            applies = applies or not exceptions
            told = [*dict.fromkeys(exceptions)][:MOST_EXCEPTIONS]
            yield trial["rule"], trial["hold"], [_instance(explainer, one) for one in told]
    if proof and not applies:
        yield proof.rule, [step.term for step in proof.premises], []


def _instance(explainer: Explainer, exception: Term) -> Term:
    """The exception with the values that make it hold."""
    replies = explainer.model.worker.questions.verdicts([exception])
    return explainer.knowledge.parse(replies[0]["goal"])


def _rivals(explainer: Explainer, goal: Term) -> list[Term]:
    """`goal` with each other constant where its head mode has a `#`."""
    heads = [head_and_body(clause)[0] for clause in explainer.model.clauses]
    heads = [head for head in heads if predicate(head) == predicate(goal)]
    rivals: list[Term] = []
    for mode in explainer.model.task.head_modes:
        if mode.predicate != predicate(goal) or variables(goal):
            continue
        for at, marker in enumerate(arguments(mode.template)):
            if predicate(marker) == ("#", 1):
                named = [arguments(head)[at] for head in heads]
                if any(isinstance(one, Var) for one in named):
                    named += explainer.knowledge.values(str(arguments(marker)[0]))
                rivals += [with_argument(goal, at, one) for one in named]
    return [one for one in dict.fromkeys(rivals) if one != goal and not variables(one)]


def _outcome(extensions: list[list[str]]) -> str:
    sets = [english.listed(one) for one in extensions if one]
    if not sets:
        return "No rule was found to apply, so there is nothing to argue."
    if len(sets) == 1:
        return f"What stands is {sets[0]}."
    return f"The model backs rival classes, and each side can be defended: {'; or '.join(sets)}."


def _name(rule: int | None) -> str:
    return f"rule {rule}" if rule else "the background"
