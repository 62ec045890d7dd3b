"""Reads a typed goal whose ids, categories and dates are spelt as in the user's own data."""

import re
from collections.abc import Callable
from functools import cache, cached_property

from proofwalk.explain.facts.goals import with_argument
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.store.typed_dates import TypedDates
from proofwalk.prolog.terms import Compound, String, Term, compound, encode, predicate

LONGEST = 300  # characters of a goal about one case
_PLAIN_GOAL = re.compile(r"\s*(\w+)\(([^()]+)\)[\s.]*")
_LETTER = re.compile("[A-Z_]")  # always a variable
_LAST_QUOTED = re.compile(r"(,\s*')([^'\\\n]+)(?='\s*\))")


class Spelling:
    """A reader keeps ids as atoms and categories in lower case. A Prolog task is read as typed.

    `listed` has the types whose things are listed as facts, and `things` gives those of a type.
    """

    def __init__(
        self, model: Model, listed: set[Term], things: Callable[[str], list[Term]]
    ) -> None:
        self._prolog, self._store, self._task = model.worker, model.store, model.task
        self._listed, self._things = listed, things
        self._schema = model.schema
        self.differs = bool(model.store.has_cells or listed)

    def parse(self, text: str) -> Term:
        """The term that `text` means, in the spelling of the facts."""
        text = self._quoted(text) if self._store.has_cells else text
        term = self._prolog.questions.parsed(String(text.replace("\0", " ")))
        term = self.dates.in_term(term)
        return self._respelt(term) if self.differs else term

    def of_file(self, facts: str, file: str) -> str:
        """A file of facts, with its values as `parse` reads them and its lines in place."""
        category, facts = cache(self._category), self.dates.in_facts(facts, file)
        return _LAST_QUOTED.sub(lambda m: m[1] + category(m[2]), facts) if self.differs else facts

    def _quoted(self, text: str) -> str:
        """Prolog would take the id 101 for a number, L7 for a variable and L-7 for a difference."""
        if not (found := len(text) <= LONGEST and _PLAIN_GOAL.fullmatch(text)):
            return text
        name, (case, *values) = found[1], [part.strip() for part in found[2].split(",")]
        mode = next((mode for mode in self._task.modes if mode.predicate[0] == name), None)
        if mode is None or len(values) > 1 or not all((case, *values)):
            return text
        if mode.places()[-1][0].sign == "#":
            values = [self._quoted_category(value) for value in values]
        return f"{encode(name)}({', '.join([self._quoted_id(case), *values])})"

    def _quoted_id(self, text: str) -> str:
        if _LETTER.fullmatch(text) or (text.startswith("'") and text.casefold() not in self._ids):
            return text
        if text.isdecimal() or self._store.stated([text]):
            return encode(text)
        if (case := self._ids.get(text.casefold())) is not None:
            return encode(case)
        return text if text.isidentifier() else encode(text)  # An unknown L-8 is no difference.

    def _quoted_category(self, text: str) -> str:
        is_known = not _LETTER.fullmatch(text) and self._store.knows(text.casefold())
        return encode(text.casefold()) if is_known else text

    @cached_property
    def _ids(self) -> dict[str, Term]:
        """The cases, by their ids in lower case."""
        [(place, _), *_] = self._task.head_modes[0].places()
        return {str(case).casefold(): case for case in self._things(place.type)}

    def _respelt(self, term: Term) -> Term:
        match term:
            case Compound(name, (case, str(value))):
                term = compound(name, case, self._category(value))
            case Compound(name, parts):
                term = compound(name, *map(self._respelt, parts))
        return self._with_prefixes(term) if self._listed else term

    def _with_prefixes(self, term: Term) -> Term:
        """The id that a database has as 11 may be `visit_11` in the facts."""
        for mode in (each for each in self._task.modes if each.predicate == predicate(term)):
            for at, (place, value) in enumerate(mode.places(term)):
                is_id = isinstance(value, int) and place.type not in self._listed
                if is_id and self._store.stated([row := f"{place.type}_{value}"]):
                    term = with_argument(term, at, row)
        return term

    @cached_property
    def dates(self) -> TypedDates:
        return TypedDates.of(self._schema, self._task, self._store)

    def _category(self, value: str) -> str:
        """`basic` for 'Basic', unless the facts have that very spelling."""
        plain = value.casefold()
        return plain if plain != value and self._store.stated([plain, value]) == {plain} else value
