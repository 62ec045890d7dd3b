"""The rows of a large table: those that Prolog holds, and the others when they are named."""

import threading
from collections.abc import Iterable, Sequence
from functools import cached_property

from ilp import jobs
from ilp.outcomes import Outcomes
from ilp.sources import Sources
from ilp.tables import scores
from ilp.tables.clauses import examples, facts, rule_list
from ilp.tables.table import Table
from ilp.tables.task import KIND, program, sample
from ilp.task import Task
from prolog.errors import Error
from prolog.terms import Term
from prolog.worker import Worker

_FILE = "rows.pl"


class Holding:
    kind = KIND

    def __init__(self, table: Table, worker: Worker, task: Task) -> None:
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
                text = program(facts(self.table, sorted(rows)))
                sources = Sources(_FILE, {_FILE: text})
                self._worker.prepare(jobs.add_files, self._task, sources, {_FILE: "background"})
                self._held |= rows

    def lacking(self, names: Iterable[Term]) -> set[int]:
        return {self.places[name] for name in names if name in self.places} - self._held

    def examples(self, positive: bool) -> list[Term]:
        return examples(self.table, positive)

    def outcomes(self, clauses: Sequence[Term]) -> dict[str, Outcomes]:
        if (rules := rule_list(clauses, self.table)) is None:
            raise Error(
                "A table this large takes only rules that test its columns, as `learn` writes "
                "them. Use such rules, or fewer rows."
            )
        return {side: scores.outcomes(rules, self.table, side == "pos") for side in ("pos", "neg")}

    def exported(self) -> str:
        """The program with the facts of every row."""
        with self._lock:
            text = str(self._worker.call("exporter:program"))
            rest = (row for row in range(len(self.table)) if row not in self._held)
            others = program(facts(self.table, rest))
        return f":- style_check(-discontiguous).\n{text}\n% The table's other rows\n{others}"
