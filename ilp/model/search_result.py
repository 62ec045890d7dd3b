"""What every search hands back: its progress, and the theory that it found."""

from dataclasses import dataclass, field

from proofwalk.prolog.terms import Term


@dataclass(frozen=True)
class SearchResult:
    """The rules, each uncovered positive's index and reason, and the number of clauses tried."""

    clauses: list[Term]
    uncovered: list[tuple[int, str]] = field(default_factory=list)
    nodes: int = 0
    features: list[Term] = field(default_factory=list)
    explaining: float = 0  # seconds spent on the reasons, after the search
    chosen: str = ""  # what `auto` chose


@dataclass(frozen=True)
class Progress:
    """How many of the positives are dealt with, and by how many rules."""

    done: int
    total: int
    rules: int
