"""Makes and draws synthetic trains. Run as a script, it writes the `trains` example again.

python scripts/trains.py [FOLDER [COUNT [SEED]]]
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, repeat
from pathlib import Path
from random import Random
from string import ascii_lowercase

from PIL import Image, ImageDraw

EXAMPLE = Path(__file__).parents[1] / "proofwalk" / "examples" / "trains"
LOADS = {"circle": "#2a9d8f", "square": "#7b61c4", "triangle": "#f2b705"}
PAPER, INK, ENGINE, BODY = "#ffffff", "#2b3440", "#c8483c", "#dbe6f2"
WIDTH, HEIGHT, RAIL, FLOOR = 384, 96, 86, 70
SHORT, LONG, COUPLING = 40, 68, 8
SCALE = 4  # Pillow draws jagged lines, so paint large and shrink.
WORDING = """\
[wording]
"eastbound(T)" = "{T} is eastbound"
"has_car(T, C)" = "{T} has {C}"
"in_front_of(C, D)" = "{C} is directly in front of {D}"
"short(C)" = "{C} is short"
"long(C)" = "{C} is long"
"closed(C)" = "{C} is closed"
"open(C)" = "{C} is open"
"carries(C, L)" = "{C} carries a {L}"

[synonyms]
eastbound = ["go east", "head east", "travel east"]
closed = ["shut", "covered"]
carries = ["haul", "transport", "loaded with"]
"in_front_of(C, D)" = ["{D} is directly behind {C}"]
"""


@dataclass(frozen=True)
class Car:
    short: bool
    closed: bool
    load: str


Train = Sequence[Car]  # from the engine backwards
Region = tuple[int, int, int, int]


def eastbound(train: Train) -> bool:
    return any(a.short and a.closed and b.load == "triangle" for a, b in pairwise(train))


def random_train(random: Random) -> Train:
    return [
        Car(random.random() < 0.6, random.random() < 0.5, random.choice(list(LOADS)))
        for _ in range(random.randint(2, 4))
    ]


def labelled_trains(random: Random) -> Iterator[Train]:
    """Eastbound trains and near misses in turn. Each part of the rule is needed to part them."""
    eastbounds = filter(eastbound, map(random_train, repeat(random)))
    while True:
        for change in ({"short": False}, {"closed": False}, {"load": "circle"}, {"load": "square"}):
            yield (train := next(eastbounds))
            while eastbound(train):
                whole = next(eastbounds)
                spoiled = random.randrange(len(whole))
                train = [replace(c, **change) if i == spoiled else c for i, c in enumerate(whole)]
            yield train


def draw(train: Train) -> tuple[Image.Image, list[Region]]:
    """The train, with its engine on the left, and the region of each car."""
    image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), PAPER)
    pen = _Pen(image)
    lengths = [SHORT if car.short else LONG for car in train]
    left = (WIDTH - 62 - sum(length + COUPLING for length in lengths)) // 2
    pen.box(0, RAIL, WIDTH, RAIL + 1, INK)
    _engine(pen, left)
    left += 62
    regions = []
    for car, length in zip(train, lengths, strict=True):
        pen.box(left, FLOOR - 3, left + COUPLING, FLOOR - 1, INK)
        left += COUPLING
        _car(pen, car, left, left + length)
        regions.append((left - 5, 12, left + length + 5, RAIL + 7))
        left += length
    return image.reduce(SCALE), regions


def write(folder: Path, trains: Sequence[Train]) -> None:
    """Writes the facts, examples, names and pictures of a task. Its modes are in task.b."""
    (folder / "pictures").mkdir(parents=True, exist_ok=True)
    facts, names, boxes = ["% Synthetic trains, with their cars from the engine backwards."], [], []
    examples: dict[bool, list[str]] = {True: [], False: []}
    for number, train in enumerate(trains, 1):
        name, file = f"t{number}", f"pictures/t{number}.png"
        image, regions = draw(train)
        image.quantize(48).save(folder / file, optimize=True)
        examples[eastbound(train)].append(f"eastbound({name}).")
        names.append(f'{name} = "train {number}"')
        cars = [name + letter for letter in ascii_lowercase[: len(train)]]
        facts.append("")
        for own, car, region in zip(cars, train, regions, strict=True):
            facts.append(
                f"has_car({name}, {own}). {'short' if car.short else 'long'}({own}). "
                f"{'closed' if car.closed else 'open'}({own}). carries({own}, {car.load})."
            )
            names.append(f'{own} = "car {own[1:]}"')
            boxes.append(f'{own} = {{ file = "{file}", box = {list(region)} }}')
        facts.append(" ".join(f"in_front_of({a}, {b})." for a, b in pairwise(cars)))
    for file, lines in {
        "task.b": (EXAMPLE / "task.b").read_text().splitlines(),
        "cars.pl": facts,
        "task.f": examples[True],
        "task.n": examples[False],
        "task.toml": [WORDING, "[names]", *names, "", "[pictures]", *boxes],
    }.items():
        (folder / file).write_text("\n".join(lines) + "\n")


class _Pen:
    """Outlined shapes, in the pixels of the finished picture."""

    def __init__(self, image: Image.Image) -> None:
        self.pen = ImageDraw.Draw(image)

    def box(self, left: float, top: float, right: float, bottom: float, fill: str) -> None:
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], fill)

    def polygon(self, corners: list[tuple[float, float]], fill: str) -> None:
        points = [(x * SCALE, y * SCALE) for x, y in corners]
        self.pen.polygon(points, fill)
        self.pen.line(points + points[:2], INK, 6, "curve")

    def disc(self, x: float, y: float, radius: float, fill: str) -> None:
        frame = [(x - radius, y - radius), (x + radius, y + radius)]
        self.pen.ellipse([side * SCALE for corner in frame for side in corner], fill, INK, 6)

    def wheels(self, *centres: float) -> None:
        for x in centres:
            self.disc(x, RAIL - 8, 8, INK)
            self.disc(x, RAIL - 8, 4, PAPER)


def _engine(pen: _Pen, left: int) -> None:
    pen.polygon([(left + 9, 24), (left + 21, 24), (left + 18, 46), (left + 12, 46)], INK)
    pen.box(left + 4, 44, left + 38, FLOOR, ENGINE)
    pen.box(left + 36, 26, left + 62, FLOOR, ENGINE)
    pen.box(left + 42, 33, left + 56, 46, PAPER)
    pen.box(left + 33, 22, left + 64, 26, INK)
    pen.wheels(left + 13, left + 32, left + 51)


def _car(pen: _Pen, car: Car, left: int, right: int) -> None:
    middle, colour = (left + right) / 2, LOADS[car.load]
    if car.closed:
        pen.box(left, 32, right, FLOOR, BODY)
        pen.polygon([(left - 1, 32), (left + 7, 22), (right - 7, 22), (right + 1, 32)], "#56708f")
    else:
        for wall in (left, right - 2):
            pen.box(wall, 52, wall + 2, FLOOR, INK)
    pen.box(left, FLOOR - 4, right, FLOOR, "#56708f")
    if car.load == "circle":
        pen.disc(middle, 54, 12, colour)
    elif car.load == "square":
        pen.box(middle - 10, 45, middle + 10, 65, colour)
    else:
        pen.polygon([(middle - 13, 65), (middle, 41), (middle + 13, 65)], colour)
    pen.wheels(left + 10, right - 10)


def main(folder: str | Path = EXAMPLE, count: str = "20", seed: str = "1") -> None:
    trains = labelled_trains(Random(int(seed)))
    write(Path(folder), [next(trains) for _ in range(int(count))])


if __name__ == "__main__":
    main(*sys.argv[1:])
