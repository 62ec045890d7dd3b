"""Runs independent jobs on a Dask cluster."""

import asyncio
import logging
import pickle
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib.metadata import version
from threading import Event, Thread
from typing import Any

from distributed import Client, KilledWorker, Reschedule, Security, Status, get_worker
from distributed.comm import connect
from distributed.utils import silence_logging_cmgr

from proofwalk.ilp.running.executor import In, Out
from proofwalk.prolog.errors import Error
from proofwalk.prolog.worker import Worker

CONNECT_SECONDS = 3
VACANT_SECONDS = 30  # for which a job waits while the cluster has no worker


class Cluster:
    """An executor with a slot for each thread of the workers of the scheduler at `address`."""

    remote = True

    def __init__(self, address: str) -> None:
        self.address = address
        with self._connected() as client:
            self.slots: int = sum(client.nthreads().values())
            theirs = client.run(version, "proofwalk", on_error="return")
        if not self.slots:
            raise Error(f"This cluster has no worker. Run: dask worker {address}", address)
        for name, found in theirs.items():
            if found != (ours := version("proofwalk")):
                raise Error(f"The worker {name} lacks proofwalk {ours}. Install it there.", address)

    def map(self, function: Callable[[Worker, In], Out], inputs: Iterable[In]) -> list[Out]:
        with self._connected() as client, warnings.catch_warnings():
            # Dask advises scattering large inputs, but those would be lost with their worker.
            warnings.filterwarnings("ignore", "Sending large graph")
            # As bytes, or Dask would look for tasks of its own inside the tuples.
            jobs = (pickle.dumps((function, item)) for item in inputs)
            futures = deque(client.submit(_run, job, pure=False) for job in jobs)
            # Dask would run a job again for as long as its future is held and its result lost.
            return [self._result(client, futures.popleft()) for _ in range(len(futures))]

    def _result(self, client: Any, future: Any) -> Any:
        arrival: Future[Any] = Future()

        # A timeout on `future.result` would cancel a transfer under way, and spoil the next.
        def fetch() -> None:
            try:
                arrival.set_result(future.result())
            except BaseException as error:
                arrival.set_exception(error)

        Thread(target=fetch, daemon=True).start()
        staffed = time.monotonic()
        while not wait([arrival], 1).done:
            if client.status != "running":
                raise CancelledError
            if client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > VACANT_SECONDS:
                message = "This cluster has lost all its workers. Start some and retry."
                raise Error(message, self.address)
        return arrival.result()

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        try:
            with ThreadPoolExecutor() as pool:  # A notebook's own thread has a loop already.
                pool.submit(asyncio.run, _greet(self.address)).result()
            client = Client(self.address, set_as_default=False)
        except Exception:  # What listens there may reply with anything.
            raise Error(
                "No Dask scheduler answers here. Give the address that `dask scheduler` prints, "
                "such as tcp://HOST:8786.",
                self.address,
            ) from None
        try:
            with silence_logging_cmgr(logging.CRITICAL), client:  # Dask logs tracebacks.
                yield client
        except (KilledWorker, CancelledError, OSError):
            raise Error(
                "The cluster stopped before it answered. Check its logs and try again.",
                self.address,
            ) from None


async def _greet(address: str) -> None:
    """A client's own timeout does not cover a port that accepts and then stays silent."""
    async with asyncio.timeout(CONNECT_SECONDS):
        (await connect(address, **Security().get_connection_args("client"))).abort()


def _run(job: bytes) -> Any:
    """Dask cannot interrupt a job that nobody waits for any more, so this stops its Prolog."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 20_000))
    function, item = pickle.loads(job)
    host, done, dropped = get_worker(), Event(), Event()
    task = host.state.tasks[host.get_current_task()]

    def watch() -> None:
        while not done.wait(0.2):
            if task.state == "cancelled" or host.status in (Status.closing, Status.closed):
                dropped.set()  # A cancelled task may be wanted again by the time that it ends.
                worker.abandon()

    with Worker() as worker:
        Thread(target=watch, daemon=True).start()
        try:
            return function(worker, item)
        except Exception:
            if dropped.is_set():
                raise Reschedule from None
            raise
        finally:
            done.set()
