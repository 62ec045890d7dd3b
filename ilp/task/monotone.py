"""The columns under [monotone] in STEM.toml, whose rise may move the probability only one way."""

from proofwalk.ilp.task.schema import Schema
from proofwalk.ilp.task.sources import Sources
from proofwalk.ilp.task.task_toml import sections_of
from proofwalk.prolog.errors import Error, did_you_mean

_DIRECTIONS = {"increasing": 1, "decreasing": -1}


def monotone_columns(schema: Schema, sources: Sources) -> dict[str, int]:
    """1 or -1 for each, by the name of its predicate. The file may give its heading instead."""
    file, found = f"{sources.stem}.toml", {}
    columns = schema.columns | {c.heading: c for c in reversed(schema.columns.values())}
    columns |= {f"{t.name}.{c.heading}": c for t in schema.tables for c in t.columns}
    for name, way in sections_of(sources.get(file) or "").get("monotone", {}).items():
        if schema.source not in ("table", "database") or schema.positive is None:
            problem = "This needs a table or a database with two classes. Remove the section."
        elif name not in columns:
            hint = did_you_mean(name, list(columns)) or " Give the heading of one."
            problem = f"No column that is learned from has this name.{hint}"
        elif columns[name].kind in ("category", "flag" if schema.source == "database" else ""):
            problem = "Its values have no order. Name a column of numbers or dates."
        elif str(way) not in _DIRECTIONS:
            problem = 'Write "increasing" or "decreasing".'
        else:
            found[columns[name].name] = _DIRECTIONS[way]
            continue
        raise Error(f"[monotone] {name}: {problem}", file)
    return found
