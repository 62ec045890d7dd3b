"""What would most often change the verdicts of a group."""

from collections import Counter
from dataclasses import replace

import numpy as np

from proofwalk.explain.counterfactual.counterfactuals import counterfactuals
from proofwalk.explain.counterfactual.limits import Limits
from proofwalk.explain.dialogue import choices, settings
from proofwalk.explain.dialogue.handlers import negotiation
from proofwalk.explain.dialogue.handlers.reasons import CLASSES, by_verdict
from proofwalk.explain.dialogue.queries import Ask, Choice, Composed, Counterfactual, Setting
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.selection import place_of_class
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.groups.influence import spread, table_rules, turning_values
from proofwalk.explain.groups.naming import Names
from proofwalk.explain.groups.population import Group, Population, population
from proofwalk.explain.language.messages import influence as messages
from proofwalk.explain.language.messages.layout import lines
from proofwalk.ilp.store.table import Mask, Rows, Table
from proofwalk.prolog.terms import predicate

MOST_SEARCHED = 5  # cases of each verdict, where each needs a search of its own


def of_case(state: State, query: Composed) -> Draft:
    everyone, to, feature = state.actual.once(population), None, None
    if query.wanted is not None:
        to = everyone.classes[place_of_class(everyone, query.wanted)]
    if len(query.columns) == 1:
        feature = query.columns[0], everyone.arity(query.columns[0])
    draft = negotiation.first_offer(state, Counterfactual(feature=feature, to=to))
    return replace(draft, act=draft.act or Counterfactual.act)


def changes(state: State, query: Composed, group: Group) -> Draft:
    """For each verdict, the changes that turn most of its cases, within the constraints."""
    if len(group) == 1:
        return of_case(state, query)
    everyone, names = group.population, Names(group.population)
    wanted = None if query.wanted is None else place_of_class(everyone, query.wanted)
    limits = Limits((*state.actual.topoi.each, *state.limits))
    label, most = "" if wanted is None else names.label(wanted), query.top or choices.SHOWN
    parts = [(place, part) for place, part in by_verdict(group) if place != wanted]
    if not parts:
        return Draft(messages.have_it(label) if label else messages.NO_VERDICTS)
    said, onward = [], []
    for place, part in parts[:CLASSES]:
        if table := everyone.table:
            rows = spread(part.rows)
            turned = _by_values(everyone, table, rows, wanted, limits)
            best = [one for one in turned if one.column in (query.columns or [one.column])][:most]
            texts = dict(zip(best, settings.worded(everyone, best), strict=True))
            items = [messages.one_value(texts[one], turned[one], len(rows)) for one in best]
            for one in best[:1]:
                after = Composed((Ask.VERDICT,), query.cases, (*query.suppose, one))
                onward.append(Choice(messages.suppose(texts[one]), after))
        else:
            rows = spread(part.rows, MOST_SEARCHED)
            items = [
                messages.smallest_change([*map(names.column, features)], number, len(rows))
                for features, number in _by_search(query, everyone, rows, limits).most_common(most)
            ]
        said.append(messages.changes(names.label(place), label, len(part), len(rows), items))
    return Draft(lines(*said), onward)


def _by_values(
    everyone: Population, table: Table, rows: Rows, wanted: int | None, limits: Limits
) -> dict[Setting, int]:
    """For each column, the one value that turns most of `rows`, and how many; the best first."""
    rules, part, each = table_rules(everyone, table), table.take(rows), np.arange(len(rows))
    before, best = rules.places(part), dict[str, tuple[Setting, int]]()
    is_any = wanted is None or everyone.is_yes_no
    for name, value in turning_values(everyone, table):
        setting = Setting(name, "=", value)
        column = settings.applied(part.columns[name], setting, each)
        after = rules.places(replace(part, columns=part.columns | {name: column}))
        turns = after != before if is_any else after == wanted
        number = int((turns & _allowed(everyone, part, setting, limits)).sum())
        if number > best.get(name, (setting, 0))[1]:
            best[name] = setting, number
    return dict(sorted(best.values(), key=lambda pair: -pair[1]))


def _allowed(everyone: Population, part: Table, setting: Setting, limits: Limits) -> Mask:
    """The rows that `limits` let have the value. Rows with the same old value fare alike."""
    name, column = setting.column, part.columns[setting.column]
    if not any(limit.covers(anything(name, 2)) for limit in limits.each):
        return np.ones(len(part), bool)
    _, firsts, places = np.unique(column.values, return_index=True, return_inverse=True)

    def allows(row: int) -> bool:
        values = setting.value, column.cell(row)
        return limits.allows(*(settings.facts(everyone, name, part.ids[row], v) for v in values))

    return np.array([*map(allows, firsts)], bool)[places]


def _by_search(
    query: Composed, everyone: Population, rows: Rows, limits: Limits
) -> Counter[tuple[str, ...]]:
    """How often each set of predicates makes the smallest change of one of `rows`."""
    prover, found = everyone.prover, Counter[tuple[str, ...]]()
    if query.columns:
        limits = Limits((*limits.each, *negotiation.all_fixed_but(prover, query.columns)))
    for row in rows:
        goal = everyone.goal(row)
        if not everyone.is_yes_no:
            wanted = query.wanted
            place = everyone.verdicts[row] if wanted is None else place_of_class(everyone, wanted)
            goal = prover.classes.with_label(goal, everyone.classes[place])
        for change in counterfactuals(prover, goal, limits, 1).changes[:1]:
            found[(*sorted({predicate(fact)[0] for fact in (*change.add, *change.remove)}),)] += 1
    return found
