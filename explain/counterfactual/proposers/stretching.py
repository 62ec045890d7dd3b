"""For a live black box: the changes that its surrogate's rules suggest, pushed until it agrees."""

from dataclasses import replace
from functools import partial
from itertools import chain

from proofwalk.explain.counterfactual.edits import Edits
from proofwalk.explain.counterfactual.minimiser import minimised
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.search import Ending, Proposal, Proposer, varied
from proofwalk.explain.counterfactual.space import EditSpace

STRETCHES = (0, 0.05, 0.15, 0.4, 1)  # of the way from a number to the last that the data has


def propose(by_rules: Proposer, oracle: Oracle, most: int) -> Proposal:
    """Those candidates of `by_rules` that the black box confirms, with numbers moved on."""
    space, proposal = oracle.space, by_rules(oracle.without_black_box(), 2 * most)
    topics = partial(space.topics, case=proposal.case)
    ranked, is_all = varied(space, proposal.candidates, 2 * most, topics)
    if not ranked:
        return proposal
    together: Edits = ()  # A forest, for one, seldom turns on a single value.
    for edit in chain(*ranked):
        if (joined := space.joined(together, edit)) and oracle.allows(joined):
            together = joined
    tries = ((_stretched(space, e, share) for share in STRETCHES) for e in (*ranked, together))
    confirmed = filter(None, (next(filter(oracle.flips, each), None) for each in tries))
    kept = sorted((minimised(oracle, edits) for edits in confirmed), key=space.size_and_cost)
    ending = proposal.ending if kept else Ending.REFUSED
    if ending is Ending.EXHAUSTED and not is_all:
        ending = Ending.SMALLEST
    return replace(proposal, candidates=kept, ending=ending)


def _stretched(space: EditSpace, edits: Edits, share: float) -> Edits:
    further = list(edits)
    for at, edit in enumerate(edits):
        if share and (move := space.move(edit)):
            domain, old, new = move
            last = max(new, domain.numbers[-1]) if new > old else min(new, domain.numbers[0])
            number = domain.at(round(domain.steps(new + share * (last - new))))
            further[at] = space.with_value(edit, domain.value(number))
    return tuple(further)
