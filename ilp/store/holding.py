"""The rows of a large table: those that Prolog holds, and the others when they are named."""

import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from proofwalk.ilp.model import jobs
from proofwalk.ilp.store import scores
from proofwalk.ilp.store.clauses import goal
from proofwalk.ilp.store.outcomes import Outcomes
from proofwalk.ilp.store.table import Table
from proofwalk.ilp.store.task import KIND, facts_text, sample
from proofwalk.ilp.task.sources import Sources
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.terms import Term
from proofwalk.prolog.worker import Worker

NEAR = 20
_FILE = "rows.pl"


class Holding:
    kind = KIND

    def __init__(self, table: Table, worker: Worker, task: Task, entry: str) -> None:
        self.files = frozenset((entry, _FILE))  # what Prolog takes the cells to come from
        self.table, self._worker, self._task = table, worker, task
        self._held, self._lock = set(sample(table).tolist()), threading.Lock()

    @cached_property
    def places(self) -> dict[Term, int]:
        return {name: row for row, name in enumerate(self.table.ids)}

    @cached_property
    def names(self) -> frozenset[str]:
        columns = self.table.columns.values()
        return frozenset(self.table.ids).union(*(column.categories or () for column in columns))

    def fetch(self, names: Iterable[Term]) -> None:
        """Give Prolog the cells of any rows among `names`, for good."""
        with self._lock:
            if rows := self.lacking(names):
                text = facts_text(self.table.take(np.array(sorted(rows))))
                sources = Sources(_FILE, {_FILE: text})
                self._worker.prepare(jobs.add_files, self._task, sources, {_FILE: "background"})
                self._held |= rows

    def lacking(self, names: Iterable[Term]) -> set[int]:
        return {self.places[name] for name in names if name in self.places} - self._held

    def example_texts(self, positive: bool) -> list[str]:
        """Prolog writes each id and each class once, not each of their pairs."""
        table, texts = self.table, self._worker.rules.goal_texts
        ids = texts(list(table.ids))
        forms = [text.split("(0", 1) for text in texts([goal(table, 0, c) for c in table.classes])]
        pairs = zip(*(each.tolist() for each in table.examples(positive)), strict=True)
        return [f"{forms[label][0]}({ids[row]}{forms[label][1]}" for row, label in pairs]

    def outcomes(self, clauses: Sequence[Term]) -> dict[str, Outcomes]:
        rules = scores.column_rules(clauses, self.table)
        return {side: scores.outcomes(rules, self.table, side == "pos") for side in ("pos", "neg")}

    def confusion(self, clauses: Sequence[Term]) -> dict[Term, Counter[str]]:
        """For each class, the classes that its rows get."""
        table = self.table
        given = np.array(scores.column_rules(clauses, table).classify(table), object)
        return {label: Counter(given[table.labels.equals(label)]) for label in table.classes}

    def near(self, names: Iterable[Term], among: Iterable[Term]) -> set[Term]:
        """The ids of the few rows of `among` that are nearest to the rows of `names`."""
        rows = np.array([self.places[name] for name in among if name in self.places], np.intp)
        distances = np.zeros(len(rows))
        for row in (self.places[name] for name in names if name in self.places):
            for column in self.table.columns.values():
                distances += column.distances(row)[rows]
        nearest = rows[np.argsort(distances, kind="stable")[:NEAR]].tolist()
        return {self.table.ids[row] for row in nearest}

    def exported(self) -> str:
        """The program with the facts of every row."""
        with self._lock:
            text = self._worker.exporter.program()
            rest = np.delete(np.arange(len(self.table)), list(self._held))
            others = facts_text(self.table.take(rest))
        return f":- style_check(-discontiguous).\n{text}\n% The table's other rows\n{others}"
