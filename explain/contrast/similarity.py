"""Finds the example that is most like a case. `similarity.pl` has the measure."""

from collections.abc import Sequence

from proofwalk.explain.prover import Prover
from proofwalk.ilp.store.fact_store import Nearest
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import Term


def nearest(prover: Prover, goal: Term, wanted: Verdict, positive: bool) -> Nearest | None:
    """Among the `positive` examples or the negative ones, of those that get `wanted`."""
    model = prover.model
    return model.store.nearest(goal, positive, wanted, model.outcomes, prover.knowledge.links)


def closest(prover: Prover, thing: Term, others: Sequence[Term]) -> Term:
    """The one of `others` that is most like `thing`."""
    return prover.model.store.closest(thing, others, prover.knowledge.links)
