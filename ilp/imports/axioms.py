"""An ontology's statements as Prolog clauses and modes."""

import math
import re
from collections import defaultdict
from decimal import Decimal
from urllib.parse import unquote

from rdflib import FOAF, OWL, RDF, RDFS, SDO, SKOS, XSD, BNode, Literal, URIRef
from rdflib.term import Node

from ilp.imports.naming import claim
from ilp.imports.rdf import Graph, local_name
from prolog.terms import Compound, Term, Var, clause_of, compound

A, B, C = map(Var, "ABC")
LABELS = (RDFS.label, SKOS.prefLabel, FOAF.name, SDO.name, URIRef("http://schema.org/name"))
COMMENTS = (RDFS.comment, SKOS.definition)
PICTURES = (FOAF.depiction, SDO.image, URIRef("http://schema.org/image"))
_STANDARD = tuple(map(str, (RDF, RDFS, OWL, XSD)))
_DECLARING = re.compile(r"Class|(Object|Datatype|Annotation)?Property|Ontology|Restriction")
_PARTS = (OWL.onProperty, OWL.someValuesFrom, OWL.hasValue)
_UNREAD = (
    OWL.imports,
    OWL.sameAs,
    OWL.differentFrom,
    OWL.disjointWith,
    OWL.propertyChainAxiom,
    OWL.intersectionOf,
    OWL.complementOf,
    OWL.hasKey,
    OWL.disjointUnionOf,
    OWL.propertyDisjointWith,
    OWL.oneOf,
    OWL.unionOf,
)


class Names(dict[Node, str]):
    """An atom for each node: its local name in lower case, numbered if that is taken."""

    def __init__(self, *taken: str) -> None:
        self.taken = set(taken)

    def __missing__(self, node: Node) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unquote(local_name(node)))
        stem = re.sub(r"[\W_]+", "_", words).strip("_").lower()
        self[node] = claim(stem if stem[:1].isalpha() else f"n{stem}", self.taken)
        return self[node]


