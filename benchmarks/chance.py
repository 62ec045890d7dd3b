"""How many synthetic tasks with random labels get a rule, for each format and form.

python benchmarks/chance.py [--tasks 20] [--seed 0] [--form crisp|weighted] [KIND...]
"""

import argparse
import csv
import tempfile
from pathlib import Path
from random import Random

import proofwalk

COLOURS = ("red", "green", "blue", "grey")


def labels(random):
    count, share = random.choice((30, 40, 60, 120, 300)), random.choice((0.2, 0.35, 0.5))
    positives = set(random.sample(range(count), round(count * share)))
    return [case in positives for case in range(count)]


def write_rows(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def table(random, folder):
    rows = [
        (f"c{case}", *random.choices(range(100), k=3), *random.choices(COLOURS, k=2), label)
        for case, label in enumerate(labels(random))
    ]
    path = folder / "customers.csv"
    write_rows(path, [("id", "age", "income", "tenure", "badge", "card", "left"), *rows])
    return path, {"target": "left"}


def database(random, folder):
    count = len(table(random, folder)[0].read_text().splitlines()) - 1
    orders = [
        (n, f"c{random.randrange(count)}", random.randrange(1000), random.choice(COLOURS))
        for n in range(3 * count)
    ]
    write_rows(folder / "orders.csv", [("id", "customer_id", "total", "wrapping"), *orders])
    return folder, {"target": "customers.left"}


def ontology(random, folder):
    lines = ["@prefix : <http://example.org/> ."]
    cases = labels(random)
    for case in range(len(cases)):
        lines.append(
            f":c{case} a :{random.choice(COLOURS).title()} ; :age {random.randrange(90)} ."
        )
        lines += [f":c{case} :knows :c{random.randrange(len(cases))} ." for _ in range(2)]
    (folder / "people.ttl").write_text("\n".join(lines))
    for side, wanted in (("pos", True), ("neg", False)):
        names = (f"http://example.org/c{n}\n" for n, label in enumerate(cases) if label == wanted)
        (folder / f"{side}.txt").write_text("".join(names))
    return folder / "people.ttl", {"pos": folder / "pos.txt", "neg": folder / "neg.txt"}


def prolog(random, _, recursive=False):
    cases = labels(random)
    modes = ["*, part(+case, -part)", "1, colour(+part, #colour)", "1, shape(+part, #shape)"]
    modes += ["1, heavy(+part)", "*, next(+case, -case)", *["1, good(+case)"] * recursive]
    called = ["part/2", "colour/2", "shape/2", "heavy/1", "next/2", *["good/1"] * recursive]
    lines = [":- modeh(1, good(+case)).", *(f":- modeb({mode})." for mode in modes)]
    lines += [f":- determination(good/1, {each})." for each in called]
    facts = [f"next(c{n}, c{random.randrange(n)})." for n in range(1, len(cases))]
    for case in range(len(cases)):
        for part in (f"p{case}_{n}" for n in range(random.randint(1, 4))):
            facts += [f"part(c{case}, {part}).", f"colour({part}, {random.choice(COLOURS)})."]
            facts += [f"shape({part}, s{random.randrange(5)})."]
            facts += [f"heavy({part})."] * random.randrange(2)
    pos, neg = ([f"good(c{n})" for n, y in enumerate(cases) if y == side] for side in (True, False))
    return proofwalk.Task("\n".join(lines + sorted(facts)), pos, neg), {}


def recursive(random, folder):
    return prolog(random, folder, recursive=True)


KINDS = {each.__name__: each for each in (table, database, ontology, prolog, recursive)}


def gets_rule(kind, seed, **options):
    with tempfile.TemporaryDirectory() as folder:
        task, given = KINDS[kind](Random(f"{kind} {seed}"), Path(folder))
        with proofwalk.learn(task, **given, **options) as model:
            return any(":-" in rule.clause for rule in model.rules)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(KINDS))
    parser.add_argument("--tasks", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--form")
    args = parser.parse_args()
    form = {"form": args.form} if args.form else {}
    for kind in args.kinds:
        seeds = range(args.seed, args.seed + args.tasks)
        fooled = [seed for seed in seeds if gets_rule(kind, seed, **form)]
        print(f"{kind}: {len(fooled)} of {args.tasks} got a rule; seeds {fooled}", flush=True)
