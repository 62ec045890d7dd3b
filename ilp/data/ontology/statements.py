"""What an RDF graph says, in the part of OWL that is read. Every other triple is counted."""

import re
from dataclasses import dataclass

from rdflib import FOAF, OWL, RDF, RDFS, SDO, SKOS, XSD, BNode, Literal, URIRef
from rdflib.term import Node

from proofwalk.ilp.data.ontology.rdf import Graph, Triple, local_name

LABELS = (RDFS.label, SKOS.prefLabel, FOAF.name, SDO.name, URIRef("http://schema.org/name"))
COMMENTS = (RDFS.comment, SKOS.definition)
PICTURES = (FOAF.depiction, SDO.image, URIRef("http://schema.org/image"))
_WORDING = frozenset((*LABELS, *COMMENTS, *PICTURES))
_STANDARD = tuple(map(str, (RDF, RDFS, OWL, XSD)))
_DECLARING = re.compile(
    r"Class|(Object|Datatype|Annotation)?Property|Ontology|Restriction|List|Datatype"
)
_EVERYTHING = (OWL.Thing, RDFS.Resource)
# To say these of a class or a property adds nothing, or only declares its sort.
_TOPS = (*_EVERYTHING, OWL.topObjectProperty, OWL.topDataProperty, RDFS.Literal, RDF.langString)
_TYPES_OF_DATA = (*_EVERYTHING, OWL.NamedIndividual, OWL.Class, RDFS.Class)
_COUNTED_AS: dict[Node, str] = {RDF.first: "list", RDF.rest: "list"}


@dataclass(frozen=True)
class Some:
    """The things that have a `link` to a member of `kind`."""

    link: Node
    kind: URIRef


@dataclass(frozen=True)
class HasValue:
    link: Node
    value: Node


Kind = URIRef | Some | HasValue


@dataclass(frozen=True)
class Fact:
    subject: Node
    link: Node
    value: Node


@dataclass(frozen=True)
class Member:
    subject: Node
    kind: Kind


@dataclass(frozen=True)
class Subclass:
    narrow: URIRef
    wide: Kind


@dataclass(frozen=True)
class Definition:
    """Whatever is of all the `parts` is of the `kind`."""

    kind: URIRef
    parts: tuple[Kind, ...]


@dataclass(frozen=True)
class Domain:
    """The subjects of `link` are of the `kind`, or its values are."""

    link: Node
    kind: URIRef
    is_range: bool


@dataclass(frozen=True)
class Subproperty:
    narrow: Node
    wide: Node
    is_inverse: bool


@dataclass(frozen=True)
class Transitive:
    link: Node


Statement = Fact | Member | Subclass | Definition | Domain | Subproperty | Transitive


