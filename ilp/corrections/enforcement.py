"""Learning under `Task.constraints`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from proofwalk.ilp.aleph.bottom import Saturator
from proofwalk.ilp.aleph.coverage import bitset, indexes
from proofwalk.ilp.model.search_result import SearchResult
from proofwalk.ilp.task.settings import read_settings
from proofwalk.ilp.task.task import ExampleMasks, Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import (
    Compound,
    Predicate,
    Term,
    arguments,
    clause_of,
    head_and_body,
    predicate,
)

_LEFT = "No rule covers it since the corrections. Learn the task afresh to see why."
_CONTROL = {",", ";", "->", "\\+", "not"}


class Unsatisfiable(Error):
    """No rules were found that meet the constraints. `goals` are the examples that stay wrong."""

    goals: Sequence[Term] = ()

    @classmethod
    def of(cls, goals: Sequence[Term], texts: Sequence[str]) -> "Unsatisfiable":
        error = cls(
            f"No rules were found that are right about {' and '.join(texts)} and meet the other "
            "corrections. Add a fact that sets it apart, or undo a correction."
        )
        error.goals = goals
        return error


def called(clause: Term) -> set[Predicate]:
    """The predicates in a rule's body, negated or not."""
    goals, found = list(head_and_body(clause)[1]), set[Predicate]()
    for goal in goals:
        if isinstance(goal, Compound) and goal.name in _CONTROL:
            goals += goal.args
        else:
            found.add(predicate(goal))
    return found


def obey(engine: Engine, task: Task, search: Callable[[Task], SearchResult]) -> SearchResult:
    """What `search` finds around the kept rules; or afresh, if those are in the way."""
    try:
        return _Obedience(engine, task).learn(search)
    except Unsatisfiable:
        if not task.constraints.start:
            raise
        return obey(engine, replace(task, constraints=replace(task.constraints, start=())), search)
    finally:
        engine.call("coverage:finish")


class _Obedience:
    def __init__(self, engine: Engine, task: Task) -> None:
        self._engine, self._task, self._constraints = engine, task, task.constraints
        self._settings = read_settings(task)[0]
        self._pos, self._neg = (engine.call("questions:examples", side) for side in ("pos", "neg"))

    def learn(self, search: Callable[[Task], SearchResult]) -> SearchResult:
        task, constraints = self._task, self._constraints
        if any(called(rule) & constraints.forbidden for rule in constraints.fixed):
            raise Unsatisfiable(
                "A rule must use a predicate that is forbidden. Undo one of the two."
            )
        needed, barred = self._demanded(self._pos), self._demanded(self._neg)
        fixed, start = self._plain(constraints.fixed), self._plain(constraints.start)
        kept = [rule for rule in start if not called(rule) & constraints.forbidden]
        kept = [rule for rule in kept if not self._covers([rule], "neg", barred)]
        banned = constraints.forbidden | constraints.avoided
        recursive = Saturator(self._engine, task, self._settings).recursive
        intact = bool(kept) and kept == start and not (fixed or constraints.avoided)
        if intact and self._covers(kept, "pos", needed) == needed:
            theory = SearchResult([], chosen="to keep the rules, which meet the corrections")
        else:
            kept = fixed + kept * (not recursive)  # whose rules depend on each other
            modes = tuple(mode for mode in task.body_modes if mode.predicate not in banned)
            settled = self._covers(kept, "pos") if kept and not recursive else 0
            self._engine.call("coverage:finish")
            masks = ExampleMasks(needed & ~settled, barred, settled)
            theory = search(replace(task, body_modes=modes, masks=masks))
        # A new rule that covers all that a fixed one does would undo its required condition.
        owns = [own for rule in fixed if (own := self._covers([rule], "pos"))]
        new = [
            rule
            for rule in theory.clauses
            if not called(rule) & banned  # which a task's refine/2 may still bring in
            and all(self._covers([rule], "pos", own) != own for own in owns)
        ]
        return self._checked(theory, kept + new)

    def _checked(self, theory: SearchResult, clauses: list[Term]) -> SearchResult:
        ordered = self._task.in_order(clauses)
        pos, constraints = self._covers(ordered, "pos"), self._constraints
        neg = self._covers(ordered, "neg", self._demanded(self._neg))
        proved = {goal for n, goal in enumerate(self._pos) if pos >> n & 1}
        proved |= {goal for n, goal in enumerate(self._neg) if neg >> n & 1}
        wrong = [goal for goal in constraints.true if goal not in proved]
        if wrong := wrong + [goal for goal in constraints.false if goal in proved]:
            raise Unsatisfiable.of(wrong, self._engine.call("rules:goal_texts", wrong))
        reasons = dict(theory.uncovered)
        left = [(n, reasons.get(n, _LEFT)) for n in range(len(self._pos)) if not pos >> n & 1]
        return replace(theory, clauses=clauses, uncovered=left)

    def _demanded(self, examples: list[Term]) -> int:
        """Where a case has one class, a demand holds for all the examples of that case."""
        end = -1 if self._task.default_class else None
        cases = {
            (predicate(g), arguments(g)[:end])
            for g in self._constraints.true + self._constraints.false
        }
        return bitset(
            [n for n, g in enumerate(examples) if (predicate(g), arguments(g)[:end]) in cases]
        )

    def _plain(self, rules: Sequence[Term]) -> list[Term]:
        """The rules as a search finds them, before their classes are put in order."""
        if not (default := self._task.default_class):
            return list(rules)
        return [
            clause_of(head, tuple(g for g in body if predicate(default) not in _calls(head, g)))
            for head, body in map(head_and_body, rules)
            if arguments(head)[-1] != arguments(default)[-1]
        ]

    def _covers(self, rules: list[Term], side: str, among: int = -1) -> int:
        """The positives `among` that `rules` prove, or the negatives that they may."""
        if not among:
            return 0
        engine = self._engine
        engine.call("rules:install", engine.call("rules:texts", rules), self._settings.inferences)
        return bitset(engine.call("rules:holding", side, "all" if among < 0 else indexes(among)))


def _calls(head: Term, goal: Term) -> set[Predicate]:
    return called(clause_of(head, (goal,)))
