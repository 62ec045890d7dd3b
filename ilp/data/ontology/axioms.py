"""An ontology's statements as Prolog clauses and modes."""

from collections import defaultdict

from rdflib import Literal
from rdflib.term import Node

from proofwalk.ilp.data.naming import claim
from proofwalk.ilp.data.ontology.atoms import Names, constants
from proofwalk.ilp.data.ontology.rdf import Graph
from proofwalk.ilp.data.ontology.statements import (
    Definition,
    Domain,
    Fact,
    HasValue,
    Kind,
    Member,
    Some,
    Statement,
    Statements,
    Subclass,
    Subproperty,
    Transitive,
)
from proofwalk.ilp.data.ontology.subsumption import implied_subclasses
from proofwalk.prolog.terms import Compound, Term, Var, clause_of, compound

A, B, C = map(Var, "ABC")


class Axioms:
    """`some` names, for a property, the predicate that gives the classes of its values."""

    def __init__(self, graph: Graph, target: str) -> None:
        statements = Statements(graph)
        self.graph, self.classes = graph, statements.classes
        self.individuals = statements.individuals
        self._subclass = "subclass_of" if _needs_two_links(statements) else "is_a"
        self.things = Names()
        self.properties = Names("is", "is_a", self._subclass, "true", "false", target)
        self.some: dict[Node, str] = {}
        self.ranges: defaultdict[Node, set[str]] = defaultdict(set)
        self.clauses: list[Term] = []
        self._literals = constants(statements.literals, self.classes | self.individuals)
        self.things.taken |= {each for each in self._literals.values() if isinstance(each, str)}
        self._rules: list[Subproperty] = []
        self._has_hierarchy = self._has_definitions = False
        for statement in [*statements, *implied_subclasses(statements)]:
            self._state(statement)
        for node in sorted(self.individuals | self.classes, key=str):
            self.things[node]  # Named, even if nothing more is said of it.
        self._close_properties()
        self._close_classes()

    def modes(self) -> list[Term]:
        given, kind = compound("+", "thing"), compound("#", "kind")
        found: list[Term] = [compound("is", given, kind)] * bool(self.classes)
        found += [compound(name, given, kind) for name in self.some.values()]
        for link, ranges in self.ranges.items():
            for each in sorted(ranges):
                signs = "#" if each == "value" else "-#"
                found += [compound(self.properties[link], given, compound(s, each)) for s in signs]
        return found

    def _state(self, statement: Statement) -> None:
        match statement:
            case Fact(subject, link, value):
                self._add(self._test(self.things[subject], HasValue(link, value)))
            case Member(subject, kind) if isinstance(kind, Node) and subject not in self.classes:
                self._add(compound("is_a", self.things[subject], self.things[kind]))
            case Member(subject, kind):
                # The type of a class is no link in a chain: an eagle is not itself a species.
                self._has_definitions |= isinstance(kind, Node)
                self._add(self._test(self.things[subject], kind))
            case Subclass(narrow, Node() as wide):
                self._has_hierarchy = True
                self._add(compound(self._subclass, self.things[narrow], self.things[wide]))
            case Subclass(narrow, wide):
                member = self._test(A, narrow)
                self._add(self._test(A, wide), member)
            case Definition(kind, parts):
                self._define(kind, *(self._test(A, part) for part in parts))
            case Domain(link, kind, is_range):
                self._define(kind, self._goal(link, *((C, A) if is_range else (A, C))))
            case Subproperty():
                self._rules.append(statement)
            case Transitive(link):
                self._add(self._goal(link, A, B), self._goal(link, A, C), self._goal(link, C, B))

    def _define(self, kind: Kind, *body: Term) -> None:
        self._has_definitions = True
        self._add(self._test(A, kind), *body)

    def _test(self, subject: Term, kind: Kind) -> Compound:
        """The goal that holds if `subject` is of the `kind`."""
        match kind:
            case Some(link, named):
                return compound(self._some(link), subject, self.things[named])
            case HasValue(link, Literal() as literal):
                value = self._literals[literal]
                self.ranges[link].add("value" if isinstance(value, str) else "number")
                return self._goal(link, subject, value)
            case HasValue(link, thing):
                self.ranges[link].add("thing")
                return self._goal(link, subject, self.things[thing])
        return compound("is", subject, self.things[kind])

    def _close_properties(self) -> None:
        for _ in self._rules:  # A chain of properties is no longer than this.
            for rule in self._rules:
                ranges = self.ranges[rule.narrow]
                self.ranges[rule.wide] |= ranges & {"thing"} if rule.is_inverse else ranges
                if rule.narrow in self.some and not rule.is_inverse:
                    self._some(rule.wide)
        for rule in self._rules:
            ends = (B, A) if rule.is_inverse else (A, B)
            self._add(self._goal(rule.wide, A, B), self._goal(rule.narrow, *ends))
            if rule.narrow in self.some and not rule.is_inverse:
                wide, narrow = self.some[rule.wide], self.some[rule.narrow]
                self._add(compound(wide, A, B), compound(narrow, A, B))

    def _close_classes(self) -> None:
        self._add(compound("is", A, B), compound("is_a", A, B))
        for link, name in self.some.items():
            self._add(compound(name, A, B), self._goal(link, A, C), compound("is", C, B))
        if not self._has_hierarchy:
            return
        upward = compound(self._subclass, C, B)
        for name in self.some.values():
            self._add(compound(name, A, B), compound(name, A, C), upward)
        if self._has_definitions or self._subclass != "is_a":
            self._add(compound("is", A, B), compound("is", A, C), upward)
        else:
            self._add(compound("is", A, B), compound("is_a", A, C), compound("is", C, B))

    def _some(self, link: Node) -> str:
        if link not in self.some:
            self.some[link] = claim(f"{self.properties[link]}_some", self.properties.taken)
        return self.some[link]

    def _goal(self, link: Node, subject: Term, value: Term) -> Compound:
        return compound(self.properties[link], subject, value)

    def _add(self, head: Term, *body: Term) -> None:
        self.clauses.append(clause_of(head, body))


def _needs_two_links(statements: Statements) -> bool:
    """With one link for types and subclasses, a class passes for a member of its superclasses.

    That does harm if the class is an individual too, or if it would then have a value of its own,
    from which a range or an inverse would follow.
    """
    return bool(statements.classes & statements.individuals) or any(
        isinstance(each.wide, HasValue) and not isinstance(each.wide.value, Literal)
        for each in statements
        if isinstance(each, Subclass)
    )
