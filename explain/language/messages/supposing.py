"""Cases with other values, and new cases."""

from collections.abc import Mapping, Sequence

from proofwalk.explain.language.english import capital, count, listed
from proofwalk.explain.language.messages.cases import part
from proofwalk.explain.language.messages.layout import lines, more, sentences
from proofwalk.explain.language.messages.weighted import percent

NOT_ONE_THING = "This model is about several things at once. Ask “what if”, and give their facts."
NO_RECORD = "The data has no record of a supposed case. Ask for its verdict, or why it gets that."
OFFER_ALONE = "Suppose the offer first, and then what else should be different."
NO_DIFFERENCE = "That changes no value."
CAPTION = "The cases by what the model predicts, before and after."
MOST_MISSING = 5


def setting(column: str, op: str, value: str) -> str:
    how = {"=": "", "+": "raised by ", "-": "lowered by "}[op]
    return f"{column} is {how}{value}"


def no_amount(column: str) -> str:
    return f"That cannot raise or lower {column}. Give it a value instead."


def no_such_offer(number: int, made: int) -> str:
    if not made:
        return "I have made no offer for this case. Ask what would change its verdict."
    return f"There is no offer {number}. I have made {count(made, 'offer')}."


def supposing(settings: Sequence[str]) -> str:
    return f"Supposing that for each of them {listed(settings)}."


def turned(moves: Mapping[tuple[str, str], int], total: int) -> str:
    if not moves:
        return "No verdict would change."
    parts = [f"{number:,} from {old} to {new}" for (old, new), number in moves.items()]
    return f"The verdict would change for {part(sum(moves.values()), total)}: {listed(parts)}."


def before_and_after(before: str, after: str) -> str:
    return lines(f"Before: {before}", f"After: {after}")


def new_case(noun: str, settings: Sequence[str]) -> str:
    return f"A new {noun}, where {listed(settings)}."


def settled(label: str, target: str) -> str:
    return f"As to {target}, the model predicts {label}."


def whatever_else(missing: Sequence[str], known: int) -> str:
    return (
        f"You have not given {_some(missing, 'or') or 'all its values'}, but the verdict is the "
        f"same with the other values of each of the {known:,} known cases."
    )


def between(label: str, low: float, high: float) -> str:
    span = " to ".join(dict.fromkeys((percent(low), percent(high))))
    return f"The probability of {label} is {span}."


def unsettled(
    missing: Sequence[str], asked: Sequence[str], label: str, number: int, known: int
) -> str:
    return sentences(
        f"The verdict depends on what you have not given: {_some(missing, 'and') or 'its facts'}.",
        f"With the other values of the known cases, it would be {label} for {part(number, known)}.",
        f"What is the value of {asked[0]}?" if asked else "Add its facts with --facts.",
    )


def with_value(setting: str) -> str:
    return capital(setting)


def _some(names: Sequence[str], word: str) -> str:
    return listed([*names[:MOST_MISSING], *more(len(names) - MOST_MISSING)], word) if names else ""
