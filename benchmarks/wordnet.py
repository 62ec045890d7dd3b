"""WordNet's nouns as a semantic net: the times to load it, learn a concept and answer questions."""

import argparse
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter

from running import learn, print_header, print_row

import proofwalk

LINKS = {"@": "is_a", "@i": "instance_of", "#m": "member_of", "#p": "part_of"}
RULES = """\
:- modeh(1, wildlife(+concept)).
:- modeb(*, kind_of(+concept, #concept)).
:- modeb(*, instance_of(+concept, -concept)).
:- modeb(*, member_of(+concept, -concept)).
:- modeb(*, part_of(+concept, -concept)).
kind_of(X, Y) :- is_a(X, Y).
kind_of(X, Z) :- is_a(X, Y), kind_of(Y, Z).
"""


def convert(nouns: Path, stem: Path) -> tuple[list[str], list[str]]:
    """Writes the task, and returns its examples. Wildlife is any kind of animal or plant."""
    rows = [line.split(" |")[0].split() for line in nouns.open() if line[0].isdigit()]
    names, senses = {}, Counter[str]()
    for row in rows:
        word = re.sub(r"\W", "_", row[4].lower())
        senses[word] += 1
        names[row[0]] = f"{word}_{senses[word]}" if word[0].isalpha() else f"n{row[0]}"
    facts, parents = [f"concept({name}).\n" for name in names.values()], defaultdict(list)
    for row in rows:
        pointers = row[5 + 2 * int(row[3], 16) :]
        for sign, other in zip(pointers[::4], pointers[1::4], strict=True):
            if sign in LINKS:
                facts.append(f"{LINKS[sign]}({names[row[0]]}, {names[other]}).\n")
            if sign == "@":
                parents[names[row[0]]].append(names[other])

    @cache
    def wild(name: str) -> bool:
        return any(above in ("animal_1", "plant_1") or wild(above) for above in parents[name])

    stem.with_suffix(".b").write_text(RULES + "".join(sorted(facts)))
    sides = []
    for suffix, label in ((".f", True), (".n", False)):
        chosen = random.Random(0).sample([n for n in names.values() if wild(n) == label], 1000)
        stem.with_suffix(suffix).write_text("".join(f"wildlife({name}).\n" for name in chosen))
        sides.append([f"wildlife({name})" for name in chosen])
    print(f"{len(names):,} concepts, {sum(map(len, parents.values())):,} is-a links")
    return sides[0], sides[1]


def time_answers(name: str, ask: Callable[[str], object], goals: list[str]) -> None:
    times = []
    for goal in goals:
        start = perf_counter()
        str(ask(goal))
        times.append(1000 * (perf_counter() - start))
    print_row(name, *(f"{each:.0f}" for each in (times[0], median(times), max(times))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, nargs="?", default=Path("/usr/share/wordnet"))
    nouns = parser.parse_args().wordnet / "data.noun"
    if not nouns.is_file():
        parser.error(f"there is no {nouns}; install wordnet-base")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pos, neg = convert(nouns, folder / "wordnet")
        run = learn(folder / "wordnet", folder)
        print("Loaded in {load:.1f} s, learned in {learn:.1f} s".format(**run["seconds"]))
        print("The command: {elapsed:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB".format(**run))
        start = perf_counter()
        with proofwalk.load(folder / "model") as model:
            print(f"{model}\nOpened in {perf_counter() - start:.2f} s")
            print_header("Question|First (ms)|Median (ms)|Slowest (ms)")
            time_answers("why", model.why, pos[:30])
            time_answers("why-not", model.why_not, neg[:30])
            start, chat = perf_counter(), model.chat()
            opened = perf_counter() - start
            things = [goal[len("wildlife(") : -1] for goal in pos[30:45] + neg[30:45]]
            time_answers("chat", chat.ask, [f"Why is {thing} wildlife?" for thing in things])
            print(f"The chat opened in {opened:.2f} s")


if __name__ == "__main__":
    main()
