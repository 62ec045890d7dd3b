"""Learns from noisy examples: the pool's conditions and their negations become the tests from
which rules are selected, and those of the selected rules are refined for the next round."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from proofwalk.ilp.aleph import reasons
from proofwalk.ilp.aleph.bottom import Saturator
from proofwalk.ilp.aleph.coverage import Coverage, indexes, proved
from proofwalk.ilp.learn.conditions.relational import Condition, Pool
from proofwalk.ilp.learn.selection.beam import Problem, Rule, Test
from proofwalk.ilp.learn.selection.chance import beat_chance
from proofwalk.ilp.learn.selection.crisp import Selector, covered, insist, length
from proofwalk.ilp.model.search_result import Progress, SearchResult
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.running.interruption import Found
from proofwalk.ilp.task.explicit import explicit_settings, with_defaults
from proofwalk.ilp.task.settings import Settings
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import Term, compound

ROUNDS = 3
REFINED = 8  # conditions in a round
RELEARNING = 0.3  # of the usual effort on conditions, since a person is waiting
LITERAL = 1.01  # its price, in mistakes: one wrong label buys none
NEGATION = 0.25  # of a literal, so that a plain condition wins a tie
_UNPAID = (
    "No rule was found for it that puts more examples right than it has literals, so it is taken "
    "for noise. Check its label, add examples like it, or set noise to 0 for an exact fit."
)
_CHANCE = (
    "No rule for it does better than chance would. Add examples, or facts and modes that bear on "
    "it, or set noise to 0 for an exact fit."
)
_MUTUAL = (
    "No rule was found for it. Where several targets call each other, the search finds only rules "
    "that pay one at a time. Learn one target, with the others in the background."
)
_BARRED = "No rule was found for it within the modes and the settings {}. Add a mode or loosen one."
_LIMITS = "clauselength i depth noise minacc minpos minposfrac max_vars max_body max_clauses"


class _Found(NamedTuple):
    clause: Term
    pos: int
    neg: int


def noisy(
    engine: Engine, task: Task, settings: Settings, budget: Budget, strict: bool, below: float
) -> tuple[SearchResult, float]:
    """The theory and its number of mistakes. With `strict`, any positive is worth a rule.

    A theory of `below` literals or more is of no use to the caller.
    """
    modes = tuple(mode for mode in task.body_modes if mode.predicate not in task.targets)
    task, usual = replace(task, body_modes=modes), unpaid(task, strict)
    saturator = Saturator(engine, task, settings)
    if not saturator.separable:
        return SearchResult([]), math.inf
    left, found = (1 << task.positives) - 1 & ~task.masks.settled, list[_Found]()
    if saturator.predefined:
        left &= ~proved(engine, [])[0]
    fitting = sum(1 << seed for seed, fits in enumerate(saturator.seeds) if fits)
    untried, nodes, why = left & fitting, 0, dict.fromkeys(indexes(left & ~fitting), reasons.MISFIT)
    while untried and len(found) < settings.max_clauses:
        coverage = Coverage(engine, saturator.head((untried & -untried).bit_length() - 1), True)
        root, own = (
            coverage.root,
            budget.share((untried & coverage.root.pos).bit_count() / untried.bit_count()),
        )
        pool = Pool(engine, task, settings, saturator, coverage, own.share(0.8), below - 2)
        problem = stated_problem(task, settings, root.pos & left, root.neg, strict)
        room = settings.max_vars - len({term for term in root.literal if isinstance(term, str)})
        problem = replace(problem, rules=settings.max_clauses - len(found), variables=room)
        problem = replace(problem, barred=task.masks.barred, needed=task.masks.needed)
        learner = _Rounds(pool, problem, own, _incomplete(task))
        share = RELEARNING if task.constraints.start else 1
        for rules in learner.learn(
            task.masks.settled,
            share,
            not (strict or task.masks.settled),
        ):
            so_far = [*(each.clause for each in found), *map(learner.clause, rules)]
            engine.report(Found(engine.call("rules:texts", so_far)))
        found = _needed([*found, *(learner.found(rule, root.pos) for rule in rules)])
        left, untried = left & ~covered(rules)[0], untried & ~root.pos
        nodes += learner.nodes
        why |= dict.fromkeys(indexes(root.pos) if learner.by_chance else (), _CHANCE)
        engine.report(Progress(task.positives - untried.bit_count(), task.positives, len(found)))
    wrong, clauses = reduce(or_, (each.neg for each in found), 0), [each.clause for each in found]
    reason = reasons.LATE if budget.expired else usual
    uncovered = [(n, why.get(n, reason)) for n in indexes(left)]
    chosen = "rules by description length, with exceptions and thresholds allowed"
    return SearchResult(
        clauses, uncovered, nodes, chosen=chosen
    ), left.bit_count() + wrong.bit_count()


def _needed(found: list[_Found]) -> list[_Found]:
    """A head that repeats a variable is a case of one that does not, so their rules may overlap."""
    kept = list(found)
    for each in sorted(found, key=lambda each: each.pos.bit_count()):
        others = [other for other in kept if other is not each]
        if not each.pos & ~reduce(or_, (other.pos for other in others), 0):
            kept = others
    return kept


def stated_problem(task: Task, settings: Settings, pos: int, neg: int, strict: bool) -> Problem:
    limits = with_defaults(task, settings, clauselength=math.inf, noise=math.inf)
    positives = pos.bit_count()
    least = max(settings.minpos, math.ceil(settings.minposfrac * positives), 1 if strict else 2)
    return Problem(
        pos,
        neg,
        weight=(positives / max(neg.bit_count(), 1)) ** 0.25,
        price=0.05 if strict else LITERAL,
        clauselength=limits.clauselength,
        noise=limits.noise,
        minacc=settings.minacc,
        minpos=least,
    )


def _incomplete(task: Task) -> set[Term]:
    """The predicates, as `name/arity`, of which a missing fact is unknown rather than false."""
    return {each.value for each in task.declarations if each.name == "incomplete"}


def unpaid(task: Task, strict: bool) -> str:
    limits = ", ".join(name for name in _LIMITS.split() if name in explicit_settings(task))
    if strict:
        return _BARRED.format(limits)
    if len(task.targets) > 1 and any(mode.predicate in task.targets for mode in task.body_modes):
        return _MUTUAL
    return _UNPAID + f" The task also limits {limits}." * bool(limits)


class _Rounds:
    """The rules for one head."""

    def __init__(self, pool: Pool, problem: Problem, budget: Budget, incomplete: set[Term]) -> None:
        self._pool, self._budget, self._incomplete = pool, budget, incomplete
        self._problem = replace(problem, accepts=self._complete)
        self._meanings: dict[Test, tuple[Condition, bool]] = {}  # true if it is negated
        self._offered: set[Condition] = set()
        self.nodes, self.by_chance = 0, False

    def learn(self, settled: int, share: float, wary: bool) -> Iterator[list[Rule]]:
        """The rules before each refinement, and at last the final ones."""
        self._offer(self._pool.conditions(settled, share))
        if any(demanded := (self._problem.needed, self._problem.barred)):
            self._offer(self._pool.apart(*demanded))
        rules = self._select([])
        for _ in range(ROUNDS):
            yield rules
            if self._budget.expired or not self._refine(rules, math.ceil(REFINED * share)):
                break
            before, rules = length(self._problem, rules), self._select(rules)
            if length(self._problem, rules) == before:
                break
        # Rare or few positives may pay for no rule at the full price.
        for _ in range(3):
            if not rules and not settled:
                problem = self._problem
                self._problem = replace(problem, price=problem.price / 2, weight=problem.weight / 2)
                pos, neg = covered(rules := self._select([]))
                if pos.bit_count() <= 2 * neg.bit_count():  # Chance gives as much.
                    rules = []
        self.by_chance = wary and bool(rules) and self._is_chance(rules)
        yield insist(self._problem, list(self._meanings), [] if self.by_chance else rules)

    def clause(self, rule: Rule) -> Term:
        tests = self._padded(rule.tests)
        meanings = [meaning for test, meaning in self._meanings.items() if test in tests]
        required, excepted = ([c for c, negated in meanings if negated == n] for n in (False, True))
        return self._pool.clause(required, excepted)

    def found(self, rule: Rule, pos: int) -> _Found:
        """With all of `pos` that it covers, and not only those that were left for it."""
        for each, negated in map(self._meanings.__getitem__, self._padded(rule.tests)):
            pos &= ~(each.pos | each.undecided_pos) if negated else each.pos
        return _Found(self.clause(rule), pos, rule.neg)

    def _is_chance(self, rules: list[Rule]) -> bool:
        """Only a loose fit is doubted. Conditions overlap more than a table's columns do, so their
        number overstates the choice, and stands for the further doubt."""
        problem, (pos, neg) = self._problem, covered(rules)
        wrong = (problem.pos & ~pos).bit_count() + neg.bit_count()
        loose = 4 * wrong > min(problem.pos.bit_count(), problem.neg.bit_count())
        return loose and not beat_chance(problem, list(self._meanings), rules, doubt=0)

    def _select(self, start: list[Rule]) -> list[Rule]:
        selector = Selector(self._problem, list(self._meanings), self._budget)
        rules = selector.select(start)
        self.nodes += len(selector.met)
        return rules

    def _refine(self, rules: list[Rule], most: int) -> bool:
        """Lengthens the conditions of the rules, each for the examples on which it decides."""
        problem, before, asks = self._problem, len(self._meanings), []
        for rule in rules:
            taken = covered([other for other in rules if other is not rule])
            for test, (condition, _) in self._meanings.items():
                if test in rule.tests and condition.chain.locals:
                    rest = problem.rule(rule.tests - {test})
                    asks.append((condition, rest.pos & ~taken[0], rest.neg & ~taken[1]))
        for ask in asks[:most]:
            self._offer(self._pool.refine(*ask))
        return len(self._meanings) > before

    def _offer(self, conditions: list[Condition]) -> None:
        """An undecided example passes neither a condition nor its negation, yet it is a mistake."""
        pos, neg = self._problem.pos, self._problem.neg
        for each in conditions:
            if each not in self._offered:
                self._offered.add(each)
                size, variables = each.size, len(each.chain.locals)
                holds = each.pos & pos, each.neg | each.undecided_neg
                fails = pos & ~(each.pos | each.undecided_pos), neg & ~each.neg
                self._meanings[Test(*holds, size, size, variables)] = each, False
                used = (compound("/", *form.predicate) for form, _ in each.chain.body)
                if self._incomplete.isdisjoint(used):
                    self._meanings[Test(*fails, size, size + NEGATION, variables)] = each, True

    def _complete(self, tests: frozenset[Test]) -> bool:
        pool, restrictions = self._pool, self._pool.restrictions
        if not pool.complete(self._required(tests)):
            return False
        if pool.unmentioned(self._required(self._padded(tests))):
            return False
        return not restrictions.constrained or restrictions.allow_clause(
            self.clause(self._problem.rule(tests))
        )

    def _required(self, tests: frozenset[Test]) -> list[Condition]:
        meanings = map(self._meanings.__getitem__, tests)
        return [condition for condition, negated in meanings if not negated]

    def _padded(self, tests: frozenset[Test]) -> frozenset[Test]:
        """With the shortest tests that mention the head's other variables and lose no positive."""
        while missing := self._pool.unmentioned(self._required(tests)):
            rule, problem = self._problem.rule(tests), self._problem
            room = problem.variables - sum(test.variables for test in tests)
            fitting = (
                test
                for test, (condition, negated) in self._meanings.items()
                if not (negated or rule.pos & ~test.pos)
                and test.size <= problem.clauselength - rule.size
                and test.variables <= room
                and missing & condition.chain.heads
            )
            if not (shortest := min(fitting, key=lambda test: test.size, default=None)):
                break
            tests |= {shortest}
        return tests
