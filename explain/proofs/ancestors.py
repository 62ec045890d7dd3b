"""The goals above a step of a tree, kept without copying them at every level."""


class Ancestors:
    """An immutable set of goals: one bit for each, by a numbering that the whole tree shares."""

    def __init__(self, numbers: dict[str, int] | None = None, bits: int = 0) -> None:
        self._numbers, self._bits = numbers or {}, bits

    def adding(self, goal: str) -> "Ancestors":
        number = self._numbers.setdefault(goal, len(self._numbers))
        return Ancestors(self._numbers, self._bits | 1 << number)

    def __contains__(self, goal: str) -> bool:
        return goal in self._numbers and bool(self._bits >> self._numbers[goal] & 1)
