"""Rows with a class each, held as NumPy columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from numpy.typing import NDArray

from proofwalk.prolog.dates import from_day_number, magnitude
from proofwalk.prolog.terms import Term, encode

Value = str | int | float | date
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Column:
    """Finite numbers; or with `categories`, places among those; or if `is_date`, day numbers.

    A missing cell is NaN.
    """

    values: NDArray[np.float64]
    categories: tuple[str, ...] | None = None
    is_date: bool = False

    @classmethod
    def of_texts(cls, cells: Iterable[object]) -> "Column":
        """A column of categories, in which all that is not text is missing."""
        texts = [cell if isinstance(cell, str) else None for cell in cells]
        categories = tuple(sorted(str(text) for text in set(texts) if text is not None))
        places: dict[str | None, int] = {text: place for place, text in enumerate(categories)}
        return cls(np.array([places.get(text, np.nan) for text in texts], float), categories)

    @classmethod
    def of_terms(cls, cells: Sequence[Term | None]) -> "Column":
        """Numbers or dates if all are such, and otherwise categories."""
        known = [cell for cell in cells if cell is not None]
        if None in map(magnitude, known):
            return cls.of_texts(c if c is None or isinstance(c, str) else encode(c) for c in cells)
        values = [np.nan if cell is None else magnitude(cell) for cell in cells]
        return cls(np.array(values, float), is_date=any(isinstance(c, date) for c in known))

    def take(self, rows: Rows) -> "Column":
        return replace(self, values=self.values[rows])

    def cell(self, row: int) -> Value | None:
        value = float(self.values[row])
        return None if value != value else self.value(value)

    def value(self, stored: float) -> Value:
        """What one of `values` stands for."""
        if self.categories is not None:
            return self.categories[int(stored)]
        return from_day_number(stored) if self.is_date else plain(stored)

    def distances(self, row: int) -> NDArray[np.float64]:
        """From `row` to each row, between 0 and 1."""
        span = np.fmax.reduce(self.values) - np.fmin.reduce(self.values)
        apart = abs(self.values - self.values[row]) / (1 if self.categories else span or 1)
        missing = np.isnan(self.values)
        return np.asarray(np.where(np.isnan(apart), missing != missing[row], apart.clip(max=1)))

    def equals(self, value: Value) -> Mask:
        places = [place for place, each in enumerate(self.categories or ()) if each == value]
        return np.isin(self.values, places)


@dataclass(frozen=True, eq=False)
class Table:
    """`ids` are the rows' atoms, and `columns` go by the names of their predicates.

    `labels` has every row's class; rows to classify need none. With `positive`, one of two
    classes, the task is `target(Row)`. Otherwise it is `target(Row, Class)`.
    """

    ids: Sequence[str]
    columns: dict[str, Column]
    labels: Column = Column(np.empty(0), ())
    target: str = "class"
    positive: str | None = None

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def classes(self) -> tuple[str, ...]:
        return self.labels.categories or ()

    def ranked_classes(self) -> list[str]:
        """The positive class or else the rarest comes first. The last is the default."""
        sizes = {label: self.labels.equals(label).sum() for label in self.classes}
        return sorted(sizes, key=lambda label: (label != self.positive, sizes[label]))

    def take(self, rows: Rows) -> "Table":
        return replace(
            self,
            ids=[self.ids[row] for row in rows.tolist()],
            columns={name: column.take(rows) for name, column in self.columns.items()},
            labels=self.labels.take(rows),
        )

    def examples(self, positive: bool) -> tuple[Rows, Rows]:
        """The positive or the negative examples: rows, and the places of the classes claimed."""
        claims = (self.labels.values[:, None] == np.arange(len(self.classes))) == positive
        if self.positive is not None:
            claims &= np.array([label == self.positive for label in self.classes])
        rows, labels = np.nonzero(claims)
        return rows, labels

    def shuffled(self) -> Rows:
        """The rows in a fixed random order, in which any first part has each class's share."""
        order = np.random.default_rng(0).permutation(len(self))
        progress = np.empty(len(self))
        for label in self.classes:
            its = self.labels.equals(label)[order]
            progress[its] = np.linspace(0, 1, its.sum(), endpoint=False)
        return order[np.argsort(progress, kind="stable")]


def plain(number: float) -> int | float:
    """A whole number without its point, while Prolog would compare it alike."""
    return int(number) if number % 1 == 0 and abs(number) < 2**53 else float(number)
