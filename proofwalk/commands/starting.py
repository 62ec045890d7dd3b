"""A new folder with a task in it, to edit."""

import json
from collections.abc import Mapping
from pathlib import Path

from explain import opening
from ilp.imports import TABLE_MARK, Options, contents_of
from prolog.errors import Error


def imported_files(data: str, options: Options) -> dict[str, bytes]:
    """The files of the task that `learn` would make of `data`."""
    model = opening.from_task(contents_of(data, options), lambda _: None).model
    model.worker.close()
    sources = model.contents.sources
    texts = dict(sources.texts)
    if model.contents.table:
        from ilp.tables.reopening import LAYOUT_MARK
        from ilp.tables.task import files

        texts |= files(model.contents.table, sources.stem)
        texts[sources.entry] = TABLE_MARK + texts[sources.entry]
        texts[sources.entry] += f"\n{LAYOUT_MARK}{json.dumps(model.contents.layout)}\n"
    if modes := texts.pop(sources.inferred_modes, None):
        name = sources.entry if sources.is_pack else f"{sources.stem}.b"
        texts[name] = f"{modes}\n{texts.pop(sources.entry)}"
    return {name: text.encode() for name, text in texts.items()} | model.contents.pictures


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name in files:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise Error("This file lies outside the task's folder. Move it in first.", name)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
