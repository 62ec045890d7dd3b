"""The choice of search: `auto`, or one of Aleph's commands."""

from collections.abc import Sequence
from dataclasses import replace

from proofwalk.ilp.aleph.learner import Best, learning
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.explicit import aleph_only_options
from proofwalk.ilp.task.task import COMMANDS, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error, Notice, did_you_mean

STRATEGIES = ("auto", "aleph")


def learn(
    engine: Engine, task: Task, strategy: str, found: Sequence[Best], budget: Budget
) -> SearchResult:
    """Runs the task's command. `found` has every seed's result, if `induce_max` was shared out."""
    _check_choice("strategy", strategy, STRATEGIES)
    _check_choice("command", task.command or "induce", COMMANDS)
    if strategy == "auto":
        from proofwalk.ilp.learn import auto

        if not (stated := aleph_only_options(engine, task)):
            return auto.learn(engine, task, budget)
        theory = learn(engine, task, "aleph", found, budget)
        return replace(theory, chosen=f"Aleph's search, since the task states {stated}")
    with learning(engine, task, budget) as learner:
        if learner.recursive and task.command in ("induce_cover", "induce_max"):
            reason = "The rules of a recursive task depend on each other"
            engine.warn(Notice(f"{reason}, so induce is used in place of {task.command}."))
        elif task.command == "induce_max":
            return learner.induce_max(found or list(map(learner.best, range(task.positives))))
        return learner.induce()


def _check_choice(kind: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        hint = did_you_mean(name, known) or f" Use {' or '.join(known)}."
        raise Error(f"There is no {kind} {name}.{hint}")
