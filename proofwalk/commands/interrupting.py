"""The offer of the rules found before Ctrl-C."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from proofwalk.commands.terminal import note

MARK = "% Partial: learning was interrupted, so these rules may miss examples."


@contextmanager
def offering_rules(name: str) -> Iterator[None]:
    """Prints them, and saves them under a new name that starts as `name` does."""
    from ilp.interruption import Interrupted
    from ilp.modelfile import replacing

    try:
        yield
    except Interrupted as stop:
        if not stop.rules:
            note("No rule had been found yet.")
            raise
        text = "\n".join([MARK, *stop.rules, ""])
        note(text)
        paths = (Path(f"{name}.partial{n if n > 1 else ''}.pl") for n in count(1))
        path = next(each for each in paths if not each.exists())
        with replacing(path) as file:
            file.write(text.encode())
        note(f"Saved {path}. To make a model of these rules, learn again with --rules {path}.")
        raise
