"""Cross-validation: learn without each fold of the examples, and score the rules on that fold."""

import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

from proofwalk.ilp.model import jobs
from proofwalk.ilp.model.model import TRAIN, Model, example_files
from proofwalk.ilp.model.record import Contents
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.store.outcomes import Counts, Outcomes
from proofwalk.ilp.task.reader import add_files
from proofwalk.ilp.task.sources import Sources
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error, Notice
from proofwalk.prolog.worker import Worker

FOLDS = 5
HELD = {"pos": "other_test_pos", "neg": "other_test_neg"}
_Result = tuple[Counts, float, int, list[Notice]]  # of one fold, in the order of `Validation`


@dataclass(frozen=True)
class Validation:
    """For each fold, the counts on it, the seconds of its search and its number of rules.

    With `by_rows`, each row of a table of several classes is a true positive or a false negative.
    """

    folds: list[Counts]
    seconds: list[float]
    rules: list[int]
    warnings: list[Notice]
    by_rows: bool = False

    @property
    def pooled(self) -> Counts:
        return Counts(*map(sum, zip(*map(astuple, self.folds), strict=True)))

    @property
    def accuracy(self) -> float:
        return self.pooled.accuracy

    @property
    def f1(self) -> float:
        """An undecided example counts as a mistake."""
        counts = self.pooled
        if self.by_rows:
            return counts.accuracy  # which is the F1 pooled over the classes
        return 2 * counts.tp / (counts.total + counts.tp - counts.tn) if counts.tp else 0.0


@dataclass(frozen=True)
class _Fold:
    """Test examples: those of the task at `indexes`, or those in files, which have `roles`."""

    indexes: dict[str, list[int]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    roles: dict[str, str] = field(default_factory=dict)


def cross_validate(
    contents: Contents,
    train: Callable[[Model], None],
    count: int | None,
    executor: Executor,
    trusted: bool = False,
) -> Validation:
    """`train` must pickle. With no `count`, the folds are the task's own if it has some."""
    wanted = FOLDS if count is None else count
    if table := contents.table:
        from proofwalk.ilp.learn.table_folds import dealt, validate

        _check_count(wanted, len(table))
        work = [(contents.portable(), table, trusted, train, held) for held in dealt(table, wanted)]
        return _collected(executor.map(validate, work), by_rows=table.positive is None)
    model = Model(contents, trusted)
    with model.guard():
        folder = contents.sources.folder
        folds = _given(folder / "folds", contents.sources) if folder and count is None else []
        folds = folds or _stratified(model, wanted)
        model.worker.close()
        whole = contents.portable()
        result = _collected(executor.map(_validate, [(whole, trusted, train, f) for f in folds]))
    if result.pooled.total == result.pooled.tn + result.pooled.fp:
        raise Error(
            "No positive example is left to score. Remove those that are facts of the background."
        )
    contents.warnings = [*model.worker.warnings, *result.warnings]
    return replace(result, warnings=model.warnings)


def _collected(results: list[_Result], by_rows: bool = False) -> Validation:
    counts, seconds, rules, warnings = zip(*results, strict=True)
    notices = dict.fromkeys(each for its in warnings for each in its)
    return Validation([*counts], [*seconds], [*rules], [*notices], by_rows)


def _check_count(count: int, examples: int) -> None:
    if count < 2:
        raise Error("Cross-validation needs 2 folds or more.")
    if count > examples:
        raise Error(f"{examples:,} distinct examples cannot fill {count:,} folds. Use fewer.")


def _given(folder: Path, sources: Sources) -> list[_Fold]:
    stems = {path.stem for path in folder.glob("*.[fn]") if path.stem.isdecimal()}
    folds = []
    for stem in sorted(stems, key=lambda stem: (int(stem), stem)):
        files = example_files(folder / stem).items()
        roles = {f"{folder.name}/{path.name}": f"other_{role}" for path, role in files}
        folds.append(_Fold({}, {name: sources.read(folder.parent / name) for name in roles}, roles))
    return folds


def _stratified(model: Model, count: int) -> list[_Fold]:
    """Deals out the positives and then the negatives. Copies of an example stay together."""
    hands: list[tuple[str, list[int]]] = []
    for side in TRAIN:
        copies = defaultdict(list)
        for index, text in enumerate(model.worker.call("rules:example_texts", side)):
            copies[text].append(index)
        hands += [(side, each) for each in random.Random(0).sample([*copies.values()], len(copies))]
    _check_count(count, len(hands))
    folds = [_Fold({side: [] for side in TRAIN}) for _ in range(count)]
    for number, (side, indexes) in enumerate(hands):
        folds[number % count].indexes[side] += indexes
    return folds


def _validate(
    worker: Worker, job: tuple[Contents, bool, Callable[[Model], None], _Fold]
) -> _Result:
    contents, trusted, train, fold = job
    model = Model(replace(contents), trusted, worker)
    model.task = worker.prepare(_hold_out, model.task, fold)
    stated = worker.run(_stated, model.task)
    train(model)
    positives, negatives = worker.run(jobs.assess, *HELD.values()).values()
    earned = {index: rules for index, rules in positives.yes.items() if index not in stated}
    unseen = Outcomes(positives.size - len(stated), earned, positives.undecided - stated)
    counts = Counts.of(unseen, negatives)
    return counts, model.seconds["learn"], len(model.clauses), worker.warnings


def _stated(engine: Engine, task: Task) -> set[int]:
    """The held-out positives that the background gives away."""
    defined = engine.call("checks:survey", [], [])["defined"]
    if not any(tuple(each) in task.targets for each in defined):
        return set()
    held = enumerate(engine.call("questions:examples", HELD["pos"]))
    if stated := {index for index, goal in held if engine.call("changes:is_stated", goal)}:
        message = "Examples that are also facts of the background are not scored. Remove the facts."
        engine.warn(Notice(message))
    return stated


def _hold_out(engine: Engine, task: Task, fold: _Fold) -> Task:
    add_files(engine, task, Sources("", fold.texts), fold.roles)
    positives, negatives = (
        engine.call("folds:hold_out", side, held, fold.indexes.get(side, []))
        for side, held in HELD.items()
    )
    if not positives:
        raise Error(
            "One fold holds every positive example, which leaves none to learn from. "
            "Add positives, or spread them over the folds.",
            next(iter(fold.roles), None),
        )
    return replace(task, positives=positives, negatives=negatives)
