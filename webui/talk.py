"""Keeping a dialogue and the page beside it in step."""

from contextlib import suppress

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.reply import Reply
from proofwalk.explain.explainer import Explainer
from proofwalk.prolog.errors import Error
from proofwalk.webui.branches import Place
from proofwalk.webui.sessions import Visit


def turns_to_rules(reply: Reply) -> bool:
    return reply.act == Act.GLOBAL or (reply.act == Act.BACK and not reply.goal)


def subject(visit: Visit, reply: Reply) -> tuple[str, Place] | None:
    """The goal and the step that belong beside `reply`, if it is about any."""
    supposed = reply.explainer and reply.explainer.change  # The page shows only actual facts.
    if reply.goal and not supposed and not turns_to_rules(reply):
        with suppress(Error):  # The dialogue also speaks of goals that have no page, such as 1 < 2.
            return visit.latest.kept(Explainer.why, reply.root or reply.goal).goal, reply.path
    return None


def follow(visit: Visit, goal: str, place: Place) -> None:
    """Brings the dialogue to the step that the reader has opened, unless it is there already."""
    for _, reply in reversed(visit.chat.turns):
        about = subject(visit, reply)
        if about == (goal, place):
            return
        if about or turns_to_rules(reply):
            break
    visit.chat.visit(goal, place)
