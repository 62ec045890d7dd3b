"""From the values that a query sets, raises or lowers to the facts and verdicts that follow."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from proofwalk.explain.contrast.whatif import checked
from proofwalk.explain.dialogue.queries import Setting
from proofwalk.explain.dialogue.selection import constant
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.groups.naming import Names
from proofwalk.explain.groups.population import YES_NO, Group, Population, of_table, population
from proofwalk.explain.language.messages import cases
from proofwalk.explain.language.messages import supposing as messages
from proofwalk.ilp.store.table import Column, Rows
from proofwalk.prolog.dates import magnitude
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, compound

DECIMALS = 10  # so that 0.1 raised by 0.2 is 0.3


def resolved(everyone: Population, settings: Sequence[Setting]) -> tuple[Setting, ...]:
    """With the predicates and the constants that they name."""
    found = []
    for each in settings:
        name = everyone.feature(each.column)
        column, title = everyone.column(name), Names(everyone).column(name)
        if column is None:
            raise Error(cases.several_values(title))
        if each.op == "=":
            found.append(Setting(name, "=", constant(everyone, name, each.value)))
            continue
        is_amount = isinstance(each.value, int | float) and not (column.is_date and each.percent)
        if column.categories is not None or not is_amount:
            raise Error(messages.no_amount(title))
        found.append(replace(each, column=name))
    return (*found,)


def worded(everyone: Population, settings: Sequence[Setting]) -> list[str]:
    names = Names(everyone)

    def said(one: Setting) -> str:
        column, value = everyone.column(one.column), names.value(one.column, one.value)
        if one.percent or (one.op != "=" and column and column.is_date):
            value = f"{one.value}%" if one.percent else f"{one.value} days"
        return messages.setting(names.column(one.column), one.op, value)

    return [*map(said, settings)]


def supposed(group: Group, settings: Sequence[Setting]) -> Group:
    """The same cases, with the values and the verdicts that they would have."""
    everyone = group.population
    if not settings or not len(group):
        return group
    if table := everyone.table:
        table = replace(table, columns=table.columns | _columns(group, settings))
        return replace(group, population=of_table(everyone.prover, table))
    world = everyone.prover.supposing(change_of(group, settings))
    return replace(group, population=world.once(population))


def change_of(group: Group, settings: Sequence[Setting]) -> Change:
    """The facts that `settings` add and remove."""
    everyone, add, remove = group.population, dict[Term, None](), dict[Term, None]()
    for name, new in _columns(group, settings).items():
        old = everyone.column(name) or new
        for row in group.rows:
            if old.cell(row) != new.cell(row):
                remove |= dict.fromkeys(facts(everyone, name, everyone.ids[row], old.cell(row)))
                add |= dict.fromkeys(facts(everyone, name, everyone.ids[row], new.cell(row)))
        if not everyone.table:  # A value that is derived cannot be replaced.
            checked(everyone.prover, Change(remove=(*remove,)[-1:]))
    return Change((*add,), (*remove,))


def facts(everyone: Population, name: str, case: Term, value: Term | None) -> list[Term]:
    """The fact that gives `case` this value, unless the value is the lack of one."""
    if everyone.arity(name) == 1:
        return [compound(name, case)] * (value == YES_NO[0])
    return [] if value is None else [compound(name, case, value)]


def applied(column: Column, setting: Setting, rows: Rows) -> Column:
    """An empty cell can be set, but stays empty if it is raised or lowered."""
    values, categories = column.values.copy(), column.categories
    if categories is not None:
        categories = tuple(dict.fromkeys((*categories, str(setting.value))))
        values[rows] = categories.index(str(setting.value))
    elif setting.op == "=":
        values[rows] = magnitude(setting.value)
    else:
        step = (magnitude(setting.value) or 0) * (1 if setting.op == "+" else -1)
        steps = abs(values[rows]) * step / 100 if setting.percent else step
        values[rows] = np.round(values[rows] + steps, DECIMALS)
    return replace(column, values=values, categories=categories)


def _columns(group: Group, settings: Sequence[Setting]) -> dict[str, Column]:
    found: dict[str, Column] = {}
    for each in settings:
        if column := found.get(each.column) or group.population.column(each.column):
            found[each.column] = applied(column, each, group.rows)
    return found
