"""What the system refuses, as the error that users are promised."""

from collections.abc import Iterator
from contextlib import contextmanager

from proofwalk.prolog.errors import NO_ROOM, Error


@contextmanager
def plainly() -> Iterator[None]:
    """A bad path or a full disk is an `Error`, wherever it is first met."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise Error(f"{error.strerror}. Free some space.") from None
        if error.filename is None:
            raise
        raise Error(f"{error.strerror}. Give another path.", str(error.filename)[:200]) from None
