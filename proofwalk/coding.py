"""A classifier's input as a table and a task, cell for cell, and a changed row as input again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from explain import opening
from explain.explainer import Explainer
from ilp.imports import toml_text
from ilp.imports.cells import FLAGS, texts
from ilp.imports.naming import column_wording, predicate_name, predicate_names
from ilp.imports.spellings import day_numbers
from ilp.jobs import Learned
from ilp.model import Model
from ilp.tables import clauses, task
from ilp.tables.rules import RuleList
from ilp.tables.table import Column, Table


@dataclass(frozen=True)
class Coding:
    """`headings` go by the names of their predicates. Those `numeric` are not categories, and
    of them, `dates` are held as in 20240131."""

    target: str
    positive: str | None
    headings: dict[str, str]
    numeric: frozenset[str]
    dates: frozenset[str] = frozenset()

    @classmethod
    def of(cls, frame: pd.DataFrame, target: str | None, classes: set[str]) -> Self:
        """Classes that mean yes and no make the goal `target(Row)`."""
        flags = {FLAGS.get(label.lower()): label for label in classes}
        positive = flags["yes"] if len(classes) == 2 and flags.keys() == {"yes", "no"} else None
        target = target or ("class" if positive is None else "positive")
        given = [name if isinstance(name, str) else f"x{name}" for name in frame.columns]
        names = dict(zip(predicate_names(given).values(), given, strict=True))
        kinds = dict(zip(names, (each.kind for each in frame.infer_objects().dtypes), strict=True))
        numeric, dates = (frozenset(n for n in names if kinds[n] in its) for its in ("iufM", "M"))
        return cls(predicate_name(target, set(names)), positive, names, numeric, dates)

    def table(self, frame: pd.DataFrame, labels: Sequence[str] = (), prefix: str = "r") -> Table:
        columns = {
            name: self._column(name, cells)
            for name, (_, cells) in zip(self.headings, frame.items(), strict=True)
        }
        ids = [f"{prefix}{row}" for row in range(len(frame))]
        return Table(ids, columns, Column.of_texts(labels), self.target, self.positive)

    def _column(self, name: str, cells: pd.Series) -> Column:
        if name not in self.numeric:
            return Column.of_texts(texts(cells))
        numbers = day_numbers(pd.to_datetime(cells)) if name in self.dates else pd.to_numeric(cells)
        values = numbers.to_numpy(float, na_value=np.nan)
        if np.isinf(values).any():
            raise ValueError(f"The column {cells.name} holds infinity. Give a number, or NaN.")
        return Column(values)

    def explainer(self, table: Table, rules: RuleList, other: Table | None = None) -> Explainer:
        """`rules`, learned from `table`. The `other` rows are test cases if they have classes."""
        words = defaultdict[str, dict[str, str]](dict)
        nouns = self.headings | ({self.target: self.target} if self.positive is None else {})
        for name, heading in nouns.items():
            kind = "date" if name in self.dates else "category"
            for section, entries in column_wording(name, heading, kind).items():
                words[section] |= entries
        contents = task.contents(table, "table", toml_text(words))
        if other:
            roles = {"background": task.facts_text(other)}
            if other.classes:
                roles["test_pos"] = task.program(clauses.examples(other, True))
                roles["test_neg"] = task.program(clauses.examples(other, False))
            for role, text in roles.items():
                contents.extras[contents.sources.add(f"{role}.pl", text)] = role

        def adopt(model: Model) -> None:
            written = model.worker.call("rules:texts", clauses.clauses(rules, table))
            model.adopt(Learned(written, []))

        return opening.from_task(contents, adopt)

    def changed(self, frame: pd.DataFrame, row: int, cells: dict[str, Any]) -> pd.DataFrame:
        """One row with other `cells`, in the frame's own types where those can hold them."""
        one = frame.iloc[[row]].copy()
        for name, value in cells.items():
            place = list(self.headings).index(name)
            column = frame.iloc[:, place]
            if name in self.dates and value is not None:
                value = pd.to_datetime(str(value), format="%Y%m%d")
            elif name not in self.numeric and value is not None:
                value = next(iter(column[texts(column) == str(value)]), value)
            new = pd.Series([np.nan if value is None else value], one.index)
            fits = value is not None and (column.dtype.kind == "f" or (column == value).any())
            one.isetitem(place, new.astype(column.dtype) if fits else new)  # type: ignore[arg-type]
        return one
