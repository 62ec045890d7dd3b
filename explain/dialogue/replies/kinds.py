"""In English, "is a" follows the hierarchy, though each of the task's links goes up one step."""

from dataclasses import replace
from itertools import pairwise

from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import claims
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.background import IS_A
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.pictures.things import is_link
from proofwalk.prolog.terms import Term, arguments, compound, predicate, variables


def transitive(explainer: Explainer, request: Request) -> Request:
    """`request`, about the task's own predicate for a chain of links if it has one."""
    if request.act == Act.BECAUSE and request.cause:
        return replace(request, cause=_transitive(explainer, request.cause))
    if request.act in (Act.WHETHER, Act.WHY, Act.WHY_NOT) and request.goal:
        return replace(request, goal=_transitive(explainer, request.goal))
    return request


def chain(state: State, request: Request) -> Speech | None:
    """The yes to an "is a" that holds only through several links."""
    explainer, goal = state.explainer, request.goal or ""
    if request.act not in (Act.WHETHER, Act.WHY, Act.WHY_NOT) or not _is_one_step(explainer, goal):
        return None
    knowledge, wording = explainer.knowledge, explainer.wording
    thing, kind = arguments(goal)
    above = [thing, *knowledge.ancestors(thing)]  # Each is the parent of an earlier one.
    if kind not in above[1:] or explainer.answer(goal).proof:
        return None
    path = [kind]
    while path[0] != thing:
        path.insert(0, next(one for one in above if path[0] in knowledge.parents(one)))
    steps = (compound(name, *pair) for pair in pairwise(path) for name in knowledge.links)
    links = [link for link in steps if knowledge.is_stated(link)]
    claims.take_up(state, links[0])
    lines = [
        f"Yes: {wording.statement(goal)}, because:",
        *speech.bullets(map(wording.sentence, links)),
    ]
    return Speech("\n".join(lines), [speech.what_is(explainer, kind)], Act.WHETHER)


def _transitive(explainer: Explainer, goal: Term) -> Term:
    knowledge = explainer.knowledge
    if not _is_one_step(explainer, goal):
        return goal
    [link] = knowledge.facts(anything(*predicate(goal)), 1)
    for name in IS_A:
        is_derived = knowledge.own((name, 2)) and name not in knowledge.links
        if is_derived and explainer.answer(compound(name, *arguments(link))).proof:
            return compound(name, *arguments(goal))
    return goal


def _is_one_step(explainer: Explainer, goal: Term) -> bool:
    """Whether `goal` asks for a link that is not stated, in words that no other predicate has.

    A task that words another predicate the same way has said itself how far "is a" reaches.
    """
    knowledge, say = explainer.knowledge, explainer.wording.statement
    if not is_link(goal) or predicate(goal)[0] not in knowledge.links:
        return False
    if not variables(goal) and knowledge.is_stated(goal):
        return False
    others = (name for name, n in knowledge.predicates if n == 2 and name not in knowledge.links)
    return all(say(compound(name, *arguments(goal))) != say(goal) for name in others)
