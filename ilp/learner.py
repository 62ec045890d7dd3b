"""`induce`: take an uncovered positive, add the best rule that generalises it, and repeat."""

import gc
import math
import random
from dataclasses import dataclass

from ilp.bottom import Bottom, Saturator, Shape
from ilp.coverage import NEG, POS, Component, Coverage, TheoryCoverage, bitset, indexes, proved
from ilp.scores import Context
from ilp.search import Search
from ilp.settings import Settings, read_settings
from ilp.task import Task
from prolog.engine import Engine
from prolog.errors import Error, Notice, did_you_mean
from prolog.terms import Predicate, Term, clause_of, head_and_body, variables

STRATEGIES = ("aleph",)


@dataclass(frozen=True)
class Theory:
    """The rules, each uncovered positive's index and reason, and the number of clauses tried."""

    clauses: list[Term]
    uncovered: list[tuple[int, str]]
    nodes: int


@dataclass(frozen=True)
class Progress:
    """How many of the positives are dealt with, and by how many rules."""

    done: int
    total: int
    rules: int


def learn(engine: Engine, task: Task, strategy: str = "aleph") -> Theory:
    if strategy not in STRATEGIES:
        hint = did_you_mean(strategy, STRATEGIES) or f" Use {' or '.join(STRATEGIES)}."
        raise Error(f"There is no strategy {strategy}.{hint}")
    settings, notices = read_settings(task)
    for notice in notices:
        engine.warn(notice)
    # The search makes millions of short-lived containers, and few cycles.
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        return _Learner(engine, task, settings).induce()
    finally:
        gc.set_threshold(*thresholds)
        engine.call("coverage:finish")


class _Learner:
    def __init__(self, engine: Engine, task: Task, settings: Settings) -> None:
        self._engine, self._task, self._settings = engine, task, settings
        for hook in engine.call("coverage:start", settings.inferences):
            engine.warn(Notice(f"The hook {hook} is not supported, so the search ignores it."))
        if not task.negatives:
            advice = "Add some to the task's .n file."
            engine.warn(
                Notice(f"With no negative examples, a rule may accept everything. {advice}")
            )
        self._saturator = Saturator(engine, task, settings)
        _warn_of_missing_determinations(engine, task, self._saturator.targets)
        self._coverages: dict[Shape, Coverage] = {}
        self._random = random.Random(0)
        self._rules: list[Component] = []
        self._clauses: list[Term] = []
        self._reasons: dict[int, str] = {}
        self._uncovered = (1 << task.positives) - 1
        self._excused = 0  # negatives that a recursive theory covers already
        self._nodes = 0

    def induce(self) -> Theory:
        if self._saturator.predefined:
            self._take_stock()
        while True:
            rules = len(self._rules)
            self._cover()
            # A recursive rule needs its base case, which a later seed may have supplied.
            if not self._saturator.recursive or len(self._rules) == rules:
                break
        uncovered = [(seed, self._reasons[seed]) for seed in indexes(self._uncovered)]
        return Theory(self._clauses, uncovered, self._nodes)

    def _cover(self) -> None:
        """One pass over the uncovered positives. A seed that is given up counts no further."""
        untried = self._uncovered
        settings, total = self._settings, self._task.positives
        while untried:
            seeds = [(untried & -untried).bit_length() - 1]
            if settings.samplesize:
                seeds = indexes(untried)
                seeds = self._random.sample(seeds, min(settings.samplesize, len(seeds)))
            found = [each for seed in seeds if (each := self._generalise(seed, untried))]
            if found:
                self._accept(*max(found, key=lambda each: each[1].score))
                untried &= self._uncovered
            else:
                untried &= ~bitset(sorted(seeds))
            self._engine.report(Progress(total - untried.bit_count(), total, len(self._rules)))

    def _generalise(self, seed: int, counted: int) -> tuple[Coverage, Search] | None:
        if not self._saturator.seeds[seed]:
            self._reasons[seed] = "It fits no head mode. Declare one for it with modeh/2."
            return None
        bottom = self._saturator.bottom(seed)
        coverage = self._coverage(bottom.head.shape)
        pos, neg = coverage.root.pos & counted, coverage.root.neg & ~self._excused
        task = self._task
        prior = task.positives / (task.positives + task.negatives)
        context = Context(prior, self._settings.m, pos.bit_count(), neg.bit_count())
        for whole in (not self._saturator.separable, True):
            search = Search(bottom, coverage, self._settings, context, whole)
            search.run(pos, neg, math.inf if self._settings.explore else task.positives)
            if search.best is None or whole or self._holds_whole(coverage, search, neg):
                break
        self._nodes += search.nodes
        if search.best is None:
            self._reasons[seed] = _reason(bottom, search, self._settings)
            return None
        return coverage, search

    def _holds_whole(self, coverage: Coverage, search: Search, neg: int) -> bool:
        """Proved in one piece, a clause can meet an error or a loop that its components do not."""
        assert search.best is not None
        rule = search.best
        coverage.settle(POS, [(rule, search.best_pos)])
        coverage.settle(NEG, [(rule, neg & rule.possible_neg)])
        return not search.best_pos & ~rule.pos and rule.neg & neg == search.best_neg

    def _accept(self, coverage: Coverage, search: Search) -> None:
        assert search.best is not None
        rule = search.best
        coverage.settle(POS, [(rule, self._uncovered & rule.pos)])
        self._uncovered &= ~rule.pos
        self._rules.append(rule)
        head, body = head_and_body(coverage.clause(rule))
        if self._saturator.separable and self._engine.call("coverage:commutes", body):
            body = _in_reading_order(head, body)
        self._clauses.append(clause_of(head, body))
        if self._saturator.recursive:
            self._take_stock()
            self._coverages.clear()

    def _take_stock(self) -> None:
        """Asks the theory as a whole, which can prove more than its rules do one by one."""
        pos, neg = proved(self._engine, self._rules)
        self._uncovered &= ~pos
        self._excused = neg if self._saturator.recursive else 0

    def _coverage(self, head: Shape) -> Coverage:
        if head not in self._coverages:
            if self._saturator.recursive:
                self._coverages[head] = TheoryCoverage(self._engine, head, self._rules)
            else:
                self._coverages[head] = Coverage(self._engine, head, self._saturator.separable)
        return self._coverages[head]


