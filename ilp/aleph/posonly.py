"""Learning from positives alone: random examples measure how general a clause is."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from proofwalk.ilp.task.task import Mode, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Notice
from proofwalk.prolog.terms import Compound, Term, predicate

MOST_VALUES = 10_000  # a type may be endless


@contextmanager
def random_negatives(engine: Engine, task: Task, size: int) -> Iterator[Task]:
    """The task with `size` random examples of each target in place of its negatives, but for
    the demanded ones."""
    chance, goals = random.Random(0), list(task.constraints.false)
    for target in task.targets:
        modes = [mode for mode in task.head_modes if mode.predicate == target]
        values = {kind: found for mode in modes for kind, found in _values(engine, mode).items()}
        if all(values.values()):
            goals += [_drawn(chance.choice(modes).template, values, chance) for _ in range(size)]
    engine.posonly.stand_in(goals)
    try:
        masks = replace(task.masks, barred=(1 << len(task.constraints.false)) - 1)
        yield replace(task, negatives=len(goals), masks=masks)
    finally:
        engine.posonly.restore()


def _values(engine: Engine, mode: Mode) -> dict[str, list[Term]]:
    """The values of each type in `mode`: those of its definition, or else of the positives."""
    kinds = dict.fromkeys(place.type for place, _ in mode.places())
    values = {kind: engine.posonly.type_values(kind, MOST_VALUES) for kind in kinds}
    for kind in kinds:
        if not values[kind]:
            goals = [g for g in engine.posonly.positives() if predicate(g) == mode.predicate]
            seen = (part for g in goals for place, part in mode.places(g) if place.type == kind)
            values[kind] = list(dict.fromkeys(seen))
            message = (
                f"posonly draws random examples from the type {kind}, but {kind}/1 lists no "
                f"values, so those of the positives are used. Add a fact {kind}(...) for each."
            )
            engine.warn(Notice(message, mode.file, mode.line))
    return values


def _drawn(template: Term, values: dict[str, list[Term]], chance: random.Random) -> Term:
    match template:
        case Compound("+" | "-" | "#", (kind,)):
            return chance.choice(values[predicate(kind)[0]])
        case Compound(name, args):
            return Compound(name, tuple(_drawn(part, values, chance) for part in args))
        case tuple():
            return tuple(_drawn(part, values, chance) for part in template)
    return template
