"""The facts that a verdict could rest on, and which edits to them make sense."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from explain.contrast.columns import Column
from explain.knowledge import IS_A, Knowledge
from ilp.model import Model
from ilp.task import Mode, Place
from prolog.terms import (
    Compound,
    Predicate,
    Term,
    Var,
    arguments,
    compound,
    encode,
    predicate,
    substitute,
    variables,
)

REPLIES_KEPT = 1000
SAMPLE = 3000
REACH = 3  # How many facts away from the goal a part of the case may be.
FILLERS = 24


class Edit(NamedTuple):
    """A fact added, removed or given another value. `()` stands for no fact."""

    old: Term
    new: Term

    @property
    def fact(self) -> Term:
        return self.old or self.new


class Relation:
    """A predicate's facts. `at` is the place whose value can be replaced, if there is one."""

    def __init__(self, key: Predicate, rows: list[tuple[Term, ...]], modes: list[Mode]) -> None:
        name, arity = key
        self.columns = [
            Column([row[at] for row in rows], _places(modes, at)) for at in range(arity)
        ]
        self.is_link = name in IS_A and arity == 2
        measures = [at for at in range(1, arity) if self.columns[at].is_measure]
        at = measures[-1] if measures else arity - 1
        distinct = set(rows)
        self.single = (
            at > 0
            and not self.is_link
            and 0 < len(distinct) == len({row[:at] + row[at + 1 :] for row in distinct})
            and (bool(measures) or all(_gives_one(mode, at) for mode in modes))
        )
        self.at = at if self.single or self.is_link or measures else None
        self.measure = self.columns[at] if measures else None
        # An attribute is better changed than dropped; a tie to another thing is not.
        is_tie = not measures and at > 0 and "-" in self.columns[at].signs and self._is_key(at)
        self.is_attribute = self.at is not None and not is_tie
        # Each value of such a place belongs to one subject, as a car does to its train.
        self.parts = {
            at
            for at, column in enumerate(self.columns)
            if at and column.signs & {"-"} and at != self.at
            if len({(row[0], row[at]) for row in distinct}) == len(column.counts)
        }

    def paths(self, types: set[str]) -> Iterator[tuple[int, int, str]]:
        """The places from and to which a case extends: to `peers` of `types`, or to `parts`."""
        for (start, one), (end, other) in itertools.permutations(enumerate(self.columns), 2):
            is_thing = not (self.is_link or other.is_measure or "#" in other.signs)
            if is_thing and (start == 0 or "+" in one.signs):
                alike = other.types & types if other.types else one.counts.keys() & other.counts
                yield start + 1, end + 1, "peers" if alike else "parts"

    def _is_key(self, at: int) -> bool:
        return len(self.columns[at].counts) * 2 > self.columns[at].counts.total()


