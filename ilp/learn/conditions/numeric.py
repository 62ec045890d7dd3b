"""Thresholds on numeric variables, and comparisons between two of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from proofwalk.ilp.aleph.bottom import Shape
from proofwalk.ilp.aleph.coverage import NEG, POS, bitset, indexes
from proofwalk.ilp.learn.conditions.chains import Chain, Examples, Form, listed, sample
from proofwalk.ilp.task.task import Place
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String, Var, compound

_Ranges = list[list[list[float]]]  # as `candidates:ranges` gives them

PROBED = 20  # examples of each side that show whether a variable is numeric
_INPUT, _CONSTANT = Place("+", ""), Place("#", "")


class Numbers:
    """Adds `>=`, `=<` and `>` to chains, after `number/1` where there are other values too.

    `forms` are the body modes, less those that only compare a number with a constant: they would
    give a literal for each value, where a threshold gives the few that matter.
    """

    def __init__(self, engine: Engine, bare: Chain, forms: Sequence[Form]) -> None:
        self._engine = engine
        self._at_least, self._at_most = (self._form(name, _CONSTANT) for name in (">=", "=<"))
        self._above, self._guard = self._form(">", _INPUT), self._form("number")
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
                if any(len(row) > 2 for row in rows):
                    elsewhere = origin[0] and self._engine.call("candidates:mixed", *origin)
                    self._mixed[origin] = bool(elsewhere) or any(row[1] for row in rows)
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
        if any(row[1] for side in ranges for row in side):
            self._mixed[chain.variables[name].origin] = True
        if not (guarded := self._guarded(chain, name)):
            return
        seen = [bitset([int(row[0]) for row in side]) for side in ranges]
        for form, sign, end in ((self._at_least, 1, 3), (self._at_most, -1, 2)):
            if any(each == form and arguments[0] == name for each, arguments in chain.body):
                continue
            values = [[(int(r[0]), sign * r[end]) for r in side if len(r) > 2] for side in ranges]
            cuts = _cuts(values, focus, most, sign)
            numbers = self._engine.call("candidates:number_of", [sign * cut + 0 for cut in cuts])
            for cut, number in zip(cuts, numbers, strict=True):
                child = guarded.add(form, (name, number))
                for side in (POS, NEG):
                    yes = bitset([index for index, value in values[side] if value >= cut])
                    child.component.record(side, seen[side], yes, 0)
                yield child

    def is_threshold(self, form: Form) -> bool:
        return form in (self._at_least, self._at_most)

    def comparisons(self, chain: Chain, one: str, other: str) -> list[tuple[Chain, Form, Shape]]:
        """That `one` is above `other`, and that it is below, each after the chain that it needs."""
        guarded = self._guarded(chain, one, other)
        if not (guarded and self._above.template):
            return []
        return [(guarded, self._above, pair) for pair in ((one, other), (other, one))]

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
        ranges: _Ranges = self._engine.call("candidates:ranges", String(question))
        return ranges

    def _form(self, name: str, *others: Place) -> Form:
        places = (_INPUT, *others)
        goal = compound(name, *(Var(str(n)) for n in range(len(places))))
        return Form(self._engine.call("candidates:builtin", goal), places, (name, len(places)))

    def _compares(self, form: Form) -> bool:
        signs = sorted(place.sign for place in form.places)
        return signs == ["#", "+"] and self._engine.call("candidates:compares", form.template)


def lower_first(body: Sequence[tuple[Form, Shape]]) -> list[tuple[Form, Shape]]:
    """The same literals, with the ends of an interval in the order in which people give them."""
    ordered = list(body)
    for n, ((one, its), (other, theirs)) in enumerate(pairwise(body)):
        if (one.predicate, other.predicate) == (("=<", 2), (">=", 2)) and its[0] == theirs[0]:
            ordered[n : n + 2] = body[n + 1], body[n]
    return ordered


def _cuts(
    values: list[list[tuple[int, float]]], focus: Examples, most: int, sign: int
) -> list[float]:
    """The best cut in each of `most` stretches of the values, as a round number.

    Values that were negated (`sign`) are cut in the same gaps, or else "not at most" could win
    over "at least", and hold where there is no value.
    """
    counts: defaultdict[float, list[int]] = defaultdict(lambda: [0, 0])
    for side in (POS, NEG):
        wanted = set(indexes(focus[side]))
        for index, value in values[side]:
            if index in wanted:
                counts[value][side] += 1
    order = sorted(counts)
    all_p, all_n = (sum(each[side] for each in counts.values()) for side in (POS, NEG))
    gaps, p, n = [], 0, 0
    for low, high in pairwise(order):
        p, n = p + counts[low][POS], n + counts[low][NEG]
        if not any(counts[low][side] == counts[high][side] == 0 for side in (POS, NEG)):
            gaps.append((_impurity(p, n) + _impurity(all_p - p, all_n - n), low, high))
    size = len(gaps) // most + bool(len(gaps) % most) or 1
    stretches = (gaps[::sign][at : at + size] for at in range(0, len(gaps), size))
    return [rounded(*min(stretch, key=lambda gap: gap[0])[1:]) for stretch in stretches]


def _impurity(p: int, n: int) -> float:
    return p * n / (p + n)


def rounded(low: float, high: float) -> float:
    """The roundest number above `low` and up to `high`; of several, the nearest to the middle."""
    if low < 0 <= high:
        return 0
    for digits in count(-math.ceil(math.log10(max(abs(low), abs(high))))):
        for near in ((low + high) / 2, high):
            if low < (value := round(near, digits)) <= high:
                return int(value) if value % 1 == 0 else value
    raise AssertionError
