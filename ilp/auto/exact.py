"""The search for a small program that proves every positive and no negative."""

import math
from functools import partial

from ilp.aleph.bottom import Saturator
from ilp.auto.exact_cover import Cover, Rule, size
from ilp.auto.exact_recursion import Recursion, text
from ilp.auto.exact_tables import Body, Language, Table, variables
from ilp.auto.stated import unless_stated
from ilp.budget import Budget
from ilp.settings import Settings
from ilp.task import Place, Task
from prolog.engine import Engine
from prolog.terms import String, Term

WIDTHS = (4, 16, 64, 256, 1024)
LONGEST, NEW_VARIABLES = 10, 5  # in a body, unless the task states limits
PATIENCE = 4_000_000  # the least effort spent on improving a program, for each of its literals


def exact(engine: Engine, task: Task, settings: Settings, budget: Budget) -> list[Term] | None:
    """The smallest exact program that the search finds, base cases first, or None.

    The task needs one head mode, without constants. Call this between `coverage:start` and
    `coverage:finish`. It numbers terms anew, so an earlier `Saturator` is no longer valid.
    """
    saturator = Saturator(engine, task, settings)
    template, *others = {seed[0] if seed else 0 for seed in saturator.seeds}
    head = saturator.head_modes.get(template)
    if others or not head or any(place.sign == "#" for place in head.places):
        return None
    bodies = saturator.body_modes[head.predicate]
    modes = [(mode.template, mode.places) for mode in bodies if mode.predicate != head.predicate]
    most = len(head.places) + NEW_VARIABLES
    limits = unless_stated(task, settings, i=math.inf, max_vars=most, clauselength=LONGEST + 1)
    language = Language(
        engine,
        budget,
        modes,
        set(engine.call("programs:listable", [template for template, _ in modes])),
        limits.max_vars,
        limits.clauselength - 1,
    )
    pos, neg = engine.call("programs:examples", head.template)
    fits = partial(_fits, head.places, limits.i, bool(neg))
    if not set(map(tuple, pos)).isdisjoint(map(tuple, neg)):
        return None

    least = max(settings.minpos, settings.minposfrac * len(pos))

    def allows(rule: Rule, covered: int) -> bool:
        memorises = any(each < 0 for literal in rule for each in literal[1:])
        return covered.bit_count() >= max(least, 1 + memorises) and fits(rule)

    types = tuple(place.type for place in head.places)
    table = Table.of(language, types, pos + neg)
    inputs = frozenset(n for n, place in enumerate(head.places) if place.sign == "+")
    cover = Cover(
        (head.template, *range(len(types))),
        Body((), table, table.full, inputs),
        ((1 << len(pos)) - 1, (1 << len(neg)) - 1 << len(pos)),
        settings.max_clauses,
        allows,
    )
    best = None
    if least <= 1 and any(mode.template == head.template for mode in bodies):
        cover.widen(1, math.inf)
        recursion = Recursion(language, head.template, head.places, (pos, neg), fits)
        best = recursion.search(size(cover.best), settings.max_clauses)
    for width in WIDTHS:
        before = min(size(best), size(cover.best))
        narrow = cover.widen(width, before)
        best = min(best, cover.best, key=size)
        settled = size(best) == before and language.effort > PATIENCE * before
        if settled or not narrow or language.spent:
            break
    return _proved(engine, task, settings, best) if best else None


def _fits(places: list[Place], layers: float, negatives: bool, rule: Rule) -> bool:
    """Whether `rule` binds its outputs within `layers`. With no negatives to keep it from being
    trivial, it must also link all its head's variables, and use each of the others twice."""
    head, *body = rule
    depths = {each: 0 for each, place in zip(head[1:], places, strict=True) if place.sign == "+"}
    for literal in body:
        used = variables([literal])
        layer = 1 + max((depths.get(each, 0) for each in used), default=0)
        depths = dict.fromkeys(used, layer) | depths
        if layer > layers:
            return False
    if not variables([head]) <= depths.keys():
        return False
    linked = variables(body[:1])
    for literal in body * len(body):
        linked |= variables([literal]) if linked.intersection(literal) else set()
    uses = [each for literal in rule for each in literal if each >= 0]
    return negatives or variables([head]) <= linked and all(uses.count(each) > 1 for each in uses)


def _proved(engine: Engine, task: Task, settings: Settings, rules: list[Rule]) -> list[Term] | None:
    """The rules as terms, if they fit when they are proved as a model's are."""
    pos, neg = engine.call("coverage:proved", String(text(rules)))
    engine.call("coverage:start", settings.inferences)
    if neg or len(pos) < task.positives:
        return None
    return [engine.call("coverage:clause_term", String(text([rule])[1:-1])) for rule in rules]
