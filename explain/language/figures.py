"""Numbers in the form that their column calls for: 2,500 for an amount, 2024-01-31 for a date."""

import re
from bisect import bisect_left, bisect_right
from contextlib import suppress
from datetime import date

DATES = ("date", "day first", "month first")
_DAYS = range(date.max.toordinal() - 1)  # by ordinal, and with room for a day at each end
_UNGROUPED = re.compile(r"\b(year|yr|born|built|code|zip|postcode|id)\b", re.IGNORECASE)


def form_of(noun: str, read: str = "") -> str:
    """The form for values of `noun`, whose entry under `[read]` is `read`."""
    return "date" if read in DATES else "" if _UNGROUPED.search(noun) else "amount"


def formed(text: str, form: str) -> str:
    """`text` is a number, or limits such as "at least 2500 and at most 4000"."""
    if form == "date":
        limit = r"(at least |less than |)\b([12]\d{7}(\.\d+)?)\b"
        return re.sub(limit, lambda m: f"{m[1]}{day_at(float(m[2]), bool(m[1]))}", text)
    if form == "amount" and not text.startswith("other than"):
        return re.sub(r"(?<![\d.])\d{4,}", lambda found: f"{int(found[0]):,}", text)
    return text


def day_number(ordinal: int) -> int:
    """The day as an importer writes it: 20240131."""
    day = date.fromordinal(ordinal)
    return day.year * 10_000 + day.month * 100 + day.day


def is_day(number: object) -> bool:
    with suppress(ValueError):
        if isinstance(number, int) and 1600_00_00 < number < 2200_00_00:
            return bool(date(number // 10_000, number // 100 % 100, number % 100))
    return False


def day_at(limit: float, upward: bool) -> date:
    """A limit such as 20240000 is no date, so take the date that admits the same days."""
    if upward:
        return date.fromordinal(bisect_left(_DAYS, limit, 2, key=day_number))
    return date.fromordinal(bisect_right(_DAYS, limit, 3, key=day_number) - 1)
