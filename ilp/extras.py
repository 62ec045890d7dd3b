"""Packages that only some features need."""

from collections.abc import Iterator
from contextlib import contextmanager

from proofwalk.prolog.errors import Error


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around imports from an extra: if one is missing, give the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise Error(
            f"This needs {error.name or 'a package'}, which is not installed. "
            f"In a clone, run: pip install '.[{extra}]'"
        ) from None
