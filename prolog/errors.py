"""What users are told when their input is wrong or doubtful."""

import errno
from collections.abc import Iterable
from dataclasses import dataclass

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@dataclass(frozen=True)
class Notice:
    """A message for the user, with the place that it is about."""

    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.message}" if place else self.message


class Error(Exception):
    """Bad input. The text gives the place, the cause and the next step.

    `option` is a last sentence about a command-line option. A web page leaves it out.
    """

    def __init__(
        self, message: str, file: str | None = None, line: int | None = None, option: str = ""
    ) -> None:
        super().__init__(message, file, line, option)
        self.message, self.file, self.line, self.option = message, file, line, option

    def __str__(self) -> str:
        return str(
            Notice(
                f"{self.message} {self.option}" if self.option else self.message,
                self.file,
                self.line,
            )
        )


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the known word nearest to `word`, if any."""
    from rapidfuzz import fuzz, process

    nearest = process.extractOne(
        word, sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return f" Did you mean {nearest[0]}?" if nearest else ""
