"""STEM.toml, as readers use it: what the user states there, and the words that they add."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from proofwalk.ilp.task.sources import read_text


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
