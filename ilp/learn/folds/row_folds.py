"""The folds of a table, which are sets of its rows."""

from dataclasses import dataclass

import numpy as np

from proofwalk.ilp.learn.folds.fold import dealt
from proofwalk.ilp.learn.validation.scoring import Scored, on_rows
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.model.table_record import with_table
from proofwalk.ilp.store.table import Table
from proofwalk.prolog.worker import Worker


@dataclass(frozen=True)
class RowFold:
    table: Table
    held: list[int]

    def open_rest(self, record: ModelRecord, trusted: bool, worker: Worker) -> Model:
        rest = self.table.take(np.delete(np.arange(len(self.table)), self.held))
        return Model(with_table(record, rest), trusted, worker)

    def score(self, model: Model) -> Scored:
        return on_rows(model, self.table.take(np.array(self.held)))


def row_folds(table: Table, count: int | None) -> list[RowFold]:
    """Each fold gets its share of each class, in a fixed random order."""
    rows = table.shuffled()
    by_class = rows[np.argsort(table.labels.values[rows], kind="stable")].tolist()
    return [RowFold(table, held) for held in dealt(by_class, count)]
