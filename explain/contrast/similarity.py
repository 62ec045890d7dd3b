"""Finds the example that is most like a case. `similarity.pl` has the measure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import Term, arguments, compound, predicate

if TYPE_CHECKING:
    from proofwalk.ilp.store.holding import Holding

FEW_ROWS = 20  # that are brought into Prolog, for a case that is not in the table


class Nearest(NamedTuple):
    """`among` is how many examples were compared, or None if all were."""

    goal: Term
    among: int | None = None


def nearest(explainer: Explainer, goal: Term, wanted: Verdict, positive: bool) -> Nearest | None:
    """Among the `positive` examples or the negative ones, of those that get the verdict `wanted`.

    One about the same class is preferred to any about another.
    """
    model, side = explainer.model, "pos" if positive else "neg"
    if model.partial and predicate(goal) in model.task.targets:
        return _nearest_row(explainer, model.partial, goal, wanted, positive)
    counts = {name: len(each.yes) if wanted else each.no for name, each in model.outcomes.items()}
    sets = [name for name in (side, f"test_{side}") if counts[name]]
    pattern = anything(*predicate(goal))
    label = explainer.classes.label(goal)
    alike = [] if label is None else [explainer.classes.with_label(pattern, label)]
    for each in (*alike, pattern) if sets and arguments(goal) else ():
        reply = model.worker.similarity.nearest(goal, each, sets, wanted.value, _task(explainer))
        for found in reply["found"]:
            return Nearest(found, None if reply["all"] else reply["compared"])
    return None


def closest(explainer: Explainer, thing: Term, others: Sequence[Term]) -> Term:
    """The one of `others` that is most like `thing`."""
    explainer.knowledge.fetch(thing, *others)
    rivals = [[other] for other in others]
    reply = explainer.model.worker.similarity.among([thing], rivals, _task(explainer))
    return arguments(reply["found"][0])[0]


def _nearest_row(
    explainer: Explainer, partial: "Holding", goal: Term, wanted: Verdict, positive: bool
) -> Nearest | None:
    """A large table's rows are compared on its columns, since Prolog holds few of them."""
    import numpy as np

    table, (row, *label) = partial.table, arguments(goal)
    rows, labels = table.examples(positive)
    proved = np.zeros(len(rows), bool)
    proved[[*explainer.model.outcomes["pos" if positive else "neg"].yes]] = True
    alike = np.array([label in ([], [each]) for each in table.classes])[labels]
    if not len(rows := rows[alike & (proved == bool(wanted))]):
        return None
    if row not in partial.places:
        ids = [table.ids[at] for at in rows[:FEW_ROWS]]
        other = compound(predicate(goal)[0], closest(explainer, row, ids), *label)
        return Nearest(other, FEW_ROWS if len(rows) > FEW_ROWS else None)
    distances = (column.distances(partial.places[row])[rows] for column in table.columns.values())
    best = rows[np.argmin(sum(distances))]
    return Nearest(compound(predicate(goal)[0], table.ids[best], *label))


def _task(explainer: Explainer) -> Term:
    task = explainer.model.task
    types = {p.type for mode in task.head_modes for p, _ in mode.places() if p.sign != "#"}
    modes = tuple(mode.template for mode in task.modes)
    return compound("task", tuple(explainer.knowledge.links), tuple(sorted(types)), modes)
