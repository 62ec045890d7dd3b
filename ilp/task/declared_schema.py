"""The part of a schema that a task declares itself, in its modes and in STEM.toml."""

from dataclasses import replace
from typing import Any

from proofwalk.ilp.task.schema import ColumnSchema, Kind, Schema, TableSchema
from proofwalk.ilp.task.sources import Sources
from proofwalk.ilp.task.task import Task
from proofwalk.ilp.task.task_toml import sections_of
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import compound

_DATES = ("date", "day first", "month first")


def completed(schema: Schema, task: Task, sources: Sources) -> Schema:
    """`schema` with the hierarchy that STEM.toml states.

    If no reader gave it tables, it gains one, of the predicates under [columns] and [read].
    """
    name = f"{sources.stem}.toml"
    sections = sections_of(sources.get(name) or "")
    match sections.get("hierarchy", {}):
        case {"predicates": list(links), **rest} if not rest and {*map(type, links)} <= {str}:
            schema = replace(schema, hierarchy=tuple(links))
        case stated if stated:
            raise Error('Under [hierarchy], write only predicates = ["is_a", "kind_of"].', name)
    if schema.tables or not (columns := _columns(task, sections)):
        return schema
    targets = [columns.pop(head) for head, _ in task.targets if head in columns]
    table = TableSchema(sources.title, tuple(columns.values()))
    return replace(schema, tables=(table,), target=next(iter(targets), None))


def _columns(task: Task, sections: dict[str, dict[str, Any]]) -> dict[str, ColumnSchema]:
    headings, read, wording = (sections.get(name, {}) for name in ("columns", "read", "wording"))
    modes = [(mode.predicate[0], mode.places()) for mode in task.modes]
    measured = {name for name, places in modes if places and places[-1][0].sign == "-"}
    incomplete = [each.value for each in task.declarations if each.name == "incomplete"]

    def kind(name: str) -> Kind:
        if read.get(name) in _DATES:
            return "date"
        if name in measured:
            return "number"
        return "flag" if f"{name}(A, yes)" in wording else "category"

    return {
        name: ColumnSchema(
            kind(name),
            heading=str(headings.get(name, name)),
            name=name,
            has_gaps=compound("/", name, 2) in incomplete,
        )
        for name in (*headings, *(name for name, _ in modes if name in read))
    }
