"""Exact recursive programs: small steps and base cases, proved together in order of size.

A step is a body that holds for some positive, a call of the target, and perhaps literals that turn
the call's outputs into the head's. Base cases are judged on the calls that the steps lead to, so
no example needs to show one.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice, product

from proofwalk.ilp.aleph.bottom import Row
from proofwalk.ilp.learn.programs.bindings import Body, Language, Table, Types, outline, variables
from proofwalk.ilp.learn.programs.cover import Rule
from proofwalk.ilp.task.task import Place
from proofwalk.prolog.terms import String

MOST_BODIES = 3000  # of one length
MOST_STEPS = 5000  # of one length, with the call in one place
MOST_PROGRAMS = 100_000  # proved, for each number of rules
MOST_CHOICES = 3_000_000  # of a rule for a program, for each size and number of rules
FAN_OUT = 10  # a body's rows of bindings, for each row of its goals
MOST_RULES = 4
LONGEST = 6  # literals in a step's body
LONGEST_BASE = 4  # or one less than in a step, if that is more
_BATCH = 500


def text(rules: Sequence[Rule]) -> str:
    """As `coverage.pl` reads them."""
    named = [[[n if n < 0 else f"X{n}" for n in literal] for literal in rule] for rule in rules]
    return str(named).replace("'", "")


class Recursion:
    """`goals` has the arguments of the positives and of the negatives. The search takes that
    `share` of the usual effort."""

    def __init__(
        self,
        language: Language,
        template: int,
        places: list[Place],
        goals: tuple[list[Row], list[Row]],
        allows: Callable[[Rule], bool],
        share: float = 1,
    ) -> None:
        self._language, self._template, self._places = language, template, places
        self._engine, self._allows = language.engine, allows
        self._inputs = [n for n, place in enumerate(places) if place.sign == "+"]
        self._types = tuple(places[n].type for n in self._inputs)
        self._pos, self._neg = ([tuple(row[n] for n in self._inputs) for row in g] for g in goals)
        self._positives = (1 << len(self._pos)) - 1
        self._rules: list[Rule] = []  # those that the engine holds, by number
        self._steps: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._bases: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._calls = cache(lambda types: [*language.fillings(template, places, types)])
        self._ends = cache(self._try_ending)
        self._choices, self._share = 0, share
        self._slack = 0  # negatives that one rule may prove

    def search(self, below: float, most_rules: float, cyclic: bool = False) -> list[Rule] | None:
        """The smallest program under the size `below`. A `cyclic` one may need tabling to end."""
        self._engine.call("programs:start", self._template, self._inputs, int(cyclic))
        longest = min(self._language.most_literals, LONGEST)
        counts = range(2, int(min(most_rules, MOST_RULES)) + 1)
        growing, left = self._grow(longest), dict.fromkeys(counts, int(self._share * MOST_PROGRAMS))
        for total in range(5, int(min(below, len(counts) * (longest + 1) + longest + 2))):
            for count in reversed(counts):
                if count == 2 and any(left.values()):  # Only a pair has room for longer rules.
                    next(growing, None)
                self._choices = MOST_CHOICES
                programs = self._programs(total, count, self._positives, (0, 0))
                while batch := [*islice(programs, min(left[count], _BATCH))]:
                    if self._language.spent:
                        return None
                    left[count] -= len(batch)
                    if found := self._first_fit(batch, 0):
                        return [self._rules[number] for number in batch[found[0]]]
                left[count] *= self._choices > 0
        return None

    def _first_fit(self, programs: list[list[int]], slack: int) -> list[int]:
        """The index of the first with up to `slack` mistakes, and their number; or nothing."""
        found: list[int] = self._engine.call("programs:first_fit", String(str(programs)), slack)
        return found

    def _programs(
        self, total: int, count: int, left: int, after: tuple[int, int], stepped: bool = False
    ) -> Iterator[list[int]]:
        """Lists of rules, base cases first, in which each positive has a rule to start from."""
        first = after == (0, 0)
        kinds = [False] if first else [True] if stepped or count == 1 else [False, True]
        for step in kinds:
            for length in [total] if count == 1 else range(2, total - 2 * count + 2):
                rules = (self._steps if step else self._bases).get(length, [])
                self._choices -= len(rules)
                if self._choices <= 0:
                    return
                if step == stepped:
                    rules = [rule for rule in rules if (length, rule[0]) > after]
                if count == 1:
                    yield from ([number] for number, pos in rules if not left & ~pos)
                    continue
                for number, pos in rules:
                    rest = total - length, count - 1, left & ~pos, (length, number), step
                    yield from ([number, *others] for others in self._programs(*rest))

    def _grow(self, longest: int) -> Iterator[None]:
        """Each turn adds the base cases and the steps that are one literal longer."""
        self._add_steps(next(self._levels(self._pos)), 2)
        levels = self._levels(self._pos + self._neg + self._engine.call("programs:calls"))
        prefixes: list[Body] = []
        seen: set[int] = set()
        for length in range(1, max(longest - 1, min(longest, LONGEST_BASE)) + 1):
            bodies = next(levels)
            self._add_bases(bodies, seen)
            prefixes += [body for body in bodies if body.examples & self._positives]
            if 1 < length < longest:
                self._add_steps(prefixes, length + 1)
            yield

    def _add_steps(self, prefixes: list[Body], length: int) -> None:
        for _, alike in groupby(prefixes, lambda body: len(body.literals)):
            found = ((rule, body) for body in alike for rule in self._finished(body, length))
            some = islice(found, int(self._share * MOST_STEPS))
            self._store(self._steps, [(rule, body.examples) for rule, body in some])

    def _add_bases(self, bodies: list[Body], seen: set[int]) -> None:
        """Of those that give no output and hold for the same calls, the first stands for all."""
        negatives = (1 << len(self._neg)) - 1 << len(self._pos)
        tests = len(self._inputs) == len(self._places)
        found = []
        for body in bodies:
            covered = body.examples
            if not (tests and ((covered & negatives).bit_count() > self._slack or covered in seen)):
                rules = [(head, *body.literals) for head in self._heads(body.table.types)]
                rules = [rule for rule in rules if self._allows(rule) and (tests or _tight(rule))]
                found += [(rule, covered) for rule in rules]
                seen.update(covered for _ in rules)
        self._store(self._bases, found)

    def _store(self, kind: dict[int, list[tuple[int, int]]], found: list[tuple[Rule, int]]) -> None:
        """Keeps the rules that end, and prove few enough negatives, on their own."""
        first = len(self._rules)
        self._rules += [rule for rule, _ in found]
        new = String(text(self._rules[first:]))
        for number in self._engine.call("programs:add", first, new, self._slack):
            kind[len(self._rules[number])].append((number, found[number - first][1]))

    def _levels(self, goals: list[Row]) -> Iterator[list[Body]]:
        """The bodies of each length that hold for some goal; of too many, the most general."""
        table = Table.of(self._language, self._types, goals)
        bodies = [Body((), table, table.full, frozenset(range(len(self._types))))]
        while True:
            found: dict[frozenset[Row], Body | None] = {}
            bodies.sort(key=lambda body: -body.examples.bit_count())
            for body in bodies:
                if len(found) >= MOST_BODIES or self._language.spent:
                    break
                for option, rows in body.steps():
                    key = outline((*body.literals, option.literal), len(self._types))
                    found[key] = found.get(key) or body.then(option, rows)
            bodies = [b for b in found.values() if b and b.table.size <= FAN_OUT * table.size]
            yield bodies

    def _finished(self, body: Body, length: int) -> Iterator[Rule]:
        """The steps of `length` body literals in which the call follows `body`."""
        for call in self._calls(body.table.types):
            given = tuple(call.literal[n + 1] for n in self._inputs)
            is_new = given != tuple(range(len(self._inputs)))
            has_suffix = len(body.literals) + 1 < length
            if is_new and (not has_suffix or call.new and self._ends(body.literals, given)):
                late = set(range(len(body.table.types), len(body.table.types + call.new)))
                literals = (*body.literals, call.literal)
                yield from self._suffixed(literals, body.table.types + call.new, late, length)

    def _try_ending(self, literals: Rule, given: Row) -> bool:
        """Whether calls on `given` come to an end. What follows the call cannot change that."""
        fresh = itertools.count(max(variables(literals) | {len(given)}) + 1)
        head, call = (
            (self._template, *(next(own if p.sign == "+" else fresh) for p in self._places))
            for own in (iter(range(len(given))), iter(given))
        )
        return bool(self._engine.call("programs:ends", String(text([(head, *literals, call)]))))

    def _suffixed(
        self, literals: Rule, types: Types, late: set[int], length: int
    ) -> Iterator[Rule]:
        """`late` has the variables that depend on the call."""
        if len(literals) == length:
            rules = ((head, *literals) for head in self._heads(types))
            yield from filter(self._allows, filter(_tight, rules))
        elif late and not self._language.spent:
            options = self._language.options(types)
            self._language.effort += 1000 * len(options)
            for option in options:
                if late.intersection(option.literal) and min(option.literal[1:]) >= 0:
                    later = late | variables([option.literal]) - set(range(len(types)))
                    longer = (*literals, option.literal)
                    yield from self._suffixed(longer, types + option.new, later, length)

    def _heads(self, types: Types) -> Iterator[Row]:
        """An output of the head may be any variable of its type."""
        choices = [
            [self._inputs.index(n)]
            if place.sign == "+"
            else [each for each, kind in enumerate(types) if kind == place.type]
            for n, place in enumerate(self._places)
        ]
        return ((self._template, *chosen) for chosen in product(*choices))


def _tight(rule: Rule) -> bool:
    """Whether each literal that brings variables brings one that is used."""
    uses = [each for literal in rule for each in literal]
    known = variables(rule[:1])
    for literal in rule[1:]:
        new = variables([literal]) - known
        if new and not any(uses.count(each) > 1 for each in new):
            return False
        known |= new
    return True
