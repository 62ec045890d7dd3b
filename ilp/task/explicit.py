"""What a task states, which wins over the choices of `auto`."""

from dataclasses import replace
from typing import Any

from proofwalk.ilp.task.settings import LEGAL, Settings, read_settings
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine

# These mean something only in Aleph's search: the first at any value, the rest if they differ.
_SEARCH = ["evalfn", "search", "nodes"]
_STEERING = """refine construct_bottom openlist explore samplesize minscore newvars language
    splitvars"""


def explicit_settings(task: Task) -> set[str]:
    """The settings to which the task or the caller gave a legal value."""
    given = (each for each in task.settings if each.name in LEGAL)
    return {each.name for each in given if LEGAL[each.name].read(each.value) is not None}


def with_defaults(task: Task, settings: Settings, **own: Any) -> Settings:
    """`settings`, with a search's `own` values where the task states none."""
    given = explicit_settings(task)
    if "max_body" in given:
        given.add("clauselength")
    return replace(settings, **{name: own[name] for name in own.keys() - given})


def aleph_only_options(engine: Engine, task: Task) -> str:
    """Names the commands, settings and hooks with which the task asks for Aleph's search."""
    settings = read_settings(task)[0]
    names = [task.command] if task.command and task.command != "induce" else []
    names += [name for name in _SEARCH if name in explicit_settings(task)]
    names += [n for n in _STEERING.split() if getattr(settings, n) != getattr(type(settings), n)]
    names += ["lazy_evaluate"] * any(each.name == "lazy_evaluate" for each in task.declarations)
    hooks = set(engine.call("hooks:start")) - {"cost", "refine"}
    names += ["prune/1"] * ("prune" in hooks) + ["constraints"] * bool(hooks - {"prune"})
    return " and ".join(names)
