"""Where a model's rules come from: our learner, the user's Aleph, or a file."""

import re
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from proofwalk.ilp.aleph import maximal
from proofwalk.ilp.learn.fuzzy import soften
from proofwalk.ilp.model import jobs
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import Uncovered
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.running.interruption import Found, keeping_rules
from proofwalk.ilp.task.reader import add_files
from proofwalk.ilp.task.sources import read_text
from proofwalk.ilp.task.task import UserConstraints
from proofwalk.prolog.errors import Error

ALEPH_BANNER = re.compile(r"^\[(theory|Rule \d+)\].*", re.MULTILINE)


def learn(
    model: Model,
    strategy: str,
    progress: Callable[[Any], None] | None = None,
    executor: Executor | None = None,
    command: str | None = None,
    limit: float | None = None,
    fuzzy: bool = False,
) -> None:
    """With an `executor`, `induce_max` may open the model's contents in further workers.

    `limit` is the seconds that the search may take.
    """
    if fuzzy:
        learn(model, strategy, progress, executor, command, limit)
        soften(model)
        return
    if limit is not None and not limit > 0:
        raise Error("The time must be a number of seconds above 0.")
    model.contents.method = {"strategy": strategy, "command": command, "limit": limit}
    model.task = replace(model.task, command=command or model.task.command)
    with keeping_rules(progress) as hear:
        _search(model, strategy, hear, executor, limit)


def _search(
    model: Model,
    strategy: str,
    progress: Callable[[Any], None],
    executor: Executor | None,
    limit: float | None,
) -> None:
    if model.contents.table:
        from proofwalk.ilp.learn import table_training

        table_training.learn(model, model.contents.table, strategy, limit, executor, progress)
        return
    model.check(strategy)
    start, found = time.perf_counter(), []
    if (
        executor
        and not limit
        and model.task.constraints == UserConstraints()
        and model.task.command == "induce_max"
    ):
        found = maximal.search_seeds(model, executor, progress)
    shared = time.perf_counter() - start
    learned = model.worker.run(jobs.search, model.task, strategy, found, limit, progress=progress)
    progress(Found(learned.rules))
    model.adopt(replace(learned, seconds=shared + learned.seconds))


def learn_with_aleph(model: Model, aleph: Path) -> None:
    from proofwalk.ilp.aleph.runner import run_aleph

    sources = model.contents.sources
    if not model.trusted:
        raise Error("Aleph runs a task with no sandbox. If you trust these files, add --trusted.")
    if sources.folder is None:
        raise Error("Aleph reads a task from files. Give the path of one.")
    if not sources.entry.endswith(".b") or sources.is_pack:
        raise Error(
            "--aleph runs only a task in three files (.b, .f and .n), and this is not. "
            "Leave out --aleph, or give Aleph's theory with --rules.",
            sources.entry,
        )
    run = run_aleph(aleph, sources.folder / sources.stem, model.contents.settings)
    learned = _given(model, "aleph.pl", run.rules)
    adopt(
        model, replace(learned, seconds=run.learn_seconds, nodes=run.nodes), "Aleph found no rule"
    )


def take_rules(model: Model, path: Path) -> None:
    try:
        learned = _given(model, path.name, ALEPH_BANNER.sub("", read_text(path)))
    except Error as error:
        raise Error(error.message, str(path), error.line) from None
    if not learned.rules:
        targets = " or ".join(f"{name}/{arity}" for name, arity in model.task.targets)
        raise Error(f"This file has no rule for {targets}. Add one.", str(path))
    adopt(model, learned, "None of the given rules holds")


def _given(model: Model, name: str, text: str) -> jobs.Learned:
    """The clauses for the targets. Any others are their helpers, and join the background."""
    rules, helpers = [], ""
    for clause in model.worker.run(jobs.read_theory, name, text):
        if tuple(clause["predicate"]) in model.task.targets:
            rules.append(clause["text"])
        else:
            helpers += "\n" * (clause["line"] - 1 - helpers.count("\n")) + clause["text"] + " "
    if helpers:
        sources = model.contents.sources
        roles = {sources.add(name, helpers): "background"}
        model.worker.run(add_files, model.task, sources, roles)
        model.contents.extras |= roles
    return jobs.Learned(rules, [])


def adopt(model: Model, learned: jobs.Learned, reason: str) -> None:
    model.adopt(learned)
    examples = enumerate(model.store.example_texts("pos"))
    model.contents.uncovered = [
        Uncovered(goal, f"{reason} for it.")
        for index, goal in examples
        if index not in model.outcomes["pos"].yes
    ]
