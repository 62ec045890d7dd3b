"""The answers to "is it because of X?".

`cause` is X in quotation marks, and `basis` names the proof or the finding that was searched.
"""

from collections.abc import Sequence

from proofwalk.explain.language.english import capital, listed
from proofwalk.explain.language.messages.rules import through

NOT_DIRECTLY = "Not directly."


def basis(claim: str, holds: bool, is_first_proof: bool = True) -> str:
    if not holds:
        return f"the finding that {claim}"
    return f"{'the' if is_first_proof else 'another'} proof that {claim}"


def no(opposite: str) -> str:
    """`opposite` is what holds in place of a cited fact that is false."""
    return f"No: by this model, {opposite}." if opposite else "No."


def rests_on(basis: str, ground: str, is_opposite: bool) -> str:
    lead = "No, the opposite is so." if is_opposite else "Yes."
    return f"{lead} {capital(basis)} rests on this: {ground}."


def cannot_tell(basis: str) -> str:
    return f"I cannot tell: I could not follow {basis} to its end."


def elsewhere(cause: str, users: Sequence[int | None], basis: str, is_sure: bool) -> str:
    how = "uses" if is_sure else "can use"
    return f"The model {how} {cause}, through {through(users)}, but not in {basis}."


def other_values(users: Sequence[int | None]) -> str:
    return f"Not by that value. The model tests only for others there, through {through(users)}."


def never_used(cause: str) -> str:
    return f"The model never uses {cause}."


def never_named(cause: str, basis: str) -> str:
    return f"No rule names {cause}, and {basis} does not rest on it."


def feature(statement: str, is_number: bool, in_place_of: Sequence[str]) -> str:
    """Something that varies between examples. Where an example has several things, it is said of
    those that stand `in_place_of` the named ones."""
    whose = f" (in the place of {listed(in_place_of)})" if in_place_of else ""
    return f"{'the number in' if is_number else 'whether'} “{statement}”{whose}"


def correlated(cause: str, used: str, r: float) -> str:
    how = "in opposite ways" if r < 0 else "together"
    return (
        f"But in the training examples, {cause} is correlated with {used}, "
        f"which the model does use: the two tend to go {how}."
    )


def strength(r: float, examples: int) -> str:
    return (
        f"The correlation is r = {r:.2f}, over {examples:,} training examples. "
        f"It would be 0 with no link, and {'-1' if r < 0 else '1'} with a perfect one."
    )
