"""The method for any rules: try sets of edits by size, and grow each that fails by its repairs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from proofwalk.explain.counterfactual.edits import Edit, Edits, change_of
from proofwalk.explain.counterfactual.minimiser import minimised
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.proposers.repairs import Repairs, Step
from proofwalk.explain.counterfactual.search import OTHER_VALUES, Ending, Proposal, Scope
from proofwalk.prolog.terms import Term, predicate

LARGEST = 6
LONGEST_DIVE = 60
WIDEST_DIVE = 12  # repairs of weighted rules that are compared at each step
# Effort is counted, not timed, so that the load on the machine cannot change an answer.
EFFORT = 1000  # in proofs
EXTRA = 40  # for longer alternatives, once the smallest are known
INFERENCES = 3000  # that take as long as one proof
STEP = 100  # the most effort to find the repairs of one set


def of_case(oracle: Oracle, most: int) -> Proposal:
    """Edits about the things of the goal, and their parts."""
    case = oracle.space.case(oracle.goal)
    return Proposal(*_Abduction(oracle, case, most).run(), Scope.CASE, case)


def of_other_facts(oracle: Oracle, most: int) -> Proposal:
    """Edits about anything, such as what kind of animal a rabbit is."""
    return Proposal(*_Abduction(oracle, None, most).run(), Scope.OTHER_FACTS)


class _Abduction:
    def __init__(self, oracle: Oracle, case: Sequence[Term] | None, most: int) -> None:
        self._oracle, self._space, self._most = oracle, oracle.space, most
        self._repairs, self._step = Repairs(oracle, case), cache(self._take_step)
        self._topics = cache(lambda edits: oracle.space.topics(edits, case))
        self._steps: list[Step] = []
        self._stepping = -len(oracle.verdicts)  # the effort, less the oracle's proofs
        self._budget = EFFORT
        self._needs_room = self._gave_up = False

    def run(self) -> tuple[list[Edits], Ending]:
        """The smallest sets, best first, and those of one more edit if there are too few."""
        found: dict[frozenset[Edit], Edits] = {}
        failed: list[Edits] = [()]
        seen = {frozenset[Edit]()}
        smallest, skipped = True, False
        for size in range(1, LARGEST + 1):
            had_some, self._needs_room = bool(found), False
            if had_some:
                self._budget = self._effort + EXTRA
            else:
                smallest = self._missed_none and not any(s.untried_numbers for s in self._steps)
            for edits in self._grown(failed, size):
                key = frozenset(edits)
                if key in seen or any(map(key.issuperset, found)):
                    continue
                seen.add(key)
                if self._is_outdone(edits, found.values()):
                    skipped = True
                elif self._oracle.flips(edits):
                    needed = minimised(self._oracle, edits)
                    found.setdefault(frozenset(needed), needed)
                    self._budget = min(self._budget, self._effort + 2 * EXTRA)
                else:
                    failed.append(edits)
                if self._spent:
                    break
            topics = {*map(self._topics, filter(self._loses_nothing, found.values()))}
            self._gave_up |= self._spent or (size == LARGEST and self._needs_room)
            if had_some or len(topics) >= self._most or not self._needs_room or self._spent:
                break
        tried_all = self._missed_none and not any(s.untried_numbers for s in self._steps)
        if not found:
            if tried_all and not any(step.untried_values for step in self._steps):
                return [], Ending.EXHAUSTED
            return [] if self._missed_none else self._dive(), Ending.GAVE_UP
        ranked = sorted(found.values(), key=self._space.size_and_cost)
        ending = Ending.SMALLEST if smallest else Ending.GAVE_UP
        if tried_all and not (skipped or self._needs_room):
            ending = Ending.EXHAUSTED
        return [*filter(self._loses_nothing, ranked)] or ranked, ending

    @property
    def _effort(self) -> int:
        return self._stepping + len(self._oracle.verdicts)

    @property
    def _spent(self) -> bool:
        return self._effort > self._budget

    @property
    def _missed_none(self) -> bool:
        """Whether every rule has been followed and every proof has finished, so far."""
        undecided = "undecided" in self._oracle.verdicts.values()
        return not (self._gave_up or undecided or any(step.incomplete for step in self._steps))

    def _loses_nothing(self, edits: Edits) -> bool:
        return not any(map(self._space.is_loss, edits))

    def _is_outdone(self, edits: Edits, found: Iterable[Edits]) -> bool:
        """Whether enough sets like `edits`, and no dearer, have been found to keep it out."""

        def kind(edits: Edits) -> object:
            return self._most == 1 or {predicate(edit.fact) for edit in edits}

        cost = self._space.size_and_cost
        own = cost(edits)
        better = [es for es in found if cost(es) <= own and self._loses_nothing(es)]
        rivals = [self._topics(es) for es in better if kind(es) == kind(edits)]
        room = 1 + OTHER_VALUES * all(map(self._space.is_choice, edits))
        return rivals.count(self._topics(edits)) >= room or len({*rivals}) >= self._most

    def _grown(self, failed: list[Edits], size: int) -> Iterator[Edits]:
        """The sets of up to `size` that follow from those in `failed`, which may grow meanwhile."""
        for edits in failed:
            room = size - len(edits)
            self._needs_room |= not room
            # A number that has moved can move further without making the set larger.
            if (room or any(map(self._space.move, edits))) and not self._spent:
                step = self._step(edits, max(room, 1))
                self._needs_room |= step.needs_room
                yield from (each for each in step.sets if len(each) <= size)

    def _dive(self) -> list[Edits]:
        """A set of any size, found by always taking the likeliest repair."""
        path: list[Edits] = [()]
        for _ in range(LONGEST_DIVE):
            grown = (e for room in (1, 3) for e in self._step(path[-1], room).sets if e not in path)
            if self._oracle.balance:
                grown = (e for e in sorted(islice(grown, WIDEST_DIVE), key=self._shortfall))
            if (edits := next(grown, None)) is None:
                break
            if self._oracle.flips(edits):
                return [minimised(self._oracle, edits)]
            path.append(edits)
        return []

    def _shortfall(self, edits: Edits) -> int:
        """The points that weighted rules still lack after `edits`."""
        balance, change = self._oracle.balance, change_of(edits)
        assert balance
        world = balance.model.supposing(change.add, change.remove)
        return -balance.spare(world.weigh(self._oracle.goal).holding)

    def _take_step(self, edits: Edits, room: int) -> Step:
        effort = min(STEP, max(STEP // 10, self._budget - self._effort))
        step = self._repairs.step(edits, room, effort * INFERENCES)
        self._steps.append(step)
        self._stepping += 3 + step.inferences // INFERENCES
        return step
