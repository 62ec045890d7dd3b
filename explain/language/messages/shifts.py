"""How a change to the facts moves a probability."""

from proofwalk.explain.language.messages.weighted import percent


def shift(claim: str, before: float, after: float, cutoff: float | None) -> str:
    """Neither figure is rounded to the `cutoff`, which several classes do not have."""
    if before == after:
        moves = f"stay at {percent(before, cutoff)}"
    else:
        old, new = (
            max(percent(one, cutoff), percent(one, other), key=len)
            for one, other in ((before, after), (after, before))
        )
        moves = f"{'rise' if after > before else 'fall'} from {old} to {new}"
    if cutoff is not None:
        limit = max(percent(cutoff, before), percent(cutoff, after), key=len)
        moves += f", against a cut-off of {limit}"
    return f"The probability that {claim} would {moves}."
