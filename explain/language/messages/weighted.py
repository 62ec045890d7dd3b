"""The words for weighted rules: points, probabilities, and the rules for and against.

`label` is the name of a class, and is empty where the question is one of yes or no.
"""

from collections.abc import Sequence

from proofwalk.explain.language.english import count, listed
from proofwalk.explain.language.messages.layout import lines, numbered, sentences

BASE = "Starting point"
NO_RULE_HOLDS = "No rule applies."
SAME_RULES = "The same rules apply to both."
WHAT_DIFFERS = "These rules apply to only one of the two:"
SCORECARD_KEY = "Each rule that applies adds its points once."


def percent(share: float, beside: float | None = None) -> str:
    """With as many digits as tell it from 0%, from 100% and from the share `beside` it."""
    others = [one for one in (0, 1, beside) if one is not None and one != share]
    for digits in range(4):
        if all(f"{share:.{digits}%}" != f"{one:.{digits}%}" for one in others):
            return f"{share * 100:.{digits}f}".removesuffix("." + "0" * digits) + "%"
    if 0.0001 < share < 0.9999:
        return f"{share:.3%}"
    return "under 0.001%" if share < 0.5 else "over 99.999%"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return "+" * (number > 0) + figure(number)


def points(number: int, label: str = "") -> str:
    return f"{signed(number)} point{'s' * (abs(number) != 1)}{label and f' for {label}'}"


def likelier(number: int) -> str:
    """What goes before a rule's conclusion, which the rule alone does not prove."""
    how = "more" if number > 0 else "less" if number else "no more"
    return f"it is {how} likely ({points(number)}) that "


def against_cutoff(claim: str, probability: float, cutoff: float, holds: bool) -> str:
    how = "which reaches" if holds else "below"
    given, limit = percent(probability, cutoff), percent(cutoff, probability)
    return f"The probability that {claim} is {given}, {how} the cut-off of {limit}."


def against_rival(label: str, probability: float, rival: str, other: float) -> str:
    tie = " On a tie, the class listed first wins." * (probability == other)
    given, second = percent(probability, other), percent(other, probability)
    return f"The probability of {label} is {given}, against {second} for {rival}.{tie}"


def leaves_out(undecided: Sequence[int]) -> str:
    rules = listed([f"rule {number}" for number in undecided]) if undecided else ""
    return rules and f"That leaves out {rules}: undecided, but unable to change the verdict."


def total(base: int, reached: int, needed: int) -> str:
    return f"from {figure(base)} to {figure(reached)} points; a yes needs {figure(needed)}"


def totals(sides: Sequence[tuple[str, int, int]]) -> str:
    """Each side is a class, its base and its total."""
    return "; ".join(f"{name} from {figure(a)} to {figure(b)} points" for name, a, b in sides)


def applies(rule: int, number: int, label: str, facts: str) -> str:
    size = count(abs(number), "point")
    does = f"adds {size}{label and f' to {label}'}"
    if number < 0:
        does = f"takes {size} from {label}" if label else f"takes away {size}"
    return f"Rule {rule} {does}{f': {facts}' if facts else ' in every case'}."


def named(rule: int, number: int, label: str) -> str:
    return f"Rule {rule} ({points(number, label)})"


def undecided(rule: str) -> str:
    return f"{rule} is undecided."


def weighed(opening: str, rules: Sequence[str], holding: int, left: int, sum_: str) -> str:
    """`rules` are the first to be told. `holding` apply in all, and `left` do not."""
    lead = "The rules for and against, largest first:" if holding else NO_RULE_HOLDS
    untold = holding - len(rules)
    more = f"{count(untold, 'other rule')} {'apply' if untold > 1 else 'applies'}." * (untold > 0)
    rest = f"{count(left, 'other rule')} {'add' if left > 1 else 'adds'} nothing."
    closing = sentences(more, rest if left and rules else "", f"The sum: {sum_}.")
    return lines(sentences(opening, lead), *numbered(rules), closing)


def counts_as_cause(towards: Sequence[str], away: Sequence[str]) -> str:
    """The rules through which a cause works `towards` the verdict, and `away` from it."""
    if towards and away:
        return lines("It counts both ways. Towards the verdict:", *towards, "Against it:", *away)
    lead = "Yes, it counts towards" if towards else "No, it counts against"
    return lines(f"{lead} the verdict:", *towards, *away)


def head_start(base: int, needed: int) -> str:
    return f"Every case starts at {points(base)}, and a yes needs {figure(needed)}."


def head_starts(bases: Sequence[tuple[str, int]]) -> str:
    return f"Every case starts at {listed([points(base, name) for name, base in bases])}."


def method(base: int, needed: int, cutoff: float) -> str:
    return sentences(
        head_start(base, needed).removesuffix(".") + f": a probability of {percent(cutoff)}",
        "or more.",
        SCORECARD_KEY,
    )


def method_by_class(bases: Sequence[tuple[str, int]]) -> str:
    return sentences(head_starts(bases), SCORECARD_KEY, "The class with the most points wins.")


def observed(pos: int, neg: int, label: str) -> str:
    """The training cases that a rule applies to, and the share of them with its conclusion."""
    rate = f", {percent(pos / (pos + neg))} of them {label or 'yes'}" if pos + neg else ""
    return f"{count(pos + neg, 'training case')}{rate}"


def line(rule: int, number: int, label: str, conditions: str, cases: str) -> str:
    when = f"if {conditions}" if conditions else "in every case"
    return f"Rule {rule}: {points(number, label)} {when} ({cases})."


def heading(claim: str) -> str:
    return f"The points count towards this: {claim}."


def waterfall_caption(claim: str, rival: str) -> str:
    towards = f"Rules that point right favour {claim} over {rival}."
    if not rival:
        towards = f"Rules that point right make it more likely that {claim}."
    return f"{towards} The figures are its probability so far."


def doubted(label: str, probability: float) -> str:
    return f"The data says that {label}, but the model puts that at {percent(probability)}."
