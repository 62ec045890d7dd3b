"""How a scorecard is printed: its rules, its base and its cut-off."""

from collections.abc import Mapping, Sequence

from proofwalk.explain.language.english import count, listed


def points(number: int) -> str:
    return f"{number:+,} point{'s' * (abs(number) != 1)}"


def rule(number: int, label: str, conditions: str) -> str:
    """`label` is the class that gets the points, if there are several."""
    when = f"if {conditions}" if conditions else "for every case"
    return f"{points(number)}{f' for {label}' * bool(label)} {when}."


def observed(pos: int, neg: int) -> str:
    rate = f", {pos / (pos + neg):.0%} of them positive" if pos + neg else ""
    return f"holds for {count(pos + neg, 'training example')}{rate}"


def for_yes(claims: Sequence[str], base: int) -> str:
    return (
        f"Points make it likelier that {listed(claims, 'or')}. A case starts with {points(base)}."
    )


def for_classes(bases: Mapping[str, int]) -> str:
    starts = listed([f"{base:+,} for {name}" for name, base in bases.items()])
    return f"The class with most points wins, or on a tie the first. A case starts with {starts}."


def scale(doubling: float) -> str:
    return f"Every {doubling:.3g} points double the odds."


def cutoff(probability: float, needed: int) -> str:
    return (
        f"The cut-off is a probability of {probability:.3g}, so a yes needs a total of {needed:,}."
    )
