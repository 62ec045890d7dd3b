"""The search for the smallest sets of edits that flip a verdict.

Sets are tried by size. One that does not flip the verdict grows by each way that `repairs.pl`
finds in the changed world: to break the proof that is left, or to complete a rule.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain

from proofwalk.explain.counterfactual.checklist import Checklist
from proofwalk.explain.counterfactual.direct import Direct
from proofwalk.explain.counterfactual.edit_space import Edit, Edits, EditSpace, change_of
from proofwalk.explain.counterfactual.limits import Limits
from proofwalk.explain.facts.background import IS_A
from proofwalk.explain.facts.changes import Change
from proofwalk.prolog.terms import Term, arguments, compound, predicate

LARGEST = 6
LONGEST_DIVE = 60
# Effort is counted, not timed, so that the load on the machine cannot change an answer.
EFFORT = 1000  # in proofs
EXTRA = 40  # for longer alternatives, once the smallest are known
INFERENCES = 3000  # that take as long as one proof
STEP = 100  # the most effort to find the ways from one set
OTHER_VALUES = 2  # such as a fox as well as a dog
STRETCHES = (0, 0.05, 0.15, 0.4, 1)  # of the way from a number to the last that the data has


class Search:
    """Looks for the verdict `wanted`, with edits about the things of `case`, or if None any.

    It is `complete` if it missed no smaller set, and `exhausted` if it missed none at all.
    """

    def __init__(
        self, footing: EditSpace, goal: Term, wanted: str, allowed: Limits, case: list[Term] | None
    ) -> None:
        self._footing, self._goal = footing, goal
        self._wanted, self._allowed, self._case = wanted, allowed, case
        self._verdict, self._ways = cache(self._prove), cache(self._expand)
        self._topic = cache(lambda edit: footing.topic(edit, case))
        self._guessed = False  # that other values than those tried would do no better
        self._cramped, self._effort, self._budget = False, 0, EFFORT
        self.complete = self.exhausted = True
        self.is_direct = False  # Then the verdict rests on the case alone.
        self._confirms: Callable[[Change], bool] = lambda _: True

    def run(self, most: int) -> list[Edits]:
        """Up to `most` sets that are proved to flip the verdict, best first."""
        if rules := Checklist.of(self._footing, self._goal):
            direct = Direct(self._footing, rules, self._wanted == "yes", self._allowed)
            chosen = self.varied(direct.run(most), most)
            if all(map(self._flips, chosen)):
                self.complete, self.is_direct = direct.complete, True
                self.exhausted &= direct.exhausted
                return chosen
        ranked = self._by_size(most)
        return self.varied([*filter(self._is_sound, ranked)] or ranked, most)

    def varied(self, ranked: list[Edits], most: int) -> list[Edits]:
        """The best of `ranked`. Among those of one size, any that touch new facts come first."""
        firsts = {self._topics(edits): edits for edits in reversed(ranked)}.values()
        left = [edits for edits in ranked if edits in firsts]
        others = [es for es in ranked if es not in firsts and all(map(self._footing.is_choice, es))]
        chosen: list[Edits] = []
        while left and len(chosen) < most:
            shown = Counter(predicate(edit.fact) for edits in chosen for edit in edits)
            best = min(left, key=lambda es: (len(es), sum(shown[predicate(e.fact)] for e in es)))
            chosen.append(best)
            left.remove(best)
        self.exhausted &= not left and len(others) <= min(OTHER_VALUES, most - len(chosen))
        return sorted([*chosen, *others[:OTHER_VALUES]][:most], key=len)

    def _cost(self, edits: Edits) -> tuple[int, float]:
        return len(edits), sum(map(self._footing.cost, edits))

    def _topics(self, edits: Edits) -> frozenset[Term]:
        return frozenset(map(self._topic, edits))

    def _is_sound(self, edits: Edits) -> bool:
        return not any(map(self._footing.is_loss, edits))

    def _by_size(self, most: int) -> list[Edits]:
        """The smallest sets, best first, and those of one more edit if there are under `most`."""
        found: dict[frozenset[Edit], Edits] = {}
        failed: list[Edits] = [()]
        seen = {frozenset[Edit]()}
        sure = True  # That no set of a size before the first find was missed.
        for size in range(1, LARGEST + 1):
            had_some, self._cramped = bool(found), False
            if had_some:
                self._budget = self._effort + EXTRA
            else:
                sure = self.complete
            for edits in self._grown(failed, size):
                key = frozenset(edits)
                if key in seen or any(map(key.issuperset, found)):
                    continue
                seen.add(key)
                if self._is_outdone(edits, found.values(), most):
                    self.exhausted = False
                elif self._flips(edits):
                    trimmed = self._trimmed(edits)
                    found.setdefault(frozenset(trimmed), trimmed)
                    self._budget = min(self._budget, self._effort + 2 * EXTRA)
                else:
                    failed.append(edits)
                if self._spent:
                    break
            slots = {*map(self._topics, filter(self._is_sound, found.values()))}
            if self._spent or (size == LARGEST and self._cramped):
                self.complete = False
            if had_some or len(slots) >= most or not self._cramped or self._spent:
                break
        self.exhausted &= self.complete and not self._cramped
        if not found:
            ranked = [] if self.complete else self._dive()
            self.complete &= not self._guessed
            return ranked
        self.complete = sure
        return sorted(found.values(), key=self._cost)

    def _is_outdone(self, edits: Edits, found: Iterable[Edits], most: int) -> bool:
        """Whether enough sets like `edits`, and no dearer, have been found to keep it out."""

        def kind(edits: Edits) -> object:
            return most == 1 or {predicate(edit.fact) for edit in edits}

        cost, topics = self._cost(edits), self._topics(edits)
        better = [es for es in found if self._cost(es) <= cost and self._is_sound(es)]
        rivals = [self._topics(es) for es in better if kind(es) == kind(edits)]
        room = 1 + OTHER_VALUES * all(map(self._footing.is_choice, edits))
        return rivals.count(topics) >= room or len({*rivals}) >= most

    def confirmed(self, ranked: list[Edits], confirms: Callable[[Change], bool]) -> list[Edits]:
        """Those of `ranked` that a second judge `confirms`, with numbers moved on if need be."""
        self._confirms = cache(confirms)
        together: Edits = ()  # A forest, for one, seldom turns on a single value.
        for edit in chain(*ranked):
            together = self._joined(together, [edit]) or together
        tries = ((self._stretched(e, share) for share in STRETCHES) for e in (*ranked, together))
        kept = filter(None, (next(filter(self._flips, each), None) for each in tries))
        return sorted(dict.fromkeys(map(self._trimmed, kept)), key=self._cost)

    def _stretched(self, edits: Edits, share: float) -> Edits:
        further = list(edits)
        for at, edit in enumerate(edits):
            if share and (moved := self._footing.numbers(edit)):
                column, old, new = moved
                last = max(new, column.numbers[-1]) if new > old else min(new, column.numbers[0])
                value = column.at(round(column.steps(new + share * (last - new))))
                further[at] = self._footing.with_value(edit, value)
        return tuple(further)

    @property
    def _spent(self) -> bool:
        return self._effort > self._budget

    def _grown(self, failed: list[Edits], size: int) -> Iterator[Edits]:
        """The sets of up to `size` that follow from those in `failed`, which may grow meanwhile."""
        for edits in failed:
            room = size - len(edits)
            self._cramped |= not room
            # A number that has moved can move further at no cost.
            if (room or any(map(self._footing.numbers, edits))) and not self._spent:
                grown, cramped = self._ways(edits, max(room, 1))
                self._cramped |= cramped
                yield from (each for each in grown if len(each) <= size)

    def _dive(self) -> list[Edits]:
        """A set of any size, found by always taking the likeliest way."""
        path: list[Edits] = [()]
        for _ in range(LONGEST_DIVE):
            grown = (e for room in (1, 3) for e in self._ways(path[-1], room)[0] if e not in path)
            if (edits := next(grown, None)) is None:
                break
            if self._flips(edits):
                return [self._trimmed(edits)]
            path.append(edits)
        return []

    def _flips(self, edits: Edits) -> bool:
        return self._verdict(change := change_of(edits)) == self._wanted and self._confirms(change)

    def _prove(self, change: Change) -> str:
        if not self._allowed.allows(change.add, change.remove):
            return "forbidden"
        self._effort += 1
        verdict = self._footing.verdict(self._goal, change)
        self.complete &= verdict != "undecided"
        return verdict

    def _expand(self, edits: Edits, room: int) -> tuple[list[Edits], bool]:
        """What `edits` can grow into, likeliest first, and whether more room might give more."""
        change, setting = change_of(edits), self._footing.setting
        things = [thing for fact in change.add for thing in arguments(fact)]
        if self._case is not None:
            case = (*self._case, *filter(self._footing.is_invented, things))
            setting = [*setting, compound("about", case, IS_A)]
        effort = min(STEP, max(STEP // 10, self._budget - self._effort))
        world = self._goal, change.add, change.remove
        reply = self._footing.call("repairs:ways", *world, room, effort * INFERENCES, setting)
        self.complete &= not reply["lost"]
        guesses = (change_of((Edit(*arguments(pair)),)) for pair in reply["guessed"])
        self._guessed |= any(self._allowed.allows(each.add, each.remove) for each in guesses)
        self._effort += 3 + reply["inferences"] // INFERENCES
        ways = [[Edit(*arguments(pair)) for pair in reversed(way)] for way in reply["ways"]]
        # Where a value can change, it goes missing only once that has been tried.
        movable = {way[0].old for way in ways if way[0].new and not way[1:]} - {*change.add}
        grown = []
        for more in ways:
            if more[0].old in movable and self._footing.is_loss(more[0]) and not self._allowed.each:
                continue
            for filled in self._footing.filled(more, self._case or (), set(things)):
                if joined := self._joined(edits, filled):
                    grown.append(joined)
                    self._guessed |= self._footing.is_sampled(more)
        return sorted(dict.fromkeys(grown), key=self._cost), reply["cramped"]

    def _joined(self, edits: Edits, more: list[Edit]) -> Edits | None:
        """Both together, with numbers held to their limits. None if that undoes or breaks any."""
        for edit in more:
            earlier = next((e for e in edits if edit.old and e.new == edit.old), None)
            if earlier:
                edits, edit = tuple(e for e in edits if e != earlier), Edit(earlier.old, edit.new)
            if edit.old and (moved := self._footing.numbers(edit)):
                low, high = self._allowed.span(edit.old)
                held = min(max(moved[2], low), high)
                edit = self._footing.with_value(edit, moved[0].number(held))
            if edit.old == edit.new or any(self._clash(edit, other) for other in edits):
                return None
            edits = (*edits, edit)
        change = change_of(edits)
        about = self._case is None or all(map(self._is_about_case, edits))
        return edits if about and self._allowed.allows(change.add, change.remove) else None

    def _is_about_case(self, edit: Edit) -> bool:
        """Another customer's order is no part of the case, even if it would become one."""
        relation = self._footing.of(edit)
        end = 1 if relation.is_link else None
        facts = [edit.fact] if relation.is_owned else edit
        things = [thing for fact in facts for thing in arguments(fact)[:end]]
        mine = (t in (self._case or ()) or self._footing.is_invented(t) for t in things)
        return not things or any(mine)

    def _clash(self, one: Edit, other: Edit) -> bool:
        if self._footing.of(one).single and self._footing.of(other).single:
            return len({self._footing.with_value(edit, 0).new for edit in (one, other)}) == 1
        return bool({*one} & {*other} - {()})

    def _trimmed(self, edits: Edits) -> Edits:
        """`edits` with no spare part, and with each number as near its old value as will do."""
        for at in range(len(edits)):
            if (rest := edits[:at] + edits[at + 1 :]) and self._flips(rest):
                return self._trimmed(rest)
        for at in range(len(edits)):
            if (nearer := self._tightened(edits, at)) != edits:
                return self._trimmed(nearer)
        return edits

    def _tightened(self, edits: Edits, at: int) -> Edits:
        if not (moved := self._footing.numbers(edits[at])):
            return edits
        column, old, new = moved
        sign = 1 if new > old else -1
        near, far = math.floor(sign * column.steps(old)), math.ceil(sign * column.steps(new))
        middle, best = far - 1, edits  # Most numbers are beside their threshold already.
        while near < middle:
            edit = self._footing.with_value(edits[at], column.at(sign * middle))
            tried = (*edits[:at], edit, *edits[at + 1 :])
            if self._flips(tried):
                best, far = tried, middle
            else:
                near = middle
            middle = (near + far) // 2
        return best
