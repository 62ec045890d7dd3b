"""The search for a small program that proves every positive and no negative."""

from ilp.auto.budget import Budget
from ilp.settings import Settings
from ilp.task import Task
from prolog.engine import Engine
from prolog.terms import Term


def exact(engine: Engine, task: Task, settings: Settings, budget: Budget) -> list[Term] | None:
    """The smallest exact program that the search finds, base cases first, or None.

    Call it between `coverage:start` and `coverage:finish`, with no learned rules in force.
    """
    return None
