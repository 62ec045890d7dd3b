"""The executor of composed queries: it selects the cases, and joins the answers."""

from collections.abc import Callable
from dataclasses import replace

from proofwalk.explain.dialogue import settings
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.handlers import (
    comparing,
    reasons,
    records,
    recourse,
    results,
    supposing,
)
from proofwalk.explain.dialogue.queries import Ask, Cases, Choice, Composed
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.selection import select, within
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.groups.naming import Names
from proofwalk.explain.groups.population import Group, population
from proofwalk.explain.language.messages import cases as messages
from proofwalk.explain.language.messages.layout import lines
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import arguments, variables

ANSWERS: dict[Ask, Callable[[State, Composed, Group], Draft]] = {
    Ask.VERDICT: results.verdicts,
    Ask.WHY: reasons.rules,
    Ask.IMPORTANCE: reasons.importance,
    Ask.COUNTERFACTUAL: recourse.changes,
    Ask.MISTAKES: results.mistakes,
    Ask.SCORES: results.scores,
    Ask.LABELS: records.labels,
    Ask.COUNT: records.count,
    Ask.SHOW: records.show,
    Ask.STATISTIC: records.statistic,
}
FOLLOW_UPS = {
    Ask.VERDICT: "What does the model predict for them?",
    Ask.WHY: "Why do they get those verdicts?",
    Ask.SCORES: "How accurate is it for them?",
    Ask.MISTAKES: "Which of them does it get wrong?",
    Ask.SHOW: "List them",
}
MOST_FOLLOW_UPS = 3


def execute(state: State, query: Composed) -> Draft:
    everyone = state.actual.once(population)
    if not len(everyone):
        raise Error(messages.NO_CASES)
    query = replace(
        query,
        ask=tuple(dict.fromkeys(query.ask)) or (Ask.COUNT,),
        cases=_spelled_out(state, query.cases),
        columns=tuple(map(everyone.feature, query.columns)),
        suppose=settings.resolved(everyone, query.suppose),
    )
    if query.offer is not None:
        draft = _joined(supposing.offer(state, query, query.offer))
        return replace(draft, act=Act.WHAT_IF, cases=1)
    if query.cases.described:
        draft = _joined(supposing.new_case(state, query, everyone))
        return replace(draft, act=Act.WHAT_IF, cases=1)
    group = select(everyone, query.cases)
    if len(group) == 1:
        state.take_up(everyone.goal(group.rows[0]))
    else:
        state.move(Focus())
    if not len(group):
        draft = Draft(_heading(group))
    elif query.by or query.versus is not None:
        draft = _compare(state, query, group)
    else:
        draft = _answer(state, query, group)
    state.last = query
    if len(group) > 1:
        draft = replace(draft, choices=[*draft.choices, *_follow_ups(query)])
    return replace(draft, cases=draft.cases or (len(group) if group.words else None))


def _spelled_out(state: State, cases: Cases) -> Cases:
    """With `previous` replaced by the last group, or else by the case in focus."""
    if not cases.previous:
        return cases
    if state.last:
        return within(state.last.cases, cases)
    named = arguments(state.context.case or "")[:1]
    return within(Cases(ids=() if variables(named) else named), cases)


def _answer(state: State, query: Composed, group: Group) -> Draft:
    is_named = len(group) == 1 and query.cases.ids and not query.cases.conditions
    after = settings.supposed(group, query.suppose)
    drafts = [supposing.verdicts(state, query, group, after)] if query.suppose else []
    asks = [ask for ask in query.ask if not (query.suppose and ask is Ask.VERDICT)]
    draft = _joined([*drafts, *(ANSWERS[ask](state, query, after) for ask in asks)])
    if query.suppose and len(group) == 1:
        draft = replace(draft, act=Act.WHAT_IF)
    return (
        draft if is_named and draft.text else draft.led_by(_heading(group), "\n" * bool(draft.text))
    )


def _compare(state: State, query: Composed, group: Group) -> Draft:
    if query.suppose:  # Each group has its own verdicts before and after.
        answers = (_answer(state, query, each) for each in comparing.groups(query, group) if each)
        return _joined([Draft(each.text) for each in answers])
    if query.versus and len(group) == 1 and len(query.versus.ids) == 1:
        return replace(comparing.two_cases(state, select(group.population, query.versus)), cases=2)
    groups = comparing.groups(query, group)
    rest = replace(query, ask=tuple(ask for ask in query.ask if ask not in comparing.RATES))
    drafts = [comparing.rates(state, query, groups)] if rest.ask != query.ask else []
    if query.by:
        drafts.insert(0, Draft(_heading(group)))
    if Ask.SCORES in query.ask:
        rest = replace(rest, ask=(*rest.ask, Ask.SCORES) if query.metrics else rest.ask)
    for each in groups if rest.ask else ():
        drafts.append(Draft(_answer(state, rest, each).text if len(each) else _heading(each)))
    return _joined(drafts)


def _joined(drafts: list[Draft]) -> Draft:
    if len(drafts) == 1:
        return drafts[0]
    return Draft(
        lines(*dict.fromkeys(draft.text for draft in drafts)),
        [choice for draft in drafts for choice in draft.choices],
        Act.UNCLEAR if any(draft.act == Act.UNCLEAR for draft in drafts) else None,
        next((draft.drawing for draft in drafts if draft.drawing), None),
        cited=[goal for draft in drafts for goal in draft.cited],
        has_remark=any(draft.has_remark for draft in drafts),
    )


def _heading(group: Group) -> str:
    everyone = group.population
    return messages.heading(Names(everyone).noun, group.words, len(group), len(everyone))


def _follow_ups(query: Composed) -> list[Choice]:
    asks = [ask for ask in FOLLOW_UPS if ask in ANSWERS and ask not in query.ask]
    onward = (Choice(FOLLOW_UPS[ask], Composed((ask,), query.cases, query.suppose)) for ask in asks)
    return [*onward][:MOST_FOLLOW_UPS]
