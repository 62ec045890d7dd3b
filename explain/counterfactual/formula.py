"""Rules that only test the attributes of one case, as a table's do, read as a Boolean formula.

Each test and each conjunction is a bit of an integer. A literal is such a bit and a sign.
"""

import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from proofwalk.explain.counterfactual.balance import Balance
from proofwalk.explain.counterfactual.edits import Edit, Edits
from proofwalk.explain.counterfactual.space import EditSpace
from proofwalk.explain.facts.goals import VALUE, with_argument
from proofwalk.prolog.dates import NUMBER_TESTS, magnitude
from proofwalk.prolog.terms import (
    Compound,
    Term,
    Var,
    arguments,
    compound,
    conjuncts,
    head_and_body,
    predicate,
    substitute,
    variables,
)

Literal: TypeAlias = tuple[int, bool]
DEEPEST = 100  # rules that call each other
_ARITHMETIC: dict[str, Callable[[Any, Any], object]]
_ARITHMETIC = {"<": operator.lt, ">": operator.gt, "=<": operator.le, ">=": operator.ge}
_ARITHMETIC |= {"=:=": operator.eq, "=\\=": operator.ne}


class _Relational(Exception):
    """The rules do more than test attributes."""


@dataclass
class Attribute:
    """The one fact that fits `pattern`. Its value is None if it is missing, and True if it has
    no place for one. `thresholds` are the values that the rules name."""

    pattern: Term
    now: Any = None
    thresholds: list[Any] = field(default_factory=list)
    tests: list[tuple[int, Callable[[Any], object]]] = field(default_factory=list)

    @property
    def mask(self) -> int:
        """The bits of all its tests."""
        return sum(bit for bit, _ in self.tests)

    def edit(self, value: Any) -> Edit:
        """The edit that gives it `value`."""
        return Edit(self._fact(self.now), self._fact(value))

    def _fact(self, value: Any) -> Term:
        return () if value is None else substitute(self.pattern, {VALUE: value})

    def bits(self, value: Any) -> int:
        """The bits of the tests that `value` passes."""
        return sum(bit for bit, passes in self.tests if passes(value))


class Conjunction(NamedTuple):
    """`bit` is true if all bits of `needed` are, and none of `denied`."""

    bit: int
    needed: int
    denied: int


