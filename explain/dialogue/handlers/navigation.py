"""Queries whose meaning depends on what is in view: a claim, the rules, or an earlier subject."""

from dataclasses import replace

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.handlers import definitions, negotiation, rules, steps, why
from proofwalk.explain.dialogue.handlers.verdicts import verdict
from proofwalk.explain.dialogue.queries import (
    Alternative,
    Back,
    Define,
    DrillDown,
    OneRule,
    Restart,
    Rules,
)
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.language.messages import chat


def retell(state: State) -> Draft:
    """Whatever is in focus, once more."""
    match topic := state.focus.topic:
        case Rules():
            return rules.overview(state, topic)
        case OneRule():
            return rules.one_rule(state, topic)
        case Define():
            return definitions.define(state, topic)
    return steps.tell(state) if state.focus.steps else verdict(state)


def drill_down(state: State, query: DrillDown) -> Draft:
    """While the rules are the topic, "tell me more" is about a rule."""
    topic = state.focus.topic
    is_pointed = query.goal is not None or (query.reason is not None and state.focus.steps)
    if is_pointed or not isinstance(topic, Rules | OneRule):
        return why.drill_down(state, query)
    first = min(state.rules_told, default=1) if query.reason is None else query.reason + 1
    draft = rules.one_rule(state, topic if isinstance(topic, OneRule) else OneRule(first))
    return replace(draft, act=draft.act or Act.GLOBAL)


def alternative(state: State, query: Alternative) -> Draft:
    if query.goal is None and isinstance(state.focus.topic, Rules | OneRule):
        return rules.other_rules(state)
    if state.context.act == Act.COUNTERFACTUAL and query.goal in (None, state.focus.claim):
        return negotiation.next_offer(state)
    return why.other_reason(state, query)


def back(state: State, _: Back) -> Draft:
    focus = state.focus
    if not state.can_go_back:
        onward = choices.openers(state.explainer) if focus == Focus() else retell(state).choices
        return Draft(chat.AT_START, onward)
    if focus.steps[1:] and not focus.topic:
        state.move(replace(focus, steps=focus.steps[:-1]))
    else:
        state.focus = state.trail.pop()
    return replace(retell(state), reasons=(), cited=())


def restart(state: State, _: Restart) -> Draft:
    state.drop_preview()
    vars(state).update(vars(State(state.latest, state.actual)))
    return back(state, Back())
