"""Thresholds on variables that hold numbers or dates, and comparisons between two of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import ge, le

import numpy as np

from proofwalk.ilp.aleph.bottom import Shape
from proofwalk.ilp.aleph.coverage import NEG, POS, bitset, indexes
from proofwalk.ilp.learn.conditions.chains import Chain, Examples, Form, listed, sample
from proofwalk.ilp.learn.conditions.thresholds import best_gaps
from proofwalk.ilp.task.task import Place
from proofwalk.prolog.dates import DATE_TESTS, NUMBER_TESTS, from_day_number
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String, Var, compound

_Ranges = list[list[list[float]]]  # for each side, the rows of `candidates:ranges`
_KIND, _LEAST, _GREATEST = 1, 2, 3  # places in such a row
_DATES = 2  # the kind of a row that has only dates

PROBED = 20  # examples of each side that show whether a variable is numeric
_INPUT, _CONSTANT = Place("+", ""), Place("#", "")


class NumericLiterals:
    """Adds `>=`, `=<` and `>` to chains, after `number/1` where there are other values too.
    Dates get `@>=`, `@=<` and `@>`.

    `forms` are the body modes, less those that only compare a number with a constant: they would
    give a literal for each value, where a threshold gives the few that matter.
    """

    def __init__(self, engine: Engine, bare: Chain, forms: Sequence[Form]) -> None:
        self._engine = engine
        self._at_least, self._at_most = (self._form(name, _CONSTANT) for name in (">=", "=<"))
        self._above, self._guard = self._form(">", _INPUT), self._form("number")
        self._date_forms: dict[Form, Form] = {}
        self._dated: set[tuple[int, int]] = set()  # origins
        self._wanted = self._at_least.template and self._at_most.template
        self.forms = [form for form in forms if not (self._wanted and self._compares(form))]
        # A number that things are looked up by is a name. Its order tells only how files were made.
        self._names = {
            place.type
            for form in self.forms
            for place in form.places
            if place.sign != "#"
            and (place.sign == "+" or all(each.sign != "+" for each in form.places))
            and (
                any(each.type != place.type for each in form.places)
                or [place.type] == [each.type for each in bare.variables.values()]
            )
        }
        self._mixed: dict[tuple[int, int], bool | None] = {}  # by origin; None if never a number
        self._ranges: dict[tuple[str, str], _Ranges] = {}

    def numeric(self, chain: Chain, examples: Examples) -> list[str]:
        """The variables of `chain`, which holds of `examples`, that are worth comparing."""
        found = []
        for name in chain.locals if chain.body else chain.variables:
            kind, depth, origin = chain.variables[name]
            if not self._wanted or kind in self._names or depth is None:
                continue
            if origin not in self._mixed:
                rows = sum(self._ask(chain, name, sample(examples, PROBED)), [])
                self._mixed[origin] = None
                if {row[_KIND] for row in rows if row[_KIND] or len(row) > 2} == {_DATES}:
                    self._dated.add(origin)
                    self._mixed[origin] = False
                elif any(len(row) > 2 and row[_KIND] != _DATES for row in rows):
                    elsewhere = origin[0] and self._engine.candidates.mixed(*origin)
                    self._mixed[origin] = bool(elsewhere) or any(row[_KIND] for row in rows)
            if self._mixed[origin] is not None:
                found.append(name)
        return found

    def thresholds(
        self, chain: Chain, name: str, holds: Examples, focus: Examples, most: int
    ) -> Iterator[Chain]:
        """Up to `most` each way that part the examples in `focus`, with their coverage recorded."""
        if (key := (chain.component.text, name)) not in self._ranges:
            self._ranges[key] = self._ask(chain, name, holds)
        ranges = self._ranges[key]
        dated = chain.variables[name].origin in self._dated
        kinds = {row[_KIND] for side in ranges for row in side if row[_KIND] or len(row) > 2}
        if dated and kinds - {_DATES}:
            return  # Any other term would sort before or after every date.
        if kinds - {0} and not dated:
            self._mixed[chain.variables[name].origin] = True
        if not (guarded := self._guarded(chain, name)):
            return
        seen = [bitset([int(row[0]) for row in side]) for side in ranges]
        wanted = [set(indexes(side)) for side in focus]
        # A chain can give an example several values. "At least" holds if it holds of the greatest.
        for form, holds_of, end in ((self._at_least, ge, _GREATEST), (self._at_most, le, _LEAST)):
            form = self._for_dates(form) if dated else form
            if any(each == form and arguments[0] == name for each, arguments in chain.body):
                continue
            values = [
                [(int(r[0]), r[end]) for r in side if len(r) > 2 and dated == (r[_KIND] == _DATES)]
                for side in ranges
            ]
            pos, neg = ([v for n, v in values[side] if n in wanted[side]] for side in (POS, NEG))
            gaps = best_gaps(np.array(pos + neg), np.arange(len(pos + neg)) < len(pos), most, dated)
            cuts = [gap.at_least if holds_of is ge else gap.at_most for gap in gaps]
            bounds = [*map(from_day_number, cuts)] if dated else cuts
            numbers = self._engine.candidates.number_of(bounds)
            for cut, number in zip(cuts, numbers, strict=True):
                child = guarded.add(form, (name, number))
                for side in (POS, NEG):
                    yes = bitset([index for index, value in values[side] if holds_of(value, cut)])
                    child.component.record(side, seen[side], yes, 0)
                yield child

    def is_threshold(self, form: Form) -> bool:
        name = form.predicate[0]
        return form in (self._at_least, self._at_most) or (
            form in self._date_forms.values() and name != "@>"
        )

    def comparisons(self, chain: Chain, one: str, other: str) -> list[tuple[Chain, Form, Shape]]:
        """That `one` is above `other`, and that it is below, each after the chain that it needs."""
        guarded = self._guarded(chain, one, other)
        if not (guarded and self._above.template):
            return []
        dated, also = (chain.variables[name].origin in self._dated for name in (one, other))
        if dated != also:
            return []
        above = self._for_dates(self._above) if dated else self._above
        return [(guarded, above, pair) for pair in ((one, other), (other, one))]

    def _for_dates(self, form: Form) -> Form:
        if form not in self._date_forms:
            self._date_forms[form] = self._form(DATE_TESTS[form.predicate[0]], *form.places[1:])
        return self._date_forms[form]

    def _guarded(self, chain: Chain, *names: str) -> Chain | None:
        for name in names:
            if self._mixed.get(chain.variables[name].origin):
                if not self._guard.template:
                    return None
                if (self._guard, (name,)) not in chain.body:
                    chain = chain.add(self._guard, (name,))
        return chain

    def _ask(self, chain: Chain, name: str, examples: Examples) -> _Ranges:
        question = f"{listed(examples)}-[{chain.component.text}]-{name}"
        ranges: _Ranges = self._engine.candidates.ranges(String(question))
        return ranges

    def _form(self, name: str, *others: Place) -> Form:
        places = (_INPUT, *others)
        goal = compound(name, *(Var(str(n)) for n in range(len(places))))
        return Form(self._engine.candidates.builtin(goal), places, (name, len(places)))

    def _compares(self, form: Form) -> bool:
        signs = sorted(place.sign for place in form.places)
        return signs == ["#", "+"] and self._engine.candidates.compares(form.template)


def lower_first(body: Sequence[tuple[Form, Shape]]) -> list[tuple[Form, Shape]]:
    """The same literals, with the ends of an interval in the order in which people give them."""
    ordered = list(body)
    for n, ((one, its), (other, theirs)) in enumerate(pairwise(body)):
        names = [NUMBER_TESTS.get(name, name) for name, _ in (one.predicate, other.predicate)]
        if names == ["=<", ">="] and its[0] == theirs[0]:
            ordered[n : n + 2] = body[n + 1], body[n]
    return ordered
