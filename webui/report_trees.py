"""Proofs opened in advance, for a reader who has no server to ask."""

from collections import deque
from copy import copy
from dataclasses import dataclass, field
from pathlib import PurePath

from markupsafe import Markup

from proofwalk.explain.proofs.step import Step
from proofwalk.webui.markup import figure

MAX_LEVELS, MAX_STEPS, MAX_TEXT_BYTES = 20, 2_000, 2_000_000
MAX_DRAWINGS, MAX_DRAWING_BYTES = 300, 15_000_000


@dataclass
class Node:
    """A step for the `step` macro. `reasons` is None where they are left out."""

    step: Step
    place: str
    level: int = 0
    reasons: list["Node"] | None = None
    drawing: Markup | None = None

    @property
    def closed(self) -> bool:
        return self.level > 0


@dataclass
class Forest:
    """`cut` counts the steps that lack their reasons, and `undrawn` those that lack a drawing."""

    roots: list[Node] = field(default_factory=list)
    cut: int = 0
    undrawn: int = 0


def grow(proofs: list[Step], share: float = 1) -> Forest:
    """Opens all proofs level by level, until they have used their `share` of the limits."""
    forest = Forest([Node(_placeless(proof), str(n)) for n, proof in enumerate(proofs)])
    steps, text = MAX_STEPS * share - len(proofs), MAX_TEXT_BYTES * share
    drawings, ink = MAX_DRAWINGS * share, MAX_DRAWING_BYTES * share
    queue = deque(forest.roots)
    while queue:
        node = queue.popleft()
        step = node.step
        if drawings > 0 and ink > 0:
            drawing = step.illustrator.step(step, bare=True)
            node.drawing = figure(drawing, step.illustrator.album, step.text)
            drawings, ink = drawings - 1, ink - len(node.drawing)
        else:
            forest.undrawn += 1
        if step.is_leaf:
            continue
        if node.level >= MAX_LEVELS or steps <= 0 or text <= 0:
            forest.cut += 1
            continue
        node.reasons = [
            Node(_placeless(reason), f"{node.place}.{n}", node.level + 1)
            for n, reason in enumerate(step.reasons)
        ]
        steps -= len(node.reasons)
        text -= sum(len(reason.text) + len(reason.goal) for reason in step.reasons)
        queue += node.reasons
    return forest


def _placeless(step: Step) -> Step:
    """The step with its file's name alone: the folders of this machine are nobody's business."""
    step = copy(step)
    step.file = step.file and PurePath(step.file).name
    return step
