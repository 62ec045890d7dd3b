"""The facts that a verdict could rest on, and which edits to them make sense."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from proofwalk.explain.counterfactual.columns import Column
from proofwalk.explain.counterfactual.relations import Relation
from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import VALUE, with_argument
from proofwalk.explain.language.vocabulary import Vocabulary
from proofwalk.ilp.model.model import Model
from proofwalk.prolog.terms import (
    Predicate,
    Term,
    arguments,
    compound,
    predicate,
    substitute,
    subterms,
    variables,
)

SAMPLE = 2000  # facts of each predicate
REACH = 3  # How many facts away from the goal a part of the case may be.
FILLERS = 24


class Edit(NamedTuple):
    """A fact added, removed or given another value. `()` stands for no fact."""

    old: Term
    new: Term

    @property
    def fact(self) -> Term:
        return self.old or self.new


Edits: TypeAlias = tuple[Edit, ...]


def change_of(edits: Edits) -> Change:
    return Change(tuple(e.new for e in edits if e.new), tuple(e.old for e in edits if e.old))


class EditSpace:
    """The rules and the base predicates under one predicate of a model."""

    def __init__(
        self, model: Model, knowledge: Knowledge, vocabulary: Vocabulary, root: Predicate
    ) -> None:
        self._column, noun = vocabulary.column, vocabulary.noun
        self.call, self._knowledge, self._task = model.worker.call, knowledge, model.task
        self.cost = lru_cache(SAMPLE)(self._cost)
        self.rules: dict[Predicate, list[Term]] = {}
        self.relations: dict[Predicate, Relation] = {}
        self.fixed: set[Predicate] = set()  # whose facts are no matter of the case
        self._calls: dict[Predicate, list[Predicate]] = {}
        modes = [(mode.predicate, mode) for mode in model.task.modes]
        survey = self.call("footing:survey", *root, SAMPLE)
        # Facts are about a node, which is thus a name, but only give a speed, which is an amount.
        stated = {(about["name"], about["arity"]) for about in survey if about["facts"]}
        subjects = {p.type for key, mode in modes if key in stated for p, _ in mode.places()[:1]}
        heads = {place.type for mode in model.task.head_modes for place, _ in mode.places()}
        cases = {kind for kind in heads & subjects if noun(kind) != "number"}
        for about in survey:
            key = about["name"], about["arity"]
            self.rules[key], self._calls[key] = about["rules"], [*map(tuple, about["calls"])]
            if about["facts"] or not (about["rules"] or key in model.task.targets):
                own = [mode for its, mode in modes if its == key]
                relation = Relation(key, about["columns"], own, knowledge.listed, cases)
                # Nothing could make 3 even.
                kinds = [{*map(noun, column.types)} for column in relation.columns]
                if kinds and all("number" in each for each in kinds):
                    self.fixed.add(key)
                else:
                    self.relations[key] = relation

    @cached_property
    def setting(self) -> list[Term]:
        """All this as `repairs.pl` takes it."""
        parts = subterms(tuple(itertools.chain(*self.rules.values())))
        marks = {part for part in parts if isinstance(part, int | float)}
        setting = [self._base(key, marks) for key in self.relations]
        for key, calls in self._calls.items():
            if bases := tuple(compound("/", *p) for p in calls if p in self.relations):
                setting.append(compound("rests", compound("/", *key), bases))
            if self.rules[key]:
                setting.append(compound("ruled", compound("/", *key)))
        return [*setting, compound("marks", (*marks,)), compound("orders", self.orders)]

    @cached_property
    def orders(self) -> tuple[tuple[str, ...], ...]:
        """The lists of predicates whose facts may lead in no circle."""
        plain = (key for key, one in self.relations.items() if not one.is_link and one.is_order)
        return (tuple(self._knowledge.links), *((name,) for name, _ in plain))

    def verdict(self, goal: Term, change: Change) -> str:
        """The verdict with `change` in place, or "circular"."""
        return str(self.call("repairs:verdict", goal, change.add, change.remove, self.orders))

    def facts(self, patterns: list[Term]) -> list[list[Term]]:
        return list(self.call("footing:instances", patterns))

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
        return Edit(edit.old, edit.fact if at is None else with_argument(edit.fact, at, value))

    def topic(self, edit: Edit, case: Sequence[Term] | None) -> Term:
        """What `edit` is about, whichever value it gives, and whichever stranger it brings in."""
        relation, name = self.of(edit), predicate(edit.fact)[0]
        fact = self.with_value(edit, 0).new if relation.is_attribute else edit.fact
        if case is None or not edit.new:
            return fact
        places = zip(arguments(fact), relation.columns, strict=True)
        is_named = ((v, v in case or "#" in c.signs or not c.signs) for v, c in places)
        return compound(name, *(v if named or self.is_invented(v) else 0 for v, named in is_named))

    def is_loss(self, edit: Edit) -> bool:
        """Whether a number or a table's cell merely goes missing, which is a last resort."""
        return not edit.new and bool(self.of(edit).measure or self._column(edit.old))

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
            near = self.call("footing:neighbours", last, places) if last and places else []
            last = [v for v in near if v not in things and not self._knowledge.is_kind(v)]
            things = things + last
        return things

    def filled(
        self, edits: Sequence[Edit], case: Sequence[Term], used: set[Term]
    ) -> list[list[Edit]]:
        """`edits` with likely values where they are open. A new thing's name is not in `used`."""
        if not variables(tuple(edit.new for edit in edits)):
            return self._fitting([list(edits)])
        choices: dict[Term, list[Term]] = {}
        for edit in edits:
            relation = self.of(edit)
            for at, value in enumerate(arguments(edit.new)):
                for variable in (v for v in variables(value) if v not in choices):
                    column = relation.columns[at]
                    known = [] if at in relation.parts else column.counts.most_common()
                    ranked = sorted((v for v, _ in known), key=lambda v: v not in case)[:FILLERS]
                    if relation.is_link and at and edit.old:
                        above = self._knowledge.ancestors(arguments(edit.old)[at])
                        ranked = [*dict.fromkeys([*itertools.islice(above, FILLERS // 2), *ranked])]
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
        return self._fitting(filled)

    def is_sampled(self, edits: Sequence[Edit]) -> bool:
        """Whether the data has more values for their open places than `filled` tries."""
        places = (zip(arguments(e.new), self.of(e).columns, strict=False) for e in edits)
        counts = [len(c.counts) for value, c in itertools.chain(*places) if variables(value)]
        return bool(counts) and (max(counts) + 1) ** len(counts) > FILLERS

    def _fitting(self, sets: list[list[Edit]]) -> list[list[Edit]]:
        """The sets that fit. Where a thing has its one value already, that gives way."""
        added = [*{e for edits in sets for e in edits if not e.old and self.of(e).single}]
        held = self.facts([self.with_value(edit, VALUE).new for edit in added]) if added else []
        old = {
            edit: Edit(facts[0], edit.new) for edit, facts in zip(added, held, strict=True) if facts
        }
        sets = [[old.get(edit, edit) for edit in edits] for edits in sets]
        return [edits for edits in sets if all(map(self.fits, edits))]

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
        if relation.is_link:
            return float(
                self.call("hierarchy:apart", self._knowledge.links, old, new) / 10 + rarity
            )
        return 0.5 + rarity + relation.is_owned

    def fits(self, edit: Edit) -> bool:
        """Whether it changes something, and its new fact is no target and keeps to the types."""
        relation, values = self.of(edit) if edit.fact else None, arguments(edit.new)
        if not relation or edit.old == edit.new or predicate(edit.new) in self._task.targets:
            return False
        if any(isinstance(subject, tuple) for subject in arguments(edit.fact)[:1]):
            return False  # Nothing could make [2] empty.
        if relation.is_link and values and values[1] not in relation.columns[1].counts:
            return self._knowledge.is_kind(values[1])
        fresh = zip(relation.columns, values, strict=False)
        return all(v in arguments(edit.old) or self._is_typed(column, v) for column, v in fresh)

    def _is_typed(self, column: Column, value: Term) -> bool:
        if value in column.counts or not column.types or self.is_invented(value):
            return True
        if isinstance(value, int | float):
            return bool(column.numbers) or not column.counts
        usual = itertools.islice(column.counts, FILLERS)
        if (
            self._knowledge.is_kind(value)
            and column.counts
            and not any(map(self._knowledge.is_kind, usual))
        ):
            return False  # Nobody has the class "female" for a child.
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
