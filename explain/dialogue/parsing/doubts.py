"""Never answer another question: a reading that leaves something out or has a rival is offered."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.queries import Choice, Query, Unclear
from proofwalk.explain.language.messages import readings as messages

MOST_VARIANTS, MOST_OFFERED = 12, 3
_TELLING = ("case", "thing", "class", "column", "value", "number", "negation", "unknown")


class Reading(NamedTuple):
    """A query with its sentence, and the words of the line that it does not account for."""

    choice: Choice
    unused: Sequence[str] = ()


def unused(line: Linked, used: Collection[Mention]) -> list[str]:
    """The names, numbers, values and negations of `line` that are not among the `used`."""
    return [line.said(one) for one in line.mentions if one.kind in _TELLING and one not in used]


def variants(line: Linked) -> Iterator[Linked]:
    """`line` with each choice among the rivals of its mentions."""
    options = ((replace(one, rivals=()), *one.rivals) for one in line.mentions)
    return (replace(line, mentions=each) for each in islice(product(*options), MOST_VARIANTS))


def settled(readings: Sequence[Reading], is_sure: bool = True) -> Query:
    """The query of the only reading that uses all of a line. Otherwise the best are offered."""
    fewest = min(len(reading.unused) for reading in readings)
    best = [reading for reading in readings if len(reading.unused) == fewest]
    choices = [*{reading.choice.query: reading.choice for reading in best}.values()]
    if len(choices) == 1 and is_sure and not fewest:
        return choices[0].query
    doubt = messages.left_out(best[0].unused) if fewest else messages.NOT_SURE
    return Unclear(doubt, readings=tuple(choices[:MOST_OFFERED]))
