"""Learns each example task that ships with Aleph, beside Aleph, and compares what the rules cover.

    python benchmarks/aleph_examples.py ALEPH_CHECKOUT [NAME...]

Both sides run `induce`, which also stands in for `sat(1), reduce`. Aleph's rules are counted by our
prover, without the examples that it memorised. The status is 1 if we do worse on any task.
"""

import argparse
import io
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stderr
from pathlib import Path

import proofwalk
from proofwalk.ilp.aleph.runner import run_aleph
from proofwalk.prolog.errors import Error

TIMEOUT = 60
UNSUPPORTED = re.compile(r"induce_(?:tree|constraints|incremental|modes)|rdhyp|abduce|tree_type")
PACK_GOAL = """induce(Rules), open('rules.pl', write, Out),
    forall((member(Rule, Rules), \\+ (ground(Rule), Rule \\= (_ :- _))), portray_clause(Out, Rule)),
    close(Out)"""


def alephs_rules(checkout: Path, task: Path) -> str:
    if task.suffix == ".b":
        with redirect_stderr(io.StringIO()):
            return run_aleph(checkout, task.with_suffix(""), timeout=TIMEOUT).rules
    command = ["swipl", "-f", "none", "-p", f"library={checkout / 'prolog'}"]
    command += ["-g", PACK_GOAL, "-t", "halt", str(task)]
    Path("rules.pl").unlink(missing_ok=True)
    subprocess.run(command, input=b"", capture_output=True, timeout=TIMEOUT, check=False)
    return Path("rules.pl").read_text(encoding="utf-8")


def covered(task: Path, rules: Path | None = None) -> tuple[int, int]:
    """The positives and negatives that our rules, or the given ones, cover in the sandbox."""
    with proofwalk.learn(task, strategy="aleph", rules=rules) as model:
        return model.train.tp, model.train.fp


def alephs_cover(checkout: Path, task: Path) -> tuple[int, int] | None:
    try:
        rules = alephs_rules(checkout, task)
    except (Error, OSError, subprocess.TimeoutExpired):
        return None
    Path("rules.pl").write_text(rules, encoding="utf-8")
    return covered(task, Path("rules.pl")) if rules.strip() else (0, 0)


def compare(checkout: Path, task: Path) -> tuple[str, bool]:
    """The cells of the task's row, and whether we did at least as well."""
    try:
        ours, theirs = covered(task), alephs_cover(checkout, task)
    except Error as error:
        return f"{error.message}|", False
    if theirs is None:
        return "{} / {}|no theory".format(*ours), True
    return "{} / {}|{} / {}".format(*ours, *theirs), ours[0] >= theirs[0] and ours[1] <= theirs[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("names", nargs="*", help="only tasks whose path holds one of these")
    options = parser.parse_args()
    checkout, worse, left_out = options.checkout.resolve(), [], []
    print("|Task|Our positives / negatives|Aleph's|\n|---|---|---|")
    # Some tasks have Aleph write files.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        examples = shutil.copytree(checkout / "prolog" / "examples", Path(scratch, "examples"))
        for task in [*sorted(examples.glob("*/*.b")), *sorted(examples.glob("*.pl"))]:
            name = str(task.relative_to(examples))
            if options.names and not any(part in name for part in options.names):
                continue
            if found := UNSUPPORTED.search(task.read_text(errors="replace")):
                left_out.append(f"{name} ({found[0]})")
            elif task.suffix == ".b" and not task.with_suffix(".f").exists():
                left_out.append(f"{name} (no examples)")
            else:
                cells, fine = compare(checkout, task)
                worse += [] if fine else [name]
                print(f"|`{name}`|{cells}|", flush=True)
    print(f"\nLeft out: {', '.join(left_out) or 'none'}.\nWorse: {', '.join(worse) or 'none'}.")
    return bool(worse)


if __name__ == "__main__":
    sys.exit(main())
