"""Several classes, of which each case gets one. The rules form a decision list.

Each class is learned from the cases that earlier classes leave, and its rules give way to theirs.
The last class is the default, which needs no rules.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from proofwalk.ilp.aleph.coverage import bitset, indexes
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import Term, arguments, clause_of, head_and_body, predicate

if TYPE_CHECKING:  # The worker imports this file, and has no use for a model.
    from proofwalk.ilp.model.model import Model


class ClassedCases:
    """The cases behind a Prolog task's examples. Without a default class there are none."""

    def __init__(self, engine: Engine, task: Task) -> None:
        sides = ("pos", "neg")
        pos, neg = (engine.questions.examples(s) if task.default_class else [] for s in sides)
        self._cases = [[(predicate(g), arguments(g)[:-1]) for g in side] for side in (pos, neg)]
        self.of_default = bitset([n for n, goal in enumerate(pos) if is_default(task, goal)])

    def alike(self, pos: int, neg: int) -> tuple[int, int]:
        """All the positives and negatives that are about the same cases as these."""
        pairs = zip(self._cases, (pos, neg), strict=True)
        cases = {side[n] for side, examples in pairs if side for n in indexes(examples)}
        pos, neg = (bitset([n for n, c in enumerate(side) if c in cases]) for side in self._cases)
        return pos, neg


def is_default(task: Task, clause: Term) -> bool:
    """Whether a rule or an example is for the task's default class."""
    default, head = task.default_class, head_and_body(clause)[0]
    return default is not None and arguments(head)[-1:] == arguments(default)[-1:]


def has_classes(model: "Model") -> bool:
    return model.store.has_one_class or model.task.default_class is not None


def as_found(model: "Model", clauses: Iterable[Term]) -> list[Term]:
    """The reverse of `store.decision_list`. A default, which holds of every case, is left out."""
    found = []
    for head, body in map(head_and_body, clauses):
        own = tuple(goal for goal in body if not (has_classes(model) and _denies(head, goal)))
        if own or not (has_classes(model) or model.store.has_cells):
            found.append(clause_of(head, own))
    return found


def _denies(head: Term, goal: Term) -> bool:
    return predicate(goal) == ("\\+", 1) and predicate(arguments(goal)[0]) == predicate(head)
