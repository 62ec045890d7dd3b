"""A schema on disk: beside a task that `init` wrote, and as releases up to 0.2.0 kept it."""

import json
import re
from contextlib import suppress
from typing import Any

from proofwalk.ilp.task.schema import ColumnSchema, Schema, TableSchema
from proofwalk.ilp.task.sources import Sources
from proofwalk.ilp.task.writing import written
from proofwalk.prolog.errors import Error


def schema_file(schema: Schema, stem: str) -> dict[str, str]:
    """The file that keeps a schema beside a task, by its name. One with no tables needs none."""
    import msgspec

    text = msgspec.json.format(msgspec.json.encode(schema)).decode()
    return {f"{stem}.schema.json": f"{text}\n"} if schema.tables else {}


def schema_beside(sources: Sources) -> Schema:
    """The schema of the data that `init` wrote this task from, or else an empty one."""
    if text := sources.get(name := f"{sources.stem}.schema.json"):
        import msgspec

        try:
            return msgspec.json.decode(text, type=Schema)
        except msgspec.DecodeError as error:
            message = f"This is no schema: {error}. Correct or delete it."
            raise Error(message, sources.shown(name)) from None
    background = sources.texts[sources.entry]
    if layout := re.search("\n% How new rows are read: (.*)", background):  # up to 0.2.0
        with suppress(ValueError, KeyError, TypeError):
            return schema_of_release(json.loads(layout[1]), background)
    return Schema()


def schema_of_release(layout: dict[str, Any], background: str) -> Schema:
    """The schema of a model from 0.2.0 or before, from its `layout` and its main file's text."""
    if not layout:
        if not background.startswith("% Imported. No file holds these lines.\n"):
            return Schema()
        return Schema("database" if "\n:- ids(" in background else "ontology")

    def column(field: dict[str, Any]) -> ColumnSchema:
        # Only 0.1.0 stored no unit.
        implied = {"unit": "stored", "first_year": 1950 if "unit" in field["reading"] else 1969}
        has_gaps = f":- incomplete(({written(field['name'])})/2)" in background
        named = {"heading": field["heading"], "name": field["name"], "has_gaps": has_gaps}
        return ColumnSchema(**implied | field["reading"] | named)

    key = (layout["id"],) if layout["id"] else ()
    table = TableSchema("table", tuple(map(column, layout["fields"])), key)
    return Schema("table", (table,), column(layout["target"]), layout["positive"])
