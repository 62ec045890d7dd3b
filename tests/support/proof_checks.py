"""Hands proofs to check_proofs.pl, which plain SWI-Prolog runs."""

import subprocess

from proofwalk.prolog.bridge import find_swipl


def swipl(*args):
    done = subprocess.run([find_swipl(), *args], capture_output=True, text=True, input="")
    assert done.stderr == ""
    return done.stdout


def steps(step):
    premises = ",".join(f"({premise['goal']})" for premise in step["premises"])
    yield f"step({step['kind']}, ({step['goal']}), [{premises}])."
    guards = step.get("guards", [])
    if step["kind"] in ("fact", "rule", "learned"):
        denials = ",".join(f"({guard['goal']})" for guard in guards)
        yield f"guarded(({step['goal']}), [{denials}])."
    for premise in (*guards, *step["premises"]):
        yield from steps(premise)
