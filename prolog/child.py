"""The worker process: takes jobs from its parent until the parent is gone."""

import gc
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection

from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error


def serve(pipe: Connection, modules: list[str]) -> None:
    engine = cache(lambda: Engine(lambda value: pipe.send(("report", value))))
    with suppress(Exception):  # The first job meets the same error, and reports it.
        engine()
        for module in modules:
            import_module(module)
    while True:
        function, args = pipe.recv()
        try:
            pipe.send(("return", function(engine(), *args)))
        except RecursionError:
            pipe.send(("raise", Error("A term is nested too deeply. Use a list in its place.")))
        except MemoryError:
            pipe.send(("raise", Error("The task ran out of memory. Use a sample of its data.")))
        except Exception as error:
            if not isinstance(error, Error):
                error.add_note(traceback.format_exc())
            pipe.send(("raise", error))


def die_with_parent(lifeline: int) -> None:
    """The parent never writes here, so the read returns when the parent ends, however it ends."""
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # Imports and searches make many objects, and few cycles.
    threading.Thread(target=die_with_parent, args=(os.dup(0),), daemon=True).start()
    # A task reads nothing from the user, and what it prints is no result.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        serve(Connection(int(sys.argv[1])), sys.argv[2:])
    except (EOFError, ConnectionError):
        os._exit(0)
