"""Keeping a dialogue and the page beside it in step."""

from typing import TYPE_CHECKING

from explain.dialogue.moves import Act, Reply
from webui.branches import Place

if TYPE_CHECKING:
    from explain.dialogue.chat import Chat

VERDICTS = (Act.WHY, Act.WHY_NOT, Act.WHETHER)


def subject(reply: Reply) -> tuple[str, Place] | None:
    """The goal and the step that belong beside `reply`, if it is about any."""
    if reply.act == Act.GLOBAL:
        return None
    if reply.root:
        return reply.root, reply.path
    return (reply.goal, ()) if reply.goal and reply.act in VERDICTS else None


def follow(chat: "Chat", goal: str, place: Place) -> None:
    """Brings the dialogue to the step that the reader has opened, unless it is there already."""
    moves = [reply for _, reply in chat.turns if subject(reply) or reply.act == Act.GLOBAL]
    if not moves or subject(moves[-1]) != (goal, place):
        chat.visit(goal, place)
