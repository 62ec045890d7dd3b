"""Aleph's commands. `induce` takes an uncovered positive, adds the best rule that generalises it,
and repeats; the others vary what counts in a score, which seeds are tried and what is kept."""

import gc
import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import or_

from proofwalk.ilp.aleph import reasons
from proofwalk.ilp.aleph.bottom import Saturator, Shape
from proofwalk.ilp.aleph.coverage import (
    NEG,
    POS,
    Component,
    Coverage,
    TheoryCoverage,
    bitset,
    indexes,
    proved,
)
from proofwalk.ilp.aleph.hooks import Hooks
from proofwalk.ilp.aleph.posonly import random_negatives
from proofwalk.ilp.aleph.scores import Context
from proofwalk.ilp.aleph.search import Search
from proofwalk.ilp.model.search_result import Progress, SearchResult
from proofwalk.ilp.model.uncovered import Cause, Exhausted, Reason
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.running.interruption import Found
from proofwalk.ilp.task.settings import Settings, read_settings
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import Term, clause_of, head_and_body, variables


@dataclass(frozen=True)
class Best:
    """What one seed gives `induce_max`: a clause and the positives that it covers, or a reason."""

    seed: int
    nodes: int
    reason: Reason = Cause.NO_RULE
    clause: Term = ""
    pos: int = 0
    rank: tuple[float, int, str] = (math.inf, 0, "")  # the least is the best


@contextmanager
def learning(engine: Engine, task: Task, budget: Budget | None = None) -> Iterator["_Learner"]:
    """A learner, after which the engine is as it was."""
    settings, notices = read_settings(task)
    for notice in notices:
        engine.warn(notice)
    with ExitStack() as stack:
        # The search makes millions of short-lived containers, and few cycles.
        stack.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(50_000)
        if settings.evalfn == "posonly":
            task = stack.enter_context(random_negatives(engine, task, settings.gsamplesize))
            settings = replace(settings, noise=math.inf, minacc=0)
        stack.callback(engine.coverage.finish)
        yield _Learner(engine, task, settings, budget or Budget())


