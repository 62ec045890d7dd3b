"""Shares the seeds of `induce_max` among workers. No seed's search depends on another's."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from proofwalk.ilp.aleph.learner import Best, learning
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Notice
from proofwalk.prolog.worker import Worker

TRIAL_SECONDS = 1.0
WORTH_SHARING = 10.0  # seconds of search, since each worker has to fill a cache of its own


def search_seeds(
    model: Model, executor: Executor, progress: Callable[[Any], None] | None
) -> list[Best]:
    """Each seed's best clause. On one machine, they are shared only if the first prove slow."""
    seeds = range(model.task.positives)
    if executor.remote:
        return share_seeds(model, executor, seeds)
    patience = WORTH_SHARING + 4 * model.seconds["load"] if executor.slots > 1 else math.inf
    found = model.worker.run(_search, model.task, seeds, patience, progress=progress)
    return found + share_seeds(model, executor, seeds[len(found) :])


def share_seeds(model: Model, executor: Executor, seeds: range) -> list[Best]:
    found, shares = [], min(executor.slots, len(seeds))
    inputs = [(model.record.portable(), model.trusted, seeds[n::shares]) for n in range(shares)]
    for more, warnings in executor.map(_share, inputs):
        found += more
        model.worker.warnings += [each for each in warnings if each not in model.worker.warnings]
    return found


def _share(
    worker: Worker, share: tuple[ModelRecord, bool, range]
) -> tuple[list[Best], list[Notice]]:
    record, trusted, seeds = share
    task = Model(record, trusted, worker).task
    return worker.run(_search, task, seeds, math.inf), worker.warnings


def _search(engine: Engine, task: Task, seeds: Sequence[int], patience: float) -> list[Best]:
    """Stops early once the remaining seeds look like taking more than `patience` seconds."""
    found: list[Best] = []
    with learning(engine, task) as learner:
        if learner.recursive:
            return [Best(seed, 0) for seed in seeds]
        start = time.perf_counter()
        for seed in seeds:
            found.append(learner.best(seed))
            spent = time.perf_counter() - start
            if spent >= TRIAL_SECONDS and spent * (len(seeds) / len(found) - 1) > patience:
                break
    return found
