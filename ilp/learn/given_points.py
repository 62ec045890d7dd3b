"""Weighted rules from a file, written as `export` writes them."""

import math
from collections.abc import Sequence
from dataclasses import replace

from proofwalk.ilp.model.cutoff import Aim
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.store.scorecard import EVEN, MOST_POINTS, Scorecard
from proofwalk.prolog.errors import Error
from proofwalk.prolog.replies import ReadClause
from proofwalk.prolog.terms import (
    Compound,
    String,
    Term,
    Var,
    arguments,
    clause_of,
    head_and_body,
    predicate,
    subterms,
    variables,
)

SCALE = 10.0  # unless the file gives another


class GivenPoints:
    """Takes the clauses of a file that make up a scorecard, one at a time."""

    def __init__(self, model: Model, file: str) -> None:
        self._model, self._file = model, file
        self._rules: dict[int, tuple[Term, int]] = {}  # by number, each with its points
        self._bases: dict[Term | None, int] = {}  # by class
        self._names: set[str] = set()  # under which the file has points/3
        self._scale, self._cutoff = SCALE, EVEN

    def take(self, clause: ReadClause) -> bool:
        """Whether `clause` gives points, or the scale and the cut-off."""
        name, arity = clause["predicate"]
        if not (name.endswith("points") and arity == 3) and (name, arity) != ("weighted_rules", 2):
            return False
        head, body = head_and_body(self._parsed(clause))
        try:
            match arguments(head):
                case Compound("scale", (scale,)), Compound("cutoff", (cutoff,)):
                    self._set(scale, cutoff)
                case goal, number, points if predicate(goal) in self._model.task.targets:
                    self._names.add(name)
                    self._add(goal, number, points, body)
                case _:
                    return False
        except Error as error:
            raise Error(error.message, self._file, clause["line"]) from None
        return True

    def result(self, for_targets: Sequence[ReadClause]) -> SearchResult | None:
        """The weighted rules, if any. The clauses `for_targets` may only add up their points."""
        if not self._names:
            return None
        ordered = [self._rules[number] for number in sorted(self._rules)]
        rules, points = [rule for rule, _ in ordered], tuple(points for _, points in ordered)
        card = Scorecard(points, (self._bases.get(None, 0),), self._scale)
        if classes := [*filter(_is_class, [*self._bases, *self._model.store.classes()])]:
            labels = [arguments(head_and_body(rule)[0])[-1] for rule in rules]
            every = tuple(dict.fromkeys(c for c in (*classes, *labels) if isinstance(c, _CLASS)))
            if not {*labels} <= {*every}:
                raise Error("Each rule gives points to one class. Name it in the rule's head.")
            bases = tuple(self._bases.get(label, 0) for label in every)
            places = tuple(map(every.index, labels))
            card = replace(card, base=bases, classes=every, rule_classes=places)
        cutoff = self._cutoff
        for clause in for_targets:
            parts = [*subterms(self._parsed(clause))]
            if not any(predicate(part) == (name, 3) for part in parts for name in self._names):
                message = "Rules are either all weighted or all crisp. Give this one points."
                raise Error(message, self._file, clause["line"])
            match head_and_body(parts[0])[1][-1]:
                case Compound(">=", (Var(), int(needed))) if needed != card.needed(cutoff):
                    cutoff = card.probabilities([needed - 0.5])[0]  # The total was edited.
        Aim.of(cutoff)
        return SearchResult(rules, scorecard=card, cutoff=cutoff)

    def _set(self, scale: Term, cutoff: Term) -> None:
        if not (isinstance(scale, int | float) and 1 / MOST_POINTS <= scale <= MOST_POINTS):
            raise Error("The scale is the points to one unit of log-odds. Give a number above 0.")
        self._scale = float(scale)
        self._cutoff = cutoff if isinstance(cutoff, float) else math.nan
        Aim.of(self._cutoff)

    def _add(self, goal: Term, number: Term, points: Term, body: tuple[Term, ...]) -> None:
        if not (isinstance(number, int) and number >= 0 and isinstance(points, int)):
            raise Error("Write points(Head, Number, Points) with two whole numbers.")
        if abs(points) > MOST_POINTS:
            raise Error(f"A rule has at most {MOST_POINTS:,} points. Use a smaller scale.")
        *case, label = arguments(goal) or (Var("_"),)
        classes = self._model.store.classes()
        if classes and label not in classes and (body or isinstance(label, Var)):
            raise Error(f"Points go to one class. Name one of {', '.join(map(str, classes))}.")
        if number:
            if number in self._rules:
                raise Error(f"There is already a rule {number}. Give this one another number.")
            self._rules[number] = clause_of(goal, body), points
            return
        is_general = len(variables(tuple(case))) == len(case)
        if body or not is_general or not (isinstance(label, Var) or (case and _is_class(label))):
            raise Error("Number 0 is the base, which every case gets. Give it no condition.")
        if self._bases.setdefault(None if isinstance(label, Var) else label, points) != points:
            raise Error("There is already a base, which is number 0. Keep one.")

    def _parsed(self, clause: ReadClause) -> Term:
        return self._model.worker.questions.parsed(String(clause["text"]))


_CLASS = str | int | float


def _is_class(label: Term | None) -> bool:
    return isinstance(label, _CLASS)
