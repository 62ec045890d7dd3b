"""The model file: a zip of `model.json`, the task's sources and its pictures."""

import io
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, BinaryIO

from ilp.corrections import Cell, Correction
from ilp.imitation import Label, Quality
from ilp.outcomes import Counts, Outcomes
from ilp.sources import Sources, read_bytes
from prolog.errors import Error, Notice

if TYPE_CHECKING:
    from ilp.tables.table import Table

FORMAT = 3  # A model needs 2 if its sources lack some of its table's rows, and 3 if corrected.
MAX_UNPACKED_BYTES = 2_000_000_000
_METHOD = ("strategy", "command", "limit")


@dataclass(frozen=True)
class Uncovered:
    """A positive example that no rule generalises, and why."""

    example: str
    reason: str


@dataclass
class Contents:
    """All that a model is, as plain values.

    `extras` gives the role of each source that the task itself does not name: background,
    test_pos or test_neg. `settings` are the caller's, as Prolog text. `inferred` tells what
    an importer made of the data.
    """

    sources: Sources
    extras: dict[str, str] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    rules: list[str] = field(default_factory=list)
    uncovered: list[Uncovered] = field(default_factory=list)
    outcomes: dict[str, Outcomes] = field(default_factory=dict)
    warnings: list[Notice] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    inferred: list[str] = field(default_factory=list)
    layout: dict[str, Any] = field(default_factory=dict)  # how a single table was read
    tested: Counts | None = None  # on the rows of a test table
    table: "Table | None" = None
    answers: dict[str, Label] = field(default_factory=dict)  # of a surrogate's black box
    quality: Quality | None = None
    method: dict[str, Any] = field(default_factory=dict)  # the arguments of `training.learn`
    corrections: list[Correction] = field(default_factory=list)
    overwritten: list[Cell] = field(default_factory=list)  # the table's cells before those
    edges: dict[str, float] | None = None  # of a fuzzy model: their half-widths, by threshold


def save(contents: Contents, path: Path) -> None:
    contents.sources.protect(path)
    texts = {name: text.encode() for name, text in contents.sources.texts.items()}
    blobs = {"sources": texts, "pictures": contents.pictures}
    entries = {
        kind: {name: f"{kind}/{n}-{PurePosixPath(name).name}" for n, name in enumerate(files)}
        for kind, files in blobs.items()
    }
    description = {
        "format": 1,
        "entry": contents.sources.entry,
        "title": contents.sources.title,
        "extras": contents.extras,
        "settings": contents.settings,
        "layout": contents.layout,
        "tested": contents.tested and asdict(contents.tested),
        "rules": contents.rules,
        "uncovered": [asdict(one) for one in contents.uncovered],
        "outcomes": {name: one.as_json() for name, one in contents.outcomes.items()},
        "warnings": [asdict(one) for one in contents.warnings],
        "answers": contents.answers,
        "quality": contents.quality and asdict(contents.quality),
        "method": contents.method,
        "corrections": [asdict(one) for one in contents.corrections],
        "overwritten": contents.overwritten,
        "edges": contents.edges,
        **entries,
    }
    columns = b""
    if contents.table:
        from ilp.tables import storing, task

        description["table"], columns = storing.stored(contents.table)
        description["format"] = 1 if task.is_small(contents.table) else 2
    if contents.corrections:
        description["format"] = FORMAT
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:

        def add(name: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)

        add("model.json", json.dumps(description, ensure_ascii=False).encode())
        if columns:
            add("columns", columns)
        for kind, files in blobs.items():
            for name, data in files.items():
                add(entries[kind][name], data)


def load(path: Path) -> Contents:
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Error("This model unpacks to over 2 GB. Learn from a sample.", str(path))
            fields = json.loads(archive.read("model.json"))
            if fields["format"] > FORMAT:
                raise Error("A newer proofwalk wrote this model. Upgrade to open it.", str(path))
            contents = _contents(fields, archive)
            if "table" in fields:
                from ilp.tables.storing import restored

                contents.table = restored(fields["table"], archive.read("columns"))
            return contents
    except (Error, MemoryError):
        raise
    except Exception:
        raise Error(
            "This is not a proofwalk model, or it is damaged. Make one with `proofwalk learn`.",
            str(path),
        ) from None


def _contents(fields: dict[str, Any], archive: zipfile.ZipFile) -> Contents:
    texts = {name: archive.read(entry).decode() for name, entry in fields["sources"].items()}
    return Contents(
        Sources(fields["entry"], texts, title=fields["title"]),
        dict(fields["extras"]),
        dict(fields["settings"]),
        list(fields["rules"]),
        [Uncovered(**one) for one in fields["uncovered"]],
        {name: Outcomes.from_json(one) for name, one in fields["outcomes"].items()},
        [Notice(**one) for one in fields["warnings"]],
        {name: archive.read(entry) for name, entry in fields["pictures"].items()},
        tested=Counts(**fields["tested"]) if fields.get("tested") else None,
        edges=fields.get("edges"),
        layout=dict(fields.get("layout", {})),
        answers=dict(fields.get("answers", {})),
        quality=Quality(**fields["quality"]) if fields.get("quality") else None,
        method={key: fields["method"][key] for key in _METHOD} if fields.get("method") else {},
        corrections=[
            Correction(**one | {"before": tuple(one["before"])})
            for one in fields.get("corrections", ())
        ],
        overwritten=[(name, row, value) for name, row, value in fields.get("overwritten", ())],
    )


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is written in full."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        with draft.open("xb") as file:
            if path.is_file():
                draft.chmod(path.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Error(
            f"Cannot write here: {error.strerror}. Choose another path.", str(path)
        ) from None
    finally:
        if draft.exists():
            draft.unlink()
