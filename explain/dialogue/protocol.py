"""The dialogue game: for each act, who answers it, when it is in turn, and where it leads."""

from collections.abc import Callable, Iterable
from enum import Flag, auto
from typing import NamedTuple

from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import (
    amending,
    causes,
    claims,
    comparing,
    manners,
    offers,
    showing,
    steering,
    supposing,
    topics,
)
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.dialogue.state import State


class Stage(Flag):
    CONFRONTATION = auto()  # Nothing is claimed yet.
    OPENING = auto()  # The model has made a claim, and has given no reason.
    ARGUMENTATION = auto()  # The claim is being explained and tested.
    CONCLUSION = auto()  # The reader has accepted it, rejected it or left.


CONFRONTATION, OPENING, ARGUMENTATION, CONCLUSION = Stage
ANY = CONFRONTATION | OPENING | ARGUMENTATION | CONCLUSION
CLAIMED = OPENING | ARGUMENTATION


class Move(NamedTuple):
    """A move that `leads_to` no stage leaves the dialogue where it is."""

    handler: Callable[[State, Request], Speech]
    in_turn: Stage
    leads_to: Stage | None


PROTOCOL = {
    Act.WHETHER: Move(claims.whether, ANY, OPENING),
    Act.GLOBAL: Move(topics.rules, ANY, ARGUMENTATION),
    Act.WHY: Move(steering.why, ANY, ARGUMENTATION),
    Act.WHY_NOT: Move(offers.why_not, ANY, ARGUMENTATION),
    Act.DRILL_DOWN: Move(steering.drill_down, ARGUMENTATION, ARGUMENTATION),
    Act.ALTERNATIVE: Move(steering.alternative, ARGUMENTATION, ARGUMENTATION),
    Act.BECAUSE: Move(causes.answer, CLAIMED, ARGUMENTATION),
    Act.WHAT_IF: Move(supposing.what_if, CLAIMED, ARGUMENTATION),
    Act.COUNTERFACTUAL: Move(offers.first, CLAIMED, ARGUMENTATION),
    Act.NEAR_MISS: Move(comparing.nearest, CLAIMED, ARGUMENTATION),
    Act.CONSTRAIN: Move(offers.constrain, CLAIMED, ARGUMENTATION),
    Act.CORRECT: Move(amending.correct, CLAIMED | CONCLUSION, OPENING),
    Act.ACCEPT: Move(manners.accept, CLAIMED, CONCLUSION),
    Act.REJECT: Move(manners.reject, CLAIMED, CONCLUSION),
    Act.END: Move(manners.end, ANY, CONCLUSION),
    Act.DEFINE: Move(topics.define, ANY, None),
    Act.REVIEW: Move(topics.doubts, ANY, None),
    Act.PICTURE: Move(showing.picture, ANY, None),
    Act.BACK: Move(steering.back, ANY, None),
    Act.HELP: Move(manners.guide, ANY, None),
    Act.UNCLEAR: Move(manners.unclear, ANY, None),
}


def out_of_turn(acts: Iterable[Act]) -> list[int]:
    """The indexes of the `acts` that break the protocol. A dialogue that follows it has none."""
    stage, found = CONFRONTATION, []
    for index, act in enumerate(acts):
        move = PROTOCOL[act]
        if stage not in move.in_turn:
            found.append(index)
        stage = move.leads_to or stage
    return found
