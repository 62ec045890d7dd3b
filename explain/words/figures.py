"""Numbers in the form that their column calls for: 2,500 for an amount, 2024-01-31 for a date."""

import math
import re
from contextlib import suppress
from datetime import date
from itertools import count

DATES = ("date", "day first", "month first")
_UNGROUPED = re.compile(r"\b(year|yr|born|built|code|zip|postcode|id)\b", re.IGNORECASE)


def form_of(noun: str, read: str = "") -> str:
    """The form for values of `noun`, whose entry under `[read]` is `read`."""
    return "date" if read in DATES else "" if _UNGROUPED.search(noun) else "amount"


def formed(text: str, form: str) -> str:
    """`text` is a number, or limits such as "at least 2500 and at most 4000"."""
    if form == "date":
        limit = r"(at least |less than |)\b([12]\d{7}(\.\d+)?)\b"
        return re.sub(limit, lambda found: found[1] + day_at(found[2], bool(found[1])), text)
    if form == "amount" and not text.startswith("other than"):
        return re.sub(r"(?<![\d.])\d{4,}", lambda found: f"{int(found[0]):,}", text)
    return text


def day_at(limit: str, upward: bool) -> str:
    """A limit such as 20240000 is no date, so take the date that admits the same days."""
    start = (math.ceil if upward else math.floor)(float(limit))
    for number in count(start, 1 if upward else -1):
        with suppress(ValueError):
            day = date(number // 10_000, number // 100 % 100, number % 100)
            break
    return str(day)
