"""Slow tasks, and interrupting a command."""

import os
import resource
import signal
import subprocess
import sys
import time

import psutil

# Prolog says when it has reached the slow goal, and stays there.
SLOW = "p(a). q(slow) :- format(user_error, 'busy~n', []), flush_output(user_error), sleep(60)."


def start(folder, *args, limit=None, stdout=subprocess.PIPE):
    return subprocess.Popen(
        [sys.executable, "-m", "proofwalk", *map(str, args)],
        cwd=folder,
        # Under a limit on file size, a worker would leave half a .pyc in the checkout.
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=limit and (lambda: resource.setrlimit(limit[0], (limit[1], limit[1]))),
    )


def ending(process, status):
    """Workers share the command's stderr, so it closes only once none of them is left."""
    said = process.communicate(timeout=45)[1]
    assert process.returncode == status, said
    assert "Traceback" not in said
    return said


def interrupted(folder, command, *args):
    (folder / "t.b").write_text(
        ":- modeh(1, t(+x)). :- modeb(1, p(+x)). :- modeb(1, q(+x)). p(b). " + SLOW
    )
    (folder / "t.f").write_text("t(a). t(b). t(slow).")
    (folder / "t.n").write_text("t(c). t(d).")
    process = start(folder, command, *args, "--trusted")
    assert any("busy" in line for line in process.stderr)
    while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
        time.sleep(0.01)  # It has yet to read what Prolog reported before.
    process.send_signal(signal.SIGINT)
    said = ending(process, 130)
    assert said.endswith("Interrupted.\n")
    return said
