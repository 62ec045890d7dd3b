"""Times why-not and the first counterfactual, and prints a Markdown table.

    python benchmarks/contrast.py MODEL...

Each model is asked about 100 of its examples, drawn with a fixed seed. Why-not is asked about 100
of those whose verdict is no, or about all of them if there are fewer.
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter
from typing import TypeVar

from running import print_header, print_row

import proofwalk
from proofwalk.explain.counterfactual.counterfactuals import counterfactuals

COLUMNS = """Set|Why-not, 95th percentile (ms)|First counterfactual, median (ms)|\
95th percentile (ms)|Slowest (ms)|Gets one|Known to be smallest|Mean changes"""
EXAMPLES = 100
T = TypeVar("T")


def timed(ask: Callable[[str], T], goals: list[str]) -> tuple[list[T], list[float]]:
    answers, times = [], []
    for goal in random.Random(0).sample(goals, min(EXAMPLES, len(goals))):
        start = perf_counter()
        answers.append(ask(goal))
        times.append(1000 * (perf_counter() - start))
    return answers, times


def measure(path: Path) -> None:
    with proofwalk.load(path) as model:
        explainer = model.explainer
        denied = [example.goal for example in explainer.examples if example.verdict == "no"]
        _, why_not = timed(lambda goal: model.why_not(goal).as_json(), denied)
        answers, first = timed(
            lambda goal: counterfactuals(explainer, explainer.knowledge.goal(goal), most=1),
            [example.goal for example in explainer.examples],
        )
    times = quantiles(why_not, n=20)[-1], median(first), quantiles(first, n=20)[-1], max(first)
    found = [answer for answer in answers if answer]
    counts = len(found), sum(answer.complete for answer in found)
    size = mean(len(answer.changes[0].parts) for answer in found)
    shares = (f"{count / len(answers):.0%}" for count in counts)
    print_row(path.stem, *map(round, times), *shares, f"{size:.1f}")


if __name__ == "__main__":
    print_header(COLUMNS)
    for name in sys.argv[1:]:
        measure(Path(name))
