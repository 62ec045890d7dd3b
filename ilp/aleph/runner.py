"""Runs a user's own copy of Aleph, unsandboxed, and reads back its theory."""

import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from proofwalk.prolog.bridge import find_swipl
from proofwalk.prolog.errors import Error


@dataclass(frozen=True)
class AlephRun:
    """Aleph's theory as Prolog text, without the examples that it merely memorised."""

    rules: str
    memorised: int
    load_seconds: float
    learn_seconds: float
    nodes: int


class AlephTimeout(Error):
    """Aleph was stopped before it had a theory."""


def run_aleph(
    aleph: Path,
    stem: Path,
    settings: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> AlephRun:
    """Runs `induce` on the `.b`, `.f` and `.n` files of `stem`. Aleph prints to standard error."""
    for suffix in (".b", ".f"):
        if not Path(f"{stem}{suffix}").is_file():
            raise Error("Aleph needs this file. Give it a classic task.", f"{stem}{suffix}")
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        paths = [_program(aleph).resolve(), stem.absolute(), Path(folder, "rules"), report]
        command = [find_swipl(), "-f", "none", str(Path(__file__).with_suffix(".pl")), "--"]
        command += [*map(str, paths), *(part for pair in (settings or {}).items() for part in pair)]
        nodes = _run(command, timeout)
        if not report.exists():
            raise Error("Aleph stopped without a theory. Its own message is above.", str(stem))
        figures, _, rules = report.read_text(encoding="utf-8").partition("\n")
    memorised, load, learn = figures.split()
    return AlephRun(rules, int(memorised), float(load), float(learn), nodes)


def _program(aleph: Path) -> Path:
    for file in (aleph, aleph / "aleph_orig.pl", aleph / "prolog" / "aleph_orig.pl"):
        if file.is_file():
            return file
    raise Error("Aleph is not here. Give the path of aleph_orig.pl or its checkout.", str(aleph))


def _run(command: list[str], timeout: float | None) -> int:
    """Runs Aleph to its end and returns the number of clauses that it says it constructed."""
    totals = [0]

    def relay(lines: IO[str]) -> None:
        for line in lines:
            sys.stderr.write(line)
            totals.extend(map(int, re.findall(r"^\[total clauses constructed\] \[(\d+)", line)))

    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        reader = threading.Thread(target=relay, args=[process.stdout], daemon=True)
        reader.start()
        try:
            process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise AlephTimeout(f"Aleph did not finish in {timeout:g} seconds.") from None
        finally:
            process.kill()
            reader.join()
    return totals[-1]
