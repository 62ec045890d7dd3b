"""The files of a task: found on disk, or held in memory as in a model file or an upload."""

import io
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import ClassVar, NamedTuple

from proofwalk.ilp.task.confinement import OutsideError, confined
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.nesting import QUOTED

MAX_FILE_BYTES = 500_000_000
POPPER_FILES = ("bias.pl", "bk.pl", "exs.pl")
PACK_MARK = re.compile(r"^[^%\n]*?:-\s*begin_in_pos\b", re.MULTILINE)
_ENCODING = QUOTED + r"|[:?]-\s*encoding\(\s*'?(?P<name>utf8|text|iso_latin_1|octet)'?\s*\)"


@dataclass
class Sources:
    """A task's files, by their paths from its folder.

    With a `folder`, a file that is not in `texts` yet is read from there, or from one of the
    `allowed` folders. Without one, the task can read nothing outside itself.
    """

    entry: str
    texts: dict[str, str] = field(default_factory=dict)
    folder: Path | None = None
    title: str = ""
    imported: tuple[Path, ...] = ()  # the files of data that the texts were made from
    allowed: tuple[Path, ...] = ()
    sees_working_directory: ClassVar[bool] = True

    @classmethod
    def find(cls, path: str | Path, allowed: tuple[Path, ...] = ()) -> "Sources":
        """The task at a stem, at one of its files, or alone in a folder."""
        given = Path(path)
        path = next(entry for each in FORMATS if (entry := each.entry(given)))
        if path.name == POPPER_FILES[0] and not path.exists() and path.with_name("bk.pl").exists():
            message = "A Popper task needs this file. Write it, with head_pred and body_pred facts."
            raise Error(message, str(path))
        text = read_text(path if path == given else confined(path, path.parent, *allowed))
        return cls(path.name, {path.name: text}, path.parent, allowed=allowed)

    @property
    def stem(self) -> str:
        return "task" if self.entry == POPPER_FILES[0] else posixpath.splitext(self.entry)[0]

    @property
    def inferred_modes(self) -> str:
        """The name of the text that holds the modes of a task that declares none."""
        return f"{self.stem}.modes"

    @property
    def taught(self) -> dict[str, str]:
        """The meaning of each word that was taught in a dialogue, kept as lines of WORD=MEANING."""
        lines = self.texts.get(f"{self.stem}.words", "").split("\n")
        return dict(line.partition("=")[::2] for line in lines if "=" in line[1:])

    def teach(self, word: str, meaning: str) -> None:
        pairs = (self.taught | {word: meaning}).items()
        self.texts[f"{self.stem}.words"] = "".join(f"{w}={text}\n" for w, text in pairs)

    @property
    def reader(self) -> str:
        return next(each.reader for each in FORMATS if fnmatch(self.entry, each.pattern))

    @property
    def is_pack(self) -> bool:
        """Whether the task is in the one-file form of Aleph's SWI-Prolog pack."""
        return _marked(self.texts.get(self.entry, ""))

    def __post_init__(self) -> None:
        generic = self.stem == "task" and self.folder
        self.title = self.title or (generic.resolve().name if generic else self.stem)

    def get(self, name: str) -> str | None:
        if name not in self.texts and self.folder and (self.folder / name).is_file():
            self.texts[name] = self.read(self.folder / name)
        return self.texts.get(name)

    def read(self, path: Path) -> str:
        """The text of a file that the task leads to, and that the user did not name."""
        return read_text(confined(path, *filter(None, [self.folder]), *self.allowed))

    def named(self, path: str, by_user: bool = False) -> str | None:
        """The name of the file at `path`, from the task's folder or else the working directory."""
        name = posixpath.normpath(path)
        if self.folder and self.sees_working_directory and name not in self.texts:
            if found := next(filter(Path.is_file, (self.folder / name, Path(name))), None):
                self.texts[name] = read_text(found) if by_user else self.read(found)
        else:
            self.get(name)
        return name if name in self.texts else None

    def add(self, name: str, text: str) -> str:
        """Take in a file that the task does not name, under a name that is free."""
        while name in self.texts or name.startswith(f"{self.stem}."):
            name = f"other/{name}"
        self.texts[name] = text
        return name

    def shown(self, name: str | None) -> str | None:
        """A file's path as the user would type it."""
        if name and self.folder and (self.folder / name).is_file():
            return posixpath.normpath(self.folder / name)
        return name

    def protect(self, path: Path) -> None:
        """Refuse to write over one of the task's files, wherever the task has moved since."""
        if path.exists() and any(each.exists() and each.samefile(path) for each in self.imported):
            raise Error("This file holds the task's data. Choose another path.", str(path))
        for name, text in self.texts.items():
            alike = posixpath.basename(name) == path.name and path.is_file()
            if alike and decoded(read_bytes(path)) == text:
                raise Error("This is one of the task's own files. Choose another path.", str(path))

    def consulted(self, spec: str, by: str, line: int) -> str:
        """The name of the file that the file `by` means by `spec`."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(by), spec))
        for candidate in (f"{name}.pl", name):
            try:
                if self.get(candidate) is not None:
                    return candidate
            except OutsideError as error:
                raise Error(error.message, by, line, error.option) from None
        raise Error(f"There is no file {spec} or {spec}.pl to consult. Check its path.", by, line)


def _popper_entry(path: Path) -> Path | None:
    if path.name == "task.toml" and path.with_name(POPPER_FILES[0]).is_file():
        return path.with_name(POPPER_FILES[0])
    if path.name in POPPER_FILES and not _is_pack(path):
        return path.with_name(POPPER_FILES[0])
    found = [name for name in POPPER_FILES if (path / name).is_file()]
    is_aleph = Path(f"{path}.b").is_file() or any(path.glob("*.b"))
    return path / POPPER_FILES[0] if len(found) > 1 and not is_aleph else None


def _aleph_entry(path: Path) -> Path:
    if path.is_dir() and not Path(f"{path}.b").is_file():
        tasks = sorted(file for file in path.iterdir() if file.suffix == ".b")
        tasks = tasks or sorted(filter(_is_pack, path.glob("*.pl")))
        if len(tasks) != 1:
            names = ", ".join(task.name for task in tasks) or "no .b file and no .pl task"
            raise Error(f"This folder holds {names}. Give the path of one task.", str(path))
        path = tasks[0]
    elif path.suffix in (".f", ".n", ".toml"):
        path = path.with_suffix(".b")
    elif Path(f"{path}.b").is_file():
        path = Path(f"{path}.b")
    elif not path.is_file() and _is_pack(Path(f"{path}.pl")):
        path = Path(f"{path}.pl")
    elif not path.suffix:
        path = Path(f"{path}.b")
    return path


class Format(NamedTuple):
    """`entry` finds a task's main file from a path, and `pattern` fits that file's name. The
    module `reader` has `read_task(engine, sources)`, which names the file of the positives."""

    entry: Callable[[Path], Path | None]
    pattern: str
    reader: str


FORMATS = (
    Format(_popper_entry, POPPER_FILES[0], "proofwalk.ilp.task.popper"),
    Format(_aleph_entry, "*", "proofwalk.ilp.task.reader"),
)


def _is_pack(path: Path) -> bool:
    return path.is_file() and _marked(decoded(read_bytes(path)))


def _marked(text: str) -> bool:
    return "begin_in_pos" in text and bool(PACK_MARK.search(text))


def read_bytes(path: Path, if_large: str = "Use a sample.") -> bytes:
    try:
        if path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:  # A pipe or a device states no size.
                data = file.read(-1 if path.is_file() else MAX_FILE_BYTES + 1)
            if len(data) <= MAX_FILE_BYTES:
                return data
        raise Error(f"This file is over {MAX_FILE_BYTES // 10**6} MB. {if_large}", str(path))
    except FileNotFoundError:
        near = did_you_mean(path.name, (file.name for file in path.parent.glob("*")))
        raise Error(f"There is no such file.{near or ' Check the path.'}", str(path)) from None
    except OSError as error:
        raise Error(f"{error.strerror}. Give a file that you can read.", str(path)) from None


def read_text(path: Path) -> str:
    text = decoded(read_bytes(path))
    if "\0" in text:
        raise Error("This is not UTF-8 text. Save the file as UTF-8.", str(path))
    return text


def decoded(data: bytes) -> str:
    """Bytes that are not UTF-8 become U+FFFD, which the reader accepts only in comments.

    Prolog's `encoding/1` governs the bytes after it, and then says utf8, as the text is saved.
    """
    if b"iso_latin_1" in data or b"octet" in data:
        data = b"".join(_as_utf8(data))
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", errors="replace").read()


def _as_utf8(data: bytes) -> Iterator[bytes]:
    start, is_latin = 0, False
    directives = (found for found in re.finditer(_ENCODING.encode(), data) if found["name"])
    for found in (*directives, None):
        part = data[start : found.start("name") if found else None]
        yield part.decode("latin-1").encode() if is_latin else part
        if found:
            yield b"utf8"
            start, is_latin = found.end("name"), found["name"] in (b"iso_latin_1", b"octet")
