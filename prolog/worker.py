"""A process that holds one engine, so that tasks stay apart and a crash is only an error."""

import os
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, Self, TypeVar

from prolog.errors import Error, Notice

T = TypeVar("T")
Job = tuple[Callable[..., Any], tuple[Any, ...]]
Child = tuple[Connection, subprocess.Popen[bytes], "weakref.finalize[Any, Any]"]
_ahead: list[Child] = []


class Worker:
    """Runs functions of an engine in another process, one at a time, for any thread."""

    def __init__(self) -> None:
        self.warnings: list[Notice] = []
        self._preparations: list[Job] = []
        self._lock = threading.RLock()
        self._abandoned = False
        self._start()

    def run(
        self, function: Callable[..., T], *args: Any, progress: Callable[[Any], None] | None = None
    ) -> T:
        """The result of `function(engine, *args)`. `progress` hears what the engine reports."""
        with self._lock:
            if not self._stop.alive or self._process.poll() is not None:
                self._stop()
                self._start()
                for job in self._preparations:
                    self._exchange(job, None)
            result: T = self._exchange((function, args), progress)
            return result

    def prepare(self, function: Callable[..., T], *args: Any) -> T:
        """As `run`, and done again if the process ever has to be replaced."""
        with self._lock:
            result = self.run(function, *args)
            self._preparations.append((function, args))
            return result

    def call(self, name: str, *args: Any) -> Any:
        return self.run(_call, name, *args)

    def close(self) -> None:
        """Stop the process, even in the middle of a job."""
        self._stop()

    def abandon(self) -> None:
        """As `close`, but for good: a thread that goes on using the worker gets an error."""
        self._abandoned = True
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> None:
        self._pipe, self._process, self._stop = _ahead.pop() if _ahead else _spawn()

    def _exchange(self, job: Job, progress: Callable[[Any], None] | None) -> Any:
        try:
            kind, value = self._await(self._pipe, job, progress)
        except BaseException as cause:
            # The job is still running, or the process is gone: neither can take another job.
            self._stop()
            if isinstance(cause, EOFError | ConnectionError):
                raise Error(
                    "Prolog stopped before it answered: the task called halt, ran out of memory "
                    "or was killed. Check the task's program and try again."
                ) from None
            raise
        if kind == "raise":
            raise value
        return value

    def _await(
        self, pipe: Connection, job: Job, progress: Callable[[Any], None] | None
    ) -> tuple[str, Any]:
        if self._abandoned:
            raise EOFError
        pipe.send(job)
        while True:
            kind, value = pipe.recv()
            if kind != "report":
                return kind, value
            if isinstance(value, Notice):
                if value not in self.warnings:
                    self.warnings.append(value)
            elif progress:
                progress(value)


def start_ahead(*modules: str) -> None:
    """Start the next worker's process now, and have it import `modules` while this one is busy."""
    _ahead.append(_spawn(*modules))


def _spawn(*modules: str) -> Child:
    pipe, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "prolog.child", str(theirs.fileno()), *modules],
            stdin=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"},
        )
    return pipe, process, weakref.finalize(pipe, _kill, process)


def _call(engine: Any, name: str, *args: Any) -> Any:
    return engine.call(name, *args)


def _kill(process: subprocess.Popen[bytes]) -> None:
    with process, suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
