"""Exact programs without recursion: a beam finds rules that cover no negative, and a set cover
chooses among all that it has met."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import itemgetter, or_

from proofwalk.ilp.aleph.bottom import Row
from proofwalk.ilp.learn.programs.bindings import BoundBody, Option, outline, variables

Clause = tuple[Row, ...]  # literals, encoded as in `bindings.py`, with the head first
MOST_COVERS = 2000  # partial covers tried in one choice


def size(program: Sequence[Clause] | None) -> float:
    return math.inf if program is None else sum(map(len, program))


class Cover:
    """`best` is the smallest program so far. `allows` judges a rule and the positives it covers.

    No rule is built on a literal that is not `usable`.
    """

    def __init__(
        self,
        head: Row,
        root: BoundBody,
        examples: tuple[int, int],
        most_rules: float,
        allows: Callable[[Clause, int], bool],
        usable: Callable[[Row], bool],
    ) -> None:
        self._usable = usable
        self._head, self._root, self._most_rules, self._allows = head, root, most_rules, allows
        self._pos, self._neg = examples
        self._language = root.table.language
        self._rules: dict[int, Clause] = {}  # the shortest for each set of positives
        self._narrow = False
        self.best: list[Clause] | None = None

    def widen(self, width: int, below: float) -> bool:
        """Looks for a program smaller than `below`. False if a wider beam would see no more."""
        left, self._narrow = self._pos, False
        longest = int(min(self._language.most_literals, below - 2))
        while left and (covered := self._beam(left, width, longest)):
            left &= ~covered
        self.best = self._choose(below) or self.best
        return self._narrow

    def _beam(self, wanted: int, width: int, longest: int) -> int:
        """The positives of the rule that covers most of `wanted` for its size.

        A literal that brings a variable seldom pays at once, so bodies compete only with those
        that have as many variables.
        """
        best, worth = 0, 0.0
        for covered, rule in self._rules.items():
            worth, best = max((worth, best), ((covered & wanted).bit_count() / len(rule), covered))
        prior = wanted.bit_count() / (wanted | self._neg).bit_count()
        bodies = [self._root]
        for length in range(2, longest + 2):
            rivals = defaultdict(list)
            for body in bodies:
                if self._language.spent:
                    return 0
                table = body.table
                pos, neg = table.marks(wanted), table.marks(self._neg)
                for option, rows in body.steps():
                    marks = rows + table.full
                    if not (p := (marks & pos).bit_count()):
                        continue
                    if not (n := (marks & neg).bit_count()):
                        covered = table.examples(rows)
                        if self._keep((*body.literals, option.literal), covered):
                            worth, best = max((worth, best), (p / length, covered))
                            continue
                    if p > worth * (length + 1):
                        gain = p * math.log(p / (p + n) / prior) if self._neg else p
                        rivals[len(table.types + option.new)].append((gain, p, body, option, rows))
            bodies = []
            for group in rivals.values() if length <= longest else ():
                group.sort(key=itemgetter(0), reverse=True)
                hopeful = (each[2:] for each in group if each[1] > worth * (length + 1))
                bodies += self._first(hopeful, width)
        return best if worth else 0

    def _first(self, steps: Iterable[tuple[BoundBody, Option, int]], width: int) -> list[BoundBody]:
        seen, bodies = set[frozenset[Row]](), list[BoundBody]()
        for body, option, rows in steps:
            if len(bodies) == width or self._language.spent:
                self._narrow = True
                break
            literals = (*body.literals, option.literal)
            if frozenset(literals) not in seen and self._usable(option.literal):
                self._language.effort += 2000
                key = outline(literals, len(self._head) - 1)
                if key not in seen and (longer := body.then(option, rows)):
                    bodies.append(longer)
                seen |= {key, frozenset(literals)}
        return bodies

    def _keep(self, body: Clause, covered: int) -> bool:
        """Notes a rule, if it is allowed, with each test just after what binds its variables."""
        self._language.effort += 2000
        if covered in self._rules and len(self._rules[covered]) <= 1 + len(body):
            return True
        firsts = {each: n for n in range(len(body))[::-1] for each in variables([body[n]])}
        firsts |= dict.fromkeys(self._root.bound, -1)
        tidy = sorted(body, key=lambda one: max(firsts.get(each, -1) for each in one))
        if allowed := self._allows(rule := (self._head, *tidy), covered):
            self._rules[covered] = rule
        return allowed

    def _choose(self, below: float) -> list[Clause] | None:
        """Branch and bound, which tries the greedy choices first."""
        rules: dict[int, Clause] = {}
        for covered in sorted(self._rules, key=lambda c: (len(self._rules[c]), -c.bit_count())):
            if all(covered & ~other for other in rules):
                rules[covered] = self._rules[covered]
        if reduce(or_, rules, 0) != self._pos:
            return None
        best, stack = None, [(self._pos, list[Clause]())]
        for _ in range(MOST_COVERS):
            if not stack:
                break
            left, program = stack.pop()
            if not left and size(program) < below:
                best, below = program, size(program)
            elif left and len(program) < self._most_rules:
                worth = {c: (c & left).bit_count() / len(rules[c]) for c in rules if c & left}
                if size(program) + left.bit_count() / max(worth.values()) < below:
                    hardest = _rarest(left, worth)
                    choices = sorted((c for c in worth if c & hardest), key=worth.__getitem__)
                    stack += [(left & ~c, [*program, rules[c]]) for c in choices]
        return best


def _rarest(examples: int, sets: Iterable[int]) -> int:
    """One of `examples` that few of `sets` hold."""
    for covered in sets:
        examples = examples & ~covered or examples
    return examples & -examples
