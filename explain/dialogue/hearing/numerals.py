"""Amounts as a reader may write them, turned into digits."""

import re
from collections.abc import Container
from decimal import Decimal

_SIGNS = dict.fromkeys(("<=", "=<", "≤"), "at most") | dict.fromkeys((">=", "≥"), "at least")
_SIGNS |= {"<": "must be under", ">": "must be over"}
_MAGNITUDES = {"k": 3, "grand": 3, "thousand": 3, "million": 6, "billion": 9}
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_VALUES = dict(zip(_UNITS.split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
_WORD = "|".join([*_VALUES, "hundred", "thousand"])
# A lone "one" is a pronoun.
_SPELLED = re.compile(
    rf"(?i)\b(?!one\b(?! hundred| thousand))(?:{'|'.join(_VALUES)})\b(?:[ -](?:{_WORD})\b)*"
)


def _counted(found: re.Match[str]) -> str:
    total = group = 0
    for word in re.split("[ -]", found[0].lower()):
        if word == "thousand":
            total, group = total + 1000 * group, 0
        else:
            group = 100 * group if word == "hundred" else group + _VALUES[word]
    return str(total + group)


def signed(line: str) -> str:
    """`line` with "−$500" and "minus 500" as -500."""
    return re.sub(r"(?i)(?<!\S)(?:[-−–]|minus )[$€£¥]?(?=\d)", "-", line)


def scaled(line: str, own: Container[str]) -> str:
    """`line` with "7 billion" and "2.8k" in digits, unless the task has that word as its `own`."""
    units = "|".join(unit for unit in _MAGNITUDES if unit not in own) or "(?!)"
    amount = rf"(?i)(?<![\w.,])(\d{{1,9}}(?:\.\d{{1,9}})?) ?({units})\b"
    return re.sub(amount, lambda m: f"{Decimal(m[1]).scaleb(_MAGNITUDES[m[2].lower()]):f}", line)


def plain_numbers(line: str) -> str:
    """`line` with "2,800" and "twenty-eight hundred" as 2800, and signs as words."""
    line = re.sub(r"(?<=[^\W\d])/\d\b", "", line)
    line = re.sub(r"(<=|=<|>=|[<>≤≥])(?= ?-?\d)", lambda found: f" {_SIGNS[found[0]]} ", line)
    line = _SPELLED.sub(_counted, line)
    return re.sub(r"(?<![\w.])\d{1,3}([, ]\d{3})+(?!\d)", lambda m: re.sub(r"\D", "", m[0]), line)
