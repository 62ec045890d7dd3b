"""Which values occur together in a table's rows. It gives what cooccurrence.pl does, on columns."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from proofwalk.ilp.store.fact_store import Cooccurrence, ValueTest
from proofwalk.ilp.store.rules import ORDERS
from proofwalk.ilp.store.table import Mask, Table
from proofwalk.prolog.dates import magnitude
from proofwalk.prolog.terms import Term

KEPT = 200  # masks of rows


class InColumns:
    """Tests of anything but a column go to `fallback`."""

    def __init__(self, table: Table, fallback: Cooccurrence) -> None:
        self._columns, self._fallback = table.columns, fallback
        self._passing = lru_cache(KEPT)(self._rows)

    def allowed(self, test: ValueTest, others: Sequence[ValueTest], things: int, ample: int) -> int:
        for count, other in enumerate(others):
            if not self._are_columns(test, other):
                if not self._fallback.allowed(test, [other], things, ample):
                    return count
            elif self._is_ruled_out(test, other, ample):
                return count
        return len(others)

    def partner(self, test: ValueTest, present: ValueTest) -> Term:
        if not self._are_columns(test, present):
            return self._fallback.partner(test, present)
        column = self._columns[str(present[1])]
        cells = column.values[self._passing(test) & ~np.isnan(column.values)]
        if present[0] == "bound":
            return column.value(float(cells[abs(cells - (magnitude(present[2]) or 0)).argmin()]))
        return column.value(float(np.bincount(cells.astype(np.intp)).argmax()))

    def _are_columns(self, *tests: ValueTest) -> bool:
        return all(test[0] != "flag" and test[1] in self._columns for test in tests)

    def _is_ruled_out(self, test: ValueTest, other: ValueTest, ample: int) -> bool:
        if other[0] == "category" != test[0]:
            test, other = other, test
        if (self._passing(test) & self._passing(other)).any():
            return False
        filled = ~np.isnan(self._columns[str(other[1])].values)
        passing = int((self._passing(test) & filled).sum())
        return bool(passing >= ample <= passing * self._passing(other).sum() / max(filled.sum(), 1))

    def _rows(self, test: ValueTest) -> Mask:
        column = self._columns[str(test[1])]
        if test[0] == "category":
            return column.equals(str(test[2]))
        passed: Mask = ORDERS[str(test[3])](column.values, magnitude(test[2]) or 0)
        return passed
