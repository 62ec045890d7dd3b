"""Chooses between Aleph's answer, the exact search, and rules chosen by description length."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from proofwalk.ilp.aleph.learner import learning
from proofwalk.ilp.learn.classes import is_default
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.explicit import explicit_settings, wants_exact_fit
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
    """A whole program or Aleph's answer is the baseline, which selected rules must beat."""
    settings = read_settings(task)[0]
    exact = wants_exact_fit(task)
    program = None
    with learning(engine, task) as learner:
        recursive, separable = learner.recursive, learner.separable
        if exact and not task.masks.settled or recursive:
            from proofwalk.ilp.learn.programs.search import smallest_program

            program = smallest_program(engine, task, settings, budget.share(0.6))
    most = SMALL if task.negatives and not exact else math.inf  # More may only memorise noise.
    if program and not program.mistakes and len(program.result.clauses) <= most:
        return program.result
    if task.negatives == task.masks.barred.bit_count():  # Only corrections gave negatives.
        return _from_positives(engine, task, budget)
    if program:
        baseline = program.result
    elif not separable:
        with learning(engine, task, budget.share(0.5)) as learner:
            baseline = replace(
                learner.induce(), chosen="Aleph's search, which proves each rule whole"
            )
        baseline = _trimmed(engine, baseline, settings)
    elif task.masks.settled and not exact:  # An exact fit of what is left would fit its noise.
        baseline = SearchResult([])
    else:
        with learning(engine, _with(task, nodes=NODES, noise=0), budget.share(0.3)) as learner:
            baseline = replace(learner.attempt(SMALL), chosen=_ALEPH)
    baseline = replace(baseline, clauses=[c for c in baseline.clauses if not is_default(task, c)])
    usable = bool(baseline.clauses) and _within(baseline.clauses, settings)
    wrong = program.mistakes if program else len(baseline.uncovered)
    fits = usable and not wrong and (exact or not program)
    below = _size(baseline) if fits else math.inf
    if below <= 2 or exact and below < math.inf:
        return baseline

    from proofwalk.ilp.learn.relational_learner import learn_relational

    with _started(engine, settings):
        selected, mistakes = learn_relational(engine, task, settings, budget, below)
    # An exact answer gives way only to a shorter one that takes at most one label for wrong.
    shorter = _size(selected) + mistakes < _size(baseline) + wrong
    if usable and not (shorter and selected.clauses and (not fits or mistakes <= 1)):
        return baseline
    return selected if mistakes < math.inf else baseline


def _from_positives(engine: Engine, task: Task, budget: Budget) -> SearchResult:
    size = {} if "gsamplesize" in explicit_settings(task) else {"gsamplesize": RANDOM_EXAMPLES}
    with learning(engine, _with(task, evalfn="posonly", **size), budget) as learner:
        learner.demand_bodies()
        return replace(learner.induce(), chosen="to learn from positives only (evalfn=posonly)")


def _trimmed(engine: Engine, result: SearchResult, settings: Settings) -> SearchResult:
    """Without the rules that later, recursive ones have made needless."""

    def verdicts(clauses: list[Term]) -> list[list[int]]:
        engine.rules.install(engine.rules.texts(clauses), settings.inferences)
        return [engine.rules.holding(side, "all") for side in ("pos", "neg")]

    with _started(engine, settings):
        kept, wanted = result.clauses, verdicts(result.clauses)
        for clause in sorted(kept, key=lambda each: -_literals(head_and_body(each)[1])):
            if verdicts(rest := [each for each in kept if each != clause]) == wanted:
                kept = rest
    return replace(result, clauses=kept)


def _with(task: Task, **values: Term) -> Task:
    return replace(task, settings=(*task.settings, *(Declared(*each) for each in values.items())))


def _size(result: SearchResult) -> int:
    return sum(1 + _literals(head_and_body(clause)[1]) for clause in result.clauses)


def _literals(goals: Iterable[Term]) -> int:
    return sum(_literals(arguments(g)) if predicate(g) in _JOINS else 1 for g in goals)


def _within(clauses: list[Term], settings: Settings) -> bool:
    most = max(map(len, map(variables, clauses)))
    return len(clauses) <= settings.max_clauses and most <= settings.max_vars


@contextmanager
def _started(engine: Engine, settings: Settings) -> Iterator[None]:
    engine.coverage.start(settings.inferences)
    try:
        yield
    finally:
        engine.coverage.finish()