def _in_reading_order(head: Term, body: tuple[Term, ...]) -> tuple[Term, ...]:
    """Puts components in the order of the head variables that they start from."""
    given = variables(head)

    def rank(literal: Term) -> int:
        reached = set(variables(literal))
        for other in body * len(body):
            if reached.intersection(variables(other)).difference(given):
                reached.update(variables(other))
        return min((n for n, each in enumerate(given) if each in reached), default=len(given))

    return tuple(sorted(body, key=rank))


def _warn_of_missing_determinations(engine: Engine, task: Task, targets: set[Predicate]) -> None:
    missing = targets - {target for target, _ in task.determinations}
    for mode in task.head_modes:
        if mode.predicate in missing and task.body_modes:
            missing.remove(mode.predicate)
            target, body = ("{}/{}".format(*each.predicate) for each in (mode, task.body_modes[0]))
            message = (
                f"{target} has no determinations, so every body mode is used. "
                f"To choose among them, add lines such as `:- determination({target}, {body}).`"
            )
            engine.warn(Notice(message, mode.file, mode.line))


def _reason(bottom: Bottom, search: Search, settings: Settings) -> str:
    if not bottom.body:
        return "No body mode finds a fact about it. Check the modes and the determinations."
    if search.nodes >= settings.nodes:
        return f"The search stopped after {search.nodes:,} clauses. Try a larger value of nodes."
    others = "another uncovered positive"
    if settings.minpos > 2:
        others = f"{settings.minpos - 1} more uncovered positives"
    negatives = "few enough negatives" if settings.noise else "no negatives"
    strict = "evalfn minacc minposfrac minscore newvars language openlist depth"
    stated = [name for name in strict.split() if getattr(settings, name) != getattr(Settings, name)]
    within = f", given the task's {' and '.join(stated)}" if stated else ""
    return (
        f"No rule of up to {settings.clauselength} literals covers it and {others} with "
        f"{negatives}{within}. Try a larger clauselength, i or noise."
    )
