"""Scores by class: what the data says of each case, against what the model says."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from proofwalk.explain.language.wording import Wording
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.store.fact_store import Unclassified
from proofwalk.prolog.terms import Term


@dataclass(frozen=True)
class Confusion:
    """`counts[actual][given]` cases. `given` has the classes, then any outcome that is no class."""

    given: list[str]
    counts: dict[str, Counter[str]]

    @property
    def total(self) -> int:
        return sum(row.total() for row in self.counts.values())

    @property
    def right(self) -> int:
        return sum(row[name] for name, row in self.counts.items())


def confusion(
    model: Model, wording: Wording, labels: Sequence[Term], role: str
) -> Confusion | None:
    """For the positive examples in `role`, if they give each case one of the classes `labels`."""
    if not labels or len(model.task.targets) > 1:
        return None

    def name(given: Term | Unclassified) -> str:
        return given.value if isinstance(given, Unclassified) else wording.name(given)

    counts: dict[str, Counter[str]] = {}
    for actual, row in model.store.confusion(model.rule_set, role, labels).items():
        named = counts.setdefault(name(actual), Counter())
        for given, count in row.items():
            named[name(given)] += count
    others = (given for row in counts.values() for given in row)
    return Confusion([*dict.fromkeys([*counts, *others])], counts) if counts else None
