"""Times `proofwalk learn --strategy aleph` beside Aleph, and prints a Markdown table.

    python benchmarks/beside_aleph.py DATASETS ALEPH [--set NAME]... [--timeout SECONDS]

DATASETS has a folder for each set, with task.b, task.f and task.n. Both learners use the settings
that the task states, and otherwise the same defaults.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import redirect_stderr
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from ilp.aleph_runner import AlephRun, AlephTimeout, run_aleph

COUNTED_FROM = 2.0  # seconds of Aleph's; a quicker set says little
COLUMNS = """Set|Aleph learn (s)|Our learn (s)|Speed-up|Aleph load (s)|Our load (s)|Aleph nodes|\
Our nodes|Aleph covers (+/−)|We cover (+/−)|Our peak (MB)"""


def learn(stem: Path, folder: Path, *options: str) -> dict[str, Any]:
    """The command's JSON report, with the peak memory of its largest process."""
    command = [sys.executable, "-m", "proofwalk", "learn", str(stem), "--json", *options]
    command += ["-o", str(folder / "model")]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit((folder / "log").read_text())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {**json.loads(output), "megabytes": megabytes}


def aleph_or_none(aleph: Path, stem: Path, timeout: float) -> AlephRun | None:
    with Path(os.devnull).open("w") as nowhere, redirect_stderr(nowhere):
        try:
            return run_aleph(aleph, stem, timeout=timeout)
        except AlephTimeout:
            return None


def covers(report: dict[str, Any]) -> str:
    return "{tp:,}/{fp:,}".format(**report["train"])


def compare(stem: Path, aleph: Path, timeout: float, folder: Path) -> tuple[float, float, bool]:
    """Prints one row. Returns Aleph's seconds, ours, and whether Aleph finished."""
    runs = [learn(stem, folder, "--strategy", "aleph") for _ in range(3)]
    load, seconds = (median(run["seconds"][stage] for run in runs) for stage in ("load", "learn"))
    theirs = aleph_or_none(aleph, stem, timeout)
    their_seconds = theirs.learn_seconds if theirs else timeout
    their_load = their_nodes = their_cover = "–"
    if theirs:
        (folder / "rules.pl").write_text(theirs.rules, encoding="utf-8")
        their_load, their_nodes = f"{theirs.load_seconds:.2f}", f"{theirs.nodes:,}"
        their_cover = "0/0"
        if theirs.rules:
            their_cover = covers(learn(stem, folder, "--rules", str(folder / "rules.pl")))
    over = "" if theirs else "over "
    row = [
        stem.parent.name,
        f"{over}{their_seconds:.2f}",
        f"{seconds:.2f}",
        f"{over}{their_seconds / seconds:.1f}×",
        their_load,
        f"{load:.2f}",
        their_nodes,
        f"{runs[0]['nodes']:,}",
        their_cover,
        covers(runs[0]),
        f"{max(run['megabytes'] for run in runs):.0f}",
    ]
    print(f"|{'|'.join(row)}|", flush=True)
    return their_seconds, seconds, theirs is not None


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the learner beside Aleph.")
    parser.add_argument("datasets", type=Path, help="a folder with one folder for each set")
    parser.add_argument("aleph", type=Path, help="aleph_orig.pl, or a checkout that holds it")
    parser.add_argument("--set", action="append", metavar="NAME", help="run only this set")
    parser.add_argument("--timeout", type=float, default=300, help="seconds that Aleph gets")
    options = parser.parse_args()
    stems = {file.parent.name: file.with_suffix("") for file in options.datasets.glob("*/task.b")}
    names = options.set or sorted(stems)
    if not names or not stems.keys() >= set(names):
        parser.error(f"the sets in {options.datasets} are: {', '.join(sorted(stems)) or 'none'}")

    print(f"|{COLUMNS}|\n|---|{'---:|' * COLUMNS.count('|')}")
    with tempfile.TemporaryDirectory() as folder:
        times = [compare(stems[n], options.aleph, options.timeout, Path(folder)) for n in names]
    if counted := [each for each in times if each[0] >= COUNTED_FROM]:
        mean = geometric_mean(theirs / ours for theirs, ours, _ in counted)
        over = "" if all(finished for _, _, finished in counted) else "over "
        print(f"\nGeometric mean where Aleph needs {COUNTED_FROM:g} s or more: {over}{mean:.0f}×")


if __name__ == "__main__":
    main()
