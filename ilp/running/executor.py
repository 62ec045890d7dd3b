"""Where independent jobs run: the one interface for work on several cores or machines."""

import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol, TypeVar

from proofwalk.prolog.errors import Error
from proofwalk.prolog.worker import Worker

In = TypeVar("In")
Out = TypeVar("Out")


class Executor(Protocol):
    @property
    def slots(self) -> int:
        """How many jobs run at a time."""

    @property
    def remote(self) -> bool:
        """Whether the jobs run on other machines."""

    def map(self, function: Callable[[Worker, In], Out], inputs: Iterable[In]) -> list[Out]:
        """`function(worker, input)` for each input, in order, each with a fresh worker.

        Function, inputs and results must pickle, and an input carries its task's sources: there
        may be no shared folder. The first job to fail, in order, stops the rest with its error.
        """


@dataclass(frozen=True)
class Local:
    """Runs `jobs` workers at a time on this machine; by default, one to a core."""

    jobs: int | None = None
    remote = False

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise Error("The number of jobs must be 1 or more.")

    @property
    def slots(self) -> int:
        return self.jobs or cores()

    def map(self, function: Callable[[Worker, In], Out], inputs: Iterable[In]) -> list[Out]:
        workers: list[Worker] = []
        stopped = False

        def run(item: In) -> Out:
            with Worker() as worker:
                workers.append(worker)
                if stopped:
                    raise CancelledError
                return function(worker, item)

        # A worker is a process already, so a thread only has to wait for it.
        with ThreadPoolExecutor(self.slots) as pool:
            try:
                return list(pool.map(run, inputs))
            finally:
                stopped = True
                for worker in workers:
                    worker.abandon()


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
