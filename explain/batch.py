"""Explains many goals at once, in shares that an executor runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from proofwalk.explain.explainer import Explainer
from proofwalk.explain.proofs.deep_json import inner_first
from proofwalk.ilp.model.model import AddedFacts, Model
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.running.executor import Executor
from proofwalk.prolog.errors import Error
from proofwalk.prolog.worker import Worker

WORTH_SHARING = 1_000  # goals, since each local worker has to open the model again
Lines = Sequence[tuple[int, str]]
Answers = list[dict[str, Any]]


def explain_all(explainer: Explainer, goals: Lines, depth: float, executor: Executor) -> Answers:
    """The JSON of `why` for each goal, in order. An error has the number beside its goal."""
    model = explainer.model
    if not goals or explainer.ask or not (executor.remote or len(goals) >= WORTH_SHARING):
        return _answers(explainer, goals, depth)
    record = replace(model.record.portable(), outcomes=model.outcomes)
    size = -(-len(goals) // executor.slots)
    shares = [
        (record, model.trusted, model.facts, goals[start : start + size], depth)
        for start in range(0, len(goals), size)
    ]
    return [answer for parts in executor.map(_share, shares) for answer in parts[-1]]


def _share(
    worker: Worker, share: tuple[ModelRecord, bool, list[AddedFacts], Lines, float]
) -> list[Any]:
    record, trusted, facts, goals, depth = share
    model = Model.open(replace(record), trusted, worker)
    for each in facts:
        model.load_facts(each)
    return inner_first(_answers(Explainer(model), goals, depth))


def _answers(explainer: Explainer, goals: Lines, depth: float) -> Answers:
    answers = []
    for line, goal in goals:
        try:
            answers.append({"goal": goal} | explainer.why(goal).as_json(depth))
        except Error as error:
            raise error if error.file else Error(error.message, None, line) from None
    return answers
