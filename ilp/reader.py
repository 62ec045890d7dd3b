"""Loading a task in Aleph's format into the engine."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ilp.settings import read_settings
from ilp.sources import Sources
from ilp.task import Declared, Mode, Task
from prolog.engine import Engine
from prolog.errors import Error
from prolog.terms import Compound, Predicate, String, Term, Var, subterms


def load_task(
    engine: Engine, sources: Sources, trusted: bool = False, given: Iterable[Declared] = ()
) -> Task:
    """Load the background and the examples, with the `given` settings after the task's own.

    `sources` gains the text of each file read.
    """
    examples = f"{sources.stem}.f"
    seen: set[str] = set()
    for name, role in (
        (sources.entry, "background"),
        (examples, "pos"),
        (f"{sources.stem}.n", "neg"),
    ):
        read(engine, sources, name, role, seen)
    loaded = engine.call("loader:load", "true" if trusted else "false")
    task = _task(sources.stem, loaded["declarations"], loaded["positives"], loaded["negatives"])
    task = replace(task, settings=(*task.settings, *given))
    if read_settings(task)[0].depth == math.inf:
        engine.call("loader:enable_tabling")
    if not task.head_modes:
        raise Error(
            "The task has no head mode, so there is nothing to learn. "
            "Declare one, such as :- modeh(1, target(+type)).",
            sources.entry,
        )
    if not task.positives:
        state = "holds no examples" if examples in sources.texts else "is missing"
        raise Error(f"This file {state}. List the positive examples in it, as facts.", examples)
    return task


def read(engine: Engine, sources: Sources, name: str, role: str, seen: set[str]) -> None:
    """Have the engine read a file, if it exists, and the files that it consults."""
    text = sources.get(name)
    if text is None or name in seen:
        return
    seen.add(name)
    engine.call("reader:begin", name, String(text), role)
    while wanted := engine.call("reader:proceed"):
        for spec in wanted["files"]:
            read(engine, sources, sources.consulted(spec, name, wanted["line"]), role, seen)


def _task(
    name: str, declarations: Iterable[dict[str, Any]], positives: int, negatives: int
) -> Task:
    heads, bodies, determinations, settings, others = [], [], [], [], []
    command = None
    for declaration in declarations:
        term, place = declaration["term"], (declaration["file"], declaration["line"])
        if isinstance(term, str):
            command = term
            continue
        if len(term.args) == 1:
            others.append(Declared(term.name, term.args[0], *place))
            continue
        first, second = term.args
        if term.name == "set":
            settings.append(Declared(str(first), second, *place))
        elif term.name == "determination":
            determinations.append((_predicate(first, *place), _predicate(second, *place)))
        else:
            mode = _mode(first, second, *place)
            if term.name != "modeb":
                heads.append(mode)
            if term.name != "modeh":
                bodies.append(mode)
    return Task(
        name,
        tuple(heads),
        tuple(bodies),
        tuple(determinations),
        tuple(settings),
        positives,
        negatives,
        tuple(others),
        command,
    )


def _mode(recall: Term, template: Term, file: str, line: int) -> Mode:
    if recall != "*" and not (isinstance(recall, int) and recall > 0):
        raise Error("A mode's recall must be * or a whole number above 0.", file, line)
    if not isinstance(template, str | Compound):
        raise Error("A mode needs a goal, such as parent(+person, -person).", file, line)
    for part in subterms(template):
        match part:
            case Compound("+" | "-" | "#", (Var(),)):
                raise Error("A type must start with a lower-case letter.", file, line)
    return Mode(recall if isinstance(recall, int) else None, template, file, line)


def _predicate(term: Term, file: str, line: int) -> Predicate:
    match term:
        case Compound("/", (str(name), int(arity))):
            return name, arity
    raise Error("Write a determination as determination(target/1, other/2).", file, line)
