"""Goals about a table, in which ids and labels may be typed as the table spells them."""

import re
from functools import cached_property

from proofwalk.ilp.store.table import Table
from proofwalk.prolog.terms import encode

_ARGUMENT = r"\s*([^,()]+?)\s*"
_GOAL = re.compile(rf"\s*(\w+)\({_ARGUMENT}(?:,{_ARGUMENT})?\)[\s.]*")
_VARIABLE = re.compile("[A-Z_]")
LONGEST = 300


class Ids:
    """Prolog would take 101 for a number, L7 for a variable and L-7 for a difference."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @cached_property
    def rows(self) -> frozenset[str]:
        return frozenset(self._table.ids)

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {row.casefold(): row for row in self._table.ids}

    def quoted(self, text: str) -> str:
        """`text` with quotes around its id and its label."""
        if not (found := len(text) <= LONGEST and _GOAL.fullmatch(text)):
            return text
        name, row, value = found.groups()
        column = self._table.columns.get(name, self._table.labels)
        if row not in self.rows and not (row.isdecimal() or _VARIABLE.fullmatch(row)):
            row = self._folded.get(row.casefold(), row)
        if row.isdecimal() or (row in self.rows and not _VARIABLE.fullmatch(row)):
            row = encode(row)
        if (
            value
            and value.casefold() in (column.categories or ())
            and not _VARIABLE.fullmatch(value)
        ):
            value = encode(value.casefold())
        is_own = name in self._table.columns or name == self._table.target
        return f"{encode(name)}({', '.join(filter(None, (row, value)))})" if is_own else text
