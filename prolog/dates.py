"""Dates: as Prolog compares them, as people type them, and as days to count with.

A date is a `datetime.date` in Python and `date(2024, 1, 31)` in Prolog, where the standard order
of terms is the order of time.
"""

import re
from contextlib import suppress
from datetime import date

from proofwalk.prolog.terms import Compound, Term

# For each comparison of numbers, that of dates; and the other way round.
DATE_TESTS = {">=": "@>=", "=<": "@=<", ">": "@>", "<": "@<"}
NUMBER_TESTS = {of_dates: of_numbers for of_numbers, of_dates in DATE_TESTS.items()}
DATE_WORDS = {">=": "on or after", "=<": "on or before", ">": "after", "<": "before"}
_EPOCH = date(1970, 1, 1).toordinal()


def day_number(day: date) -> int:
    """The days since 1970-01-01, as NumPy counts them."""
    return day.toordinal() - _EPOCH


def from_day_number(days: float) -> date:
    """The date so many days after 1970-01-01, or else the end of the calendar that they pass."""
    return date.fromordinal(int(min(max(days + _EPOCH, 1), date.max.toordinal())))


def magnitude(value: Term | None) -> float | None:
    """A number itself, or a date's day number: what distances and order are measured in."""
    if isinstance(value, date):
        return day_number(value)
    return value if isinstance(value, int | float) else None


def comparison(relation: str, value: Term, limit: Term) -> Compound:
    """The goal `value >= limit`, or with another `relation`, in the form that a date needs."""
    is_dated = isinstance(limit, date) or isinstance(value, date)
    return Compound(DATE_TESTS.get(relation, relation) if is_dated else relation, (value, limit))


def typed_date(term: Term) -> date | None:
    """What `term` says, in a place that is known to hold dates.

    That is either form of ISO 8601, 2024-01-31 or 20240131, quoted or not. Prolog reads the first
    as two subtractions.
    """
    with suppress(ValueError, OverflowError):
        match term:
            case date():
                return term
            case Compound("-", (Compound("-", (int(year), int(month))), int(day))) if year > 999:
                return date(year, month, day)
            case str() | int() if re.fullmatch(r"\d{4}-?\d\d-?\d\d", str(term)):
                return date.fromisoformat(str(term))
    return None


def roundest_day(low: float, high: float) -> int:
    """A day after `low` and up to `high`: the first of a year or else of a month, if there is one.

    Of several, it is the nearest to the middle. All are day numbers.
    """
    middle = (low + high + 1) // 2
    day = from_day_number(middle)
    year, month = day.replace(month=1, day=1), day.replace(day=1)
    next_year = from_day_number(day_number(year) + 366).replace(month=1, day=1)
    next_month = from_day_number(day_number(month) + 31).replace(day=1)
    for firsts in ((year, next_year), (month, next_month)):
        if inside := [each for each in map(day_number, firsts) if low < each <= high]:
            return min(inside, key=lambda each: abs(each - middle))
    return int(middle)
