"""Times relearning after one correction, with its preview, and prints a Markdown table.

    python benchmarks/corrections.py TASK

The corrections flip the verdict on five training examples drawn with a fixed seed, and forbid the
predicate that each rule starts with.
"""

import random
import sys
from statistics import median
from time import perf_counter

from running import print_header, print_row

import proofwalk
from proofwalk.prolog.terms import head_and_body, predicate


def main(task: str) -> None:
    print_header("Correction|Tried|Met|Median (s)|Slowest (s)")
    with proofwalk.learn(task) as model:
        subjects = {}
        for kind, verdict in (("positive", "no"), ("negative", "yes")):
            goals = [one.goal for one in model.explainer.examples if one.verdict == verdict]
            subjects[kind] = random.Random(0).sample(goals, 5)
        firsts = {predicate(head_and_body(rule)[1][0]) for rule in model.explainer.model.clauses}
        subjects["forbid"] = [f"{name}/{arity}" for name, arity in sorted(firsts) if name != "\\+"]
        for kind, texts in subjects.items():
            times = []
            for text in texts:
                start = perf_counter()
                try:
                    with model.correct(**{kind: text}) as new:
                        repr(new.preview)
                        times.append(perf_counter() - start)
                except proofwalk.Error as error:
                    print(error, file=sys.stderr)
            print_row(kind, len(texts), len(times), f"{median(times):.2f}", f"{max(times):.2f}")


if __name__ == "__main__":
    main(sys.argv[1])
