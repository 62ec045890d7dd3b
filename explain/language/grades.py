"""Values, conditions and definitions in a feature's terms. The numbers are always kept."""

import math
from collections.abc import Iterable, Sequence

from proofwalk.explain.language import english
from proofwalk.explain.language.figures import grouped
from proofwalk.explain.language.scales import Scale
from proofwalk.prolog.terms import Compound, Term

_FROM_BELOW = {">=": True, ">": True, "=<": False, "<": False}


def value(scale: Scale, number: float) -> str:
    """Such as "a black colour (35)"."""
    return "{} ({})".format(*value_and_aside(scale, number))


def value_and_aside(scale: Scale, number: float) -> tuple[str, str]:
    """Such as "a black colour" and "35"."""
    if term := scale.term(number):
        return _described(scale, term), figure(number)
    side, edge = ("below", scale.low) if number < scale.low else ("above", scale.high)
    outside = f"{side} every term: they {'start' if side == 'below' else 'end'} at {figure(edge)}"
    return f"{english.some(scale.noun)} of {figure(number)}", outside


def condition(scale: Scale, tests: Sequence[Term], bound: str) -> str:
    """The `tests` of a value, which `bound` says in numbers; empty if no term suits them."""
    split = []
    for test in tests:
        match test:
            case Compound(name, (_, int() | float() as limit)) if name in _FROM_BELOW:
                if not (term := scale.term(limit)):
                    return ""
                if name in (">", "=<") or limit != scale.spans[term][0]:
                    split.append(term)
            case Compound(_, (_, _)):
                return ""
    low, high = interval(tests)
    run = scale.nearest(low, high)
    if max(low, scale.low) >= min(high, scale.high) or len(run) == len(scale.terms):
        return ""
    words = f"{run[0]} to {run[-1]}" if run[2:] else " or ".join(run)
    if not split:
        return f"{_described(scale, words)} ({bound})"
    inside = f"{'limits' if split[1:] else 'a limit'} within {' and '.join(dict.fromkeys(split))}"
    return f"{_described(scale, f'roughly {words}')} ({bound}, {inside})"


def interval(tests: Iterable[Term]) -> tuple[float, float]:
    """The limits that the comparisons among `tests` set."""
    lows, highs = [-math.inf], [math.inf]
    for test in tests:
        match test:
            case Compound(name, (_, int() | float() as limit)) if name in _FROM_BELOW:
                (lows if _FROM_BELOW[name] else highs).append(limit)
    return max(lows), min(highs)


def meaning(scale: Scale, term: str) -> str:
    return f"{english.capital(_described(scale, term))} is one {_range(scale, term)}."


def definition(scale: Scale) -> str:
    unit = f", measured in {scale.unit}" * bool(scale.unit)
    lead = f"{scale.definition} These are the terms for {scale.noun}{unit}:".strip()
    return "\n".join([lead, *(f"- {term}: {_range(scale, term)}" for term in scale.terms)])


def figure(number: float) -> str:
    return grouped(str(number))


def _range(scale: Scale, term: str) -> str:
    shape, (low, high) = scale.terms[term], map(figure, scale.spans[term])
    text = f"from {low} to {high} {scale.unit}".strip()
    if shape.a == shape.b and shape.c == shape.d:
        return text
    core = f"at {figure(shape.b)}" if shape.b == shape.c else _between(shape.b, shape.c)
    return f"{text} (fully so {core}, and partly {_between(shape.a, shape.d)})"


def _between(low: float, high: float) -> str:
    return f"between {figure(low)} and {figure(high)}"


def _described(scale: Scale, words: str) -> str:
    plural = english.is_plural(scale.noun)
    return english.indefinite(f"{words} {'number of ' * plural}{scale.noun}")