class _Learner:
    def __init__(self, engine: Engine, task: Task, settings: Settings, budget: Budget) -> None:
        self._engine, self._task, self._settings, self._budget = engine, task, settings, budget
        engine.coverage.start(settings.inferences)
        self._saturator = Saturator(engine, task, settings)
        self._coverages: dict[Shape, Coverage] = {}
        self._random = random.Random(0)
        self._rules: list[Component] = []
        self._clauses: list[Term] = []
        self._hooks = Hooks(
            engine, task, settings, self._clauses, lambda head: self._coverage(head).root
        )
        self._separable = self._saturator.separable and not self._hooks.refines
        self._reasons: dict[int, Reason] = {}
        self._uncovered = (1 << task.positives) - 1 & ~task.masks.settled
        self._excused = 0  # negatives that a recursive theory covers already
        self._nodes = 0
        self._told: list[str] = []
        self._features: dict[str, Term] = {}
        self.recursive, self.separable = self._saturator.recursive, self._saturator.separable
        if self._saturator.predefined:
            self._take_stock()

    def induce(self) -> SearchResult:
        while True:
            rules = len(self._rules)
            self._cover()
            # A recursive rule needs its base case, which a later seed may have supplied.
            if not self._saturator.recursive or len(self._rules) == rules:
                break
        self._insist()
        return self._result()

    def _insist(self) -> None:
        """Gives each needed positive a rule: the most general that fits, or else the best."""
        kept = self._settings
        loose = replace(kept, minpos=1, minposfrac=0, minacc=0, minscore=-math.inf)
        for seed in indexes(self._task.masks.needed):
            for noise, counted in ((0, -1), (math.inf, self._uncovered)):
                self._settings = replace(loose, noise=noise)
                if self._uncovered >> seed & 1 and (found := self._generalise(seed, counted, True)):
                    self._accept(*found)
        self._settings = kept

    def attempt(self, most: int) -> SearchResult:
        """The rules of `induce` if `most` cover every positive, else none. It gives up early."""
        while left := self._uncovered:
            found = self._generalise((left & -left).bit_length() - 1, left)
            if not found:
                return SearchResult([])
            self._accept(*found)
            if self._uncovered.bit_count() * most > self._task.positives * (
                most - len(self._rules)
            ):
                return SearchResult([])
        return self._result()

    def demand_bodies(self) -> None:
        """From now on, a rule must have a body that rules something out."""
        self._hooks.everything = self._task.negatives

    def best(self, seed: int) -> Best:
        """The best clause of a seed when every positive counts."""
        before, total = self._nodes, self._task.positives
        found = self._generalise(seed, -1) if self._uncovered >> seed & 1 else None
        self._engine.report(Progress(seed + 1, total, 0))
        if not found:
            return Best(seed, self._nodes - before, self._reasons.get(seed, Cause.NO_RULE))
        coverage, search = found
        assert search.best is not None
        clause = self._clause(coverage, search.best)
        rank = -search.score, search.best.length, self._text(clause)
        self._tell(rank[2])
        return Best(seed, self._nodes - before, Cause.HOOKS, clause, search.best_pos, rank)

    def induce_max(self, found: Sequence[Best]) -> SearchResult:
        """Keeps each clause that is the best of those which cover some positive."""
        kept = []
        for best in sorted(found, key=lambda best: best.rank):
            self._reasons[best.seed] = best.reason
            if best.pos & self._uncovered:
                self._uncovered &= ~best.pos
                kept.append(best)
        for best in kept[::-1]:  # the winner of a tie is not needed if its equals cover as much
            equals = (one.pos for one in kept if one is not best and one.rank[0] <= best.rank[0])
            if not best.pos & ~reduce(or_, equals, 0):
                kept.remove(best)
        while len(kept) > self._settings.max_clauses:
            lost = kept.pop().pos & ~reduce(or_, (best.pos for best in kept), 0)
            self._uncovered |= lost
            self._reasons |= dict.fromkeys(indexes(lost), Cause.MAX_CLAUSES)
        self._clauses = [best.clause for best in kept]
        self._nodes = sum(best.nodes for best in found)
        self._insist()
        return self._result()

    def _result(self) -> SearchResult:
        start, nodes, features = time.perf_counter(), self._nodes, list(self._features.values())
        uncovered = {seed: self._why(seed, n) for n, seed in enumerate(indexes(self._uncovered))}
        return SearchResult(self._clauses, uncovered, nodes, features, time.perf_counter() - start)

    def _why(self, seed: int, rank: int) -> Reason:
        reason, saturator, settings = self._reasons[seed], self._saturator, self._settings
        if rank >= reasons.COMPARED or not (saturator.separable and saturator.seeds[seed]):
            return reason
        if self._budget.expired or settings.evalfn == "posonly":  # whose negatives are random
            return reason
        closer = reasons.twin(self._engine, saturator.bottom(seed), settings)
        if not closer and rank < reasons.RETRIED and isinstance(reason, Exhausted):
            closer = reasons.limit(settings, partial(self._retry, seed))
        return closer or reason

    def _retry(self, seed: int, settings: Settings) -> int:
        """How many of the uncovered positives a rule for `seed` covers under other settings."""
        kept, self._settings = self._settings, settings
        found = self._generalise(seed, self._uncovered)
        self._settings = kept
        return found[1].best_pos.bit_count() if found and found[1].best_pos >> seed & 1 else 0

    def _cover(self) -> None:
        """One pass over the uncovered positives. A seed that is given up counts no further."""
        untried = self._uncovered
        settings, total = self._settings, self._task.positives
        recount = self._task.command in ("induce_cover", "induce_features") and not self.recursive
        while untried:
            if len(self._rules) >= settings.max_clauses:
                self._reasons |= dict.fromkeys(indexes(untried), Cause.MAX_CLAUSES)
                return
            seeds = [(untried & -untried).bit_length() - 1]
            if settings.samplesize:
                seeds = indexes(untried)
                seeds = self._random.sample(seeds, min(settings.samplesize, len(seeds)))
            counted = -1 if recount else untried
            found = [each for seed in seeds if (each := self._generalise(seed, counted))]
            if found:
                self._accept(*max(found, key=lambda each: each[1].score))
                untried &= self._uncovered
            else:
                untried &= ~bitset(sorted(seeds))
            self._engine.report(Progress(total - untried.bit_count(), total, len(self._rules)))

    def _generalise(
        self, seed: int, counted: int, needed: bool = False
    ) -> tuple[Coverage, Search] | None:
        if not self._saturator.seeds[seed]:
            self._reasons[seed] = Cause.NO_HEAD_MODE
            return None
        if self._budget.expired:
            self._reasons[seed] = Cause.OUT_OF_TIME
            return None
        bottom = self._saturator.bottom(seed, self._budget)
        self._hooks.focus(bottom)
        coverage = self._coverage(bottom.head.shape)
        coverage.trim()
        pos, neg = coverage.root.pos & counted, coverage.root.neg & ~self._excused
        task = self._task
        prior = task.positives / (task.positives + task.negatives)
        settings = self._settings
        context = Context(prior, settings.m, pos.bit_count(), neg.bit_count(), settings.gsamplesize)
        exhaustive = settings.explore or settings.evalfn in ("posonly", "user")
        for whole in (not self._separable, True):
            search = Search(
                bottom,
                coverage,
                self._settings,
                context,
                whole,
                self._hooks,
                task.masks.barred,
                needed,
            )
            if task.command == "induce_features" and len(self._features) < settings.max_features:
                search.good = []
            search.run(pos, neg, math.inf if exhaustive else task.positives, self._budget)
            if search.best is None or whole or self._holds_whole(coverage, search, neg):
                break
        self._nodes += search.nodes
        for good in search.good or ():
            if len(self._features) < settings.max_features:
                clause = self._clause(coverage, good)
                self._features[self._text(clause)] = clause
        if not search.best_pos & self._uncovered:
            left = (coverage.root.pos & (counted | self._uncovered)).bit_count()
            hooked = self._hooks.defined
            reason = reasons.from_search(bottom, search.nodes, left, settings, hooked)
            self._reasons[seed] = Cause.OUT_OF_TIME if self._budget.expired else reason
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
        self._clauses.append(self._clause(coverage, rule))
        self._tell(self._text(self._clauses[-1]))
        if self._saturator.recursive:
            self._take_stock()
            self._coverages.clear()

    def _clause(self, coverage: Coverage, rule: Component) -> Term:
        head, body = head_and_body(coverage.clause(rule))
        if self._separable and self._engine.coverage.commutes(body):
            body = _in_reading_order(head, body)
        return clause_of(head, body)

    def _text(self, clause: Term) -> str:
        text: str = self._engine.rules.texts([clause])[0]
        return text

    def _tell(self, rule: str) -> None:
        if rule not in self._told:
            self._told.append(rule)
            self._engine.report(Found(self._told))

    def _take_stock(self) -> None:
        """Asks the theory as a whole, which can prove more than its rules do one by one."""
        pos, neg = proved(self._engine, self._rules)
        self._uncovered &= ~pos
        self._excused = neg if self._saturator.recursive else 0

    def _coverage(self, head: Shape) -> Coverage:
        if head not in self._coverages:
            if self._saturator.recursive:
                self._coverages[head] = TheoryCoverage(
                    self._engine, head, self._rules, self._budget
                )
            else:
                self._coverages[head] = Coverage(self._engine, head, self._separable)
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
