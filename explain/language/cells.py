"""A table's cells in its own words: "other debtors is not guarantor", "auto pay is no"."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from proofwalk.explain.language import english
from proofwalk.explain.language.limits import Limit, worded
from proofwalk.explain.language.realiser import Clause
from proofwalk.prolog.terms import Term


@dataclass(frozen=True)
class Cell:
    """What a goal says of a table: that `row` has `value` under `heading`.

    `text` writes a value of the column, with its sign or as a date. A heading that `is_noun`
    can belong to its row: "the age of p3", but "auto pay is no for p3".
    """

    heading: str
    row: Term
    row_noun: str
    value: Term
    text: Callable[[Term], str]
    dated: bool = False
    is_noun: bool = False

    def stated(self) -> Clause:
        """As in "contract is Month-to-month"."""
        return Clause(self.heading, "is", f" {self.text(self.value)}")

    def empty(self) -> Clause:
        return Clause(self.heading, "is", " empty")

    def limited(self, limits: Sequence[Limit]) -> Clause:
        """As in "age is at least 18 and at most 42", or "purpose is neither car nor repairs"."""
        if not all(limit.excludes for limit in limits):
            rest = worded(limits, self.text, self.dated)
            return Clause(self.heading, "is", f" {rest}", items=len(limits))
        first, *others = values = [self.text(limit.value) for limit in limits]
        if not others:
            return Clause(self.heading, "is", f" {first}", negated=True)
        rest = f"none of {english.listed(values)}"
        if len(others) == 1:
            rest = f"neither {first} nor {others[0]}"
        return Clause(self.heading, "is", f" {rest}", items=len(values))
