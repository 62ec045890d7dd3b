"""Goals, facts and rules in which a date may be typed as 2024-01-31."""

import re
from collections.abc import Collection
from datetime import date

from proofwalk.ilp.store.fact_store import FactStore
from proofwalk.ilp.task.schema import Schema
from proofwalk.ilp.task.task import Task
from proofwalk.ilp.task.writing import written
from proofwalk.prolog.dates import DATE_TESTS, NUMBER_TESTS, typed_date
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Compound, Term, Var, arguments, predicate, subterms, variables

_QUOTED = r"'(?:[^'\\\n]|\\.)*'"
_VALUE = rf"date\([\d\s,]+\)|{_QUOTED}|[^(),]+?"


class TypedDates:
    """The predicates `names` have a date as their last argument."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = names

    @classmethod
    def of(cls, schema: Schema, task: Task, store: FactStore) -> "TypedDates":
        """For the schema's columns of dates, unless a task's facts have other values there."""
        names = schema.named("date")
        keys = {mode.predicate for mode in task.modes if mode.predicate[0] in names}
        goals = (Compound(name, tuple(Var(str(n)) for n in range(arity))) for name, arity in keys)
        facts = (fact for goal in goals for fact in store.facts(goal, 1))
        others = {predicate(fact)[0] for fact in facts if not isinstance(arguments(fact)[-1], date)}
        return cls(names - others)

    def in_term(self, term: Term, rule: Term = ()) -> Term:
        """`term` with its dates as dates, and compared as such. It shares variables with `rule`."""
        goals = (each for each in subterms((term, rule)) if self._gives_date(each))
        dated = {last for goal in goals if isinstance(last := arguments(goal)[-1], Var)}

        def converted(part: Term) -> Term:
            match part:
                case Compound(name, (*others, last)) if self._gives_date(part):
                    return Compound(name, (*others, _date(last, name)))
                case Compound(name, sides) if dated & {*sides} and name in _TESTS:
                    return Compound(_TESTS[name], tuple(_date(side, "this test") for side in sides))
                case Compound(name, parts):
                    return Compound(name, tuple(map(converted, parts)))
            return part

        return converted(term) if self.names else term

    def in_facts(self, text: str, file: str) -> str:
        """The text of a file of facts, with its lines in place."""
        names = "|".join(re.escape(each) for n in self.names for each in (written(n), f"'{n}'"))
        fact = rf"(?<![\w'])({names})(\((?:(?:{_QUOTED}|[^'(),])+,\s*)+)({_VALUE})(?=\s*\))"

        def converted(found: re.Match[str]) -> str:
            if not found[1] or re.fullmatch(r"\s*[A-Z_]\w*", found[3]):
                return found[0]
            value = found[3].strip("'\" ")
            if value.startswith("date("):
                value = "-".join(part.zfill(2) for part in re.findall(r"\d+", value))
            if not (day := typed_date(value)):
                raise Error(_needs_date(found[1]), file, text.count("\n", 0, found.end()) + 1)
            return found[1] + found[2] + written(day)

        return re.sub(rf"{fact}|{_QUOTED}|%.*|/\*[\s\S]*?\*/", converted, text) if names else text

    def _gives_date(self, term: Term) -> bool:
        return isinstance(term, Compound) and term.name in self.names and len(term.args) > 1


_TESTS = DATE_TESTS | {name: name for name in NUMBER_TESTS} | {"=:=": "==", "=\\=": "\\=="}
_TESTS |= {name: name for name in ("=", "\\=", "==", "\\==")}


def _date(value: Term, place: str) -> Term:
    if variables(value):
        return value
    if not (day := typed_date(value)):
        raise Error(_needs_date(place))
    return day


def _needs_date(place: str) -> str:
    return f"This value does not fit {place}. Give a date, such as 2024-01-31."
