"""Labels and facts are corrected in the engine whenever a task is loaded, never in its text."""

from collections.abc import Iterable
from dataclasses import replace

from proofwalk.ilp.task.correction import Correction
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.terms import String, Term, arguments, predicate


def amend(engine: Engine, task: Task, corrections: Iterable[Correction]) -> Task:
    has_classes = any(each.name == "default_class" for each in task.declarations)
    for number, correction in _in_order_of_loading(corrections):
        if correction.kind not in ("forbid", "require"):
            term = engine.questions.parsed(String(correction.subject))
            if has_classes and correction.kind == "positive":
                for other in engine.questions.examples("pos"):
                    if are_rivals(term, other):
                        engine.corrections.amend("negative", other, number)
            engine.corrections.amend(correction.kind, term, number)
            positives, negatives = engine.corrections.counts()
            task = replace(task, positives=positives, negatives=negatives)
    return task


def _in_order_of_loading(corrections: Iterable[Correction]) -> list[tuple[int, Correction]]:
    """Each added fact goes to the front, so those added together are loaded last to first."""
    ordered: list[tuple[int, Correction]] = []
    together = 0  # how many facts at the end were added with this one
    for number, correction in enumerate(corrections, 1):
        is_fact = correction.kind == "add"
        together = together if is_fact and correction.joined else 0
        ordered.insert(len(ordered) - together, (number, correction))
        together += is_fact
    return ordered


def are_rivals(one: Term, other: Term) -> bool:
    """Whether two goals differ in their last argument alone."""
    alike = predicate(one) == predicate(other) and arguments(one)[:-1] == arguments(other)[:-1]
    return alike and one != other
