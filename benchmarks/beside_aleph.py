"""Times `proofwalk learn --strategy aleph` beside Aleph, and prints a Markdown table.

    python benchmarks/beside_aleph.py DATASETS ALEPH [--set NAME]... [--timeout SECONDS]

DATASETS has a folder for each set, with task.b, task.f and task.n. Both learners use the settings
that the task states, and otherwise the same defaults.
"""

import tempfile
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from running import aleph_or_none, arguments, learn, print_header, print_row

COUNTED_FROM = 2.0  # seconds of Aleph's; a quicker set says little
COLUMNS = """Set|Aleph learn (s)|Our learn (s)|Speed-up|Aleph load (s)|Our load (s)|Aleph nodes|\
Our nodes|Aleph covers (+/−)|We cover (+/−)|Our peak (MB)"""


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
    print_row(*row)
    return their_seconds, seconds, theirs is not None


def main() -> None:
    options = arguments("aleph", "aleph_orig.pl, or a checkout that holds it", "task.b", 300)
    print_header(COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        aleph, timeout = Path(options.aleph), options.timeout
        times = [compare(each / "task", aleph, timeout, Path(folder)) for each in options.sets]
    if counted := [each for each in times if each[0] >= COUNTED_FROM]:
        mean = geometric_mean(theirs / ours for theirs, ours, _ in counted)
        over = "" if all(finished for _, _, finished in counted) else "over "
        print(f"\nGeometric mean where Aleph needs {COUNTED_FROM:g} s or more: {over}{mean:.0f}×")


if __name__ == "__main__":
    main()
