"""What the served pages and the offline report both need to fill their templates."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from proofwalk.media.album import Album
from proofwalk.media.drawing import Drawing
from proofwalk.media.svg import svg

OPTIONS: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True}
FILTERS: dict[str, Callable[..., Any]] = {
    "number": "{:,}".format,
    "pieces": re.compile(r"(?<=\), |:- )").split,
}
offline = Environment(loader=PackageLoader("proofwalk.webui"), autoescape=True, **OPTIONS)
offline.filters.update(FILTERS)


def figure(drawing: Drawing, album: Album, said: str) -> Markup:
    """The drawing, less a caption that repeats what the page has just `said`."""
    repeats = all(sentence in said for sentence in drawing.caption.split(". "))
    caption = "" if repeats else drawing.caption
    nodes = tuple(replace(node, notes=tuple(node.notes)) for node in drawing.nodes)
    edges = tuple(drawing.edges)
    return Markup(_svg(replace(drawing, nodes=nodes, edges=edges, caption=caption), album))


_svg = lru_cache(256)(svg)  # Every page repeats the pictures of the whole dialogue.
