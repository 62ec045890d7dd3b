"""The phrase of a predicate: one value from which its statement, denial and question are made."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from proofwalk.explain.language import english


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
    form: str = ""  # of a number: see figures.py
    unit: str = ""  # the word that follows, as in "weighs {W} kg"


Parts: TypeAlias = tuple[str | Slot, ...]


@dataclass(frozen=True)
class Phrase:
    """Subject, verb and the rest; text parts carry their own spaces.

    A phrase with no verb is all `rest`, and is denied and asked as a whole.
    """

    subject: Slot | None
    verb: str
    rest: Parts
    details: tuple[Slot, ...] = ()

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

    @property
    def denied_verb(self) -> str:
        if self.verb in english.AUXILIARIES:
            return "cannot" if self.verb == "can" else f"{self.verb} not"
        return " not".join(self.asked_verb)

    @property
    def asked_verb(self) -> tuple[str, str]:
        """What stands before and after the subject in a question."""
        if self.verb in english.AUXILIARIES:
            return self.verb, ""
        return "did" if self.verb in english.PAST else "does", f" {english.base(self.verb)}"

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
    base = english.base(word)
    return word in english.AUXILIARIES or (base != word and english.word_class(word) != "adverb")
