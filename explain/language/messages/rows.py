"""The main reasons that weighted rules give a new row."""

from collections.abc import Mapping, Sequence


def direction(label: str, towards: bool) -> str:
    return f"{'Towards' if towards else 'Away from'} {label}"


def reason(conditions: str, number: int, points: int) -> str:
    return f"{conditions or 'any row'} (rule {number}, {points:+})"


def reasons(groups: Mapping[str, Sequence[str]], by_default: str | None) -> str:
    """`by_default` is the row's class, if it has that from the base points alone."""
    base = [f"The base points give {by_default}."] if by_default else []
    return " ".join([*base, *(f"{side}: {'; '.join(its)}." for side, its in groups.items())])
