"""A change to the facts."""

from dataclasses import dataclass

from proofwalk.prolog.terms import Term, arguments, predicate


@dataclass(frozen=True)
class Change:
    """Ground facts to add and to remove. A changed value is one of each."""

    add: tuple[Term, ...] = ()
    remove: tuple[Term, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.add or self.remove)

    @property
    def parts(self) -> list["Change"]:
        """The single changes: a value replaced, a fact added, or a fact removed."""
        parts, left = [], list(self.remove)
        for new in self.add:
            old = [fact for fact in left if differing(fact, new) is not None][:1]
            left = [fact for fact in left if fact not in old]
            parts.append(Change((new,), (*old,)))
        return parts + [Change(remove=(fact,)) for fact in left]


def differing(old: Term, new: Term) -> int | None:
    """The one argument, after the first, in which two facts of a predicate differ."""
    if predicate(old) != predicate(new):
        return None
    pairs = enumerate(zip(arguments(old), arguments(new), strict=True))
    places = [place for place, (one, other) in pairs if one != other]
    return places[0] if len(places) == 1 and places[0] else None
