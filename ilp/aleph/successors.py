"""Families whose children come from the task's `refine/2`, or from the modes alone."""

from proofwalk.ilp.aleph.bottom import Literal
from proofwalk.ilp.aleph.coverage import Component
from proofwalk.ilp.aleph.hooks import Hooks
from proofwalk.ilp.aleph.refinement import Body, Family
from proofwalk.ilp.task.settings import Settings


class Successors:
    """Stands in for a `Refiner`. A child need not extend its parent, so a body here is a path of
    steps, each of which stands for a whole clause. No clause is offered twice."""

    def __init__(self, hooks: Hooks, settings: Settings) -> None:
        self._hooks, self._settings = hooks, settings
        self._clauses: dict[Literal, Component] = {}
        self._seen: set[str] = set()

    def component(self, body: Body) -> Component:
        return self._clauses[body[-1]]

    def length(self, body: Body) -> int:
        return self.component(body).length

    def first(self, pos: int, neg: int) -> Family:
        self._examples = pos, neg
        return self._family((), None)

    def extend(self, family: Family, index: int, pos: int, neg: int) -> Family | None:
        body = (*family.body, family.literals[index])
        if self._settings.refine != "user" and self.length(body) >= self._settings.clauselength:
            return None
        family = self._family(body, self.component(body))
        return family if family.literals else None

    def _family(self, body: Body, parent: Component | None) -> Family:
        family = Family(body, [], 0, *self._examples, [], [])
        for child, complete in self._hooks.successors(parent, self._settings.nodes):
            # An operator may start from a long clause and shorten it.
            longest = max((child if parent is None else parent).length, self._settings.clauselength)
            if child.length <= longest and child.text not in self._seen:
                self._seen.add(child.text)
                step = Literal((), (), ("", 0), inputs=0, outputs=-complete, locals=0)
                self._clauses[step] = child
                family.literals.append(step)
                family.components.append(child)
        return family
