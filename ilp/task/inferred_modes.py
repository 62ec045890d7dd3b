"""Modes for a task that declares none: arguments that share values have one type."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from itertools import combinations

from proofwalk.ilp.task.writing import mode_lines
from proofwalk.prolog.replies import Relation
from proofwalk.prolog.terms import Term, compound

FEW = 12
_VERB = re.compile(r"(?!has_).*([^isu]s|_(of|to|from|in|by|on|at|with))")


@dataclass(eq=False)
class ArgumentValues:
    """One argument of a predicate. A key is a first argument, or one of an example."""

    name: str
    values: frozenset[Term]
    is_key: bool
    type: str = ""

    @property
    def is_numeric(self) -> bool:
        return all(isinstance(value, int | float | date) for value in self.values)

    def meets(self, other: "ArgumentValues") -> bool:
        shared, sizes = len(self.values & other.values), (len(self.values), len(other.values))
        if not (self.is_numeric and other.is_numeric) or (self.is_key and other.is_key):
            return 2 * shared >= min(sizes)
        # Amounts overlap with numbered things by chance, so more is asked of numbers.
        key, value = (self, other) if self.is_key else (other, self)
        return key.is_key and value.values <= key.values and 2 * shared > len(key.values)


def infer_modes(relations: list[Relation]) -> str:
    """Declarations for the reply of `directions.relations`."""
    relations = sorted(relations, key=lambda one: (-one["target"], one["name"]))
    tables = [
        [
            ArgumentValues(one["name"], frozenset(values), n == 0 or bool(one["target"]))
            for n, values in enumerate(one["columns"])
        ]
        for one in relations
    ]
    columns = [column for table in tables for column in table]
    _name_types(columns, {table[0] for table in tables if len(table) == 1}, tables)
    uses = Counter(column.type for column in columns)
    things = {c.type for c in columns if c.is_key or (uses[c.type] > 1 and not c.is_numeric)}
    heads: list[Term] = []
    bodies: list[Term] = []
    for one, table in zip(relations, tables, strict=True):
        if one["target"]:
            ways = ["".join("#" if n and uses[c.type] == 1 else "+" for n, c in enumerate(table))]
        else:
            ways = _ways(table, things, one["rows"])
        (heads if one["target"] else bodies).extend(
            compound(one["name"], *(compound(s, c.type) for s, c in zip(way, table, strict=True)))
            for way in ways
        )
    return mode_lines(heads, bodies)


def _name_types(
    columns: list[ArgumentValues], tests: set[ArgumentValues], tables: list[list[ArgumentValues]]
) -> None:
    """A type is called after a property that all its values have, or else what leads to it."""
    groups = {column: [column] for column in columns}
    for one, other in combinations(columns, 2):
        if groups[one] is not groups[other] and one.meets(other):
            joined = groups[one] + groups[other]
            groups.update(dict.fromkeys(joined, joined))
    taken: Counter[str] = Counter()
    examples = set(tables[0])
    for column in columns:
        if column.type:
            continue
        group = groups[column]
        values = frozenset().union(*(each.values for each in group))
        names = [c.name for c in group if c in tests - examples and c.values == values]
        if examples.isdisjoint(group):
            nouns = (c.name for c in group if not c.is_key and not _VERB.fullmatch(c.name))
            names += [noun.removeprefix("has_") for noun in nouns]
        is_amount = column.is_numeric and not any(each.is_key for each in group)
        name = "number" if is_amount else names[0] if names else "thing"
        taken[name] += not is_amount
        for each in group:
            each.type = f"{name}{taken[name]}" if taken[name] > 1 else name


def _ways(table: list[ArgumentValues], things: set[str], rows: int) -> list[str]:
    """Each thing leads to the other arguments. Values that recur may also be constants."""
    free = ["-" if c.type in things or c.is_numeric else "#" for c in table]
    recurs = [len(c.values) <= min(FEW, rows / 3) for c in table]
    fixed = ["#" if often else sign for sign, often in zip(free, recurs, strict=True)]
    ways = (
        "".join([*signs[:n], "+", *signs[n + 1 :]])
        for n, column in enumerate(table)
        if column.type in things
        for signs in ((free,) if n else (free, fixed))
    )
    return list(dict.fromkeys(ways))
