"""The ways in which numbers and dates are written. Each parser gives NaN for what does not fit."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from proofwalk.ilp.task.schema import FIRST_YEAR

CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽₺]|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|kr|zł)"
_TIME = r"(?i)[T ,]+\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d:?\d\d)?$"


def _numbers(texts: pd.Series, point: str, group: str) -> pd.Series:
    """A percentage is the number before its sign, and brackets mean minus, as in accounts."""
    texts = texts.str.normalize("NFKC")
    for pattern, plain in (
        (f"{CURRENCY}|%$|^'|[\u200b\ufeff]", ""),
        ("['’]", " "),
        ("[−–]", "-"),
        (r"^ *\((.*)\) *$|^ *([\d.,]+)-$", r"-\1\2"),
        (r"^ *([+-]?) *| +$", r"\1"),
    ):
        texts = texts.str.replace(pattern, plain, regex=True)
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group} ]\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
    fits = texts.str.fullmatch(rf"[+-]?({whole}([{point}]\d*)?|[{point}]\d+)([eE][+-]?\d+)?")
    digits = texts.where(fits).str.replace(f"[{group} ]", "", regex=True).str.replace(point, ".")
    values: pd.Series = pd.to_numeric(digits, errors="coerce").astype(float)
    return digits.where(values.abs() < float("inf")).astype(float)


def may_be_date(texts: pd.Series) -> pd.Series:
    return texts.str.contains(r"\d[-/.]\d\d?[-/.]\d|\d.*[A-Za-z]{3}.*\d\d|[A-Za-z]{3}.* \d.*\d{4}")


def _dates(texts: pd.Series, order: str, first_year: int = FIRST_YEAR) -> pd.Series:
    """The time of day is left out. Dates with dots always have the day first."""
    for pattern, plain in (
        (_TIME, ""),
        (r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
        (r"(\d)(st|nd|rd|th)\b", r"\1"),
        (r"([A-Za-z]{3})[A-Za-z]*", r"\1"),
        (r"^(\d\d?)\. ?(\d\d?)\. ?(\d+)$", r"\1:\2:\3"),
        (r"[-/., ]+", " "),
    ):
        texts = texts.str.replace(pattern, plain, regex=True)
    starts = (f"{order} ", "%d:%m:", "%d %b ", "%b %d ")
    values = pd.Series(float("nan"), texts.index)
    for form in (
        "%Y %m %d",
        "%Y %b %d",
        *(start + year for year in ("%Y", "%y") for start in starts),
    ):
        if not values.hasnans:
            break
        days = day_numbers(pd.to_datetime(texts[values.isna()], format=form, errors="coerce"))
        if "%y" in form:
            days = (days - first_year * 10_000) % 100_00_00 + first_year * 10_000
        values = values.fillna(days)
    return values


def day_numbers(days: pd.Series) -> pd.Series:
    """As in 20240131."""
    numbers: pd.Series = days.dt.year * 10_000.0 + days.dt.month * 100 + days.dt.day
    return numbers


STYLES: dict[str, dict[str, Callable[..., pd.Series]]] = {
    "number": {
        "decimal point": partial(_numbers, point=".", group=","),
        "decimal comma": partial(_numbers, point=",", group="."),
    },
    "date": {
        "day first": partial(_dates, order="%d %m"),
        "month first": partial(_dates, order="%m %d"),
    },
}
