"""Data that is no Prolog task, turned into one: which importer takes what, and what all share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from proofwalk.ilp.model.modelfile import Contents
from proofwalk.ilp.task.confinement import confined
from proofwalk.ilp.task.sources import Sources, read_text
from proofwalk.prolog.errors import Error

TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".parquet")
DATABASES = (".sqlite", ".sqlite3", ".db")
TABLE_MARK = "% Learned as a table, while it holds only these modes and one value a cell.\n"
ONTOLOGIES = (".owl", ".ttl", ".rdf", ".jsonld", ".nt", ".n3")


class Giveaway(str):
    """The note on a column that alone gives the class."""


@dataclass(frozen=True)
class Options:
    """What to learn: a `target` column, and the `id` column, or files of examples.

    `allowed` has the folders that the task may read besides its own.
    """

    target: str | None = None
    id: str | None = None
    pos: str | Path | None = None
    neg: str | Path | None = None
    allowed: tuple[Path, ...] = field(default=(), compare=False)


class Importer(NamedTuple):
    """`module` has `read(path, options) -> Contents`, and needs the packages of `extra`."""

    takes: Callable[[Path, Options], bool]
    module: str
    extra: str = "tables"


IMPORTERS = (
    Importer(lambda path, _: path.suffix.lower() in TABLES, "table"),
    Importer(lambda path, _: path.suffix.lower() in DATABASES, "database"),
    Importer(lambda path, _: path.suffix.lower() in ONTOLOGIES, "ontology", "owl"),
    Importer(lambda path, options: bool(options.pos or options.neg), "facts"),
    Importer(lambda path, options: path.is_dir() and bool(options.target), "database"),
    Importer(lambda _, options: bool(options.target), "table"),
)


def is_table(data: object) -> bool:
    """Whether `data` is a data frame, or the path of one table."""
    return not isinstance(data, str | Path) or Path(data).suffix.lower() in TABLES


def contents_of(data: Any, options: Options) -> Contents:
    """The task for a data frame, or for a path: imported if it is data, and else found."""
    if not isinstance(data, str | Path):
        return _imported(IMPORTERS[0], data, options)
    for importer in IMPORTERS:
        if importer.takes(Path(data), options):
            return _imported(importer, Path(data), options)
    if options != Options():
        raise Error("A Prolog task names its own examples. Leave out --id.")
    contents = Contents(Sources.find(data, options.allowed))
    if contents.sources.texts[contents.sources.entry].startswith(TABLE_MARK):
        from proofwalk.ilp.store.reopening import reopened

        return reopened(contents)
    return contents


def _imported(importer: Importer, data: Any, options: Options) -> Contents:
    if isinstance(data, Path):
        _check_links(data, options.allowed)
    with needing(importer.extra):
        contents: Contents = import_module(f"{__name__}.{importer.module}").read(data, options)
    if isinstance(data, Path):
        inside = (file for file in data.glob("*") if file.suffix.lower() in TABLES)
        contents.sources.imported = tuple(file.resolve() for file in (data, *inside))
    contents.sources.allowed = options.allowed
    return contents


def _check_links(data: Path, allowed: tuple[Path, ...]) -> None:
    """The tables and the wording that are read along with `data` must not lead elsewhere."""
    if data.is_dir():
        name = f"{data.resolve().name}.toml"
        tables = [file for file in data.glob("[!.~]*") if file.suffix.lower() in TABLES]
        files = [*tables, data / name, data / "task.toml", data.resolve().with_name(name)]
    else:
        files = [data.with_suffix(".toml"), data.resolve().with_name(f"{data.stem}.toml")]
    for file in filter(Path.is_file, files):
        confined(file, file.parent, *allowed)


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around imports from an extra: if one is missing, give the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise Error(
            f"This needs {error.name or 'a package'}, which is not installed. "
            f"In a clone, run: pip install '.[{extra}]'"
        ) from None


def stated(own: Path | None, section: str) -> dict[str, Any]:
    """A section of the user's `own` file, in which `a.b` is one name, quoted or not."""
    entries = _parsed(own).get(section)
    found: dict[str, Any] = {}
    for name, value in entries.items() if isinstance(entries, dict) else ():
        dotted = isinstance(value, dict)
        found |= {f"{name}.{key}": each for key, each in value.items()} if dotted else {name: value}
    return found


def toml_text(sections: Mapping[str, Mapping[str, Any]], own: Path | None = None) -> str:
    """The text of an imported task's STEM.toml. The user's `own` file keeps its line numbers."""
    import tomli_w

    filled = {name: entries for name, entries in sections.items() if entries}
    if not (own and own.is_file()):
        return tomli_w.dumps(filled)
    more = "" if "inferred" in _parsed(own) else f"\n{tomli_w.dumps({'inferred': filled})}"
    return read_text(own) + more


def _parsed(own: Path | None) -> dict[str, Any]:
    """A file that is no TOML gains nothing. Reading it as wording reports that, with its line."""
    import tomllib

    with suppress(ValueError, RecursionError):
        return tomllib.loads(read_text(own) if own and own.is_file() else "")
    return {"inferred": {}}
