"""The smallest sets of edits that flip a checklist, found without a proof.

A branch asserts that some bits are true and others false, and gives each attribute its cheapest
value that agrees. If a conjunction then holds that must not, the branch splits on its parts.
Branches are taken cheapest first, and share no solution.
"""

import heapq
import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from proofwalk.explain.counterfactual.checklist import Attribute, Checklist, Literal, negated
from proofwalk.explain.counterfactual.edit_space import FILLERS, Edit, Edits, EditSpace, change_of
from proofwalk.explain.counterfactual.limits import Limit, Limits
from proofwalk.prolog.terms import predicate

STEPS = 1500  # branches
EXTRA = 300  # for alternatives, once the smallest are known


class Option(NamedTuple):
    """A value for an attribute, with the tests that it passes. No edit keeps the present one."""

    cost: float
    bits: int
    edit: Edit | None = None
    is_loss: bool = False


class Branch(NamedTuple):
    losses: int
    size: int
    cost: float
    true: int
    false: int
    chosen: tuple[Option, ...]


class Direct:
    """`complete` says that the first set is known to be a smallest, or that there is none."""

    def __init__(self, footing: EditSpace, rules: Checklist, holds: bool, allowed: Limits) -> None:
        """Looks for edits after which the goal of `rules` `holds`, or does not."""
        self._footing, self._rules = footing, rules
        aim = rules.goal if holds else negated(rules.goal)
        self._aim = rules.all([aim, *(negated(self._broken(limit)) for limit in allowed.each)])
        self._options = [
            (sum(bit for bit, _ in each.tests), self._values(each))
            for each in rules.attributes.values()
        ]
        self.complete, self.exhausted = True, False

    def run(self, most: int) -> list[Edits]:
        """At least `most` sets if they are near at hand, best first."""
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
            elif self._trimmed(branch.chosen) == branch.chosen:
                found.append(branch)
                left = min(left, EXTRA)
        self.exhausted = not heap
        if heap and not found:
            self.complete = False
            return self._dive(sorted(heap, reverse=True))
        sets = (_edits(one, branch) for branch in found for one in self._variants(branch.chosen))
        return [*dict.fromkeys(sets)]

    def _dive(self, stack: list[Branch]) -> list[Edits]:
        """A set of any size, found by going on with the latest branch."""
        for _ in range(STEPS // 5):
            if not stack:
                break
            if (splits := self._splits(branch := stack.pop())) is None:
                return [_edits(self._trimmed(branch.chosen), branch)]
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

    def _flips(self, chosen: tuple[Option, ...]) -> bool:
        return self._rules.holds(self._aim, sum(option.bits for option in chosen))

    def _trimmed(self, chosen: tuple[Option, ...]) -> tuple[Option, ...]:
        for at, (_, options) in enumerate(self._options):
            if chosen[at].edit and self._flips(fewer := _with(chosen, at, options[0])):
                return self._trimmed(fewer)
        return chosen

    def _variants(self, chosen: tuple[Option, ...]) -> Iterator[tuple[Option, ...]]:
        """`chosen`, and the same with other named values."""
        yield chosen
        for at, (_, options) in enumerate(self._options):
            if (edit := chosen[at].edit) and self._footing.is_choice(edit):
                others = (_with(chosen, at, o) for o in options if o.edit and o.edit.new)
                sound = (one for one in others if self._flips(one) and self._trimmed(one) == one)
                yield from itertools.islice(sound, 4)

    def _broken(self, limit: Limit) -> Literal:
        alone = Limit(limit.pattern, limit.kind, limit.low, limit.high)
        ends = [round(end, 12) for end in (limit.low, limit.high) if math.isfinite(end)]

        def breaks(each: Attribute) -> Literal:
            def test(value: Any) -> bool:
                change = change_of((Edit(each.fact(each.now), each.fact(value)),))
                return value != each.now and alone.forbids(change.add, change.remove)

            each.marks += ends
            return self._rules.test(each, test)

        attributes = self._rules.attributes.values()
        covered = (a for a in attributes if predicate(a.pattern) == predicate(limit.pattern))
        return self._rules.all(
            [self._rules.any(map(breaks, covered)), *map(self._broken, limit.also)]
        )

    def _values(self, each: Attribute) -> list[Option]:
        """The present value, and then the others from the cheapest."""
        relation = self._footing.relations[predicate(each.pattern)]
        values: list[Any] = [True]
        if column := relation.measure:
            values = [*column.typical_first({*column.beside(each.marks), column.middle})]
        elif relation.at:
            common = relation.columns[relation.at].counts.most_common(FILLERS)
            values = [*dict.fromkeys([*(value for value, _ in common), *each.marks])]
        edits = ((v, Edit(each.fact(each.now), each.fact(v))) for v in (*values, None))
        options = [
            Option(self._footing.cost(edit), each.bits(value), edit, self._footing.is_loss(edit))
            for value, edit in edits
            if self._footing.fits(edit)
        ]
        return [Option(0, each.bits(each.now)), *sorted(options, key=lambda option: option.cost)]


def _with(chosen: tuple[Option, ...], at: int, option: Option) -> tuple[Option, ...]:
    return (*chosen[:at], option, *chosen[at + 1 :])


def _edits(chosen: tuple[Option, ...], branch: Branch) -> Edits:
    """In the order of the conditions that they meet."""
    ordered = sorted(chosen, key=lambda option: option.bits & branch.true)
    return tuple(option.edit for option in ordered if option.edit)
