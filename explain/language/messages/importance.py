"""What is lost without each column or predicate."""

from collections.abc import Sequence

from proofwalk.explain.language.english import listed
from proofwalk.explain.language.messages.layout import columns, lines, more

NOTHING_USED = "The rules test no column or predicate, so none can be lost."
SHOWN = 12  # of those that no rule tests
_CAUTION = (
    "A loss is small where another column can stand in, and is noise if its interval holds 0."
)


def measured(
    losses: Sequence[tuple[str, float, tuple[float, float], float]],
    unused: Sequence[str],
    auc: float | None,
    cases: int,
) -> str:
    """Each of `losses` has a name, the fall in AUC, its interval, and the fall in accuracy."""
    rows = [
        (name, f"{fall:z6.3f}", f"{low:z6.3f} to {high:z6.3f}", f"{100 * right:z5.1f} points")
        for name, fall, (low, high), right in losses
    ]
    whole = "" if auc is None else f" With all of them, the AUC is {auc:.3f}."
    rest = listed([*unused[:SHOWN], *more(len(unused) - SHOWN)]) if unused else ""
    return lines(
        f"The rules were learned again without each of these, and scored on {cases:,} held-out "
        f"cases.{whole}",
        *columns([("Without", "AUC lost", "95% interval", "Accuracy lost"), *rows]),
        _CAUTION,
        rest
        and f"No rule tests {rest}, though the verdicts may still differ between their groups.",
    )
