"""The entry for a predicate: its subject, its verb, and where its arguments go."""

import re
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from proofwalk.explain.language import english
from proofwalk.ilp import morphology


@dataclass(frozen=True)
class Slot:
    """Where an argument goes, and how it is dressed.

    A `plain` slot gives a kind its article ("a rabbit") and a `bare` one never does. A `kind` slot
    always holds a kind, and an `owned` one does if it holds a common noun. A `value` is called by
    the slot's noun ("the colour red") and a `detail` is labelled with it ("with colour red").
    Details that share a noun have a `rank`, such as "second". The two `end`s of a link
    have the ranks "from" and "to".
    """

    index: int
    style: Literal["plain", "bare", "kind", "owned", "value", "detail", "end"] = "plain"
    noun: str = ""
    rank: str = ""
    is_code: bool = False  # whether the noun is the task's own spelling: "has ring_subst_2 cf3"
    column: str = ""  # the predicate of the column whose values it holds
    article: str = ""  # the entry's own, as in "{A} is a {B}"
    unit: str = ""  # the word that follows, as in "weighs {W} kg"


Parts: TypeAlias = tuple[str | Slot, ...]


@dataclass(frozen=True)
class Phrase:
    """Subject, verb and the rest; text parts carry their own spaces.

    A phrase with no verb is all `rest`, and is denied and asked as a whole. An `opaque` one
    keeps the task's spelling, since its name is not plain English.
    """

    subject: Slot | None
    verb: str
    rest: Parts
    details: tuple[Slot, ...] = ()
    opaque: bool = False

    @classmethod
    def of(cls, *parts: str | Slot) -> "Phrase":
        """The phrase that reads as `parts`, with its verb found if "not" can safely go there."""
        text = " ".join(part for part in parts if isinstance(part, str))
        match parts:
            case (Slot() as subject, str(after), *more) if not _SCOPED.search(text):
                found = re.match(r" ([a-z]+)(?= |$)", after)
                if found and _is_finite(found[1]) and not after.startswith(f"{found[0]} by "):
                    return cls(subject, found[1], (after[found.end() :], *more))
        return cls(None, "", parts)

    def with_articles(self) -> "Phrase":
        """The phrase with each article that stands before a slot moved into that slot."""
        parts = list(self.rest)
        for at, (before, slot) in enumerate(zip(self.rest, self.rest[1:], strict=False)):
            found = isinstance(before, str) and re.search(r"(?<!\S)(an?|the) $", before)
            if found and isinstance(slot, Slot):
                parts[at : at + 2] = found.string[: found.start()], replace(slot, article=found[1])
        return replace(self, rest=tuple(parts))

    @property
    def kind(self) -> str:
        """The noun of an entry that only says what its subject is: "bird" for "{A} is a bird"."""
        match self.verb, self.rest:
            case "is", (str(text),) if found := re.fullmatch(r" an? ([\w -]+)", text):
                return "" if english.PREPOSITIONS.intersection(found[1].split()) else found[1]
        return ""

    @property
    def label(self) -> str:
        """The words alone, short enough for an arrow: "tracks down", "has colour"."""
        pieces = [self.verb]
        for part in self.rest:
            if isinstance(part, str):
                pieces.append(part)
            else:
                pieces.append("a" if part.style == "kind" else part.noun or "…")
        return " ".join(" ".join(pieces).split()).partition(" for … ,")[0].strip("… ")


# "Has no gills" or "is big and red" would change meaning under a "not" placed at the verb.
_SCOPED = re.compile(
    r"[,;]|\b(and|or|but|if|because|(?<!marked )no|not|never|nothing|some\w*|only|all|every\w*)\b"
)


def _is_finite(word: str) -> bool:
    base = morphology.base(word)
    return word in english.AUXILIARIES or (base != word and english.word_class(word) != "adverb")
