"""Why no rule covers a positive, and what to try.

Every seed gets what its failed search shows for nothing. The first few get a closer look.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from proofwalk.ilp.aleph.bottom import Bottom, Literal
from proofwalk.ilp.task.settings import Settings
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String

COMPARED, RETRIED = 10, 3  # seeds that are compared with the negatives, and searched again
STEPS = 100_000  # for one seed's comparison
EXHAUSTED = "The search found no rule"
MISFIT = "It fits no head mode. Declare one for it with modeh/2."
LATE = "The time ran out before a rule was found for it. Allow more time."
_STRICT = ["evalfn", "minacc", "minposfrac", "minscore", "newvars", "language", "openlist"]


def plain(bottom: Bottom, nodes: int, left: int, settings: Settings, hooked: bool) -> str:
    """For a search that tried `nodes` clauses, when `left` positives that fit its head remained."""
    if barren := _barren(bottom, settings):
        return barren
    if left == 1 and (settings.minpos > 1 or settings.evalfn in ("coverage", "compression")):
        return (
            "No other positive was left to share a rule with it, and a rule for one example "
            "only memorises it. Add examples like it."
        )
    if left < settings.minpos:
        return f"Only {left:,} positives were left, and minpos is {settings.minpos:,}. Lower it."
    if nodes >= settings.nodes:
        return f"The search stopped after {nodes:,} clauses. Try a larger value of nodes."
    others = "another uncovered positive"
    if settings.minpos > 2:
        others = f"{settings.minpos - 1} more uncovered positives"
    negatives = "few enough negatives" if settings.noise else "no negatives"
    stated = _stated(settings, [*_STRICT, "depth"]) + ["hooks"] * hooked
    within = f", given the task's {' and '.join(stated)}" if stated else ""
    limits = "clauselength or i" if settings.noise == math.inf else "clauselength, i or noise"
    return (
        f"{EXHAUSTED} of up to {settings.clauselength} literals that covers it and "
        f"{others} with {negatives}{within}. Try a larger {limits}."
    )


def twin(engine: Engine, bottom: Bottom, settings: Settings) -> str | None:
    """Names a negative that all of `bottom` covers, if there are more of them than noise allows."""
    if settings.noise == math.inf or _barren(bottom, settings) or not _from_bottom(settings):
        return None
    if any(literal.lazy for literal in bottom.body):
        return None
    parts = ",".join(f"[{','.join(each.text for each in part)}]" for part in _parts(bottom.body))
    clause = String(f"{bottom.head.text}-[{parts}]")
    if not (twins := engine.twins.twins(clause, int(settings.noise) + 1, STEPS)):
        return None
    more = f" and {len(twins) - 1:,} more" if settings.noise else ""
    return (
        f"All that the modes find about it with i={settings.i} also holds of the negative example "
        f"{twins[0]}{more}. Check the labels, add a mode that tells them apart, or raise i or "
        "noise."
    )


def limit(settings: Settings, retry: Callable[[Settings], int]) -> str | None:
    """Names a setting that helps. `retry` counts the positives that a rule then covers."""
    for name, value in _looser(settings):
        looser = replace(settings, **{name: value, "nodes": min(settings.nodes, Settings.nodes)})
        if covered := retry(looser):
            others = f" and {covered - 1:,} more of the uncovered positives" if covered > 1 else ""
            return (
                f"{EXHAUSTED} with {name}={getattr(settings, name)}. "
                f"Try {name}={value}, with which a rule covers it{others}."
            )
    return None


def _looser(settings: Settings) -> Iterator[tuple[str, Any]]:
    if settings.minpos > 2:
        yield "minpos", 2
    # Another score would be another question, and no least score cannot be written.
    for name in _stated(settings, _STRICT):
        if name not in ("evalfn", "minscore"):
            yield name, getattr(Settings, name)
    yield "clauselength", settings.clauselength + 1
    if settings.noise < math.inf:
        yield "noise", settings.noise + 1


def _barren(bottom: Bottom, settings: Settings) -> str | None:
    """Why no search of `bottom` could succeed, whatever the other examples."""
    if not _from_bottom(settings):
        return None
    if not bottom.body:
        return "No body mode finds a fact about it. Check the modes and the determinations."
    missing = bottom.head.outputs
    for literal in bottom.body:
        missing &= ~literal.outputs
    if missing:
        return (
            f"No chain of up to i={settings.i} body modes leads from its inputs to its output. "
            "Try a larger i or recall, or add a mode."
        )
    return None


def _from_bottom(settings: Settings) -> bool:
    return bool(settings.construct_bottom) and settings.refine != "user"


def _stated(settings: Settings, names: list[str]) -> list[str]:
    return [name for name in names if getattr(settings, name) != getattr(Settings, name)]


def _parts(body: list[Literal]) -> list[list[Literal]]:
    """The groups of literals that variables link, smallest first, since those fail soonest."""
    groups: list[int] = []
    for literal in body:
        joined = literal.locals | sum(each for each in groups if each & literal.locals)
        groups = [each for each in groups if not each & joined] + [joined] * bool(joined)
    linked = [[literal for literal in body if literal.locals & group] for group in groups]
    return sorted([[literal] for literal in body if not literal.locals] + linked, key=len)
