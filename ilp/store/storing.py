"""A table as plain data in a model file: a description, and its numbers as bytes."""

from typing import Any

import numpy as np

from proofwalk.ilp.store.table import Column, Table


def stored(table: Table) -> tuple[dict[str, Any], bytes]:
    columns = [*table.columns.values(), table.labels]
    fields = {
        "ids": list(table.ids),
        "columns": list(table.columns),
        "categories": [column.categories for column in columns],
        "target": table.target,
        "positive": table.positive,
    }
    return fields, b"".join(column.values.astype("<f8").tobytes() for column in columns)


def restored(fields: dict[str, Any], data: bytes) -> Table:
    grid = np.frombuffer(data, "<f8").reshape(-1, len(fields["ids"]))
    *columns, labels = (
        Column(values, None if categories is None else tuple(categories))
        for values, categories in zip(grid, fields["categories"], strict=True)
    )
    named = dict(zip(fields["columns"], columns, strict=True))
    return Table(fields["ids"], named, labels, fields["target"], fields["positive"])
