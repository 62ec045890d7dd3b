"""How a task steers the search: `prune/1`, constraints, `cost/3` and `refine/2`."""

import math
from collections.abc import Callable, Sequence

from proofwalk.ilp.aleph.bottom import Bottom, Shape
from proofwalk.ilp.aleph.coverage import Component
from proofwalk.ilp.task.popper_restrictions import Restrictions
from proofwalk.ilp.task.settings import Settings
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import String, Term

Label = tuple[int, int, int]  # positives covered, negatives covered, literals


class Hooks:
    """Calls a task's hooks. Make it after the `Saturator`, whose templates it adds to.

    `rules` is the growing theory, and `root` gives the bare head of a shape. `refines` says
    that a clause's children come from `successors` and not from the bottom clause.
    """

    def __init__(
        self,
        engine: Engine,
        task: Task,
        settings: Settings,
        rules: list[Term],
        root: Callable[[Shape], Component],
    ) -> None:
        self._engine, self._rules, self._root = engine, rules, root
        self.everything: int | None = None  # if set, too many negatives for a rule to cover
        self._restrictions = Restrictions(task)
        defined = set(engine.hooks.start())
        for setting, name, arity in (("evalfn", "cost", 3), ("refine", "refine", 2)):
            if getattr(settings, setting) != "user":
                defined.discard(name)
            elif name not in defined:
                raise Error(f"{setting}=user needs {name}/{arity}. Define it in the background.")
        self.defined, self.prunes = bool(defined), "prune" in defined
        self._judges = bool(defined - {"cost", "refine"})
        self.refines = "refine" in defined or not settings.construct_bottom
        if self.refines:
            engine.successors.prepare(
                "user" if "refine" in defined else "auto",
                "bottom" if settings.construct_bottom else "head",
                "none" if settings.depth == math.inf else settings.depth,
                [[mode.template for mode in modes] for modes in (task.head_modes, task.body_modes)],
            )

    def focus(self, bottom: Bottom) -> None:
        """Makes `bottom` what `bottom/1` gives."""
        if self.defined or self.refines:
            literals = ",".join(each.text for each in (bottom.head, *bottom.body))
            self._engine.hooks.focus(String(f"[{literals}]"))

    def allows(self, clause: Component | Term, label: Label) -> bool:
        """Whether `clause` may join the rules: it is not pruned, and breaks no constraint."""
        if self.everything is not None and (label[2] == 1 or 0 < self.everything == label[1]):
            return False
        if self._restrictions and not self._restrictions.allow_clause(self._term(clause)):
            return False
        return not self._judges or bool(
            self._engine.hooks.allowed(_candidate(clause), label, self._rules)
        )

    def pruned(self, clauses: Sequence[Component | Term]) -> list[int]:
        """For each clause, whether it is discarded together with all its extensions."""
        if not (self.prunes and clauses):
            return [0] * len(clauses)
        return self._engine.hooks.pruned([*map(_candidate, clauses)])

    def scores(self, labelled: Sequence[tuple[Component | Term, Label]]) -> list[float]:
        """The negated costs."""
        asked = [(_candidate(clause), label) for clause, label in labelled]
        return [-cost for cost in self._engine.hooks.costs(asked)]

    def successors(self, clause: Component | None, most: float) -> list[tuple[Component, bool]]:
        """The refinements of `clause`, or the first clauses; and whether each binds its outputs."""
        texts = [] if clause is None else [_candidate(clause)]
        found = []
        for complete, (head, *body) in self._engine.successors.successors(
            texts, int(min(most, 2**53))
        ):
            child = self._root(tuple(head))
            for literal in body:
                child = child[tuple(literal)]
            found.append((child, bool(complete)))
        return found

    def _term(self, clause: Component | Term) -> Term:
        if isinstance(clause, Component):
            return self._engine.coverage.clause_term(String(f"[{clause.text}]"))
        return clause


def _candidate(clause: Component | Term) -> Term:
    return String(f"[{clause.text}]") if isinstance(clause, Component) else clause
