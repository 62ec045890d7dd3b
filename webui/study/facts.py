"""The facts from which a participant predicts a verdict."""

from itertools import islice
from typing import NamedTuple

from proofwalk.explain.counterfactual.counterfactuals import edit_space
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import cell
from proofwalk.prolog.terms import Term, arguments, predicate

MOST_SHOWN, MOST_FOUND, MOST_STEPS = 60, 20_000, 2000


class Known(NamedTuple):
    sentences: list[str]
    left_out: int = 0


def known(explainer: Explainer, goal: str) -> Known:
    """What is known of a case: first what the rules read, and then the rest.

    The facts that decide are never cut, and their place in the list does not give them away.
    """
    deciding = sorted(_deciding(explainer, goal), key=repr)
    facts = [*dict.fromkeys([*facts_of(explainer, goal), *deciding])]
    kept = {
        *deciding,
        *[f for f in facts if f not in deciding][: max(0, MOST_SHOWN - len(deciding))],
    }
    sentences = (explainer.wording.sentence(fact) for fact in facts if fact in kept)
    return Known([*dict.fromkeys(sentences)], len(facts) - len(kept))


def facts_of(explainer: Explainer, goal: str) -> list[Term]:
    """What the rules read of a case, its parts and its kinds, and then its other facts."""
    case = explainer.knowledge.parse(goal)
    explainer.knowledge.fetch(case)
    space, things = edit_space(explainer, predicate(case)), [*_things(explainer, case)]
    reached = things + [thing for thing in space.case(case) if thing not in arguments(case)]
    kinds = dict.fromkeys(kind for one in reached for kind in explainer.knowledge.ancestors(one))
    links = (cell(name, kind) for kind in kinds for name in explainer.knowledge.links)
    near = _about(explainer, reached) + [f for one in links for f in explainer.knowledge.facts(one)]
    read = {*space.relations, *space.fixed}
    facts = [fact for fact in near if predicate(fact) in read] + _about(explainer, things)
    return [f for f in dict.fromkeys(facts) if predicate(f) not in explainer.model.task.targets]


def _about(explainer: Explainer, things: list[Term]) -> list[Term]:
    """The facts that name one of `things`. An age of 3 is not about the row whose id is 3."""
    named = set(things)
    facts = explainer.knowledge.around(tuple(things), MOST_FOUND)
    return [fact for fact in facts if named.intersection(_things(explainer, fact))]


def _things(explainer: Explainer, goal: Term) -> dict[Term, str]:
    return explainer.illustrator.things.parts(goal).things


def _deciding(explainer: Explainer, goal: str) -> set[Term]:
    """The facts in the proof of `goal`, or in the reasons why it has none."""
    steps = [*filter(None, [explainer.why(goal).tree])]
    for step in islice(steps, MOST_STEPS):
        steps += step.reasons
    facts = (step.term for step in steps if step.kind == "fact")
    return {fact for fact in facts if predicate(fact) not in explainer.model.task.targets}
