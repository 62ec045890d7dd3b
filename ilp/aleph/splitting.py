"""`splitvars`: terms that are equal in the seed get variables of their own, joined by `=`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count, product

from proofwalk.ilp.task.task import Place


class Splitter:
    """Gives terms further names. A name is a positive number, and so is no constant's.

    `head` has the head's values, each repetition renamed. `rows` is for the body's literals.
    """

    def __init__(self, places: Sequence[Place], values: Sequence[int]) -> None:
        self._fresh = count(1)
        self._names: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        self.head = self.name(places, values, "+-")
        self._wanted = {
            (name, place.type)
            for place, name in zip(places, self.head, strict=True)
            if place.sign == "-"
        }

    def name(self, places: Sequence[Place], values: Sequence[int], signs: str = "-") -> list[int]:
        """`values`, with a name of its own at each place that has one of `signs`."""
        row = list(values)
        for n, place in enumerate(places):
            if place.sign in signs:
                names = self._names[row[n], place.type]
                row[n] = next(self._fresh) if names else row[n]
                names.append(row[n])
        return row

    def rows(
        self, places: Sequence[Place], values: Sequence[int], own: Sequence[int]
    ) -> Iterator[tuple[int, ...]]:
        """A literal under all names of its inputs. An output may also be one of the head's."""
        choices = []
        for place, value, name in zip(places, values, own, strict=True):
            names = self._names[value, place.type] if place.sign != "#" else [value]
            if place.sign == "-":
                names = [name, value, *(n for n in names if (n, place.type) in self._wanted)]
            elif place.sign == "+":
                names = [n for n in names if n == value or n not in own]
            choices.append(dict.fromkeys(names))
        return product(*choices)

    def equalities(self) -> Iterator[tuple[str, str, list[int]]]:
        """The type of each pair of names for one term, and the sign of the second."""
        for (_, kind), names in self._names.items():
            for pair in combinations(names, 2):
                first, second = sorted(pair, key=lambda name: (name, kind) in self._wanted)
                yield kind, "-" if (second, kind) in self._wanted else "+", [first, second]