class Axioms:
    """`some` names, for a property, the predicate that gives the classes of its values."""

    def __init__(self, graph: Graph, target: str) -> None:
        self.graph = graph
        self.things, self.properties = Names(), Names("is", "is_a", "true", "false", target)
        self.classes: set[Node] = set()
        self.individuals: set[Node] = set()
        self.some: dict[Node, str] = {}
        self.ranges: defaultdict[Node, set[str]] = defaultdict(set)
        self.clauses: list[Term] = []
        self._rules: list[tuple[Node, Node, bool]] = []  # wider, narrower, and whether inverse
        self._members: list[tuple[Term, tuple[Term, ...]]] = []
        self._has_hierarchy = False
        for triple in graph.triples:
            self._read(*triple)
        self._close()

    def modes(self) -> list[Term]:
        given, kind = compound("+", "thing"), compound("#", "kind")
        found: list[Term] = [compound("is", given, kind)] * bool(self.classes)
        found += [compound(name, given, kind) for name in self.some.values()]
        for link, ranges in self.ranges.items():
            for each in sorted(ranges):
                signs = "#" if each == "value" else "-#"
                found += [compound(self.properties[link], given, compound(s, each)) for s in signs]
        return found

    def _read(self, subject: Node, link: Node, value: Node) -> None:
        if link == RDF.type:
            self._typed(subject, value)
        elif link in (RDFS.subClassOf, OWL.equivalentClass):
            self._subclass(subject, value)
            if link == OWL.equivalentClass:
                self._subclass(value, subject)
        elif link in (RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf):
            if not _is_standard(value):
                self._rules.append((value, subject, link == OWL.inverseOf))
                if link != RDFS.subPropertyOf:
                    self._rules.append((subject, value, link == OWL.inverseOf))
        elif link in (RDFS.domain, RDFS.range) and isinstance(value, BNode):
            self.graph.left_out["class expression"] += 1
        elif link in (RDFS.domain, RDFS.range) and not _is_standard(value):
            ends = (A, C) if link == RDFS.domain else (C, A)
            self._members.append((self._kind(value), (self._goal(subject, *ends),)))
        elif link in _UNREAD and isinstance(subject, URIRef):
            self.graph.left_out[local_name(link)] += 1
        elif not _is_standard(link) and not self._is_note(subject, link):
            self._state(self._individual(subject), link, value)
            if not isinstance(value, Literal):
                self._individual(value)

    def _is_note(self, subject: Node, link: Node) -> bool:
        is_declared = any(map(_is_declaration, self.graph.values(subject, RDF.type)))
        is_annotation = OWL.AnnotationProperty in self.graph.values(link, RDF.type)
        return is_declared or is_annotation or link in (*LABELS, *COMMENTS, *PICTURES)

    def _typed(self, subject: Node, kind: Node) -> None:
        if kind == OWL.TransitiveProperty:
            first, second = self._goal(subject, A, C), self._goal(subject, C, B)
            self._add(self._goal(subject, A, B), first, second)
        elif kind == OWL.SymmetricProperty:
            self._rules.append((subject, subject, True))
        elif kind in (OWL.NamedIndividual, OWL.Thing):
            self._individual(subject)
        elif not _is_standard(kind):
            self._belongs(self._individual(subject), kind)
        elif not _is_declaration(kind) and kind not in (RDF.List, RDFS.Datatype):
            self.graph.left_out[local_name(kind)] += 1

    def _subclass(self, narrow: Node, wide: Node) -> None:
        if isinstance(narrow, URIRef):
            if not _is_standard(narrow):
                self._belongs(self._kind(narrow), wide, is_class=True)
        elif isinstance(wide, URIRef) and (body := self._conditions(narrow)):
            self._members.append((self._kind(wide), body))
        else:
            self.graph.left_out["class definition"] += 1

    def _belongs(self, name: str, kind: Node, is_class: bool = False) -> None:
        """State that an individual, or each member of a class, is of the class `kind`."""
        for part in self._parts(kind):
            if isinstance(part, URIRef):
                if not _is_standard(part):
                    self._has_hierarchy |= is_class
                    self._add(compound("is_a", name, self._kind(part)))
            elif not (goal := self._restriction(part, A if is_class else name)):
                self.graph.left_out["class expression"] += 1
            else:
                self._add(goal, *[compound("is", A, name)] * is_class)

    def _conditions(self, kind: Node) -> tuple[Term, ...]:
        """The goals that make A a member of `kind`; none if a part of it cannot be read."""
        goals = [
            compound("is", A, self._kind(part))
            if isinstance(part, URIRef)
            else self._restriction(part, A)
            for part in self._parts(kind)
            if part != OWL.Thing
        ]
        return () if None in goals else tuple(filter(None, goals))

    def _parts(self, kind: Node) -> list[Node]:
        return isinstance(kind, BNode) and self.graph.items(kind, OWL.intersectionOf) or [kind]

    def _restriction(self, node: Node, subject: Term) -> Compound | None:
        match [self.graph.values(node, part) for part in _PARTS]:
            case [[URIRef() as link], [URIRef() as kind], []] if not _is_standard(kind):
                return compound(self._some(link), subject, self._kind(kind))
            case [[URIRef() as link], [], [value]]:
                return self._goal(link, subject, self._value(link, value))
        return None

    def _state(self, subject: str, link: Node, value: Node) -> None:
        self._add(self._goal(link, subject, self._value(link, value)))

    def _value(self, link: Node, node: Node) -> Term:
        if not isinstance(node, Literal):
            self.ranges[link].add("thing")
            return self.things[node]
        value = node.toPython()
        if type(value) in (int, float, Decimal) and math.isfinite(value):
            self.ranges[link].add("number")
            return int(value) if value == int(value) else float(value)
        self.ranges[link].add("value")
        return str(node)

    def _close(self) -> None:
        """Add what follows from the hierarchies of properties and classes."""
        for _ in self._rules:  # A chain of properties is no longer than this.
            for wide, narrow, inverse in self._rules:
                self.ranges[wide] |= (
                    self.ranges[narrow] & {"thing"} if inverse else self.ranges[narrow]
                )
                if narrow in self.some and not inverse:
                    self._some(wide)
        for wide, narrow, inverse in self._rules:
            self._add(self._goal(wide, A, B), self._goal(narrow, *((B, A) if inverse else (A, B))))
            if narrow in self.some and not inverse:
                self._add(compound(self.some[wide], A, B), compound(self.some[narrow], A, B))
        for link, name in self.some.items():
            self._add(compound(name, A, B), self._goal(link, A, C), compound("is", C, B))
            self._add(compound(name, A, B), compound(name, A, C), compound("is_a", C, B))
        self._add(compound("is", A, B), compound("is_a", A, B))
        if self._members:
            self._add(compound("is", A, B), compound("is", A, C), compound("is_a", C, B))
        elif self._has_hierarchy:
            self._add(compound("is", A, B), compound("is_a", A, C), compound("is", C, B))
        for kind, body in self._members:
            self._add(compound("is", A, kind), *body)

    def _some(self, link: Node) -> str:
        if link not in self.some:
            self.some[link] = claim(f"{self.properties[link]}_some", self.properties.taken)
        return self.some[link]

    def _kind(self, node: Node) -> str:
        self.classes.add(node)
        return self.things[node]

    def _individual(self, node: Node) -> str:
        self.individuals.add(node)
        return self.things[node]

    def _goal(self, link: Node, subject: Term, value: Term) -> Compound:
        return compound(self.properties[link], subject, value)

    def _add(self, head: Term, *body: Term) -> None:
        self.clauses.append(clause_of(head, body))


def _is_standard(node: Node) -> bool:
    return str(node).startswith(_STANDARD)


def _is_declaration(kind: Node) -> bool:
    return _is_standard(kind) and bool(_DECLARING.fullmatch(local_name(kind)))
