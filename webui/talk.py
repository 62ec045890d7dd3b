"""A dialogue as the page shows it, and which page goes with it."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from explain.dialogue.moves import Act, Reply
from media.album import Album
from media.drawing import Drawing
from media.svg import svg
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


def painted(drawing: Drawing, album: Album, beside: str) -> Markup:
    """`drawing` for a page, with no caption if the text `beside` it has just said that."""
    caption = "" if drawing.caption in beside else drawing.caption
    nodes, edges = tuple(drawing.nodes), tuple(drawing.edges)
    return Markup(_svg(replace(drawing, nodes=nodes, edges=edges, caption=caption), album))


_svg = lru_cache(256)(svg)  # Every page repeats the pictures of the whole dialogue.
