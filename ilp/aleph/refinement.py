"""The children of a clause under a bottom clause, and the component that each child adds."""

import math
from dataclasses import dataclass, replace

from proofwalk.ilp.aleph.bottom import Bottom, Literal
from proofwalk.ilp.aleph.coverage import Component, Coverage
from proofwalk.ilp.task.settings import Settings

Body = tuple[Literal, ...]


@dataclass(slots=True, eq=False)
class Family:
    """A clause and its children. Child `i` adds `literals[i]`, and covers what the clause and
    `components[i]` both cover."""

    body: Body
    linked: list[int]  # the variables of each of the clause's components
    bound: int  # the variables that can be inputs
    pos: int
    neg: int
    literals: list[Literal]
    components: list[Component]


class _Group(dict[Literal, Component]):
    """Literals of one bottom clause as a component. Indexed by a further one, the longer one."""

    __slots__ = ("before", "component", "names")
    before: "_Group"  # all of them but the last
    component: Component
    names: dict[int, int | str]  # what the component calls their variables

    def __missing__(self, literal: Literal) -> Component:
        shape = tuple(map(self.names.get, literal.terms, literal.shape))
        child = self[literal] = self.component[shape]
        return child


class _Groups(dict[Body, _Group]):
    def __missing__(self, body: Body) -> _Group:
        before, last = self[body[:-1]], body[-1]
        group = self[body] = _Group()
        group.before, group.component = before, before[last]
        group.names = before.names.copy()
        group.names.update(zip(last.terms, group.component.literal, strict=False))
        return group


class Refiner:
    """Makes families in Aleph's order. With `whole`, a body is never split into components."""

    def __init__(self, bottom: Bottom, coverage: Coverage, settings: Settings, whole: bool) -> None:
        self._bottom, self._settings, self._whole = bottom, settings, whole
        self._nothing = coverage.nothing
        given = (bottom.head.inputs | bottom.head.outputs).bit_count()
        self._newvars = min(settings.newvars, settings.max_vars - given)
        self._restricted = min(self._newvars, settings.language) < math.inf
        self._lazy = any(each.lazy for each in bottom.body)
        self._restricted |= self._lazy
        self._alone = _Group()
        self._alone.before, self._alone.component, self._alone.names = _Group(), coverage.root, {}
        self._groups = _Groups({(): self._alone})

    def component(self, body: Body) -> Component:
        """All of `body` as one component, whether it is linked or not."""
        return self._groups[body].component

    def length(self, body: Body) -> int:
        return len(body) + 1

    def first(self, pos: int, neg: int) -> Family:
        """The family of the bare head."""
        given = self._bottom.head.inputs
        literals = [each for each in self._bottom.body if not each.inputs & ~given]
        family = Family((), [], given, pos, neg, literals, [self._alone[each] for each in literals])
        return self._restrict(family) if self._restricted else family

    def extend(self, family: Family, index: int, pos: int, neg: int) -> Family | None:
        """A child's own family: literals that use its outputs, then those of its later siblings."""
        last, literals = family.literals[index], family.literals[index + 1 :]
        body, bound = (*family.body, last), family.bound | last.outputs
        if last.consumers:
            unbound = ~bound
            ready = [c for c in last.consumers if not c.inputs & unbound and c not in body]
            literals = [*dict.fromkeys(ready + literals)] if ready else literals
        if not literals:
            return None
        mine, fresh, theirs, linked = last.locals, last.locals, 0, []
        for variables in family.linked:
            if variables & mine:
                mine |= variables
                fresh &= ~variables
            else:
                theirs |= variables
                linked.append(variables)
        linked.append(mine)
        if self._whole:
            group = self._groups[body]
            components = [group[each] for each in literals]
        else:
            own = tuple([each for each in body if each.locals & mine])
            alone, group = self._alone, self._groups[own]
            before, grown = group.before, group.component
            # A literal that uses none of the last one's new variables keeps the shape that it had.
            components = [
                self._joined(body, linked, each)
                if (its := each.locals) & theirs
                else group[each]
                if its & fresh
                else grown[before[each].shape]
                if its & mine
                else alone[each]
                for each in literals
            ]
        family = Family(body, linked, bound, pos, neg, literals, components)
        return self._restrict(family) if self._restricted else family

    def _joined(self, body: Body, linked: list[int], literal: Literal) -> Component:
        reached = 0
        for variables in linked:
            if variables & literal.locals:
                reached |= variables
        return self._groups[tuple([each for each in body if each.locals & reached])][literal]

    def _restrict(self, family: Family) -> Family:
        """A child outside the language still counts as a node, but covers nothing."""
        if self._lazy:
            _evaluate(family)
        variables = sum(family.linked)
        for index, literal in enumerate(family.literals):
            uses = 1 + sum(each.predicate == literal.predicate for each in family.body)
            new = (variables | literal.locals).bit_count()
            if uses > self._settings.language or new > self._newvars:
                family.components[index] = self._nothing
        return family


def _evaluate(family: Family) -> None:
    """Gives each lazy literal the constants that the examples of its family call for."""
    children = {}
    for literal, component in zip(family.literals, family.components, strict=True):
        if literal.lazy is None or (parent := component.parent) is None:
            children[literal.terms] = literal, component
            continue
        for new in literal.lazy.constants(parent.text, component.literal, family.pos, family.neg):
            terms = tuple(new.get(n, term) for n, term in enumerate(literal.terms))
            own, linked = (
                tuple(new.get(n, term) for n, term in enumerate(shape))
                for shape in (literal.shape, component.shape)
            )
            if all(terms != each.terms for each in family.body):
                children[terms] = replace(literal, terms=terms, shape=own), parent[linked]
    family.literals = [literal for literal, _ in children.values()]
    family.components = [component for _, component in children.values()]
