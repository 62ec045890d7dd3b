"""The search for a small program that proves every positive and no negative."""

import math
from typing import Any, NamedTuple

from proofwalk.ilp.aleph.bottom import Row, Saturator
from proofwalk.ilp.aleph.coverage import bitset, indexes
from proofwalk.ilp.learn.programs.bindings import Bindings, BoundBody, Language, variables
from proofwalk.ilp.learn.programs.cover import Clause, Cover, size
from proofwalk.ilp.learn.programs.recursion import recursive_program
from proofwalk.ilp.learn.programs.recursive_clauses import ClauseSpace, text
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.model.uncovered import Cause, Reason
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.explicit import wants_exact_fit, with_defaults
from proofwalk.ilp.task.popper_restrictions import Literal, Restrictions
from proofwalk.ilp.task.settings import Settings
from proofwalk.ilp.task.task import Place, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String

WIDTHS = (4, 16, 64, 256, 1024)
LONGEST, NEW_VARIABLES = 10, 5  # in a body, unless the task states limits
PATIENCE = 4_000_000  # the least effort spent on improving a program, for each of its literals
FEW, SAMPLE = 20, 100  # of each side: the least that can show a wrong label, and the most tried
NOISE = 0.15  # the share of labels that a recursive program may take for wrong
_EXACTLY = "a search for a small program that fits every example"
_NEARLY = "a search for a small program that fits nearly every example"


class Fit(NamedTuple):
    """A program, with its mistakes on the examples and its number of literals."""

    result: SearchResult
    mistakes: int
    size: float


def smallest_program(engine: Engine, task: Task, settings: Settings, budget: Budget) -> Fit | None:
    """The smallest exact program that the search finds, base cases first, or None. Unless an exact
    fit is asked for, a recursive program with a few mistakes wins if its description is shorter.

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
    limits = with_defaults(task, settings, i=math.inf, max_vars=most, clauselength=LONGEST + 1)
    language = Language(
        engine,
        budget,
        modes,
        set(engine.programs.listable([template for template, _ in modes])),
        limits.max_vars,
        limits.clauselength - 1,
    )
    restrictions = Restrictions(task)
    names = {mode.template: mode.predicate[0] for mode in (head, *bodies)}

    def literal(row: Row) -> Literal:
        return Literal(names[row[0]], row[1:])

    def fits(rule: Clause) -> bool:
        if not _fits(head.places, limits.i, bool(task.negatives), rule):
            return False
        return not restrictions or restrictions.allow(*map(literal, rule))

    least = max(settings.minpos, settings.minposfrac * task.positives)
    has_room = least <= 1 and language.most_literals > 1  # A step has a literal before its call.
    recursive = has_room and any(mode.template == head.template for mode in bodies)

    def recursion(
        goals: Any,
        mistakes: int = 0,
        below: float = math.inf,
        effort: float = 1,
        cyclic: bool = False,
    ) -> list[Clause] | None:
        space = ClauseSpace(
            language, head.template, head.places, goals, fits, mistakes, effort, cyclic
        )
        return recursive_program(space, below, settings.max_clauses)

    near = None
    if recursive and not wants_exact_fit(task) and min(task.positives, task.negatives) >= FEW:
        some = engine.programs.examples(head.template, SAMPLE)
        near = _proved(engine, task, settings, recursion(some, int(NOISE * sum(map(len, some)))))
    pos, neg = engine.programs.examples(head.template, task.positives + task.negatives)
    if not set(map(tuple, pos)).isdisjoint(map(tuple, neg)):
        return near

    def allows(rule: Clause, covered: int) -> bool:
        memorises = any(each < 0 for literal in rule for each in literal[1:])
        return covered.bit_count() >= max(least, 1 + memorises) and fits(rule)

    types = tuple(place.type for place in head.places)
    table = Bindings.of(language, types, pos + neg)
    inputs = frozenset(n for n, place in enumerate(head.places) if place.sign == "+")
    root = head.template, *range(len(types))
    cover = Cover(
        root,
        BoundBody((), table, table.full, inputs),
        ((1 << len(pos)) - 1, (1 << len(neg)) - 1 << len(pos)),
        settings.max_clauses,
        allows,
        lambda row: restrictions.allow_literal(literal(root), literal(row)),
    )
    best, below = None, near.size + near.mistakes if near else math.inf
    if recursive and (not near or near.mistakes):
        cover.widen(1, math.inf)
        room = min(below, size(cover.best))
        best = recursion((pos, neg), 0, room, effort=0.1 if near else 1)
        if not best and len(language.facts) == len(dict(modes)):  # The facts may run in a circle.
            best = recursion((pos, neg), 0, room, effort=0.1, cyclic=True)
    for width in WIDTHS[: 1 if near else None]:
        before = min(below, size(best), size(cover.best))
        narrow = cover.widen(width, before)
        best = min(best, cover.best, key=size)
        settled = min(below, size(best)) == before and language.effort > PATIENCE * before
        if settled or not narrow or language.spent:
            break
    found = _proved(engine, task, settings, best)
    return found if found and not found.mistakes else near


def _fits(places: list[Place], layers: float, negatives: bool, rule: Clause) -> bool:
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


def _proved(
    engine: Engine, task: Task, settings: Settings, rules: list[Clause] | None
) -> Fit | None:
    """The rules as they fare when proved as a model's are, if that keeps to what is demanded."""
    if not rules:
        return None
    pos, neg = map(bitset, engine.coverage.proved(String(text(rules))))
    engine.coverage.start(settings.inferences)
    missed, wrong = (1 << task.positives) - 1 & ~pos, neg.bit_count()
    most = 0 if settings.minacc else with_defaults(task, settings, noise=math.inf).noise
    if wrong > most or neg & task.masks.barred or missed & task.masks.needed:
        return None
    clauses = [engine.coverage.clause_term(String(text([rule])[1:-1])) for rule in rules]
    uncovered: dict[int, Reason] = dict.fromkeys(indexes(missed), Cause.OFF_PROGRAM)
    result = SearchResult(clauses, uncovered, chosen=_NEARLY if missed or wrong else _EXACTLY)
    return Fit(result, len(uncovered) + wrong, size(rules))
