"""A reader's constraints: made from a refused change, and said in words."""

import math
from dataclasses import replace
from datetime import date

from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.facts.changes import Change, differing
from proofwalk.explain.facts.goals import with_argument
from proofwalk.explain.language import english
from proofwalk.explain.language.subjunctive import changed
from proofwalk.explain.language.wording import Wording
from proofwalk.prolog.dates import from_day_number, magnitude
from proofwalk.prolog.terms import Compound, Var, arguments, predicate

_VERBS = {
    "fixed": "stays as it is",
    "keep": "is kept",
    "never": "is not added",
    "up": "does not go down",
    "down": "does not go up",
}


def veto(change: Change, wording: Wording) -> Limit:
    """The limit that rules out `change`, and any number that goes further than it does."""
    first, *others = change.parts
    if not first.add:
        limit = Limit(first.remove[0], "keep")
    else:
        limit, new = Limit(first.add[0], "never"), first.add[0]
        at = differing(first.remove[0], new) if first.remove else None
        if at and isinstance(new, Compound):
            now, value = arguments(first.remove[0])[at], new.args[at]
            if isinstance(value, int | float | date) and (start := magnitude(now)) is not None:
                pattern = with_argument(new, at, Var(f"_{at}"))
                limit = Limit(pattern).short_of(value, (magnitude(value) or 0) > start, start)
    text = f"no offer in which {changed(wording, change)}" if others else ""
    return replace(limit, text=text, also=tuple(veto(part, wording) for part in others))


def said(limit: Limit, wording: Wording) -> str:
    """`limit` as a clause: in the task's own words if it has them."""
    if limit.text:
        return limit.text.strip().removesuffix(".")
    pattern, things = limit.pattern, arguments(limit.pattern)
    if limit.kind in ("fixed", "never", "keep") and not any(isinstance(t, Var) for t in things):
        if limit.kind == "fixed":
            return f"nothing changes whether {wording.statement(pattern)}"
        return (wording.statement if limit.kind == "keep" else wording.negated)(pattern)
    name = english.spaced(predicate(pattern)[0])
    named = [wording.name(thing) for thing in things if not isinstance(thing, Var)]
    if named and not isinstance(things[0], Var):
        named[0] = wording.case(pattern)
    noun = name if english.word_class(name) in english.NOUNS else ""
    if noun and len(named) == 1 and not isinstance(things[0], Var):
        subject = f"{named[0]}'s {noun}"
    else:
        subject = (noun or f"“{name}”") + (f" for {english.listed(named)}" if named else "")
    bounds = []
    for end, reached, missed in ((limit.low, "at least", "over"), (limit.high, "at most", "under")):
        if abs(end) < math.inf:  # `short_of` leaves a number out by the last digit of a float.
            near = float(f"{end:.14g}") if isinstance(end, float) else end
            shown = from_day_number(near) if limit.is_date else near
            bounds.append(f"{reached if near == end else missed} {wording.name(shown)}")
    return f"{subject} {_VERBS.get(limit.kind) or 'is ' + (' and '.join(bounds) or 'free')}"
