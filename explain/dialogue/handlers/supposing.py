"""Cases as they are not: with other values, with an offer taken, or new and described."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from proofwalk.explain.dialogue import choices, settings
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.handlers import reasons, recourse, results
from proofwalk.explain.dialogue.handlers.verdicts import verdict
from proofwalk.explain.dialogue.handlers.what_if import NEW_CASE, what_if
from proofwalk.explain.dialogue.queries import Ask, Cases, Choice, Composed, Setting, WhatIf
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import with_argument
from proofwalk.explain.groups.influence import importances, spread
from proofwalk.explain.groups.naming import Names
from proofwalk.explain.groups.population import NONE, Group, Population
from proofwalk.explain.language.messages import supposing as messages
from proofwalk.explain.language.messages.layout import sentences
from proofwalk.explain.pictures.bars import bars
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term

OF_FOCUS: dict[Ask, Callable[[State, Composed], Draft]] = {
    Ask.WHY: reasons.of_case,
    Ask.IMPORTANCE: reasons.largest_of_case,
    Ask.COUNTERFACTUAL: recourse.of_case,
}
MOST_VALUES = 6  # to choose from


def verdicts(state: State, query: Composed, before: Group, after: Group) -> Draft:
    """The verdicts of a group before and after its values change. One case stays supposed."""
    if len(before) == 1:
        change = settings.change_of(before, query.suppose)
        return _entered(state, change, before.population.goal(before.rows[0]))
    names, groups = Names(before.population), (before, after)
    old, new = (group.population.verdicts[group.rows] for group in groups)
    pairs = Counter(zip(old[old != new].tolist(), new[old != new].tolist(), strict=True))
    moves = {(names.label(one), names.label(other)): n for (one, other), n in pairs.most_common()}
    draft = Draft(messages.turned(moves, len(before)))
    if Ask.VERDICT in query.ask:
        was, would_be = (results.verdicts(state, query, group).text for group in groups)
        sizes = [
            (f"{names.label(place)} {when}", int((places == place).sum()))
            for place in np.union1d(old, new)
            for when, places in (("before", old), ("after", new))
        ]
        draft = replace(draft, drawing=bars(messages.CAPTION, sizes))
        draft = draft.followed_by(messages.before_and_after(was, would_be))
    return draft.led_by(messages.supposing(settings.worded(before.population, query.suppose)), " ")


def offer(state: State, query: Composed, number: int) -> list[Draft]:
    """The claim in focus, as it stands once the offer with that `number` is taken."""
    made = state.made.get(state.focus.claim, [])
    if not 0 < number <= len(made):
        raise Error(messages.no_such_offer(number, len(made)))
    asked = _of_focus(query)
    if query.suppose:
        raise Error(messages.OFFER_ALONE)
    return [_entered(state, made[number - 1], state.focus.claim), *(f(state, query) for f in asked)]


def new_case(state: State, query: Composed, everyone: Population) -> list[Draft]:
    """Its verdict, or a question for the missing value that matters most.

    A missing value matters if the verdict differs among the known cases, once they all have the
    values that were given.
    """
    names, asked = Names(everyone), _of_focus(query)
    if state.actual.wording.row(everyone.goal(0)) is None:
        raise Error(messages.NOT_ONE_THING)
    given = _values(everyone, (*settings.resolved(everyone, query.cases.described), *query.suppose))
    alike = settings.supposed(Group(everyone, np.arange(len(everyone))), given).population
    sizes = importances(alike, spread(np.arange(len(alike))))
    missing = [name for name in sizes if all(name != one.column for one in given)]
    heading = Draft(messages.new_case(names.noun, settings.worded(everyone, given)))
    place, titles = int(alike.verdicts[0]), [names.column(n) for n in missing if sizes[n]]
    askable = [name for name in missing if name in everyone.features and everyone.column(name)][:1]
    state.last = replace(query, columns=(*askable,))  # A bare value in reply is of that column.
    if place == NONE or (alike.verdicts != place).any():
        state.move(Focus())
        place = 0 if everyone.is_yes_no else int(np.bincount(alike.verdicts + 1).argmax()) - 1
        number, question = int((alike.verdicts == place).sum()), [*map(names.column, askable)]
        text = messages.unsettled(titles, question, names.label(place), number, len(alike))
        return [heading, Draft(text, _answers(query, everyone, given, askable))]
    added = [fact for s in given for fact in settings.facts(everyone, s.column, NEW_CASE, s.value)]
    goal = with_argument(everyone.goal(0), 0, NEW_CASE)
    state.enter(state.actual.supposing(Change((*added,))), goal)
    state.take_up(goal)
    agrees = _has(state, everyone, place)  # An empty cell can give another verdict than any value.
    text = messages.settled(names.label(place), names.target)
    if titles or not agrees:
        text = sentences(text, messages.whatever_else(titles, len(alike)))
    if alike.probabilities is not None:
        chances = alike.probabilities[:, place]
        text = sentences(text, messages.between(names.label(place), chances.min(), chances.max()))
    if not agrees:
        state.enter(state.actual, None)
        return [heading, Draft(text, _answers(query, everyone, given, askable))]
    return [heading, Draft(text, verdict(state).choices), *(f(state, query) for f in asked)]


def _entered(state: State, change: Change, goal: Term | None) -> Draft:
    if not change:
        return replace(verdict(state), act=Act.WHAT_IF).led_by(messages.NO_DIFFERENCE, " ")
    draft = what_if(state, WhatIf(goal, change))
    return replace(draft, act=draft.act or Act.WHAT_IF)


def _of_focus(query: Composed) -> list[Callable[[State, Composed], Draft]]:
    if not {*query.ask} <= {Ask.VERDICT, *OF_FOCUS} or query.by or query.versus:
        raise Error(messages.NO_RECORD)
    return [OF_FOCUS[ask] for ask in query.ask if ask in OF_FOCUS]


def _values(everyone: Population, given: Sequence[Setting]) -> list[Setting]:
    """The value that each column has once all are `given`, in their order."""
    found: dict[str, Setting] = {}
    for each in given:
        column, row = everyone.column(each.column), np.zeros(1, np.intp)
        if each.op != "=" and column:
            if each.column not in found:
                raise Error(messages.no_amount(Names(everyone).column(each.column)))
            old = settings.applied(column.take(row), found[each.column], row)
            each = Setting(each.column, "=", settings.applied(old, each, row).cell(0) or 0)
        found[each.column] = each
    return [*found.values()]


def _has(state: State, everyone: Population, place: int) -> bool:
    """Whether the case in focus gets the class at `place`."""
    answer, claim = state.focus.answer, state.focus.claim
    if everyone.is_yes_no:
        return answer is not None and answer.verdict == everyone.classes[place]
    return state.actual.classes.label(claim or "") == everyone.classes[place]


def _answers(
    query: Composed, everyone: Population, given: Sequence[Setting], asked: Sequence[str]
) -> list[Choice]:
    """A choice for each category of the columns that are `asked` for, if they have only a few."""
    columns = ((name, everyone.column(name)) for name in asked)
    options = [
        Setting(name, "=", value)
        for name, column in columns
        if column and len(column.categories or ()) <= MOST_VALUES
        for value in column.categories or ()
    ]
    further = (replace(query, cases=Cases(described=(*given, one)), suppose=()) for one in options)
    texts = map(messages.with_value, settings.worded(everyone, options))
    return [*map(Choice, texts, further)] or [choices.RULES]
