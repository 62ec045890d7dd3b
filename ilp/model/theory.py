"""The clauses of a model, and the helper predicates that came with them."""

from collections import defaultdict
from dataclasses import dataclass, field

from proofwalk.ilp.store.scorecard import EVEN, Scorecard


@dataclass(frozen=True)
class Helper:
    """A clause for a predicate that is neither a target nor the task's own, with its source."""

    text: str
    file: str
    line: int


@dataclass(frozen=True)
class Theory:
    """As Prolog text. `rules` are the clauses for the targets, which users number from 1."""

    rules: list[str] = field(default_factory=list)
    helpers: list[Helper] = field(default_factory=list)
    scorecard: Scorecard | None = None  # Without one, the rules are crisp.
    cutoff: float = EVEN  # the probability from which weighted rules say yes

    @property
    def form(self) -> str:
        return "weighted" if self.scorecard else "crisp"

    def helper_files(self) -> dict[str, str]:
        """The helpers as files to load. Each is on its own line, which proofs and errors cite."""
        files = defaultdict[str, str](str)
        for each in self.helpers:
            gap = each.line - 1 - files[each.file].count("\n")
            files[each.file] += "\n" * gap + each.text + " "
        return dict(files)
