"""The fast path, for rules that are a Boolean formula: branch and bound, with no proofs.

A branch asserts that some bits are true and others false, and gives each attribute its cheapest
value that agrees. If a conjunction then holds that must not, the branch splits on its parts.
Branches are taken cheapest first, and share no solution.
"""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from proofwalk.explain.counterfactual.edits import Edits
from proofwalk.explain.counterfactual.formula import Formula, negated
from proofwalk.explain.counterfactual.minimiser import without_spares
from proofwalk.explain.counterfactual.options import Option, options_of, within
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.search import Ending, Proposal

STEPS = 1500  # branches
EXTRA = 300  # for alternatives, once the smallest are known


class Branch(NamedTuple):
    """The bits that must be `true` and `false`, and the cheapest options that agree."""

    losses: int
    size: int
    cost: float
    true: int
    false: int
    chosen: tuple[Option, ...]


def propose(oracle: Oracle, most: int) -> Proposal:
    """At least `most` sets, if they are near at hand. The oracle must have a formula."""
    assert oracle.formula
    return _BranchAndBound(oracle, oracle.formula).run(most)


class _BranchAndBound:
    def __init__(self, oracle: Oracle, formula: Formula) -> None:
        self._space, self._rules = oracle.space, formula
        aim = formula.goal if oracle.holds else negated(formula.goal)
        kept = within(oracle.space, formula, oracle.limits)
        self._aim = formula.all([aim, *kept])
        self._options = [
            (each.mask, options_of(oracle.space, each)) for each in formula.attributes.values()
        ]
        self._now = sum(options[0].bits for _, options in self._options)

    def run(self, most: int) -> Proposal:
        bit, sign = self._aim
        heap = [*filter(None, [self._branch(bit * sign, bit * (not sign))])]
        found: list[Branch] = []
        left = STEPS
        while heap and left > 0 and len(found) < 3 * most:
            if found and heap[0].losses > found[0].losses:
                heap.clear()
            elif len(found) >= most and (most == 1 or heap[0].size > found[-1].size):
                break
            elif (splits := self._splits(branch := heapq.heappop(heap))) is not None:
                for split in splits:
                    heapq.heappush(heap, split)
                    left -= 1
            elif self._is_minimal(branch.chosen):
                found.append(branch)
                left = min(left, EXTRA)
        if heap and not found:
            return Proposal(self._dive(sorted(heap, reverse=True)), Ending.GAVE_UP)
        sets = (_edits(one, branch) for branch in found for one in self._variants(branch.chosen))
        return Proposal([*sets], Ending.SMALLEST if heap else Ending.EXHAUSTED)

    def _dive(self, stack: list[Branch]) -> list[Edits]:
        """A set of any size, found by going on with the latest branch."""
        for _ in range(STEPS // 5):
            if not stack:
                break
            if (splits := self._splits(branch := stack.pop())) is None:
                return [_edits(branch.chosen, branch)]
            stack += sorted(splits, reverse=True)
        return []

    def _branch(self, true: int, false: int) -> Branch | None:
        for bit, needed, denied in reversed(self._rules.conjunctions):
            if true & bit:
                true, false = true | needed, false | denied
        if true & false:
            return None
        chosen, losses, size, cost = [], 0, 0, 0.0
        for tests, options in self._options:
            needed = true & tests
            for option in options:
                if option.bits & needed == needed and not option.bits & false:
                    break
            else:
                return None
            chosen.append(option)
            if option.edit:
                losses, size, cost = losses + option.is_loss, size + 1, cost + option.cost
        return Branch(losses, size, cost, true, false, (*chosen,))

    def _splits(self, branch: Branch) -> list[Branch] | None:
        """The ways to spoil a conjunction that wrongly holds, or None if none does."""
        true, false = branch.true, branch.false
        wrong = self._rules.truth(sum(option.bits for option in branch.chosen)) & false
        faults = [
            (needed & ~true, denied & ~false)
            for bit, needed, denied in self._rules.conjunctions
            if wrong & bit and not (needed & false or denied & true)
        ]
        if not faults:
            return None
        needed, denied = min(faults, key=lambda parts: (parts[0] | parts[1]).bit_count())
        splits = []
        while parts := needed | denied:
            bit = parts & -parts
            held, lacked = bit & needed, bit & denied
            splits.append(self._branch(true | lacked, false | held))
            true, false, needed, denied = (
                true | held,
                false | lacked,
                needed ^ held,
                denied ^ lacked,
            )
        return [*filter(None, splits)]

    def _flips(self, changed: tuple[Option, ...]) -> bool:
        return self._rules.holds(self._aim, self._now ^ sum(each.toggled for each in changed))

    def _is_minimal(self, chosen: tuple[Option, ...]) -> bool:
        changed = tuple(option for option in chosen if option.edit)
        return self._flips(changed) and without_spares(changed, self._flips) == changed

    def _variants(self, chosen: tuple[Option, ...]) -> Iterator[tuple[Option, ...]]:
        """`chosen`, and the same with other named values."""
        yield chosen
        for at, (_, options) in enumerate(self._options):
            if (edit := chosen[at].edit) and self._space.is_choice(edit):
                others = (_with(chosen, at, o) for o in options if o.edit and o.edit.new)
                yield from itertools.islice(filter(self._is_minimal, others), 4)


def _with(chosen: tuple[Option, ...], at: int, option: Option) -> tuple[Option, ...]:
    return (*chosen[:at], option, *chosen[at + 1 :])


def _edits(chosen: tuple[Option, ...], branch: Branch) -> Edits:
    """In the order of the conditions that they meet."""
    ordered = sorted(chosen, key=lambda option: option.bits & branch.true)
    return tuple(option.edit for option in ordered if option.edit)
