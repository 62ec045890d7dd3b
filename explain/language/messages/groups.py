"""Verdicts and mistakes by group."""

from collections.abc import Iterator
from itertools import groupby

from proofwalk.explain.language.messages.layout import columns
from proofwalk.ilp.model.estimate import Group, Groups, Measure

KEY = (
    "In brackets are 95% intervals. False positives are a share of a group's negative cases, "
    "and false negatives of its positive ones."
)


def rate(measure: Measure | None) -> str:
    if measure is None:
        return "no such case"
    return f"{measure.value:.1%} ({measure.low * 100:.1f} to {measure.high * 100:.1f})"


def table(found: Groups) -> Iterator[str]:
    for label, groups in groupby(found.groups, lambda group: group.label):
        yield ""
        if label is not None:
            yield f"Yes means the class {label}:"
        rows = [
            (g.name, f"{g.cases:,}", *map(rate, (g.yes, g.false_positives, g.false_negatives)))
            for g in groups
        ]
        yield from columns(
            [(found.column, "Cases", "Rate of yes", "False positives", "False negatives"), *rows]
        )
    yield KEY


def differ(cause: str, high: Group, low: Group) -> str:
    """`cause` is in quotation marks."""
    verdict = "says yes to" if high.label is None else f"gives the class {high.label} to"
    return (
        f"But its verdicts differ with {cause}: among the training examples, it {verdict} "
        f"{high.yes.value:.1%} of the {high.cases:,} where that is {high.name}, and "
        f"{low.yes.value:.1%} of the {low.cases:,} where it is {low.name}."
    )
