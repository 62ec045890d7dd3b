"""Cross-validation of a table, whose folds are sets of rows."""

from collections.abc import Callable

import numpy as np

from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import Contents
from proofwalk.ilp.store import scores
from proofwalk.ilp.store.outcomes import Counts
from proofwalk.ilp.store.table import Rows, Table
from proofwalk.ilp.store.task import with_table
from proofwalk.prolog.errors import Notice
from proofwalk.prolog.worker import Worker


def dealt(table: Table, count: int) -> list[Rows]:
    """Deals out the rows of one class after another."""
    rows = table.shuffled()
    rows = rows[np.argsort(table.labels.values[rows], kind="stable")]
    return [rows[fold::count] for fold in range(count)]


def validate(
    worker: Worker, job: tuple[Contents, Table, bool, Callable[[Model], None], Rows]
) -> tuple[Counts, float, int, list[Notice]]:
    contents, table, trusted, train, held = job
    rest, test = table.take(np.delete(np.arange(len(table)), held)), table.take(held)
    model = Model(with_table(contents, rest), trusted, worker)
    train(model)
    rules = scores.column_rules(model.clauses, table)
    counts = scores.counts(test, *(scores.outcomes(rules, test, side) for side in (True, False)))
    return counts, model.seconds["learn"], len(model.clauses), model.warnings
