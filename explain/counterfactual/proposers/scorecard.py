"""The fast path for weighted rules on a case's own attributes: iterative deepening, with no proofs.

A branch changes the attribute that could gain most points, or keeps it for good. It ends once
the attributes that it may still change could not make up the points that are lacking.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from proofwalk.explain.counterfactual.balance import Margin
from proofwalk.explain.counterfactual.edits import Edits
from proofwalk.explain.counterfactual.minimiser import without_spares
from proofwalk.explain.counterfactual.options import Option, options_of, within
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.search import OTHER_VALUES, Ending, Proposal

STEPS = 3000  # branches
EXTRA = 400  # for alternatives, once a smallest change is known
COMPLETED = 40  # sets that need side changes, and are compared with them
IMPLAUSIBLE = 8  # the best of those, which are proposed

Chosen = tuple[Option, ...]


class Free(NamedTuple):
    """An attribute that may change: its tests, the rules that it bears on, and its values."""

    mask: int
    rules: frozenset[int]
    options: Sequence[Option]


def propose(oracle: Oracle, most: int) -> Proposal:
    """At least `most` sets, if they are near at hand. The oracle needs a formula and a balance."""
    search = _Deepening(oracle)
    proposal = search.run(_Shortlist(oracle, most), may_lose=False)
    if proposal.ending is Ending.EXHAUSTED and not proposal.candidates:
        # A value goes missing only as a last resort.
        return search.run(_Shortlist(oracle, most), may_lose=True)
    return proposal


class _Deepening:
    def __init__(self, oracle: Oracle) -> None:
        assert oracle.formula and oracle.balance
        self._space, self._formula, self._balance = oracle.space, oracle.formula, oracle.balance
        self._kept = self._formula.all(within(oracle.space, self._formula, oracle.limits))
        self._options = [
            (each.mask, options_of(oracle.space, each))
            for each in self._formula.attributes.values()
        ]
        self._now = sum(options[0].bits for _, options in self._options)
        # The search tries one value of those that pass the same tests.
        self._alike: dict[int, list[Option]] = {}
        self._left, self._needs_room = STEPS, False

    def run(self, shortlist: "_Shortlist", may_lose: bool) -> Proposal:
        free, self._left = [*self._free(may_lose)], STEPS
        for size in range(1, len(free) + 1):
            had_some, self._needs_room = bool(shortlist.topics), False
            found: dict[frozenset[Option], Chosen] = {}
            for chosen in self._changes(free, size):
                if len(chosen) == size and without_spares(chosen, self._flips) == chosen:
                    found.setdefault(frozenset(chosen), chosen)
                    self._left = min(self._left, 2 * EXTRA)
            cheapest = sorted(found.values(), key=lambda chosen: sum(o.cost for o in chosen))
            shortlist.extend(map(self._variants, cheapest))
            if self._left <= 0 and not found and not shortlist.topics:
                return self._dive(free, shortlist)
            if had_some or len(shortlist.topics) >= shortlist.most or not self._needs_room:
                break
            self._left = EXTRA if shortlist.topics else max(self._left, EXTRA)
        return shortlist.proposal(tried_all=self._left > 0 and not self._needs_room)

    def _dive(self, free: Sequence[Free], shortlist: "_Shortlist") -> Proposal:
        """Add the first change of any size."""
        self._left = STEPS
        if chosen := next(self._changes(free, len(free)), None):
            edits = next(self._variants(without_spares(chosen, self._flips)))
            return Proposal(
                [*shortlist.proposal(tried_all=False).candidates, edits], Ending.GAVE_UP
            )
        return shortlist.proposal(tried_all=self._left > 0)

    def _free(self, may_lose: bool) -> Iterator[Free]:
        formula, self._alike = self._formula, {}
        beneath: dict[int, int] = {}  # the tests on which each conjunction rests
        for bit, needed, denied in formula.conjunctions:
            beneath[bit] = parts = needed | denied
            for other, tests in beneath.items():
                beneath[bit] |= tests if other & parts else 0
        for mask, (_, *others) in self._options:
            options, toggled = [], 0
            for each in others:
                is_allowed = formula.holds(self._kept, self._now ^ each.toggled)
                if each.toggled and is_allowed and (may_lose or not each.is_loss):
                    options += [each] * (each.toggled not in self._alike)
                    self._alike.setdefault(each.toggled, []).append(each)
                    toggled |= each.toggled
            rules = (
                n for n, (bit, _) in formula.weighted.items() if beneath.get(bit, bit) & toggled
            )
            if options:
                yield Free(mask & toggled, frozenset(rules), options)

    def _changes(self, free: Sequence[Free], room: int) -> Iterator[Chosen]:
        for aim in self._balance.aims:
            yield from self._grown(aim, self._now, (), free, room)

    def _grown(
        self, aim: Sequence[Margin], tests: int, chosen: Chosen, free: Sequence[Free], room: int
    ) -> Iterator[Chosen]:
        """The ways to meet `aim` by changing up to `room` more of the `free` attributes."""
        formula = self._formula
        if not formula.holds(self._kept, tests):
            return
        holding = formula.holding(tests)
        short = [(margin, -spare) for margin in aim if (spare := margin.given(holding)) < 0]
        if not short:
            yield chosen
            return
        while self._left > 0:
            self._left -= 1
            unsettled = formula.unsettled(tests, sum(each.mask for each in free))
            for margin, lacking in short:
                gains = {
                    n: abs(gain)
                    for n, gain in margin.gains.items()
                    if (gain < 0) == (n in holding) and formula.weighted[n][0] & unsettled
                }
                if sum(gains.values()) < lacking:
                    return
                hopes = [sum(map(gains.__getitem__, each.rules & gains.keys())) for each in free]
                if sum(heapq.nlargest(room, hopes)) < lacking:
                    self._needs_room = True
                    return
            best = free[hopes.index(max(hopes))]
            free = [each for each in free if each is not best]
            for each in best.options:
                yield from self._grown(aim, tests ^ each.toggled, (*chosen, each), free, room - 1)

    def _flips(self, chosen: Chosen) -> bool:
        tests = self._now ^ sum(each.toggled for each in chosen)
        return self._balance.spare(self._formula.holding(tests)) >= 0

    def _variants(self, chosen: Chosen) -> Iterator[Edits]:
        """The edits of `chosen`, and the same with other named values that do as much."""
        space, values = self._space, []
        for option in sorted(chosen, key=lambda each: each.toggled):
            first, *others = filter(None, (each.edit for each in self._alike[option.toggled]))
            named = [first, *filter(space.is_choice, others)]
            if named[1:] and space.pairs.conflict((first,)):
                named.sort(key=lambda edit: bool(space.pairs.conflict((edit,))))
            values.append(named)
        best = tuple(named[0] for named in values)
        yield best
        for at, named in enumerate(values):
            yield from ((*best[:at], e, *best[at + 1 :]) for e in named[1 : OTHER_VALUES + 2])


class _Shortlist:
    """Keeps sets until `most` `topics` need no side changes. Of the others it keeps only a few."""

    def __init__(self, oracle: Oracle, most: int) -> None:
        self._oracle, self._space, self.most = oracle, oracle.space, most
        self._ranked: list[Edits] = []
        self.topics: set[object] = set()
        self._implausible: list[list[Edits]] = []
        self._smallest = math.inf  # of those kept that need no side changes
        self._left_out = math.inf  # the least size that one which is left out could have

    def extend(self, families: Iterable[Iterator[Edits]]) -> None:
        """Each family is a set and its variants. They come smallest first."""
        for variants in families:
            first = next(variants)
            if len(self.topics) > self.most:
                self._left_out = min(self._left_out, len(first))
                return
            if not self._space.pairs.conflict(first):
                self._ranked += [first, *variants]
                self.topics.add(self._space.topics(first, None))
                self._smallest = min(self._smallest, len(first))
            elif len(self._implausible) < COMPLETED:
                self._implausible.append([first, *variants])
            else:
                self._left_out = min(self._left_out, len(first) + 1)

    def proposal(self, tried_all: bool) -> Proposal:
        shortest = sorted(self._implausible, key=self._size_with_side_changes)
        ranked = [*self._ranked, *(edits for family in shortest[:IMPLAUSIBLE] for edits in family)]
        ranked.sort(key=len)
        left_out = min([self._left_out, *(len(first) + 1 for first, *_ in shortest[IMPLAUSIBLE:])])
        if tried_all and left_out == math.inf:
            return Proposal(ranked, Ending.EXHAUSTED)
        is_smallest = self.topics and self._smallest <= left_out
        return Proposal(ranked, Ending.SMALLEST if is_smallest else Ending.GAVE_UP)

    def _size_with_side_changes(self, family: Sequence[Edits]) -> float:
        """Side changes have points too, and may undo the change."""
        whole = self._space.pairs.completed(family[0])
        return len(whole) if whole and self._oracle.flips(whole) else math.inf
