"""Lazy evaluation: a literal's constants come from all the examples that its clause covers.

The result is an ordinary literal, so a rule is scored and explained by plain proofs.
"""

from proofwalk.ilp.task.task import Place
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String

Terms = tuple[int | str, ...]


class Lazy:
    """Computes the constants of one mode, and remembers them from seed to seed."""

    def __init__(self, engine: Engine, question: str, places: list[Place], negatives: bool) -> None:
        self._engine, self._question, self._negatives = engine, question, negatives
        self._positions = [n for n, place in enumerate(places, 1) if place.sign == "#"]
        self._found: dict[tuple[str, Terms, int, int], list[dict[int, int]]] = {}
        self._ends = True

    def constants(self, clause: str, literal: Terms, pos: int, neg: int) -> list[dict[int, int]]:
        """Each choice of constants, by position, for a `literal` that follows `clause`."""
        opened = tuple("_" if n in self._positions else term for n, term in enumerate(literal))
        neg = neg if self._negatives else 0
        key = clause, opened, pos, neg
        if self._ends and key not in self._found:
            job = (
                f"job([{clause}],[{','.join(map(str, opened))}],{self._question},{pos:#x},{neg:#x})"
            )
            rows = self._engine.lazy.constants(String(job))
            self._ends = rows != -1
            if rows != -1:
                self._found[key] = [dict(zip(self._positions, row, strict=True)) for row in rows]
        return self._found.get(key, [{}])
