"""The mistakes in a task's declarations that leave a search with nothing to find."""

import math
from collections import Counter
from collections.abc import Collection, Iterator

from proofwalk.ilp.task.explicit import aleph_only_options
from proofwalk.ilp.task.settings import Settings, read_settings
from proofwalk.ilp.task.sources import POPPER_FILES
from proofwalk.ilp.task.task import Mode, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Notice, did_you_mean
from proofwalk.prolog.replies import Misfit, ModeCalls, ModeSurvey
from proofwalk.prolog.terms import Predicate, arguments

BIAS = POPPER_FILES[0]


def check(engine: Engine, task: Task, strategy: str) -> None:
    """Warns of each. Loading the task has warned of bad settings and examples already."""
    settings = read_settings(task)[0]
    templates = ([mode.template for mode in modes] for modes in (task.head_modes, task.body_modes))
    survey = engine.checks.survey(*templates)
    heads = [task.head_modes[index] for index in survey["fitted"]]
    free = strategy == "auto" and not aleph_only_options(engine, task)
    deeper = free and all(each.name != "i" for each in task.settings) and task.negatives > 0
    notices = [*_examples(task, settings, free, survey["misfits"]), *_limits(task, settings)]
    if settings.refine != "user":
        notices += [*_undefined(task, survey), *_determinations(task, heads, survey["calls"])]
        notices += _slips(engine, task)
        notices += _types(
            task, heads, math.inf if deeper or not settings.construct_bottom else settings.i
        )
    for notice in notices:
        engine.warn(notice)


def _examples(
    task: Task, settings: Settings, free: bool, misfits: list[Misfit]
) -> Iterator[Notice]:
    if not task.negatives and settings.evalfn != "posonly":
        risk = "be too general" if free else "accept everything"
        yield _at(
            task.head_modes[0],
            f"With no negative examples, a rule may {risk}. Add some, or set evalfn to posonly.",
        )
    if misfits:
        first, more = misfits[0], f" (and {len(misfits) - 1:,} more)" if misfits[1:] else ""
        message = (
            f"{first['goal']}{more} fits no head mode, so no rule can cover it. "
            "Correct the example, or add a modeh for it."
        )
        yield Notice(message, first["file"], first["line"])


def _limits(task: Task, settings: Settings) -> Iterator[Notice]:
    problems = {}
    if settings.clauselength == 1:
        problems["clauselength"] = "It counts the head, so no rule can have a body. Raise it."
    if settings.i == 0 and settings.construct_bottom:
        problems["i"] = "No body mode is ever called. Raise it."
    if settings.minpos > task.positives:
        problems["minpos"] = f"That is more than all the positives ({task.positives:,}). Lower it."
    for name, problem in problems.items():
        last = next(each for each in reversed(task.settings) if each.name == name)
        message = f"The setting {name} is {getattr(settings, name)}. {problem}"
        yield Notice(message, last.file, last.line)


def _undefined(task: Task, survey: ModeSurvey) -> Iterator[Notice]:
    first: dict[Predicate, Mode] = {}
    for mode, calls in zip(task.body_modes, survey["calls"], strict=True):
        for name, arity in calls["undefined"]:
            first.setdefault((name, arity), mode)
    unused = {(name, arity) for name, arity in survey["defined"]} - {
        mode.predicate for mode in task.modes
    }
    for missing, mode in first.items():
        line = "body_pred" if mode.file == BIAS else "mode"
        hint = _nearest(missing, unused) or f" Define it, or remove the {line}."
        yield _at(mode, f"{_shown(missing)} is never defined, so this {line} finds nothing.{hint}")


def _determinations(task: Task, heads: list[Mode], calls: list[ModeCalls]) -> Iterator[Notice]:
    if heads and not task.body_modes:
        line = "body_pred/2" if heads[0].file == BIAS else "modeb/2"
        yield _at(heads[0], f"No rule can have a body. Declare what it may use with {line}.")
        return
    targets = {head.predicate: head for head in heads}
    for target, head in targets.items():
        if all(target != each for each, _ in task.determinations):
            yield _at(
                head,
                f"{_shown(target)} has no determinations, so every body mode is used. To choose "
                f"among them, add lines such as {_line(target, task.body_modes[0].predicate)}",
            )
    # Aleph wants a mode for p beside one for not(p), and `mode/2` gives a target a body mode.
    used = {mode.predicate for target in targets for mode in task.allowed(target)}
    called = list(zip(task.body_modes, calls, strict=True))
    used |= {
        (name, arity)
        for mode, its in called
        if mode.predicate in used
        for name, arity in its["all"]
    }
    told = set(used)
    for mode, its in called if targets else ():
        if mode.predicate not in told and mode not in task.head_modes and not its["undefined"]:
            told.add(mode.predicate)
            yield _at(
                mode,
                f"{_shown(mode.predicate)} has a mode but no determination, so no rule uses it. "
                f"Add {_line(heads[0].predicate, mode.predicate)}",
            )
    bodies = {mode.predicate for mode in task.body_modes}
    for (target, body), place in task.determinations.items():
        if target not in task.targets:
            missing, kind, hint = target, "head", _nearest(target, task.targets)
        elif body not in bodies and body != target:  # a common habit, where no recursion is meant
            missing, kind, hint = body, "body", _nearest(body, bodies - used)
        else:
            continue
        advice = hint or f" Declare one with mode{kind[0]}/2."
        message = f"{_shown(missing)} has no {kind} mode, so this determination does nothing."
        yield Notice(message + advice, *place)


