"""One edit to the stated facts."""

from typing import NamedTuple, TypeAlias

from proofwalk.explain.facts.changes import Change
from proofwalk.prolog.terms import Term


class Edit(NamedTuple):
    """A fact added, removed or given another value. `()` stands for no fact."""

    old: Term
    new: Term

    @property
    def fact(self) -> Term:
        return self.old or self.new


Edits: TypeAlias = tuple[Edit, ...]


def change_of(edits: Edits) -> Change:
    return Change(tuple(e.new for e in edits if e.new), tuple(e.old for e in edits if e.old))
