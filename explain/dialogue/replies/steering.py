"""Moves whose meaning depends on what is in view: a claim, the rules, or an earlier subject."""

from dataclasses import replace

from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import amending, claims, offers, topics
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.ilp.store.outcomes import Verdict


def retell(state: State) -> Speech:
    if topic := state.focus.topic:
        return (topics.rules if topic.act == Act.GLOBAL else topics.define)(state, topic)
    return claims.reasons(state) if state.focus.steps else claims.verdict(state)


def why(state: State, request: Request) -> Speech:
    """A new example is one not yet explained, and of the rule in view if there is one."""
    if request.afresh:
        rule = state.focus.topic and state.focus.topic.rule
        seen = {
            focus.answer.goal
            for focus in (*state.trail, state.focus)
            if focus.answer and focus.steps
        }
        wanted = Verdict.NO if request.denied else Verdict.YES
        for one in state.explainer.examples:
            is_right = one.verdict == wanted and one.positive != request.denied
            if is_right and one.goal not in seen and (request.denied or rule in (None, *one.rules)):
                tell = claims.why_not if request.denied else claims.why
                return tell(state, Request(Act.WHY, state.explainer.knowledge.parse(one.goal)))
        return Speech("I have no further example.", [speech.RULES], Act.UNCLEAR)
    return claims.why(state, request)


def drill_down(state: State, request: Request) -> Speech:
    """While the rules are the topic, "tell me more" is about a rule."""
    topic = state.focus.topic
    pointed = request.goal is not None or (request.reason is not None and state.focus.steps)
    if topic and topic.act == Act.GLOBAL and not pointed:
        first = min(state.rules_told, default=1) if request.reason is None else request.reason + 1
        said = topics.rules(state, Request(Act.GLOBAL, rule=topic.rule or first))
        return replace(said, act=said.act or Act.GLOBAL)
    return claims.drill_down(state, request)


def alternative(state: State, request: Request) -> Speech:
    topic = state.focus.topic
    if request.goal is None and topic and topic.act == Act.GLOBAL:
        return topics.other_rules(state)
    if state.context.act == Act.COUNTERFACTUAL and request.goal in (None, state.focus.claim):
        return offers.following(state)
    return claims.alternative(state, request)


def back(state: State, request: Request) -> Speech:
    if request.afresh:
        amending.drop(state)
        vars(state).update(vars(State(state.latest, state.actual)))
    focus = state.focus
    if not state.can_go_back:
        onward = speech.openers(state.explainer) if focus == Focus() else retell(state).offers
        return Speech("This is where we started.", onward)
    if focus.steps[1:] and not focus.topic:
        state.move(replace(focus, steps=focus.steps[:-1]))
    else:
        state.focus = state.trail.pop()
    return retell(state)
