"""The reply to "what if…?", and how long a supposition lasts."""

import re
from dataclasses import replace

from proofwalk.explain.contrast import whatif
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import claims
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change, differing
from proofwalk.explain.language.subjunctive import changed
from proofwalk.prolog.terms import Term, predicate

STOP = "Back to the actual facts"
FOLLOW_UPS = (Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN, Act.ALTERNATIVE, Act.BECAUSE, Act.PICTURE)
NEUTRAL = (Act.WHAT_IF, Act.BACK, Act.HELP, Act.UNCLEAR, Act.DEFINE)
_ON_TOP = re.compile(r"\b(also|too|as well|in addition|on top)\b", re.IGNORECASE)
_ENOUGH = re.compile(
    r"\b(stop|forget|drop|undo|cancel|end)\b.*\b(suppos|assum|pretend|what.if|that\W*$)"
    r"|^\W*((go )?back to|in) (the )?(real|actual)\w*( \w+)?\W*$",
    re.IGNORECASE,
)


def what_if(state: State, request: Request) -> Speech:
    actual = state.actual
    change = whatif.checked(actual, Change(request.add, request.remove))
    goal = state.focus.claim if request.goal is None else request.goal
    if goal is None:
        return Speech("Which case do you mean?", speech.openers(actual), Act.UNCLEAR)
    if not (request.add or request.remove):
        text = "Which fact should be different? Say “what if”, and then the fact."
        return Speech(text, [*state.offers.items()], Act.UNCLEAR)
    world = actual.supposing(change)
    answer = whatif.compared(world, goal)
    _enter(state, world, goal)
    return replace(claims.verdict(state), text=answer.text)


def ends(state: State, line: str) -> Request | None:
    """The request for the actual verdict, if `line` calls a supposition off."""
    return Request(Act.WHETHER) if state.explainer.change and _ENOUGH.search(line) else None


def settle(state: State, request: Request, line: str) -> Request:
    """Ends the supposition unless `request` follows it up. "What if… too" builds on it."""
    held, focus = state.explainer.change, state.focus
    if not held:
        return request
    if request.act == Act.WHAT_IF and _ON_TOP.search(line):
        kept = [
            old
            for old in held.add
            if old not in request.remove
            and all(differing(gone, old) is None for gone in request.remove)
        ]
        gone = (old for old in held.remove if old not in request.add)
        remove = (*gone, *(fact for fact in request.remove if fact not in held.add))
        return replace(request, add=(*kept, *request.add), remove=remove)
    if not (request.act in NEUTRAL or _follows_up(state, request, line)):
        _enter(state, state.actual, focus.claim)
    return request


def remarked(state: State, before: Explainer, request: Request, said: Speech) -> Speech:
    """`said` with a line on which facts it speaks of, while or just after some are supposed."""
    world = state.explainer
    if world.change:
        said = replace(said, offers=[*said.offers, (STOP, Request(Act.WHETHER))])
        remark = f"Still supposing that {changed(world.wording, world.change)}."
        if (said.act or request.act) in (Act.WHAT_IF, Act.HELP, Act.UNCLEAR):
            return said
    elif before.change:
        remark = f"{STOP}: nothing is supposed now."
    else:
        return said
    return replace(said, text=f"{remark}\n{said.text}")


def _follows_up(state: State, request: Request, line: str) -> bool:
    """Whether it asks about what is in sight, as that stands under the supposition."""
    focus, goal = state.focus, request.goal
    if request.act not in FOLLOW_UPS or request.afresh or request.rule:
        return False
    if goal is None or line.strip() in state.offers:
        return True
    if goal == focus.claim:
        holds = bool(focus.answer and focus.answer.proof)
        return request.act != (Act.WHY_NOT if holds else Act.WHY)
    return predicate(goal) not in state.actual.model.task.targets


def _enter(state: State, world: Explainer, goal: Term | None) -> None:
    state.ways.clear()
    state.aside = None
    state.move(Focus(goal, None if goal is None else world.answer(goal), world=world))