def _slips(engine: Engine, task: Task) -> Iterator[Notice]:
    """Types that have no sign, and outputs that are a letter longer or shorter than an input."""
    uses = Counter(place.type for mode in task.modes for place, _ in mode.places())
    inputs = sorted({kind for mode in task.modes for kind in _kinds(mode, "+")})
    for mode in task.body_modes:
        bare = (each for each in arguments(mode.template) if each in inputs)
        for kind in [each for each in bare if not engine.questions.known(each)][:1]:
            advice = f"Write +{kind} for an input, -{kind} for an output or #{kind} for a constant."
            yield _at(mode, f"Without a sign, {kind} is a name here and no type. {advice}")
        for kind in (each for each in _kinds(mode, "-") if uses[each] == 1 and each[-1].isalpha()):
            from rapidfuzz.distance import Indel

            for meant in (one for one in inputs if one[3:] and Indel.distance(one, kind) == 1):
                yield _at(mode, f"No other mode has the type {kind}. Did you mean {meant}?")


def _types(task: Task, heads: list[Mode], i: float) -> Iterator[Notice]:
    """Follows the types from each head's inputs, as saturation follows the terms."""
    nearest: dict[str, int] = {}
    waiting: dict[str, Mode] = {}
    for head in heads:
        modes = task.allowed(head.predicate)
        layers, made = _layers(head, modes)
        for mode in modes:
            for kind in _kinds(mode, "+"):
                waiting.setdefault(kind, mode)
                if kind in layers:
                    nearest[kind] = min(layers[kind], nearest.get(kind, layers[kind]))
        for kind in _kinds(head, "-"):
            if modes and kind not in made and kind not in _kinds(head, "+"):
                yield _at(
                    head,
                    f"No usable body mode produces the head's output -{kind}, so no rule can be "
                    f"finished. Add a mode with -{kind}, or write +{kind} or #{kind} here.",
                )
    offered = {kind for head in heads for kind in _kinds(head, "+")}
    offered.update(kind for mode in task.body_modes for kind in _kinds(mode, "-"))
    for kind, mode in waiting.items():
        if kind not in nearest:
            advice = f" Add a mode with -{kind}."
            if mode.file == BIAS:
                advice = " Check the types and directions."
            elif kind in offered:
                advice = f" Check the inputs and determinations of the modes with -{kind}."
            hint = "" if kind in offered else did_you_mean(kind, offered)
            message = f"Nothing produces the type {kind}, so no mode with +{kind} is ever used."
            yield _at(mode, message + (hint or advice))
    if far := [kind for kind in waiting if 0 < i <= nearest.get(kind, 0)]:
        yield _at(
            waiting[far[0]],
            f"With i={i}, no mode with {' or '.join(f'+{kind}' for kind in far)} is ever used: "
            f"such an input is too far from the head. Set i to {max(nearest.values()) + 1}.",
        )


def _layers(head: Mode, modes: list[Mode]) -> tuple[dict[str, int], set[str]]:
    """The first layer in which each type can be known, and the types that a body can produce."""
    layers = dict.fromkeys(_kinds(head, "+"), 0)
    while True:
        ready = [mode for mode in modes if all(kind in layers for kind in _kinds(mode, "+"))]
        made = {kind for mode in ready for kind in _kinds(mode, "-")}
        if made <= layers.keys():
            return layers, made
        layers = dict.fromkeys(made, max(layers.values(), default=0) + 1) | layers


def _kinds(mode: Mode, sign: str) -> list[str]:
    return [place.type for place, _ in mode.places() if place.sign == sign]


def _nearest(missing: Predicate, known: Collection[Predicate]) -> str:
    """Offers the same name with another arity, or else a similar name with the same arity."""
    same = [each for each in known if each[0] == missing[0]]
    near = same or [each for each in known if each[1] == missing[1]]
    return did_you_mean(_shown(missing), map(_shown, near))


def _shown(predicate: Predicate) -> str:
    return "{}/{}".format(*predicate)


def _line(target: Predicate, body: Predicate) -> str:
    return f"`:- determination({_shown(target)}, {_shown(body)}).`"


def _at(mode: Mode, message: str) -> Notice:
    return Notice(message, mode.file, mode.line)
