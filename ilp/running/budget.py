"""The time that a search may take. With no limit, only counts bound it, so it is repeatable."""

import math
import time


class Budget:
    """A deadline, `seconds` from now."""

    def __init__(self, seconds: float | None = None) -> None:
        self._end = math.inf if seconds is None else time.monotonic() + seconds

    @property
    def expired(self) -> bool:
        return time.monotonic() >= self._end

    def share(self, fraction: float) -> "Budget":
        """A deadline that leaves the rest of the time to later steps."""
        return Budget(fraction * (self._end - time.monotonic()))
