"""How time and memory grow with the input, on a synthetic shop with ten facts to an example."""

import argparse
import random
import tempfile
from pathlib import Path

from running import learn, print_header, print_row, report

MODES = """\
:- modeh(1, loyal(+customer)).
:- modeb(1, lives_in(+customer, #region)).
:- modeb(1, plan(+customer, #plan)).
:- modeb(*, placed(+customer, -order)).
:- modeb(1, item(+order, -product)).
:- modeb(1, paid_by(+order, #method)).
:- modeb(1, category(+product, #category)).
"""


def write(facts: int, stem: Path) -> None:
    """Two rules, of two and four conditions, decide the labels. Then 2% of them are flipped."""
    draw = random.Random(0)
    categories = [draw.randrange(5) for _ in range(facts // 20)]
    lines = [f"category(p{n}, kind{kind}).\n" for n, kind in enumerate(categories)]
    examples: dict[bool, list[str]] = {True: [], False: []}
    for n in range(facts // 10):
        region, plan = draw.randrange(4), draw.randrange(3)
        lines += f"lives_in(c{n}, region{region}).\n", f"plan(c{n}, plan{plan}).\n"
        loyal = region == plan == 0
        for order in (f"o{n}_{k}" for k in range(2 + n % 2)):
            product, method = draw.randrange(len(categories)), draw.randrange(2)
            lines.append(f"placed(c{n}, {order}).\n")
            lines += f"item({order}, p{product}).\n", f"paid_by({order}, method{method}).\n"
            loyal |= categories[product] == method == 0
        examples[loyal != (draw.random() < 0.02)].append(f"loyal(c{n}).\n")
    stem.with_suffix(".b").write_text(MODES + "".join(sorted(lines)))
    stem.with_suffix(".f").write_text("".join(examples[True]))
    stem.with_suffix(".n").write_text("".join(examples[False]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("facts", type=int, nargs="*", default=[10**4, 10**5, 10**6])
    sizes = parser.parse_args().facts
    print_header("Facts|Examples|`learn` (s)|CPU (s)|`why` (s)|CPU (s)|Peak (MB)|Rules|Right")
    for facts in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write(facts, folder / "shop")
            run = learn(folder / "shop", folder)
            why = report(folder, "why", str(folder / "model"), "loyal(c0)")
            times = run["elapsed"], run["cpu"], why["elapsed"], why["cpu"]
            print_row(
                f"{facts:,}",
                f"{facts // 10:,}",
                *(f"{each:.1f}" for each in times),
                f"{run['megabytes']:.0f}",
                len(run["rules"]),
                f"{(run['train']['tp'] + run['train']['tn']) / (facts // 10):.1%}",
            )


if __name__ == "__main__":
    main()
