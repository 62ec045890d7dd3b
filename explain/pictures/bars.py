"""Counts or shares as bars from zero."""

from collections.abc import Iterable

from proofwalk.media.drawing import Bar, Drawing, Waterfall


def bars(caption: str, figures: Iterable[tuple[str, float]], style: str = ",") -> Drawing:
    """A bar for each label and figure, which is written in the format `style`."""
    drawn = tuple(Bar(label, 0, figure, f"{figure:{style}}") for label, figure in figures)
    alt = f"{caption} {'; '.join(f'{bar.label}: {bar.note}' for bar in drawn)}."
    return Drawing((), (), alt, caption, waterfall=Waterfall(drawn, 0, "0"))
