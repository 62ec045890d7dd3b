"""Which rules can come to use a fact or a concept, whatever the case."""

from collections.abc import Callable, Iterable
from itertools import chain, product, starmap

from proofwalk.explain.facts.goals import anything, fits
from proofwalk.explain.prover import Prover
from proofwalk.prolog.client import Client
from proofwalk.prolog.terms import Term, head_and_body, subterms


def users(prover: Prover, *patterns: Term) -> list[int | None]:
    """The numbers of the rules that can come to call a goal like one of `patterns`.

    If only the background can, the list holds just None.
    """
    return _rules(prover, lambda goals: any_fit(goals, patterns), False)


def namers(prover: Prover, concept: Term) -> list[int | None]:
    """As `users`, for the rules that can come to name `concept` or a kind that it belongs to."""
    kinds = {concept, *prover.knowledge.ancestors(concept)}
    return _rules(prover, lambda goals: not kinds.isdisjoint(subterms((*goals,))), True)


def calls(prolog: Client, goals: list[Term], rules: bool = False) -> list[list[Term]]:
    """What each goal can come to call, and if asked the `rules` that can run."""
    return prolog.arguments.consulted(goals, "with" if rules else "without")


def any_fit(goals: Iterable[Term], patterns: Iterable[Term]) -> bool:
    return any(starmap(fits, product(goals, patterns)))


def _rules(prover: Prover, uses: Callable[[list[Term]], bool], deep: bool) -> list[int | None]:
    bodies = [head_and_body(clause)[1] for clause in prover.model.clauses]
    goals = [*dict.fromkeys(chain(*bodies))]
    lists = calls(prover.prolog, goals, deep)
    using = {goal for goal, called in zip(goals, lists, strict=True) if uses(called)}
    pairs = enumerate(zip(prover.model.clauses, bodies, strict=True), 1)
    if found := [n for n, (rule, body) in pairs if using & {*body} or uses([rule])]:
        return [*found]
    lists = calls(prover.prolog, [*starmap(anything, prover.model.task.targets)], deep)
    return [None] if any(uses(called[1:]) for called in lists) else []
