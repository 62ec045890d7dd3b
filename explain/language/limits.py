"""The limits that a rule sets on a value, in words: "at least 18 and at most 24.5"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from proofwalk.explain.language import english
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.prolog.dates import DATE_TESTS
from proofwalk.prolog.terms import Compound, Term

_RELATIONS = {of_dates: COMPARISONS[of_numbers] for of_numbers, of_dates in DATE_TESTS.items()}
_RELATIONS |= COMPARISONS | {"\\==": "different from", "==": "equal to"}
# For each relation: its opposite, and its words for an amount and for a date.
_WORDS = {
    "at least": ("less than", "at least", "on or after"),
    "at most": ("greater than", "at most", "on or before"),
    "greater than": ("at most", "more than", "after"),
    "less than": ("at least", "less than", "before"),
    "equal to": ("different from", "exactly", "on"),
    "different from": ("equal to", "other than", "other than"),
}


@dataclass(frozen=True)
class Limit:
    """A `relation` such as "at least", to a constant `value`."""

    relation: str
    value: Term

    @classmethod
    def of(cls, goal: Term) -> "Limit | None":
        """The limit that `goal` sets on its first argument, if it compares that with a constant."""
        match goal:
            case Compound(name, (_, value)) if name in _RELATIONS:
                is_label = isinstance(value, str) and name in ("\\==", "==")
                if is_label or isinstance(value, int | float | date):
                    return cls(_RELATIONS[name], value)
        return None

    @property
    def excludes(self) -> bool:
        return self.relation == "different from"

    def opposite(self) -> "Limit":
        return Limit(_WORDS[self.relation][0], self.value)


def worded(
    limits: Sequence[Limit], text: Callable[[Term], str], dated: bool = False, counted: bool = False
) -> str:
    """The `limits`, with each value as `text` gives it. What is `counted` is fewer, not less."""

    def words(limit: Limit) -> str:
        fewer = counted and limit.relation == "less than"
        return "fewer than" if fewer else _WORDS[limit.relation][2 if dated else 1]

    parts = [f"{words(limit)} {text(limit.value)}" for limit in limits if not limit.excludes]
    if excluded := [text(limit.value) for limit in limits if limit.excludes]:
        parts.append(f"other than {english.listed(excluded, 'or')}")
    return " and ".join(parts)
