"""What a fold of cross-validation is, and how cases are shared out among folds."""

from typing import TYPE_CHECKING, Protocol, TypeVar

from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.prolog.errors import Error
from proofwalk.prolog.worker import Worker

if TYPE_CHECKING:
    from proofwalk.ilp.learn.validation.scoring import Scored

T = TypeVar("T")
FOLDS = 5


class Fold(Protocol):
    """Cases that are held out of a task. It must pickle."""

    def open_rest(self, record: ModelRecord, trusted: bool, worker: Worker) -> Model:
        """A model of the task without these cases, which has no rules yet."""

    def score(self, model: Model) -> "Scored":
        """How the rules of that model do on these cases."""


def dealt(cases: list[T], count: int | None) -> list[list[T]]:
    """Cases that are in order of class, dealt out like cards: each fold gets its share of each."""
    count = FOLDS if count is None else count
    if count < 2:
        raise Error("Cross-validation needs 2 folds or more.")
    if count > len(cases):
        raise Error(f"{len(cases):,} distinct examples cannot fill {count:,} folds. Use fewer.")
    return [cases[fold::count] for fold in range(count)]
