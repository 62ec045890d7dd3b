"""The model file: a zip of `model.json`, the task's sources and its pictures."""

import io
import json
import zipfile
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, BinaryIO

from msgspec import convert

from proofwalk.ilp.corrections import Cell, Correction
from proofwalk.ilp.data.saved import schema_of_release
from proofwalk.ilp.data.schema import Schema
from proofwalk.ilp.model.fidelity import Label, Quality
from proofwalk.ilp.model.modelshape import is_sound, leads_outside
from proofwalk.ilp.store.outcomes import Counts, Outcomes
from proofwalk.ilp.task.sources import MAX_FILE_BYTES, Sources, read_bytes
from proofwalk.prolog.errors import Error, Notice

if TYPE_CHECKING:
    from proofwalk.ilp.store.table import Table

FORMAT = 1
MAX_UNPACKED_BYTES = 2_000_000_000


@dataclass(frozen=True)
class Uncovered:
    """A positive example that no rule generalises, and why."""

    example: str
    reason: str


@dataclass
class Contents:
    """All that a model is, as plain values.

    `extras` gives the role of each source that the task itself does not name: background,
    test_pos, test_neg or test_labelled. `settings` are the caller's, as Prolog text. `inferred`
    tells what an importer made of the data.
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
    leak_notes: list[str] = field(default_factory=list)  # those of `inferred` on possible leaks
    schema: Schema = field(default_factory=Schema)
    tested: Counts | None = None  # on the rows of a test table
    table: "Table | None" = None
    answers: dict[str, Label] = field(default_factory=dict)  # of a surrogate's black box
    quality: Quality | None = None
    method: dict[str, Any] = field(default_factory=dict)  # the arguments of `training.learn`
    corrections: list[Correction] = field(default_factory=list)
    overwritten: list[Cell] = field(default_factory=list)  # the table's cells before those
    edges: dict[str, float] | None = None  # of a fuzzy model: their half-widths, by threshold

    @property
    def layout(self) -> dict[str, Any]:
        return {"target": {"reading": vars(self.schema.target)}} if self.schema.target else {}

    def portable(self) -> "Contents":
        """A copy that looks in no folder, for a job on any machine. Load the task first."""
        return replace(self, sources=replace(self.sources, folder=None))


def write(contents: Contents, file: BinaryIO) -> None:
    texts = {name: text.encode(errors="replace") for name, text in contents.sources.texts.items()}
    blobs = {"sources": texts, "pictures": contents.pictures}
    entries = {
        kind: {name: f"{kind}/{n}-{PurePosixPath(name).name}" for n, name in enumerate(files)}
        for kind, files in blobs.items()
    }
    description = {
        "format": FORMAT,
        "entry": contents.sources.entry,
        "title": contents.sources.title,
        "extras": contents.extras,
        "settings": contents.settings,
        "layout": {},
        "schema": asdict(contents.schema),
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
        "table": None,
        **entries,
    }
    columns = b""
    if contents.table:
        from proofwalk.ilp.store import storing

        description["table"], columns = storing.stored(contents.table)
    with zipfile.ZipFile(file, "w") as archive:

        def add(name: str, data: bytes) -> None:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)

        add("model.json", json.dumps(description, ensure_ascii=False).encode(errors="replace"))
        if columns:
            add("columns", columns)
        for kind, files in blobs.items():
            for name, data in files.items():
                add(entries[kind][name], data)
    if file.tell() > MAX_FILE_BYTES or _unpacked_size(archive) > MAX_UNPACKED_BYTES:
        raise Error("This model would be too large to open again. Learn from a sample.")


def load(path: Path) -> Contents:
    data = read_bytes(path, "proofwalk saves no model that large. Check that it is the right file.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _unpacked(archive, str(path))
    except (Error, MemoryError):
        raise
    except Exception:
        raise Error(
            "This is not a proofwalk model, or it is damaged. Make one with `proofwalk learn`.",
            str(path),
        ) from None


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(entry.file_size for entry in archive.infolist())


def _unpacked(archive: zipfile.ZipFile, path: str) -> Contents:
    def read(name: str) -> bytes:
        entry = archive.getinfo(name)
        # Other methods, and a read with no size, unpack more than the size that the zip states.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)

    if _unpacked_size(archive) > MAX_UNPACKED_BYTES:
        raise Error("This model unpacks to over 2 GB. Learn from a sample.", path)
    fields = json.loads(read("model.json"))
    if fields["format"] > FORMAT:
        raise Error("A newer proofwalk wrote this model. Upgrade to open it.", path)
    named = [fields["entry"], *fields["sources"].values(), *fields["pictures"].values()]
    if any(map(leads_outside, archive.namelist() + named)):
        raise Error("An entry of this model points outside it. Ask for a new copy.", path)
    schema = fields.pop("schema", None)
    if fields["format"] != FORMAT or not is_sound(fields):
        raise ValueError
    contents = _contents(fields, read)
    background = contents.sources.texts[contents.sources.entry]
    contents.schema = (
        convert(schema, Schema) if schema else schema_of_release(fields["layout"], background)
    )
    if fields["table"]:
        from proofwalk.ilp.store.storing import restored

        contents.table = restored(fields["table"], read("columns"))
    return contents


def _contents(fields: dict[str, Any], read: Callable[[str], bytes]) -> Contents:
    texts = {name: read(entry).decode() for name, entry in fields["sources"].items()}
    return Contents(
        Sources(fields["entry"], texts, title=fields["title"]),
        fields["extras"],
        fields["settings"],
        fields["rules"],
        [Uncovered(**one) for one in fields["uncovered"]],
        {name: Outcomes.from_json(one) for name, one in fields["outcomes"].items()},
        [Notice(**one) for one in fields["warnings"]],
        {name: read(entry) for name, entry in fields["pictures"].items()},
        tested=Counts(**fields["tested"]) if fields["tested"] else None,
        edges=fields["edges"],
        answers=fields["answers"],
        quality=Quality(**fields["quality"]) if fields["quality"] else None,
        method=fields["method"],
        corrections=[
            Correction(**one | {"before": tuple(one["before"])}) for one in fields["corrections"]
        ],
        overwritten=[(name, row, value) for name, row, value in fields["overwritten"]],
    )
