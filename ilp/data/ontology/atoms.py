"""RDF's nodes as Prolog constants. Nodes that differ get constants that differ."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from urllib.parse import unquote

from rdflib import XSD, Literal
from rdflib.term import Node

from proofwalk.ilp.data.naming import claim
from proofwalk.ilp.data.ontology.rdf import local_name


class Names(dict[Node, str]):
    """An atom for each node: its local name in lower case, numbered if that is taken."""

    def __init__(self, *taken: str) -> None:
        self.taken = set(taken)

    def __missing__(self, node: Node) -> str:
        self[node] = claim(_stem(node), self.taken)
        return self[node]


def _stem(node: Node) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unquote(local_name(node)))
    stem = re.sub(r"[\W_]+", "_", words).strip("_").lower()
    return stem if stem[:1].isalpha() else f"n{stem}"


def constants(literals: Iterable[Literal], things: Iterable[Node]) -> dict[Node, str | float]:
    """A literal is a number, or else its text. A text that would be mistaken for another literal
    gains its language or datatype, and one that would be mistaken for a thing gains quotes."""
    found: dict[Node, str | float] = {}
    keys: dict[Node, tuple[str, str]] = {}
    for literal in literals:
        value = literal.toPython()
        if type(value) in (int, float, Decimal) and math.isfinite(value):
            found[literal] = int(value) if value == int(value) else float(value)
        else:
            keys[literal] = str(literal), _tag(literal)
    uses, stems = Counter(text for text, _ in set(keys.values())), set(map(_stem, things))
    taken: set[str] = set()
    atoms = {}
    for text, tag in sorted(set(keys.values())):
        spelled = text + tag * (uses[text] > 1)
        atoms[text, tag] = claim(f'"{spelled}"' if spelled in stems else spelled, taken)
    return found | {literal: atoms[key] for literal, key in keys.items()}


def _tag(literal: Literal) -> str:
    if literal.language:
        return f"@{literal.language.lower()}"
    kind = literal.datatype
    return "" if kind is None or kind == XSD.string else f"^^{local_name(kind)}"