class Footing:
    """The base predicates under one predicate of a model."""

    def __init__(self, model: Model, knowledge: Knowledge, root: Predicate) -> None:
        self._call, self._knowledge, self._task = model.worker.call, knowledge, model.task
        found = {(p["name"], p["arity"]): p for p in self._call("footing:predicates", *root)}
        self.cost, self._height = lru_cache(SAMPLE)(self._cost), cache(self._find_height)
        self._replies = lru_cache(REPLIES_KEPT)(lambda _, *request: self._call(*request))
        self.relations: dict[Predicate, Relation] = {}
        for key, about in found.items():
            rows = self._call("footing:facts", *key, SAMPLE)
            if rows or not (about["ruled"] or key in model.task.targets):
                modes = [mode for mode in model.task.modes if mode.predicate == key]
                self.relations[key] = Relation(key, rows, modes)
        marks = {number for about in found.values() for number in about["numbers"]}
        self.setting = [self._base(key, marks) for key in self.relations]
        for key, about in found.items():
            bases = [compound("/", *p) for p in about["calls"] if tuple(p) in self.relations]
            if bases:
                self.setting.append(compound("rests", compound("/", *key), tuple(bases)))
            if about["ruled"]:
                self.setting.append(compound("ruled", compound("/", *key)))

    def recall(self, name: str, *args: Term | list[Term]) -> Any:
        """A call to Prolog, remembered: each turn of a negotiation repeats much of the last."""
        terms = tuple(tuple(arg) if isinstance(arg, list) else arg for arg in args)
        return self._replies(encode(terms), name, *terms)  # Only its text tells 1 from 1.0.

    def of(self, edit: Edit) -> Relation:
        return self.relations[predicate(edit.fact)]

    def numbers(self, edit: Edit) -> tuple[Column, float, float] | None:
        """The column, old number and new number, if `edit` moves one."""
        relation = self.of(edit)
        if relation.measure and relation.at and edit.old and edit.new:
            old, new = (arguments(fact)[relation.at] for fact in edit)
            if isinstance(old, int | float) and isinstance(new, int | float):
                return relation.measure, old, new
        return None

    def with_value(self, edit: Edit, value: Term) -> Edit:
        at = self.of(edit).at
        values = [value if n == at else old for n, old in enumerate(arguments(edit.fact))]
        return Edit(edit.old, compound(predicate(edit.fact)[0], *values))

    def topic(self, edit: Edit) -> Term:
        """What `edit` is about, whichever value it gives."""
        return self.with_value(edit, 0).new if self.of(edit).is_attribute else edit.fact

    def is_choice(self, edit: Edit) -> bool:
        """Whether `edit` puts one named value in place of another."""
        return bool(edit.old and edit.new) and not self.numbers(edit)

    def case(self, goal: Term) -> list[Term]:
        """The things of `goal`, their parts, and others of their own types that they relate to."""
        types = {place.type for mode in self._task.head_modes for place, _ in mode.places()}
        places = [
            (*key, *path)
            for key, relation in self.relations.items()
            for path in relation.paths(types)
        ]
        things = last = list(arguments(goal))
        for _ in range(REACH):
            near = self._call("footing:neighbours", last, places)
            last = [v for v in near if v not in things and not self._knowledge.is_kind(v)]
            things = things + last
        return things

    def filled(
        self, edits: Sequence[Edit], case: Sequence[Term], used: set[Term]
    ) -> list[list[Edit]]:
        """`edits` with likely values where they are open. A new thing's name is not in `used`."""
        if not variables(tuple(edit.new for edit in edits)):
            return [list(edits)] * all(map(self._fits, edits))
        choices: dict[Term, list[Term]] = {}
        for edit in edits:
            relation = self.of(edit)
            for at, value in enumerate(arguments(edit.new)):
                for variable in (v for v in variables(value) if v not in choices):
                    column = relation.columns[at]
                    known = [] if at in relation.parts else column.counts.most_common()
                    ranked = sorted((v for v, _ in known), key=lambda v: v not in case)[:FILLERS]
                    if not ranked or (at != relation.at and "#" not in column.signs):
                        ranked.append(self._invented(column, used))
                        used = used | {ranked[-1]}
                    choices[variable] = ranked
        each = max(2, int((FILLERS + 1) ** (1 / max(1, len(choices)))))
        short = [ranked[:-1][: each - 1] + ranked[-1:] for ranked in choices.values()]
        filled = []
        for values in itertools.islice(itertools.product(*short), 2 * FILLERS):
            given = dict(zip(choices, values, strict=True))
            filled.append([Edit(old, substitute(new, given)) for old, new in edits])
        return [edits for edits in filled if all(map(self._fits, edits))]

    def is_invented(self, thing: Term) -> bool:
        new = isinstance(thing, str) and thing.startswith("new_")
        return new and not any(
            thing in c.counts for r in self.relations.values() for c in r.columns
        )

    def _cost(self, edit: Edit) -> float:
        """How far-fetched `edit` is: about 1 for an ordinary fact, and less for a small move."""
        relation, values = self.of(edit), arguments(edit.new)
        if not edit.new:
            return 3 if relation.is_attribute else 1
        if not (edit.old and relation.at and relation.is_attribute):
            rarity = sum(map(Column.rarity, relation.columns, values)) / (1 + len(values))
            borrowed = sum(values[at] in relation.columns[at].counts for at in relation.parts)
            odd = relation.is_link + borrowed + len(values) - len(set(values))
            return 1 + rarity + sum(map(self.is_invented, values)) + 2 * odd
        old, new = (arguments(fact)[relation.at] for fact in edit)
        rarity = relation.columns[relation.at].rarity(new) / 10
        if moved := self.numbers(edit):
            return min(2, abs(moved[2] - moved[1]) / moved[0].spread) + rarity
        return (self._apart(old, new) / 10 if relation.is_link else 0.5) + rarity

    def _apart(self, one: Term, other: Term) -> float:
        """How far two concepts are in the hierarchy. One as specific as the other is nearer."""
        ups = [[thing, *self._knowledge.ancestors(thing)] for thing in (one, other)]
        paths = (n + ups[1].index(kind) for n, kind in enumerate(ups[0]) if kind in ups[1])
        return min(paths, default=10) + 3 * abs(self._height(one) - self._height(other))

    def _find_height(self, kind: Term) -> int:
        """1 for a kind with kinds below it, 0 for one with only individuals."""
        links = (key[0] for key, relation in self.relations.items() if relation.is_link)
        below = (self._knowledge.facts(compound(link, Var("X"), kind), FILLERS) for link in links)
        return any(self._knowledge.is_kind(arguments(f)[0]) for f in itertools.chain(*below))

    def _fits(self, edit: Edit) -> bool:
        """Whether the new fact is no target, and keeps to the types and a circle-free hierarchy."""
        relation, values = self.of(edit), arguments(edit.new)
        if predicate(edit.new) in self._task.targets:
            return False
        if relation.is_link and values:
            thing, kind = values
            above = (kind, *self._knowledge.ancestors(kind))
            if thing in above or kind not in relation.columns[1].counts:
                return False
        return edit.old != edit.new and all(map(self._is_typed, relation.columns, values))

    def _is_typed(self, column: Column, value: Term) -> bool:
        if value in column.counts or not column.types or self.is_invented(value):
            return True
        if isinstance(value, int | float):
            return bool(column.numbers) or not column.counts
        columns = (each for relation in self.relations.values() for each in relation.columns)
        types = {kind for each in columns if value in each.counts for kind in each.types}
        return not types or bool(types & column.types)

    def _invented(self, column: Column, used: set[Term]) -> str:
        stem = f"new_{min(column.types, default='thing')}"
        names: Iterator[str] = (f"{stem}_{n}" if n > 1 else stem for n in itertools.count(1))
        return next(name for name in names if name not in used and self.is_invented(name))

    def _base(self, key: Predicate, marks: set[float]) -> Term:
        relation = self.relations[key]
        attribute: Term = "none"
        if relation.at:
            values = relation.measure.candidates(marks) if relation.measure else "open"
            attribute = compound(
                "at", relation.at + 1, "single" if relation.single else "many", values
            )
        return compound("base", compound("/", *key), attribute)


def _places(modes: Sequence[Mode], at: int) -> list[Place]:
    marks = (arguments(mode.template)[at] for mode in modes)
    plain = (m for m in marks if isinstance(m, Compound) and m.name in ("+", "-", "#"))
    return [place for mark in plain for place, _ in Mode(None, mark).places()]


def _gives_one(mode: Mode, at: int) -> bool:
    """Whether `mode` makes the place an attribute, and not a thing that there may be more of."""
    signs = {place.sign for place in _places([mode], at)}
    return signs <= {"#"} or (mode.recall == 1 and signs == {"-"})
