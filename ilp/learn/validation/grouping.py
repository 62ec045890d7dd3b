"""Scores by group: from the column that the user names to the rates among scored cases."""

from collections.abc import Sequence

import numpy as np

from proofwalk.ilp.learn.validation.groups import MOST_GROUPS, banded, rates
from proofwalk.ilp.learn.validation.predictions import Predictions
from proofwalk.ilp.model.estimate import Groups
from proofwalk.ilp.model.model import TRAIN, Model
from proofwalk.ilp.store.table import Column
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.terms import Predicate, String, Term, arguments

Case = tuple[Term, ...]  # the arguments of an example, without its class


class Grouping:
    """The groups of the column `by`. If a reader has not given the cases and their `cells`,
    it is a predicate of the task about an example's first argument."""

    def __init__(self, model: Model, by: str, cells: tuple[Sequence[Case], Column] | None) -> None:
        self._model, self._by, self._cells = model, by, cells
        known = (each for role in TRAIN for each in model.store.example_arguments(role))
        self._bands(cells[0] if cells else [*known])

    def rates(self, found: Predictions, are_rows: bool) -> Groups:
        """The cases of `found` are examples, unless they `are_rows`."""
        classes, parsed = self._model.store.classes(), self._model.worker.questions.parsed
        asked = [(each,) if are_rows else arguments(parsed(String(each))) for each in found.cases]
        has_class = bool(classes) and not are_rows
        bands, groups = self._bands([each[: -1 if has_class else None] for each in asked]), []
        names = target.labels if (target := self._model.schema.target) else {}
        for place, label in enumerate(classes or [None]):
            rows = np.flatnonzero([not has_class or each[-1] == label for each in asked])
            sides = (each[rows, place * are_rows] for each in (found.truth, found.given))
            name = None if label is None else names.get(str(label), str(label))
            groups += rates(bands.take(rows), next(sides), next(sides), name)
        return Groups(self._by, groups)

    def _bands(self, cases: Sequence[Case]) -> Column:
        if self._cells:
            places = {case: row for row, case in enumerate(self._cells[0])}
            column = self._cells[1].take(np.array([places[case] for case in cases], np.intp))
        elif found := self._model.store.column(
            self._feature(), [c for c, *_ in filter(None, cases)]
        ):
            column = found
        else:
            raise Error(f"A case can have several values of {self._by}. Group by one that has one.")
        if np.isnan(column.values).all():
            raise Error(f"No case has a value of {self._by}. Group by another column.")
        bands = banded(column)
        if (count := len(bands.categories or ()) - 1) > MOST_GROUPS:
            raise Error(
                f"The column {self._by} has {count:,} different values, too many to be groups. "
                f"Group by one that has at most {MOST_GROUPS}, or that holds numbers."
            )
        return bands

    def _feature(self) -> Predicate:
        model = self._model
        known = {
            m.predicate[0]: m.predicate for m in model.task.body_modes if 0 < m.predicate[1] < 3
        }
        headings = {c.heading: name for name, c in model.schema.columns.items()}
        if not (feature := known.get(self._by) or known.get(headings.get(self._by, ""))):
            hint = did_you_mean(self._by, known) or f" Choose from {', '.join([*known][:30])}."
            raise Error(f"There is no column or predicate {self._by} to group by.{hint}")
        return feature
