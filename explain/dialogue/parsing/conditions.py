"""Reads which cases a line is about and what it supposes, by joining numbers to their columns."""

import re
from dataclasses import replace
from typing import cast

from proofwalk.explain.dialogue.parsing.glossary import Glossary
from proofwalk.explain.dialogue.parsing.mentions import Kind, Linked, Mention
from proofwalk.explain.dialogue.parsing.tokens import stem
from proofwalk.explain.dialogue.parsing.words import SMALL
from proofwalk.explain.dialogue.queries import Condition, Operator, Setting
from proofwalk.prolog.dates import magnitude
from proofwalk.prolog.terms import Term

OPPOSITE: dict[Operator, Operator] = {
    "=": "!=",
    "!=": "=",
    "<": ">=",
    ">": "<=",
    "<=": ">",
    ">=": "<",
}
_BREAK = re.compile(
    r"(?<!\S)(with|without|for|among|who|whose|those|where|when|if|and|or|[,;?])(?!\S)"
)
_UNIT = re.compile(
    r"((-|%|percent|point|unit|year|month|day|time)s? ?)*"
    r"((of|in|on|for|as|from|to|off) ?)?(the|their|his|her)?"
)
_SUPPOSING = re.compile(
    r"\b(if|suppos\w+|assum\w+|imagine|pretend|set|setting|chang\w+|mak(e|ing)|made)\b"
)
_REOPENING = re.compile(r"\b(had|were|was|became|instead)\b")
_PICKING = re.compile(r"\b(with|without|who|whose|where|among|for)\b")
_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties")