class Formula:
    """`goal` is the literal for the goal. Each of the `conjunctions` comes after its parts.

    With a `balance`, the goal rests instead on the `weighted` rules' literals, by their numbers.
    """

    def __init__(self, space: EditSpace, goal: Term, balance: Balance | None = None) -> None:
        self._space, self._things, self._count = space, arguments(goal), 0
        self.attributes: dict[Term, Attribute] = {}
        self.conjunctions: list[Conjunction] = []
        self._derived: dict[Term, Literal] = {}
        self._balance = balance
        self.goal = (0, True) if balance else self._derive(goal, DEEPEST)
        clauses = zip(balance.heads.items(), balance.model.clauses, strict=True) if balance else ()
        self.weighted = {n: self._either(head, [rule], DEEPEST) for (n, head), rule in clauses}
        for each, facts in zip(
            self.attributes.values(), space.facts([*self.attributes]), strict=True
        ):
            relation = space.relations[predicate(each.pattern)]
            for fact in facts:
                each.now = arguments(fact)[relation.at] if relation.at else True
                if facts[1:] or (relation.measure and magnitude(each.now) is None):
                    raise _Relational
        self._now = sum(each.bits(each.now) for each in self.attributes.values())
        self.toggled = cache(self._toggled)

    @classmethod
    def of(cls, space: EditSpace, goal: Term, balance: Balance | None) -> "Formula | None":
        """The rules for `goal` as a formula, or None if they do more than test attributes."""
        with suppress(_Relational):
            return cls(space, goal, balance)
        return None

    def truth(self, tests: int) -> int:
        """The bits of the `tests` that pass, and of the conjunctions that then hold."""
        for bit, needed, denied in self.conjunctions:
            if tests & needed == needed and not tests & denied:
                tests |= bit
        return tests

    def unsettled(self, tests: int, unknown: int) -> int:
        """The bits that may be either true or false, if the `unknown` tests may."""
        sure, possible = tests & ~unknown, tests | unknown
        for bit, needed, denied in self.conjunctions:
            if possible & needed == needed and not sure & denied:
                possible |= bit
                if sure & needed == needed and not possible & denied:
                    sure |= bit
        return possible ^ sure

    def holding(self, tests: int) -> set[int]:
        """The numbers of the weighted rules that hold if `tests` pass."""
        truth = self.truth(tests)
        return {n for n, (bit, sign) in self.weighted.items() if bool(truth & bit) == sign}

    def holds(self, literal: Literal, tests: int) -> bool:
        return bool(self.truth(tests) & literal[0]) == literal[1]

    def holds_after(self, edits: Edits) -> bool:
        """Whether the goal holds once `edits` are made."""
        tests = self._now ^ sum(map(self.toggled, edits))
        if self._balance:
            return (self._balance.spare(self.holding(tests)) >= 0) == self._balance.holds
        return self.holds(self.goal, tests)

    def _toggled(self, edit: Edit) -> int:
        """The bits of the tests whose outcome `edit` changes."""
        at = self._space.of(edit).at
        each = self.attributes.get(with_argument(edit.fact, at, VALUE) if at else edit.fact)
        value = (arguments(edit.new)[at] if at else True) if edit.new else None
        return each.bits(each.now) ^ each.bits(value) if each else 0

    def test(self, attribute: Attribute, passes: Callable[[Any], object]) -> Literal:
        """The literal for a new test of an attribute's value."""
        attribute.tests.append((bit := self._bit(), passes))
        return bit, True

    def all(self, literals: Iterable[Literal]) -> Literal:
        parts = set(literals)
        if len(parts) == 1:
            return parts.pop()
        needed, denied = (sum(bit for bit, s in parts if s == sign) for sign in (True, False))
        self.conjunctions.append(Conjunction(bit := self._bit(), needed, denied))
        return bit, True

    def any(self, literals: Iterable[Literal]) -> Literal:
        return negated(self.all(map(negated, literals)))

    def _bit(self) -> int:
        self._count += 1
        return 1 << self._count

    def _derive(self, goal: Term, depth: int) -> Literal:
        if goal not in self._derived:
            has_facts = predicate(goal) in {*self._space.relations, *self._space.fixed}
            if not depth or variables(goal) or has_facts:
                raise _Relational
            rules = self._space.rules.get(predicate(goal), ())
            self._derived[goal] = self._either(goal, rules, depth)
        return self._derived[goal]

    def _either(self, goal: Term, rules: Iterable[Term], depth: int) -> Literal:
        """The literal that is true if one of `rules` proves `goal`."""
        bodies = []
        for head, body in map(head_and_body, rules):
            pairs = [*zip(arguments(head), arguments(goal), strict=True)]
            if any(arguments(place) for place, _ in pairs):
                raise _Relational
            given: dict[Term, Term] = {p: value for p, value in pairs if isinstance(p, Var)}
            if substitute(head, given) == goal:
                bodies.append(self._body(arguments(substitute(body, given)), {}, depth - 1))
        return self.any(bodies)

    def _body(self, goals: Iterable[Term], cells: dict[Term, Attribute], depth: int) -> Literal:
        parts: dict[Term, Literal] = {}
        for goal in goals:
            key = predicate(goal)
            match goal:
                case _ if self._space.rules.get(key):
                    parts[goal] = self._derive(goal, depth)
                case _ if key in self._space.relations:
                    attribute, value = self._attribute(goal)
                    if isinstance(value, Var) and value not in cells:
                        cells[value] = attribute
                        parts[value] = self.test(attribute, lambda v: v is not None)
                    else:
                        parts[goal] = self._compared(attribute, "==", value)
                case Compound("\\+", (inner,)):
                    parts[goal] = negated(self._body(conjuncts(inner), dict(cells), depth))
                case Compound(name, (cell, value)) if cell in cells:
                    parts.pop(cell, None)  # No missing value passes a comparison.
                    parts[goal] = self._compared(cells[cell], name, value)
                case _:
                    raise _Relational
        return self.all(parts.values())

    def _attribute(self, goal: Term) -> tuple[Attribute, Term]:
        """What `goal` asks about, and the value that it asks for."""
        relation, places = self._space.relations[predicate(goal)], [*arguments(goal)]
        value: Term = True
        if relation.single and relation.at:
            value, places[relation.at] = places[relation.at], ()
        is_own = any(place in self._things for place in places)
        if not is_own or variables((*places,)) or (relation.at and not relation.single):
            raise _Relational
        pattern = compound(
            predicate(goal)[0],
            *(VALUE if n and n == relation.at else p for n, p in enumerate(places)),
        )
        return self.attributes.setdefault(pattern, Attribute(pattern)), value

    def _compared(self, attribute: Attribute, name: str, value: Term) -> Literal:
        attribute.thresholds.append(value)
        measure = self._space.relations[predicate(attribute.pattern)].measure
        if variables(value) or bool(measure) != (type(value) in (int, float, date)):
            raise _Relational
        if measure and measure.is_date != isinstance(value, date):
            raise _Relational
        name = NUMBER_TESTS.get(name, name) if isinstance(value, date) else name
        if name in _ARITHMETIC and measure:
            return self.test(attribute, lambda v: v is not None and _ARITHMETIC[name](v, value))
        if name not in ("=", "==", "\\=", "\\=="):
            raise _Relational
        same = name[0] == "="
        return self.test(
            attribute, lambda v: v is not None and (type(v) is type(value) and v == value) == same
        )


def negated(literal: Literal) -> Literal:
    return literal[0], not literal[1]
