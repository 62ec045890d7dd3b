"""In English, "is a" follows the hierarchy, though each of the task's links goes up one step."""

from dataclasses import replace
from itertools import pairwise

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.queries import Because, Query, Whether, WhichFail, Why, WhyNot
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.language.messages import reasons
from proofwalk.prolog.terms import Term, arguments, compound, predicate, variables


def transitive(explainer: Explainer, query: Query) -> Query:
    """`query`, about the task's own predicate for a chain of links if it has one."""
    if isinstance(query, Because) and query.cause.fact:
        cause = replace(query.cause, fact=_transitive(explainer, query.cause.fact))
        return replace(query, cause=cause)
    if isinstance(query, Whether | WhichFail | Why | WhyNot) and query.goal:
        return replace(query, goal=_transitive(explainer, query.goal))
    return query


def chain(state: State, query: Query) -> Draft | None:
    """The yes to an "is a" that holds only through several links."""
    explainer, knowledge, wording = (
        state.explainer,
        state.explainer.knowledge,
        state.explainer.wording,
    )
    goal = query.goal if isinstance(query, Whether | Why | WhyNot) else None
    if goal is None or not _is_one_step(explainer, goal):
        return None
    thing, kind = arguments(goal)
    above = [thing, *knowledge.ancestors(thing)]  # Each is the parent of an earlier one.
    if kind not in above[1:] or explainer.answer(goal).proof:
        return None
    path = [kind]
    while path[0] != thing:
        path.insert(0, next(one for one in above if path[0] in knowledge.parents(one)))
    steps = (compound(name, *pair) for pair in pairwise(path) for name in knowledge.links)
    links = [link for link in steps if knowledge.is_stated(link)]
    state.take_up(links[0])
    text = reasons.through_links(wording.statement(goal), [*map(wording.sentence, links)])
    return Draft(text, [choices.what_is(explainer, kind)], Act.WHETHER)


def _transitive(explainer: Explainer, goal: Term) -> Term:
    knowledge = explainer.knowledge
    if not _is_one_step(explainer, goal):
        return goal
    [link] = knowledge.facts(anything(*predicate(goal)), 1)
    for name in knowledge.hierarchy:
        is_derived = knowledge.own((name, 2)) and name not in knowledge.links
        if is_derived and explainer.answer(compound(name, *arguments(link))).proof:
            return compound(name, *arguments(goal))
    return goal


def _is_one_step(explainer: Explainer, goal: Term) -> bool:
    """Whether `goal` asks for a link that is not stated, in words that no other predicate has.

    A task that words another predicate the same way has said itself how far "is a" reaches.
    """
    knowledge, are_alike = explainer.knowledge, explainer.wording.are_alike
    if not knowledge.is_link(goal) or predicate(goal)[0] not in knowledge.links:
        return False
    if not variables(goal) and knowledge.is_stated(goal):
        return False
    others = (name for name, n in knowledge.predicates if n == 2 and name not in knowledge.links)
    return not any(are_alike(compound(name, *arguments(goal)), goal) for name in others)
