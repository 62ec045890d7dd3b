"""Chooses between Aleph's answer, the exact search, and rules chosen by description length."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from proofwalk.ilp.aleph.learner import learning
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.explicit import explicit_settings
from proofwalk.ilp.task.settings import Settings, read_settings
from proofwalk.ilp.task.task import Declared, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import Term, arguments, head_and_body, predicate, variables

SMALL = 6  # rules in an answer of Aleph's that is worth keeping
NODES = 2000  # for each seed, in the try at such an answer
RANDOM_EXAMPLES = 1000
_JOINS = ("\\+", 1), (",", 2)
_ALEPH = "Aleph's answer, which is small and fits every example"


def learn(engine: Engine, task: Task, budget: Budget) -> SearchResult:
    settings = read_settings(task)[0]
    strict = "noise" in explicit_settings(task) and settings.noise == 0
    found = None
    with learning(engine, task) as learner:
        recursive, separable = learner.recursive, learner.separable
        if strict and not task.masks.settled or recursive:
            from proofwalk.ilp.learn.programs.search import exact

            found = exact(engine, task, settings, budget.share(0.6), strict)
    most = SMALL if task.negatives and not strict else math.inf  # More may only memorise noise.
    if found and not found.mistakes and len(found.theory.clauses) <= most:
        return found.theory
    if task.negatives == task.masks.barred.bit_count():  # A correction or two are no sample.
        return _from_positives(engine, task, budget)
    if found:
        plain = found.theory
    elif not separable:
        with learning(engine, task, budget.share(0.5)) as learner:
            plain = replace(learner.induce(), chosen="Aleph's search, which proves each rule whole")
        plain = _trimmed(engine, plain, settings)
    elif task.masks.settled and not strict:  # An exact fit of what is left would fit its noise.
        plain = SearchResult([])
    else:
        with learning(engine, _with(task, nodes=NODES, noise=0), budget.share(0.3)) as learner:
            plain = replace(learner.attempt(SMALL), chosen=_ALEPH)
    usable = bool(plain.clauses) and _within(plain.clauses, settings)
    wrong = found.mistakes if found else len(plain.uncovered)
    fits = usable and not wrong and (strict or not found)
    below = _size(plain) if fits else math.inf
    if below <= 2 or strict and below < math.inf:
        return plain

    from proofwalk.ilp.learn.relational_learner import noisy

    with _started(engine, settings):
        theory, mistakes = noisy(engine, task, settings, budget, strict, below)
    # An exact answer gives way only to a shorter one that takes at most one label for wrong.
    shorter = _size(theory) + mistakes < _size(plain) + wrong
    if usable and not (shorter and theory.clauses and (not fits or mistakes <= 1)):
        return plain
    return theory if mistakes < math.inf else plain


def _from_positives(engine: Engine, task: Task, budget: Budget) -> SearchResult:
    size = {} if "gsamplesize" in explicit_settings(task) else {"gsamplesize": RANDOM_EXAMPLES}
    with learning(engine, _with(task, evalfn="posonly", **size), budget) as learner:
        learner.demand_bodies()
        return replace(learner.induce(), chosen="to learn from positives only (evalfn=posonly)")


def _trimmed(engine: Engine, theory: SearchResult, settings: Settings) -> SearchResult:
    """Without the rules that later, recursive ones have made needless."""

    def verdicts(clauses: list[Term]) -> list[list[int]]:
        engine.call("rules:install", engine.call("rules:texts", clauses), settings.inferences)
        return [engine.call("rules:holding", side, "all") for side in ("pos", "neg")]

    with _started(engine, settings):
        kept, wanted = theory.clauses, verdicts(theory.clauses)
        for clause in sorted(kept, key=lambda each: -_literals(head_and_body(each)[1])):
            if verdicts(rest := [each for each in kept if each != clause]) == wanted:
                kept = rest
    return replace(theory, clauses=kept)


def _with(task: Task, **values: Term) -> Task:
    return replace(task, settings=(*task.settings, *(Declared(*each) for each in values.items())))


def _size(theory: SearchResult) -> int:
    return sum(1 + _literals(head_and_body(clause)[1]) for clause in theory.clauses)


def _literals(goals: Iterable[Term]) -> int:
    return sum(_literals(arguments(g)) if predicate(g) in _JOINS else 1 for g in goals)


def _within(clauses: list[Term], settings: Settings) -> bool:
    most = max(map(len, map(variables, clauses)))
    return len(clauses) <= settings.max_clauses and most <= settings.max_vars


@contextmanager
def _started(engine: Engine, settings: Settings) -> Iterator[None]:
    engine.call("coverage:start", settings.inferences)
    try:
        yield
    finally:
        engine.call("coverage:finish")
