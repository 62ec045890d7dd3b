"""Lookup tables, such as genres, whose rows are the categories of another table."""

from proofwalk.ilp.data.cells.inference import is_identifier
from proofwalk.ilp.data.database.catalog import Database
from proofwalk.ilp.data.naming import words

# How many rows must share each of a table's rows, on average, for its name to be a category.
FEWEST_SHARING = 2
FEWEST_SHARING_WITH_VALUES = 10  # if the table has other columns to learn from
_NAMES = {"name", "label", "title"}


def find_labels(database: Database, target: str) -> None:
    """A name occurs once in a lookup table, like an id, but it describes many rows elsewhere."""
    steps = database.steps([target])
    for table in steps:
        sharing = _sharing(database, table, steps)
        if sharing < FEWEST_SHARING:
            continue
        names, others = [], []
        for column in database.values(table):
            reading, values = database.read(table, column)
            if (table, column) in database.kinds or not is_identifier(column, values, reading):
                others += [column] * bool(values.count())
            elif _is_text(database, table, column):
                names.append(column)
        key = database.keys.get(table, ())
        if not names and len(key) == 1 and _is_text(database, table, key[0]):
            names = list(key)
        if names and (not others or sharing >= FEWEST_SHARING_WITH_VALUES):
            database.label(table, min(names, key=lambda each: _rank(database, table, each)))


def _sharing(database: Database, table: str, steps: dict[str, int]) -> float:
    """Only rows nearer to the cases count: an order with many items is no kind of customer."""
    parents = (
        [row for row in database.parents(each) if row is not None]
        for each in database.references
        if each.parent == table and steps[each.table] < steps[table]
    )
    return max((len(rows) / len(set(rows)) for rows in parents if rows), default=0)


def _is_text(database: Database, table: str, column: str) -> bool:
    """Whether a column holds words, and is not called an id."""
    frame, is_id = database.frames[table], words(column)[-1:] in (["id"], ["uuid"], ["key"])
    if is_id or column in frame.attrs.get("compound", ()):
        return False
    cells = frame[column].dropna().tolist()
    return 2 * sum(isinstance(c, str) and any(map(str.isalpha, c)) for c in cells) > len(cells)


def _rank(database: Database, table: str, column: str) -> tuple[bool, int]:
    """A column that is called a name comes first, and then the shortest."""
    size = sum(len(each[0]) for each in database.ids(table, (column,)) if each)
    return _NAMES.isdisjoint(words(column)), size
