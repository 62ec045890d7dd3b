"""Closed lists of English phrases, and the parts into which they cut a linked line."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import TypeVar

from proofwalk.explain.dialogue.parsing.mentions import Kind, Linked
from proofwalk.explain.dialogue.parsing.tokens import Token, stem
from proofwalk.explain.language import english

T = TypeVar("T")
OWN: tuple[Kind, ...] = ("case", "thing", "target", "class", "column", "value")  # the task's words
_SIGNS = {"^": "^", "$": r"(?=\W*$)", "_": r"(?:\S+ ){0,3}?", "...": r"(?:\S+ )*?"}


class Phrases:
    """Phrases with commas between them, each matched in any inflection.

    In one, `a|b` is either word, `_` is up to three words, and `...` any number.
    `^` and `$` are the ends of the line.
    """

    def __init__(self, text: str) -> None:
        def pattern(word: str) -> str:
            stems = "|".join(re.escape(stem(one)) for one in word.split("|"))
            return _SIGNS.get(word) or f"(?:{stems}) "

        phrases = sorted(map(str.split, text.lower().split(",")), key=len, reverse=True)
        either = "|".join("".join(map(pattern, phrase)) for phrase in phrases)
        self._pattern = re.compile(rf"(?<!\S)(?:{either})")

    def __call__(self, line: Linked) -> set[int]:
        """The places of those in `line`. One that is all the task's own words does not count."""
        text, found = "".join(f"{token.stem or '.'} " for token in line.tokens), set[int]()
        own = {at for one in line.mentions if one.kind in OWN for at in range(one.start, one.end)}
        for match in self._pattern.finditer(text):
            span = set(range(*(text.count(" ", 0, at) for at in match.span())))
            found |= set() if span <= own else span
        return found


AND = Phrases("and|but|or|nor|then")
NOT = Phrases("not|no|never|nor|neither|nobody|nothing|without")
ALL = Phrases("all|every|everything|both|neither|none|either")
UNDO = Phrases(
    "undo|withdraw|retract|revert|drop|remove|delete|lift|forget|cancel|clear|reset|relax|stop|end,"
    "take|roll _ back, never mind, scratch"
)
_WHY = Phrases("why|how")
_ASKS = Phrases(
    "^ who|which|when|where|what|is|does|has|would|show|tell|explain|if, what if,"
    "^ can|could|will you"
)
_SUPPOSES = Phrases("^ _ suppose|imagine|assume|pretend, I mean, let us say")
FILLER = Phrases(
    "a|the|is|do|can|could|would|will|i|me|my|we|us|you|it|that|this|those|there|here|of|to|for|in,"
    "and|but|so|then|now|well|just|really|please|ok|okay|oh|ah|thanks|thank|sorry|let|very|much,"
    "want|like|need|think|again|hi|hello|hey|afraid|far|he|she|him|her|his|its|they|one, at all"
)


def unread(line: Linked, *lists: Phrases) -> list[str]:
    """The words that are neither filler nor in one of the `lists`."""
    known = FILLER(line).union(*(phrases(line) for phrases in lists))
    return [t.raw or t.word for at, t in enumerate(line.tokens) if not (t.is_mark or at in known)]


def asks(line: Linked) -> bool:
    """Whether `line` is a question or a supposition."""
    return bool(_WHY(line) or _SUPPOSES(line) or (_ASKS(line) and line.words(0, 2) != "do not"))


def is_plural(line: Linked) -> bool:
    """Whether `line` speaks of many cases and names none."""
    nouns = (line.tokens[one.end - 1].word for one in line.of("noun"))
    return any(english.is_plural(one) or one == "people" for one in nouns) and not line.of("case")


def strange(line: Linked, *lists: Phrases) -> list[str]:
    """The `unread` words that are part of no mention."""
    free = {line.tokens[at].raw for at in line.unlinked}
    return [word for word in unread(line, *lists) if word in free]


def without(line: Linked, places: Collection[int]) -> Linked:
    """The rest of `line`, with the mentions that are still whole."""
    kept = [at for at in range(len(line.tokens)) if at not in places]
    mentions = (
        replace(one, start=kept.index(one.start), end=kept.index(one.end - 1) + 1)
        for one in line.mentions
        if not any(at in places for at in range(one.start, one.end))
    )
    return replace(line, tokens=tuple(line.tokens[at] for at in kept), mentions=(*mentions,))


def between(line: Linked, start: int, end: int) -> Linked:
    return without(line, {*range(start), *range(end, len(line.tokens))})


def led(words: str, line: Linked) -> Linked:
    """`line` after the subject and the verb that it leaves out."""
    lead = tuple(map(Token, words.split()))
    moved = (replace(m, start=m.start + len(lead), end=m.end + len(lead)) for m in line.mentions)
    return replace(line, tokens=lead + line.tokens, mentions=(*moved,))


def clauses(line: Linked) -> list[Linked]:
    """The parts between conjunctions and stops. "Between 2 and 3" stays whole."""
    stops = {at for at, token in enumerate(line.tokens) if token.word in ",;.!?:"} | AND(line)
    stops -= {at for at in stops if re.match(r"\.\w", line.text[line.tokens[at].at :])}  # a.b
    stops -= {at for one in line.mentions for at in range(one.start, one.end)}
    cuts = [at for at in sorted(stops) if not line.words(at - 2, at).startswith("between ")]
    ends = zip([-1, *cuts], [*cuts, len(line.tokens)], strict=True)
    return [between(line, start + 1, end) for start, end in ends if end > start + 1]


def numbered(line: Linked, nouns: Phrases) -> tuple[int | None, Linked]:
    """The number in "offer 2" or "the second offer", from 1 or -1 for the last, and the rest."""
    places = nouns(line)
    for at in sorted(places):
        after = at + 1 + (line.words(at + 1, at + 2) == "number")
        if after < len(line.tokens) and isinstance(number := line.tokens[after].value, int):
            return number, without(line, range(at, after + 1))
    for one in line.of("ordinal"):
        word = line.words(one.end, one.end + 1)
        is_counted = one.end in places or word == "one"
        if isinstance(one.value, int) and (is_counted or word == "is" or not word.isalpha()):
            return one.value, without(line, range(one.start, one.end + is_counted))
    return None, line


def nth(items: Collection[T], number: int) -> tuple[T, ...]:
    """The item that `numbered` points at, if there is one."""
    return (*items,)[-1:] if number == -1 else (*items,)[number - 1 : max(number, 0)]
