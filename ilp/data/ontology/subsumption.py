"""Subclass links that an ontology implies through its restrictions.

If keepers keep some bird, and whoever keeps some animal is an owner, then keepers are owners.
Prolog finds that for each keeper. But "knows some keeper" names no one to find it for.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rdflib import URIRef
from rdflib.term import Node

from proofwalk.ilp.data.ontology.statements import (
    Definition,
    HasValue,
    Kind,
    Member,
    Some,
    Statement,
    Subclass,
    Subproperty,
)

T = TypeVar("T")


def implied_subclasses(statements: list[Statement]) -> list[Subclass]:
    """Those of the classes that someValuesFrom asserts, by OWL 2 RL's schema rules."""
    wider: defaultdict[Kind, set[Kind]] = defaultdict(set)
    links: defaultdict[Node, set[Node]] = defaultdict(set)
    asserted: set[Kind] = set()
    defining: defaultdict[Kind, set[Kind]] = defaultdict(set)
    for each in statements:
        match each:
            case Subclass(narrow, wide):
                wider[narrow].add(wide)
                asserted.add(wide)
            case Member(_, kind):
                asserted.add(kind)
            case Definition(kind, (part,)):
                defining[part].add(kind)
            case Subproperty(narrow, wide, False):
                links[narrow].add(wide)
    if not defining:
        return []
    stated = {each.kind: _reached(each.kind, wider) for each in asserted if isinstance(each, Some)}
    restrictions = [each for each in asserted if isinstance(each, Some | HasValue)]
    size = -1
    while size < (size := sum(map(len, wider.values()))):
        for restriction in restrictions:
            for general in _generalised(restriction, wider, links):
                wider[restriction] |= defining.get(general, set())
    return [
        Subclass(kind, wide)
        for kind in sorted(stated)
        for wide in sorted(w for w in _reached(kind, wider) - stated[kind] if isinstance(w, URIRef))
    ]


def _generalised(
    restriction: Some | HasValue, wider: Mapping[Kind, set[Kind]], links: Mapping[Node, set[Node]]
) -> Iterator[Kind]:
    for link in _reached(restriction.link, links):
        if isinstance(restriction, HasValue):
            yield replace(restriction, link=link)
        else:
            kinds = _reached(restriction.kind, wider)
            yield from (Some(link, kind) for kind in kinds if isinstance(kind, URIRef))


def _reached(start: T, edges: Mapping[T, set[T]]) -> set[T]:
    found, waiting = {start}, [start]
    for each in waiting:
        new = edges.get(each, set()) - found
        found |= new
        waiting += new
    return found
