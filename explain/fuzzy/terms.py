"""`[terms.FEATURE]` in STEM.toml, and the terms that the data suggests without it."""

import math
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.language.lexicon import Lexicon, line_of
from proofwalk.explain.language.scales import Scale, Trapezoid
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.terms import Term

ABOUT = ("unit", "definition", "comparatives")


class _Mistake(Exception):
    """Its arguments are the key at fault and the message."""


def read(lexicon: Lexicon, text: str, file: str, knowledge: Knowledge) -> dict[str, Scale]:
    """The scales that `text` gives, by predicate. A column may go by its heading."""
    scales = {}
    headings = {heading: name for name, heading in lexicon.columns.items()}
    for key, entries in lexicon.terms.items():
        name = headings.get(key, key)
        try:
            if not knowledge.own((name, 2)):
                hint = did_you_mean(key, (n for n, arity in knowledge.predicates if arity == 2))
                advice = hint or " Name a column, or a predicate of a case and a number."
                raise _Mistake(key, f"The task has no such feature.{advice}")
            scales[name] = _scale(name, lexicon.noun(name), entries)
        except _Mistake as mistake:
            at, message = mistake.args
            table = line_of(text, key, after=(line_of(text, "terms") or 1) - 1)
            raise Error(f"[terms.{key}] {message}", file, line_of(text, at, table or 0)) from None
    return scales


def features(task: Task) -> list[str]:
    """The predicates that rules may use and that may give a case a number."""
    keys = dict.fromkeys(mode.predicate for mode in task.body_modes)
    return [name for name, arity in keys if arity == 2]


def from_data(lexicon: Lexicon, name: str, cells: Iterable[Term]) -> Scale | None:
    values = [cell for cell in cells if isinstance(cell, int | float) and math.isfinite(cell)]
    return Scale.of_values(name, lexicon.noun(name), values)


def _scale(name: str, noun: str, entries: Mapping[str, Any]) -> Scale:
    if not isinstance(entries, dict) or not entries.keys() - ABOUT:
        raise _Mistake(name, "There are no terms. Write each on a line, as low = [0, 10].")
    shapes = {key: _shape(key, value) for key, value in entries.items() if key not in ABOUT}
    ordered = sorted(shapes.items(), key=lambda item: item[1])
    for (lower, one), (upper, other) in pairwise(ordered):
        if one.d < other.a:
            gap = f"No term covers {one.d} to {other.a}, between {lower} and {upper}."
            raise _Mistake(upper, f"{gap} Start {upper} where {lower} ends.")
        if one.c > other.b or one.d > other.d:
            raise _Mistake(upper, f"{upper} overlaps {lower}. Start it where {lower} ends.")
    texts = {key: entries.get(key, "") for key in ("unit", "definition")}
    for key, text in texts.items():
        if not isinstance(text, str):
            raise _Mistake(key, f"The {key} must be text. Write it in double quotes.")
    match entries.get("comparatives", [Scale.less, Scale.more]):
        case [str(less), str(more)] if less and more:
            return Scale(name, noun, dict(ordered), **texts, less=less, more=more)
    raise _Mistake("comparatives", 'Write two comparatives, less then more: ["lighter", "darker"].')


def _shape(term: str, bounds: Any) -> Trapezoid:
    listed = isinstance(bounds, list) and len(bounds) in (2, 4)
    if not listed or not all(type(n) in (int, float) and math.isfinite(n) for n in bounds):
        advice = "Write [from, to], or the four corners of a trapezoid."
        raise _Mistake(term, f"{term} needs finite bounds.{did_you_mean(term, ABOUT)} {advice}")
    if bounds != sorted(bounds) or bounds[0] == bounds[-1]:
        fault = "reversed" if bounds != sorted(bounds) else "equal"
        raise _Mistake(term, f"The bounds of {term} are {fault}. Write them from low to high.")
    return Trapezoid(*(bounds if bounds[2:] else sorted(bounds * 2)))