class Statements(list[Statement]):
    """A name may be among both the `classes` and the `individuals`."""

    def __init__(self, graph: Graph) -> None:
        self.classes: set[Node] = set()
        self.individuals: set[Node] = set()
        self.literals: list[Literal] = []
        self._graph = graph
        self._in_expressions: set[Triple] = set()
        unread = [triple for triple in graph.triples if not self._read(*triple)]
        for triple in unread:
            if triple not in self._in_expressions:
                graph.left_out[_counted_as(*triple)] += 1

    def _read(self, subject: Node, link: Node, value: Node) -> bool:
        """Whether the task holds all that the triple says."""
        if link == RDF.type:
            return self._type(subject, value)
        if link == RDFS.subClassOf:
            return self._subclass(subject, value)
        if link == OWL.equivalentClass:
            return self._subclass(subject, value) & self._subclass(value, subject)
        if link in (RDFS.subPropertyOf, OWL.equivalentProperty, OWL.inverseOf):
            return self._subproperty(subject, link, value)
        if link in (RDFS.domain, RDFS.range):
            return self._domain(subject, value, link == RDFS.range)
        types = self._graph.values(subject, RDF.type)
        is_data = all(each in _TYPES_OF_DATA for each in filter(_is_standard, types))
        if is_data and self._is_property(link):
            self.append(Fact(self._thing(subject), link, self._thing(value)))
            return True
        return link in _WORDING

    def _type(self, subject: Node, kind: Node) -> bool:
        if kind == OWL.TransitiveProperty and self._is_property(subject):
            self.append(Transitive(subject))
        elif kind == OWL.SymmetricProperty and self._is_property(subject):
            self.append(Subproperty(subject, subject, True))
        elif kind in (OWL.NamedIndividual, *_EVERYTHING):
            self._thing(subject)
        elif _is_standard(kind):
            return bool(_DECLARING.fullmatch(local_name(kind)))
        else:
            self._thing(subject)
            parts = self._parts(kind)
            self.extend(Member(subject, part) for part in parts if part)
            return None not in parts
        return True

    def _subclass(self, narrow: Node, wide: Node) -> bool:
        if wide in _EVERYTHING:
            return True
        if named := self._class(narrow):
            parts = self._parts(wide)
            self.extend(Subclass(named, part) for part in parts if part)
            return None not in parts
        if (named := self._class(wide)) and (parts := self._parts(narrow)) and None not in parts:
            self.append(Definition(named, tuple(filter(None, parts))))
            return True
        return False

    def _subproperty(self, narrow: Node, link: Node, wide: Node) -> bool:
        if not (self._is_property(narrow) and self._is_property(wide)):
            return link == RDFS.subPropertyOf and wide in _TOPS
        self.append(Subproperty(narrow, wide, link == OWL.inverseOf))
        if link != RDFS.subPropertyOf:
            self.append(Subproperty(wide, narrow, link == OWL.inverseOf))
        return True

    def _domain(self, link: Node, kind: Node, is_range: bool) -> bool:
        if self._is_property(link) and (named := self._class(kind)):
            self.append(Domain(link, named, is_range))
            return True
        return kind in _TOPS or str(kind).startswith(str(XSD))

    def _parts(self, kind: Node) -> list[Kind | None]:
        """The classes that `kind` is the intersection of, with None for each that is not read."""
        graph, members = self._graph, [kind]
        if isinstance(kind, BNode) and len(lists := graph.values(kind, OWL.intersectionOf)) == 1:
            cells = graph.cells(lists[0])
            members = [item for cell in cells for item in graph.values(cell, RDF.first)]
            self._take(kind, OWL.intersectionOf)
            for cell in cells:
                self._take(cell, RDF.first, RDF.rest)
        members = [each for each in members if each not in _EVERYTHING]
        return [self._class(each) or self._restriction(each) for each in members]

    def _restriction(self, node: Node) -> Kind | None:
        links = (OWL.onProperty, OWL.someValuesFrom, OWL.hasValue)
        match [self._graph.values(node, each) for each in links]:
            case [[link], [kind], []] if self._is_property(link) and (named := self._class(kind)):
                found: Kind = Some(link, named)
            case [[link], [], [value]] if self._is_property(link):
                found = HasValue(link, self._thing(value))
            case _:
                return None
        self._take(node, *links)
        return found

    def _take(self, node: Node, *links: Node) -> None:
        values = self._graph.values
        self._in_expressions |= {(node, link, v) for link in links for v in values(node, link)}

    def _class(self, node: Node) -> URIRef | None:
        if not isinstance(node, URIRef) or _is_standard(node):
            return None
        self.classes.add(node)
        return node

    def _thing(self, node: Node) -> Node:
        if isinstance(node, Literal):
            self.literals.append(node)
        else:
            self.individuals.add(node)
        return node

    def _is_property(self, node: Node) -> bool:
        """Whether the task has a predicate for it."""
        is_note = node in _WORDING or OWL.AnnotationProperty in self._graph.values(node, RDF.type)
        return not (is_note or isinstance(node, Literal) or _is_standard(node))


def _is_standard(node: Node) -> bool:
    return str(node).startswith(_STANDARD)


def _counted_as(subject: Node, link: Node, value: Node) -> str:
    if link == RDF.type and _is_standard(value):
        return local_name(value)
    if not _is_standard(link):
        return "annotation"
    name = _COUNTED_AS.get(link) or local_name(link)
    return "member" if name.startswith("_") else name  # rdf:_1, rdf:_2 and so on
