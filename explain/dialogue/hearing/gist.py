"""What kind of question a line is, by the weights of its words. `scripts/gist.py` fits them."""

import math
from collections.abc import Container, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise
from pathlib import Path

from proofwalk.explain.dialogue.hearing import cues, openings
from proofwalk.explain.dialogue.hearing.tokens import Token, stem

WEIGHTS = Path(__file__).with_name("gist.tsv")
NAME, OTHER, KINDS = "@", "_", "(kinds)"
SCALE = 20  # steps of a stored weight to the unit
_CUES = [*openings.PROPOSALS.items(), *((c.pattern.pattern[10:30], c.pattern) for c in cues.CUES)]
_TENSED = ("is", "are", "was", "were", "been", "has", "had", "does", "did", "got")


def gist(tokens: Sequence[Token]) -> tuple[str, float]:
    """The likeliest kind and its probability. A thing's name is given as NAME."""
    weights = _weights()
    rows = [weights[each].split() for each in features(tokens, weights) if each in weights]
    scores = [sum(map(int, column)) / SCALE for column in zip(*rows, strict=True)]
    best, kind = max(zip(scores, weights[KINDS].split(), strict=True))
    return kind, 1 / sum(math.exp(score - best) for score in scores)


def is_familiar(token: Token) -> bool:
    return plain(token) in _weights()


def plain(token: Token) -> str:
    """Its stem, but the small words keep their tense."""
    word = token.word
    return "#" if word[-1].isdigit() else word if word in _TENSED else stem(word)


def features(tokens: Sequence[Token], known: Container[str]) -> set[str]:
    """The words, the pairs of them that stand close together, and the cues that the line has."""
    runs = groupby(word if word in known else OTHER for word in map(plain, tokens))
    line = ["^", *(word for word, _ in runs), "$"]
    near = (f"{a} {b}" for a, b in pairwise(line))
    apart = (
        f"{a}…{b}"
        for (at, a), (later, b) in combinations(enumerate(line), 2)
        if 1 < later - at < 6 and OTHER not in (a, b)
    )
    text = " ".join(t.word for t in tokens if not t.is_mark or t.word in (NAME, OTHER))
    cued = (f"cue {name}" for name, pattern in _CUES if pattern.search(text))
    return {*line, *near, *apart, *cued}


@cache
def _weights() -> dict[str, str]:
    """Each feature's row of weights, which is read only if a line has it."""
    return dict(row.split("\t") for row in WEIGHTS.read_text("utf-8").splitlines())
