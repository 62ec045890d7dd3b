"""One page of a model's examples, narrowed to what the reader asked for."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple
from weakref import WeakKeyDictionary

from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything
from proofwalk.prolog.errors import Error

PAGE_SIZE = 50
MAX_SEARCH = 200
ARTICLES = {"a", "an", "the"}


class Kind(NamedTuple):
    """All that a filter asks of an example."""

    positive: bool
    verdict: str
    uncovered: bool
    test: bool
    rules: tuple[int, ...]


Groups = dict[Kind, list[int]]
"""The indexes of the examples of each kind."""
_GROUPS: WeakKeyDictionary[Explainer, Groups] = WeakKeyDictionary()

FILTERS: dict[str, Callable[[Kind], bool]] = {
    "all": lambda kind: True,
    "positive": lambda kind: kind.positive,
    "negative": lambda kind: not kind.positive,
    "covered": lambda kind: kind.positive and kind.verdict == "yes",
    "rejected": lambda kind: not kind.positive and kind.verdict == "no",
    "errors": lambda kind: kind.verdict == ("no" if kind.positive else "yes"),
    "missed": lambda kind: kind.positive and kind.verdict == "no",
    "wrong": lambda kind: not kind.positive and kind.verdict == "yes",
    "uncovered": lambda kind: kind.uncovered,
    "undecided": lambda kind: kind.verdict == "undecided",
}


@dataclass(frozen=True)
class Query:
    """A filter, a rule's number, train or test, and words to find; named as in an address."""

    show: str
    rule: int | None
    set: str | None
    q: str | None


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


def list_examples(explainer: Explainer, query: Query, page: int) -> Listing:
    if query.show not in FILTERS:
        raise Error(f"There is no filter {query.show}. Use one of: {', '.join(FILTERS)}.")
    groups = _scope(explainer, query)
    counts = {
        name: sum(len(group) for kind, group in groups.items() if passes(kind))
        for name, passes in FILTERS.items()
    }
    pages = max(1, -(-counts[query.show] // PAGE_SIZE))
    if not 1 <= page <= pages:
        raise Error(f"There is no page {page}. The last page of this list is {pages}.")
    wanted = sorted(chain(*(group for kind, group in groups.items() if FILTERS[query.show](kind))))
    shown = (explainer.examples[n] for n in wanted[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])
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
        for example in shown
    ]
    return Listing(rows, page, pages, counts)


def grouped(explainer: Explainer) -> Groups:
    """Made once for a model, so that a page need not look at every example."""
    if explainer not in _GROUPS:
        uncovered, groups = {entry.example for entry in explainer.uncovered}, defaultdict(list)
        for n, one in enumerate(explainer.examples):
            is_uncovered = one.positive and not one.test and one.goal in uncovered
            groups[one.positive, one.verdict, is_uncovered, one.test, one.rules].append(n)
        _GROUPS[explainer] = {Kind(*kind): group for kind, group in groups.items()}
    return _GROUPS[explainer]


def _scope(explainer: Explainer, query: Query) -> Groups:
    examples, rule, search = explainer.examples, query.rule, query.q or ""
    if query.set not in (None, "train", "test"):
        raise Error(f"There is no set {query.set}. Use train or test.")
    if rule is not None and not 1 <= rule <= len(explainer.rules):
        raise Error(f"There is no rule {rule}. Choose one from the list of rules.")
    if len(search) > MAX_SEARCH:
        raise Error(f"A search may have {MAX_SEARCH} characters. Use fewer words.")
    scope = {
        kind: group
        for kind, group in grouped(explainer).items()
        if rule in (None, *kind.rules) and query.set in (None, "test" if kind.test else "train")
    }
    for word in set(re.findall(r"\w+", search.casefold())) - ARTICLES:
        found = _finder(explainer, word)
        for kind, group in scope.items():
            scope[kind] = [n for n in group if found(examples[n].goal.casefold())]
    return scope


def _finder(explainer: Explainer, word: str) -> Callable[[str], object]:
    """Finds `word` in a goal, or a name that is shown with it. Wording every goal would be slow."""
    shown = explainer.lexicon.names | {
        name: explainer.wording.statement(anything(name, arity))
        for name, arity in explainer.model.task.targets
    }
    starts = re.compile(rf"\b{word}").search
    names = [re.escape(name.casefold()) for name, text in shown.items() if starts(text.casefold())]
    part = rf"{word}(?!\d)" if word[-1].isdigit() else word  # Whoever seeks d1 does not mean d12.
    return re.compile("|".join([part, *(rf"\b{name}\b" for name in names)])).search
