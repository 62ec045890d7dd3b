"""One page of a model's examples, narrowed to what the reader asked for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from explain.explainer import Explainer
from prolog.errors import Error

PAGE_SIZE = 50

FILTERS: dict[str, Callable[[bool, str], bool]] = {
    "all": lambda positive, verdict: True,
    "positive": lambda positive, verdict: positive,
    "negative": lambda positive, verdict: not positive,
    "missed": lambda positive, verdict: positive and verdict == "no",
    "wrong": lambda positive, verdict: not positive and verdict == "yes",
    "undecided": lambda positive, verdict: verdict == "undecided",
}


@dataclass(frozen=True)
class Row:
    """An example, worded. `reason` says why learning found no rule for it."""

    goal: str
    text: str
    positive: bool
    test: bool
    verdict: str
    rules: tuple[int, ...]
    reason: str | None


@dataclass(frozen=True)
class Listing:
    """`counts` has the number of examples that each filter would show."""

    examples: list[Row]
    page: int
    pages: int
    counts: dict[str, int]


def list_examples(
    explainer: Explainer, show: str, rule: int | None, part: str | None, page: int
) -> Listing:
    """Examples that pass the filter `show`, that `rule` covers, and from `part`: train or test."""
    if show not in FILTERS:
        raise Error(f"There is no filter {show}. Use one of: {', '.join(FILTERS)}.")
    if part not in (None, "train", "test"):
        raise Error(f"There is no set {part}. Use train or test.")
    if rule is not None and not 1 <= rule <= len(explainer.rules):
        raise Error(f"There is no rule {rule}. Choose one from the list of rules.")
    scope = [
        example
        for example in explainer.examples
        if (rule is None or rule in example.rules)
        and (not part or example.test == (part == "test"))
    ]
    kinds = Counter((example.positive, example.verdict) for example in scope)
    counts = {
        name: sum(count for kind, count in kinds.items() if passes(*kind))
        for name, passes in FILTERS.items()
    }
    pages = max(1, -(-counts[show] // PAGE_SIZE))
    if not 1 <= page <= pages:
        raise Error(f"There is no page {page}. The last page of this list is {pages}.")
    shown = [example for example in scope if FILTERS[show](example.positive, example.verdict)]
    reasons = {entry.example: entry.reason for entry in explainer.uncovered}
    rows = [
        Row(
            example.goal,
            explainer.say(example.goal),
            example.positive,
            example.test,
            str(example.verdict),
            example.rules,
            reasons.get(example.goal) if example.positive else None,
        )
        for example in shown[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    ]
    return Listing(rows, page, pages, counts)
