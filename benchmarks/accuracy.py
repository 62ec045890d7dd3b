"""Cross-validates proofwalk beside Aleph, both with their defaults, and prints a Markdown table.

    python benchmarks/accuracy.py DATASETS ALEPH [--set NAME]... [--timeout SECONDS]

DATASETS has a folder for each set, with task.b, task.f, task.n and folds/1.f, folds/1.n and so
on, one example to a line. Aleph is left out of a set if its first fold takes over SECONDS.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from statistics import mean

from running import aleph_or_none, arguments, learn, print_header, print_row, report

from proofwalk.ilp.learn.cross_validation import Validation
from proofwalk.ilp.store.outcomes import Counts

COLUMNS = """Set|Aleph accuracy|Our accuracy|Aleph F1|Our F1|Aleph rules|Our rules|\
Aleph fold (s)|Our fold (s)"""


def ours(task: Path, folder: Path) -> Validation:
    result = report(folder, "cv", str(task), "--jobs", "1")
    folds = [Counts(**fold) for fold in result["folds"]]
    return Validation(folds, result["seconds"], result["rules"], [])


def hold_out(task: Path, fold: Path, copy: Path) -> None:
    """Leaves in `copy` the task's other examples, in their order."""
    for suffix in (".f", ".n"):
        lines, held = (
            [line.strip() for line in stem.with_suffix(suffix).read_text("utf-8").splitlines()]
            for stem in (task / "task", fold)
        )
        left_out = set(held) - {""}
        if not left_out <= set(lines):
            sys.exit(f"Write each line of {fold.with_suffix(suffix)} as it is in task{suffix}.")
        kept = "".join(f"{line}\n" for line in lines if line not in left_out)
        (copy / f"task{suffix}").write_text(kept, "utf-8")


def theirs(aleph: Path, task: Path, timeout: float, folder: Path) -> Validation | None:
    copy, rules = folder / task.name, folder / "rules.pl"
    shutil.copytree(task, copy, copy_function=shutil.copyfile)
    result = Validation([], [], [], [])
    for fold in sorted(task.glob("folds/*.f")):
        hold_out(task, fold, copy)
        run = aleph_or_none(aleph, copy / "task", None if result.folds else timeout)
        if run is None:
            return None
        rules.write_text(run.rules, "utf-8")
        # An empty file of rules is refused, so an empty theory is learned instead.
        options = ["--rules", str(rules)] if run.rules else ["--set", "minpos=1000000000"]
        scored = learn(copy, folder, "--test", str(fold), *options)
        result.folds.append(Counts(**scored["test"]))
        result.seconds.append(run.learn_seconds)
        result.rules.append(len(scored["rules"]))
    return result


def cells(result: Validation | None, timeout: float) -> list[str]:
    if result is None:
        return ["–", "–", "–", f"over {timeout:g}"]
    return [
        f"{100 * result.accuracy:.1f}",
        f"{result.f1:.2f}",
        f"{mean(result.rules):.1f} ({max(result.rules)})",
        f"{mean(result.seconds):.1f} ({max(result.seconds):.1f})",
    ]


def main() -> None:
    options = arguments("aleph", "aleph_orig.pl, or a checkout that holds it", "folds", 60)
    print_header(COLUMNS)
    both = []
    with tempfile.TemporaryDirectory() as folder:
        for task in options.sets:
            aleph = theirs(Path(options.aleph), task, options.timeout, Path(folder))
            we = ours(task, Path(folder))
            pairs = zip(cells(aleph, options.timeout), cells(we, options.timeout), strict=True)
            print_row(task.name, *(cell for pair in pairs for cell in pair))
            if aleph:
                both.append((100 * aleph.accuracy, 100 * we.accuracy))
    if both:
        means = "Aleph {:.1f}, we {:.1f}".format(*map(mean, zip(*both, strict=True)))
        print(f"\nMean accuracy on the {len(both)} that Aleph finishes: {means}")


if __name__ == "__main__":
    main()
