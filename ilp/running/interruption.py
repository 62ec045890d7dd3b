"""What is left of a search that Ctrl-C stops."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Found:
    """A search's report of its rules so far, as Prolog text."""

    rules: list[str]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during learning. `rules` are those found by then."""

    def __init__(self, rules: list[str]) -> None:
        super().__init__()
        self.rules = list(dict.fromkeys(rules))


@contextmanager
def keeping_rules(progress: Callable[[Any], None] | None) -> Iterator[Callable[[Any], None]]:
    """Hears a search's reports, so that Ctrl-C need not wait for the search to answer."""
    rules: list[str] = []

    def hear(report: Any) -> None:
        if isinstance(report, Found):
            rules[:] = report.rules
        elif progress:
            progress(report)

    try:
        yield hear
    except KeyboardInterrupt:
        raise Interrupted(rules) from None
