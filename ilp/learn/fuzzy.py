"""Soft edges for learned thresholds. A threshold is its edge's 0.5-cut, so no verdict changes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Compound, Term, Var, arguments, compound, head_and_body, subterms

if TYPE_CHECKING:
    from proofwalk.ilp.model.model import Model

SHARE = 0.2  # of a feature's distinct values, which lie in each of its soft edges
MOST_VALUES = 20_000
SIGNS = {">=": 1, ">": 1, "at least": 1, "=<": -1, "<": -1, "at most": -1}


class Threshold(NamedTuple):
    feature: str
    case: Term
    relation: str
    bound: float

    @property
    def key(self) -> str:
        return f"{self.feature} {self.bound}"


def thresholds(clause: Term) -> Iterator[tuple[Term, Threshold]]:
    """The comparisons of a case's feature with a number, each with its literal."""
    head, body = head_and_body(clause)
    features: dict[Term, tuple[str, Term]] = {}
    for part in subterms(body):
        match part:
            case Compound(name, (value, int(bound) | float(bound))) if name in SIGNS:
                if value in features:
                    yield part, Threshold(*features[value], name, bound)
            case Compound(name, (case, Var() as value)) if case in arguments(head):
                features.setdefault(value, (name, case))


def soften(model: "Model") -> None:
    """Give each threshold the half-width of its edge."""
    edges = {}
    for _, each in (pair for clause in model.clauses for pair in thresholds(clause)):
        gaps = sorted({abs(value - each.bound) for value in _values(model, each.feature)} - {0})
        if gaps:
            edges[each.key] = gaps[int(len(gaps) * SHARE)]
    if not edges:
        raise Error(
            "--fuzzy softens thresholds on a case's numbers, and the rules for this task have "
            "none. Leave out --fuzzy, or add a numeric feature."
        )
    model.contents.edges = edges


def _values(model: "Model", feature: str) -> set[float]:
    if table := model.contents.table:
        cells = table.columns[feature].values.tolist()
    else:
        pattern = compound(feature, Var("Case"), Var("Value"))
        facts = model.worker.questions.facts(pattern, MOST_VALUES)
        cells = [arguments(fact)[1] for fact in facts]
    return {cell for cell in cells if isinstance(cell, int | float) and cell == cell}
