"""Finds the columns and tables that give the target away, and takes them out of a database."""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations

import pandas as pd

from ilp.imports.cells import infer
from ilp.imports.keys import singular, words
from ilp.imports.schema import Database, Reference

MOST_STEPS = 4  # joins between the target and a copy
MOST_PAIRS = 200_000  # of one join; any more add no evidence
MOST_PATHS = 300


def remove_leaks(database: Database, table: str, column: str, labels: "pd.Series[str]") -> None:
    """`labels` has the class of each row of `table` that has one, by the row's place."""
    cells = {
        (name, each): infer(frame[each]).values(frame[each]).reset_index(drop=True)
        for name, frame in database.frames.items()
        for each in (
            *database.values(name),
            *(c for r in database.outgoing(name) for c in r.columns),
        )
        if (name, each) not in database.plain
    }
    own = cells.pop((table, column), labels)
    database.drop(table, column)
    known = set(own.dropna())
    copies = {
        place
        for place, values in cells.items()
        if _mentions(place[1], column) and set(values.dropna()) <= known
    }
    lists = set()
    cases = pd.DataFrame({"case": labels.index})
    twins = ((*each, 2) for each in _twins(database, table, cases))
    for name, pairs, keys in chain(twins, ((*each, 1) for each in _paths(database, table, cases))):
        classes = labels[pairs["case"]].to_numpy()
        for each in database.values(name):
            if (name, each) in cells:
                found = pairs.assign(
                    label=classes, value=cells[name, each][pairs["row"]].to_numpy()
                )
                if _is_copy(found.dropna(), labels, _mentions(each, column)):
                    copies.add((name, each))
        if name != table and len(set(classes)) == 1:
            is_whole = pairs["case"].nunique() == (labels == classes[0]).sum()
            is_named = _mentions(name, column if classes[0] == "yes" else classes[0])
            is_bare = not database.values(name) and len(database.outgoing(name)) == keys
            if is_named or any(name == each for each, _ in copies) or (is_whole and is_bare):
                lists.add(name)
    for name, each in sorted(copies):
        if name not in lists and each not in database.keys.get(name, ()):
            database.drop(name, each)
            database.notes.append(
                f"{name}.{each} is left out: it repeats the target. "
                f'To keep it, write "{name}.{each}" = false under [keys].'
            )
    for name in sorted(lists):
        if not any(name == each for each, _ in database.plain):
            database.drop(name)
            database.notes.append(f"{name} is left out: it lists the cases of one class.")


def _mentions(name: str, other: str) -> bool:
    return set(words(singular(other))) <= {singular(word) for word in words(name)} | {*words(name)}


def _is_copy(found: pd.DataFrame, labels: "pd.Series[str]", is_named: bool) -> bool:
    """Whether the values are the classes under other names.

    A row that several cases share holds a fact about them all, and no one case's label.
    """
    values, classes = found["value"].nunique(), found["label"].nunique()
    pairings = len(found[["value", "label"]].drop_duplicates())
    if is_named:
        return classes == 1 or 0 < values == classes == pairings
    is_shared = (found.groupby("row")["case"].nunique() > 1).any()
    is_wide = 2 * found["case"].nunique() >= len(labels)
    return 1 < values == classes == pairings and is_wide and not is_shared


def _twins(
    database: Database, table: str, cases: pd.DataFrame
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Other tables that join the same two things as `table`, and the rows that each case meets."""

    def ends(references: Sequence[Reference], index: str) -> pd.DataFrame:
        rows = pd.DataFrame(dict(enumerate(map(database.parents, references))), dtype=float)
        return rows.dropna().reset_index(names=index)

    own = database.outgoing(table)
    for name in database.frames if len(own) == 2 else ():
        for pair in permutations(database.outgoing(name), 2):
            if name != table and [each.parent for each in pair] == [each.parent for each in own]:
                met = cases.merge(ends(own, "case")).merge(ends(pair, "row"))
                yield name, met[["case", "row"]]


def _paths(
    database: Database, table: str, cases: pd.DataFrame
) -> Iterator[tuple[str, pd.DataFrame]]:
    """For each chain of joins from `table`, where it ends and the rows that each case reaches."""
    joins = []
    for each in database.references:
        rows = pd.Series(database.parents(each), dtype="Int64").dropna().astype(int)
        joins += [
            (each, each.table, each.parent, pd.DataFrame({"row": rows.index, "next": rows.array})),
            (each, each.parent, each.table, pd.DataFrame({"row": rows.array, "next": rows.index})),
        ]
    waiting = [(table, cases.assign(row=cases["case"]), list[Reference]())]
    for name, pairs, used in waiting:
        yield name, pairs
        for reference, start, end, join in joins:
            has_room = len(used) < MOST_STEPS and len(waiting) < MOST_PATHS
            if start == name and reference not in used and has_room:
                sizes = pairs["row"].map(join["row"].value_counts()).fillna(0)
                reached = pairs[sizes.cumsum() - sizes < MOST_PAIRS].merge(join)
                reached = reached[["case", "next"]].rename(columns={"next": "row"})
                if len(reached):
                    waiting.append((end, reached.drop_duplicates(), [*used, reference]))
