"""Why no rule covers a positive, and what to try.

Every seed gets what its failed search shows for nothing. The first few get a closer look.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from proofwalk.ilp.aleph.bottom import Bottom, Literal
from proofwalk.ilp.model.uncovered import (
    Cause,
    Exhausted,
    Indistinguishable,
    NodeLimit,
    Reason,
    TightSetting,
    TooFewLeft,
    UnboundOutput,
)
from proofwalk.ilp.task.settings import Settings
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String

COMPARED, RETRIED = 10, 3  # seeds that are compared with the negatives, and searched again
STEPS = 100_000  # for one seed's comparison
_STRICT = ["evalfn", "minacc", "minposfrac", "minscore", "newvars", "language", "openlist"]


def from_search(bottom: Bottom, nodes: int, left: int, settings: Settings, hooked: bool) -> Reason:
    """For a search that tried `nodes` clauses, when `left` positives that fit its head remained."""
    if barren := _barren(bottom, settings):
        return barren
    if left == 1 and (settings.minpos > 1 or settings.evalfn in ("coverage", "compression")):
        return Cause.ALONE
    if left < settings.minpos:
        return TooFewLeft(left, settings.minpos)
    if nodes >= settings.nodes:
        return NodeLimit(nodes)
    return Exhausted(settings, (*_changed(settings, [*_STRICT, "depth"]), *["hooks"] * hooked))


def twin(engine: Engine, bottom: Bottom, settings: Settings) -> Reason | None:
    """Names a negative that all of `bottom` covers, if there are more of them than noise allows."""
    if settings.noise == math.inf or _barren(bottom, settings) or not _from_bottom(settings):
        return None
    if any(literal.lazy for literal in bottom.body):
        return None
    parts = ",".join(f"[{','.join(each.text for each in part)}]" for part in _parts(bottom.body))
    clause = String(f"{bottom.head.text}-[{parts}]")
    negatives = engine.indistinguishable.negatives(clause, int(settings.noise) + 1, STEPS)
    if not negatives:
        return None
    return Indistinguishable(settings.i, tuple(negatives))


def limit(settings: Settings, retry: Callable[[Settings], int]) -> Reason | None:
    """Names a setting that helps. `retry` counts the positives that a rule then covers."""
    for name, value in _looser(settings):
        looser = replace(settings, **{name: value, "nodes": min(settings.nodes, Settings.nodes)})
        if covered := retry(looser):
            return TightSetting(name, getattr(settings, name), value, covered - 1)
    return None


def _looser(settings: Settings) -> Iterator[tuple[str, Any]]:
    if settings.minpos > 2:
        yield "minpos", 2
    # Another score would be another question, and no least score cannot be written.
    for name in _changed(settings, _STRICT):
        if name not in ("evalfn", "minscore"):
            yield name, getattr(Settings, name)
    yield "clauselength", settings.clauselength + 1
    if settings.noise < math.inf:
        yield "noise", settings.noise + 1


def _barren(bottom: Bottom, settings: Settings) -> Reason | None:
    """Why no search of `bottom` could succeed, whatever the other examples."""
    if not _from_bottom(settings):
        return None
    if not bottom.body:
        return Cause.NO_FACTS
    missing = bottom.head.outputs
    for literal in bottom.body:
        missing &= ~literal.outputs
    if missing:
        return UnboundOutput(settings.i)
    return None


def _from_bottom(settings: Settings) -> bool:
    return bool(settings.construct_bottom) and settings.refine != "user"


def _changed(settings: Settings, names: list[str]) -> list[str]:
    return [name for name in names if getattr(settings, name) != getattr(Settings, name)]


def _parts(body: list[Literal]) -> list[list[Literal]]:
    """The groups of literals that variables link, smallest first, since those fail soonest."""
    groups: list[int] = []
    for literal in body:
        joined = literal.locals | sum(each for each in groups if each & literal.locals)
        groups = [each for each in groups if not each & joined] + [joined] * bool(joined)
    linked = [[literal for literal in body if literal.locals & group] for group in groups]
    return sorted([[literal] for literal in body if not literal.locals] + linked, key=len)
