import os
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from proofwalk.prolog.errors import Error
from proofwalk.prolog.worker import Worker

NOTE = "engine.notes = [*getattr(engine, 'notes', []), {}]"


class Script:
    """Python text as a job, since a worker cannot import the tests."""

    def __init__(self, text):
        self.text = text

    def __reduce__(self):
        return eval, (f"lambda engine: exec({self.text!r}) or vars(engine).get('notes')",)


def test_a_job_that_never_ends_holds_up_no_other():
    endless = Script("import time; engine.report(1); time.sleep(600)")
    started = Event()
    with ThreadPoolExecutor() as threads, Worker() as worker:
        worker.prepare(Script(NOTE.format(1)))
        slow = threads.submit(worker.run, endless, progress=lambda _: started.set())
        assert started.wait(60)
        assert worker.prepare(Script(NOTE.format(2))) == [1, 2]
        spare = worker.run(Script("import os; engine.notes = os.getpid()"))
        assert not slow.done()
        worker.close()
        with pytest.raises((Error, OSError)):
            slow.result()
        with pytest.raises(ProcessLookupError):
            os.kill(spare, 0)
        assert worker.run(Script("")) == [1, 2]