class Conditions:
    """`tests` have each condition with its place in the line. `used` are the mentions read.

    A value is one of the `settings` only if the line `supposes`. A number that names no column is
    of the `usual` one.
    """

    def __init__(self, known: Glossary, line: Linked, supposes: bool, usual: str | None) -> None:
        self.known, self.line, self.supposes, self.usual = known, line, supposes, usual
        self.tests: list[tuple[int, Condition]] = []
        self.settings: list[Setting] = []
        self.used: set[Mention] = set()
        self._last: tuple[Mention, str] | None = None  # the latest number, and its column

    def free(self, *kinds: Kind, start: int = 0, end: int | None = None) -> list[Mention]:
        stop = len(self.line.tokens) if end is None else end
        found = (one for one in self.line.of(*kinds) if start <= one.start < stop)
        return [one for one in found if one not in self.used]

    def is_negated(self, at: int, reach: int = 4) -> bool:
        """Whether a negation governs the token `at`. It is then used."""
        for one in self.free("negation", start=at - reach, end=at)[-1:]:
            if not re.search(r"\b(and|but|or|who|for)\b|,", self.line.words(one.end, at)):
                self.used.add(one)
                return True
        return False

    def read_numbers(self) -> None:
        for one in self.line.of("number", "ordinal"):
            if one not in self.used:
                self._number(one) if one.kind == "number" else self._ordinal(one)
        for at, token in enumerate(self.line.tokens):
            found = re.fullmatch(r"(\d)0s", token.word)
            tens = _DECADES.index(token.word) + 2 if token.word in _DECADES else found and found[1]
            if tens and (age := self.known.measure("age")):
                signs = self.free("comparison", start=at - 2, end=at)[:1]
                low, sign = 10 * int(tens), signs[0].value if signs else None
                bounds = [(sign, low)] if sign in OPPOSITE else [(">=", low), ("<", low + 10)]
                self.tests += [(at, Condition(age[0], cast(Operator, o), n)) for o, n in bounds]

    def read_values(self) -> None:
        for one in self.free("value"):
            named = [m for m in self.free("column") if m.predicate == one.predicate]
            self.used.update(
                [one], (m for m in named if m.start - one.end > -4 and one.start - m.end < 6)
            )
            is_old = re.search(
                r"\b(instead of|rather than|from)( an?)?$", self.line.words(0, one.start)
            )
            if not (is_old and self._is_supposed(one.start)):
                self._value(one, "" if one.value is None else one.value)

    def read_flag(self, flag: Mention) -> None:
        self.used.add(flag)
        self._value(flag, "yes")

    def _value(self, one: Mention, value: Term) -> None:
        """In "if men had", "the fees of men" and "male patients", the value is not supposed."""
        is_subject = re.search(
            r"\b(if|suppose|(?<!instead )of)( all| the)*$", self.line.words(0, one.start)
        )
        is_said = self.line.words(one.end, one.end + 1) in ("is", "was", "were", "to", "=")
        is_lone = not (self.line.of("number") or self.line.of("value", "column")[1:])
        picks = (is_subject and not (is_said and is_lone)) or (
            self.free("noun", start=one.end, end=one.end + 1)
            and self.line.words(one.start - 1, one.start) not in ("a", "an")
        )
        self.add(one.start, one.column, value, self.is_negated(one.start, 5), bool(picks))

    def add(
        self, at: int, column: str, value: Term, is_negated: bool = False, picks: bool = False
    ) -> None:
        """A value that is supposed, or else `picks` out cases."""
        others = {*self.known.values.get((column, 2), {}).values()} or {"yes", "no"}
        if is_negated and len(others) == 2 and value in others:
            value, is_negated = (others - {value}).pop(), False
        if self._is_supposed(at) and not (is_negated or picks):
            self.settings.append(Setting(column, "=", value))
        else:
            self.tests.append((at, Condition(column, "!=" if is_negated else "=", value)))

    def _is_supposed(self, at: int) -> bool:
        """In "if those with A had B, for C", only B is."""
        opening = [*_SUPPOSING.finditer(before := self.line.words(0, at))]
        rest = before[opening[-1].end() :] if opening else ""
        rest = _REOPENING.split(re.sub(r"\b(who|that) (had|were|was)\b", "who", rest))[-1]
        return (
            self.supposes
            and bool(opening)
            and (before.endswith(" to") or not _PICKING.search(rest))
        )

    def _ordinal(self, one: Mention) -> None:
        """As in "first class", where the common word names no column by itself."""
        key = self.known.measure(self.line.words(one.end, one.end + 1))
        if key and self.known.is_numeric(key) and one.value != -1:
            self.used.update([one], self.free("column", start=one.end, end=one.end + 1))
            self.add(one.start, key[0], one.value or 0, self.is_negated(one.start))

    def _number(self, number: Mention) -> None:
        line, since = self.line, self._last[0].end if self._last else 0
        upper = next(iter(self.free("number", start=number.end, end=number.end + 2)), None)
        lead, joint = line.words(since, number.start), line.words(number.end, number.end + 1)
        if joint not in ("to", "-", "through") and not (joint == "and" and "between" in lead):
            upper = None
        last = upper or number
        sign, way = self._sign(since, number, last), self._direction(since, number, last)
        if way and lead.endswith("than") and not sign:  # "a higher fee than 20"
            sign, way = replace(way, value=">" if way.value == "+" else "<"), None
        way = None if sign else way
        if self._bounded_flag(number, sign):
            return
        is_by = lead.endswith("by") and not sign
        columns = self._columns(since, number, last, sign or way, is_by or lead.endswith("to"))
        if not columns:
            return
        self.used.update(filter(None, (number, upper, sign, way)))
        self._last, value = (last, columns[-1]), last.value or 0
        first = min(one.start for one in (number, sign) if one)
        for column in columns:
            if way or (is_by and self.settings):
                is_set = bool(upper) or bool(re.search(r"(?<!were )\bto$", lead))
                op = "=" if is_set else way.value if way else self.settings[-1].op
                percent = line.words(last.end, last.end + 1) in ("%", "percent") and not is_set
                self.settings.append(Setting(column, op, value, percent))  # type: ignore[arg-type]
            elif upper and not (lead.endswith("from") and self._is_supposed(first)):
                low, high = sorted([number.value or 0, value], key=lambda end: magnitude(end) or 0)
                self.tests += [
                    (first, Condition(column, ">=", low)),
                    (first, Condition(column, "<=", high)),
                ]
            elif sign and sign.value in ("<", "<=", ">", ">="):
                test = cast(Operator, sign.value)
                test = OPPOSITE[test] if self.is_negated(first, 5) else test
                self.tests.append((first, Condition(column, test, value)))
            elif is_by or (sign and sign.value == "between"):
                self.used.discard(number)  # "Change it by 5" lacks a direction, "between 5" an end.
            else:
                self.add(
                    number.start, column, self._constant(column, value), self.is_negated(first)
                )

    def _bounded_flag(self, number: Mention, sign: Mention | None) -> bool:
        """A flag may have the bound in its heading, as balance_geq_500 does."""
        for flag in self.free("column", start=number.start - 8, end=number.end + 4):
            bound = re.search(
                rf"(?:(ge?|gt|geq|over|above)|le?|lt|leq|under|below)_?{number.value}$", flag.column
            )
            if bound and sign and sign.value != "=" and self.known.is_flag((flag.column, 2)):
                self.used.update((number, sign, flag))
                is_other = bool(bound[1]) != str(sign.value).startswith(">")
                self.add(
                    flag.start,
                    flag.column,
                    "yes",
                    is_other != self.is_negated(min(flag.start, sign.start)),
                )
                return True
        return False

    def _constant(self, column: str, value: Term) -> Term:
        return self.known.values.get((column, 2), {}).get(str(value), value)

    def _sign(self, since: int, number: Mention, last: Mention) -> Mention | None:
        """The comparison before a number, or after it: "3 children or more"."""
        line = self.line
        for one in self.free("comparison", start=last.end, end=last.end + 5)[:1]:
            is_closing = line.tokens[one.start].word in ("or", "and", "+", "plus")
            if is_closing and not self.free("number", start=last.end, end=one.start):
                return one
        for one in self.free("comparison", start=since, end=number.start)[-1:]:
            between = self.free("column", start=one.end, end=number.start)
            gap = number.start - one.end - sum(m.end - m.start for m in between)
            if gap <= 3 and not self.free(
                "noun", "case", "direction", start=one.end, end=number.start
            ):
                return one
        return None

    def _direction(self, since: int, number: Mention, last: Mention) -> Mention | None:
        """As in "10 years older", "a 5% rise" and "raise the fee by 10"."""
        line = self.line
        for one in self.free("direction", start=last.end, end=last.end + 4)[:1]:
            is_next = _UNIT.fullmatch(line.words(last.end, one.start))
            is_verb = line.tokens[one.start].word.endswith(("ed", "ing"))
            if is_next and not (is_verb or line.words(since, number.start).endswith(("by", "to"))):
                return one
        for one in self.free("direction", end=number.start)[-1:]:
            lead = line.words(one.end, number.start)
            if re.search(r"(^|\b(by|to|than|from))( (about|another|an?))?$", lead) or (
                one.start >= since and not _BREAK.search(lead) and len(lead.split()) < 5
            ):
                return one
        return None

    def _columns(
        self, since: int, number: Mention, last: Mention, cue: Mention | None, is_change: bool
    ) -> list[str]:
        """What a number measures. Only a change can be of several: "raise A and B by 5"."""
        line, known = self.line, self.known
        numeric = [m for m in self.free("column") if known.is_amount(m)]
        before = [one for one in numeric if one.end <= number.start]
        after = [one for one in numeric if one.start >= last.end][:1]
        skipped = cue.end if cue and cue.start >= last.end else last.end
        next_to = [m for m in after if _UNIT.fullmatch(line.words(min(skipped, m.start), m.start))]
        is_moved = bool(cue and cue.kind == "direction")
        near = [m for m in before[-1:] if m.start >= since and self._joins(m.end, number.start)]
        if cue and cue.predicate:
            self.used.update(m for m in (*near, *next_to) if m.predicate == cue.predicate)
            return [cue.column]
        if (
            near
            and next_to
            and next_to[0].start == last.end
            and line.words(last.end).startswith("year")
        ):
            near = [] if near[0].end < number.start - 1 and not is_change else near
        found = (
            near or next_to or (before[-1:] if is_change and (is_moved or self.supposes) else [])
        )
        found = found or (after if is_moved else [])
        while is_change and found and found[0] in before[1:]:
            other = before[before.index(found[0]) - 1]
            if not re.fullmatch(
                r"(,|and|, and)( the| their)?", line.words(other.end, found[0].start)
            ):
                break
            found.insert(0, other)
        self.used.update(found)
        if found:
            return [one.column for one in found]
        lead = line.words(since, cue.start if cue and cue.start < number.start else number.start)
        if self._last and re.fullmatch(r"((years?|,|and|but|or|is|are|not|those|vs|\.) ?)*", lead):
            return [self._last[1]]
        unit, age = line.words(last.end, last.end + 1), known.measure("age")
        is_bare = not unit.isalpha() or stem(unit) in SMALL or unit.startswith("year")
        if age and unit.startswith("year") and not self.usual:
            return [age[0]]
        if key := known.measure(unit) if not is_bare else None:
            return [key[0]]
        is_of_cases = bool(
            re.search(r"(^|\b(those|for|about|are|is|who|the|and|not))$", lead)
        ) or any(
            0 <= number.start - one.end <= 4 for one in line.of("noun", "value", "column", "target")
        )
        usual = self.usual or (age[0] if age else None)
        is_bound = last is not number or (cue and cue.kind == "comparison")
        is_years = isinstance(last.value, int) and last.value < 120
        return [usual] if usual and is_bound and is_of_cases and (self.usual or is_years) else []

    def _joins(self, start: int, end: int) -> bool:
        """Whether only words such as "level is at least" lie between a column and a number."""
        signs = {at for m in self.line.of("comparison") for at in range(m.start, m.end)}
        gap = [self.line.tokens[at].word for at in range(start, end) if at not in signs]
        others = [m for m in self.line.of("noun", "value", "target") if start <= m.start < end]
        gap = gap[:-1] if gap == ["for"] else gap  # "employed for at least 3 years"
        return len(gap) < 7 and not others and not _BREAK.search(" ".join(gap))
