"""What the benchmarks share: choosing sets, running the learners and printing a table."""

import argparse
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path
from time import perf_counter
from typing import Any

from proofwalk.ilp.aleph.runner import AlephRun, AlephTimeout, run_aleph


def arguments(peer: str, about: str, pattern: str, timeout: float) -> argparse.Namespace:
    """The command line. `sets` has the chosen folders, of those in which `pattern` is found."""
    parser = argparse.ArgumentParser()
    parser.add_argument("datasets", type=Path, help="a folder with one folder for each set")
    parser.add_argument(peer, help=about)
    parser.add_argument("--set", action="append", metavar="NAME", help="run only this set")
    parser.add_argument("--timeout", type=float, default=timeout, help=f"seconds for {peer}")
    options = parser.parse_args()
    known = sorted(file.parent.name for file in options.datasets.glob(f"*/{pattern}"))
    names = options.set or known
    if not names or not set(known) >= set(names):
        parser.error(f"the sets in {options.datasets} are: {', '.join(known) or 'none'}")
    options.sets = [options.datasets / name for name in names]
    return options


def measured(folder: Path, *words: str) -> tuple[bytes, dict[str, float]]:
    """A command's output, its `elapsed` and `cpu` seconds and its largest process's `megabytes`."""
    command, start = [sys.executable, "-m", "proofwalk", *words], perf_counter()
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    elapsed = perf_counter() - start
    if status:
        sys.exit((folder / "log").read_text())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    return output, {"elapsed": elapsed, "cpu": cpu, "megabytes": megabytes}


def report(folder: Path, *words: str) -> dict[str, Any]:
    """A command's JSON, with what it cost."""
    output, cost = measured(folder, *words, "--json")
    return {**json.loads(output), **cost}


def learn(task: Path, folder: Path, *options: str) -> dict[str, Any]:
    """Saves the model as `model` in `folder`."""
    return report(folder, "learn", str(task), "-o", str(folder / "model"), *options)


def aleph_or_none(aleph: Path, stem: Path, timeout: float | None) -> AlephRun | None:
    with Path(os.devnull).open("w") as nowhere, redirect_stderr(nowhere):
        try:
            return run_aleph(aleph, stem, timeout=timeout)
        except AlephTimeout:
            return None


def print_header(columns: str) -> None:
    print(f"|{columns}|\n|---|{'---:|' * columns.count('|')}")


def print_row(*cells: object) -> None:
    print(f"|{'|'.join(map(str, cells))}|", flush=True)
