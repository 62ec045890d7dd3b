"""A line in a table's own terms: 30% as a fraction, and the second class as a no."""

import re
from decimal import Decimal
from functools import cache

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing.reader import Reader
from proofwalk.explain.dialogue.hearing.smallwords import NEGATIONS
from proofwalk.explain.dialogue.hearing.tokens import split, stem, stems
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything
from proofwalk.prolog.terms import Predicate, arguments, predicate

MOST_FACTS = 300
_PERCENT = re.compile(r"(?<![\w.])(\d{1,9}(?:\.\d{1,9})?) ?(?:%|per ?cent\b)", re.IGNORECASE)
_CLOCK = re.compile(r"(?<![\w:.])(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])m)?\b", re.IGNORECASE)
_CLAUSE = re.compile(r"(?:(?!\b(?:and|but)\b|[,;] ).)+", re.IGNORECASE)


class Cells:
    def __init__(self, explainer: Explainer, reader: Reader) -> None:
        self._reader, self._sizes = reader, cache(self._largest)
        self._yes, self._no = explainer.model.sides or ("", "")
        columns = explainer.model.record.schema.columns.values()
        self._has_times = any(each.kind == "time" for each in columns)
        self._percents = {(each.name, 2) for each in columns if each.unit == "percent"}

    def with_hours(self, line: str) -> str:
        """`line` with 14.5 for 14:30, if a column holds times of day."""
        return _CLOCK.sub(_hours, line) if self._has_times else line

    def with_fractions(self, line: str, context: Context) -> str:
        """`line` with 0.3 for 30%, where it is about numbers that all lie within ±1."""
        facts = context.made[-1].add if context.made else [context.goal or ""]
        meant = [*map(predicate, facts)]

        def converted(clause: re.Match[str]) -> str:
            scores = self._reader.named(tokens := split(clause[0]))
            scores = {key: score for key, score in scores.items() if score and self._sizes(key)}
            meant[:] = [key for key in scores if scores[key] == max(scores.values())] or meant
            sizes = [*filter(None, map(self._sizes, meant))]
            is_fraction = sizes and max(sizes) <= 1 and self._percents.isdisjoint(meant)
            is_name = "%" in "".join(self._reader.glossary.things_in(tokens))
            return _PERCENT.sub(_fraction, clause[0]) if is_fraction and not is_name else clause[0]

        return _CLAUSE.sub(converted, line) if _PERCENT.search(line) and "(" not in line else line

    def with_denial(self, line: str, denial: str = "not ") -> str:
        """`line` with "not left" for "stayed". A first class such as "fail" would deny itself."""
        if not (no := self._no.casefold())[:1].isalpha() or stems(self._yes) & NEGATIONS:
            return line
        word = rf"(?<!\w)(not )?(?:{re.escape(no)}|{re.escape(stem(no))}(?:e?s|e|ing)?)(?!\w)"
        return re.sub(word, lambda found: denial * (not found[1]) + self._yes, line, flags=re.I)

    def _largest(self, key: Predicate) -> float:
        """The size of the largest number that the predicate gives a thing, or 0 if none."""
        facts = self._reader.knowledge.facts(anything(*key), MOST_FACTS) if key[1] == 2 else []
        values = (arguments(fact)[1] for fact in facts)
        return max((abs(one) for one in values if isinstance(one, int | float)), default=0)


def _hours(clock: re.Match[str]) -> str:
    hours, minutes, seconds = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hours = hours % 12 + 12 * (clock[4].lower() == "p")
    return f"{round(hours + minutes / 60 + seconds / 3600, 4):g}"


def _fraction(percent: re.Match[str]) -> str:
    return f"{Decimal(percent[1]) / 100:f}"
