"""Train the heads of `parsing/intents.py`: `python scripts/intents.py [CACHE]`.

The lines are synthetic and model-labelled: those of `gist.txt`, and those composed from the
patterns of `intents.txt`. A first fit leaves out whole patterns and domains, to calibrate and
measure on; the heads that are saved then learn from all. CACHE keeps vectors between runs.
"""

import re
import shelve
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax
from sklearn.feature_extraction.text import CountVectorizer

from proofwalk.explain.dialogue.parsing import encoder, intents
from proofwalk.explain.dialogue.parsing.intents import ACTS, ASKS, PARTS

HERE = Path(__file__).parent
LINES_PER_PATTERN = {True: 110, False: 30}  # by whether it is part of a composed query
HELD_OUT = 6  # one pattern or domain in this many
MIN_LINES = 6  # that must have an n-gram
MIN_DOMAINS = 6  # that must use a word, or it is taken for one of the domain's own
DENSE_SCALE = 0.15  # of the standardised vectors, beside n-grams that count 1
DROPOUT = 0.4  # of the n-grams, so that no head leans on one phrase
EPOCHS, BATCH, RATE = 8, 128, 0.15

MASKS = {"@": "<case>", "COL": "<column>", "VAL": "<value>", "CLS": "<class>", "NUM": "<number>"}
UNLINKED = {
    "COL": "age salary tenure weight balance rent pressure grade mileage debt priors rooms",
    "VAL": "men women smokers married renters retired foreign unemployed urban students",
    "CLS": "sick churn default fraud survive leave risky repay reoffend pass spam good bad",
}
# gist.txt has older, coarser labels. The first row that fits a line gives its labels, if any.
RELABEL = [
    ("whether", r"^(how|what|who|when|where|which)", ""),
    ("whether", "", "verdict"),
    ("which|other", r"how many|count|number of|average|median|mean\b|total|add up|percent", ""),
    ("which", "", "show"),
    ("what-if", "", "verdict suppose"),
    ("rules", r"most|biggest|main|factors|drives|matter|important", ""),
    ("scores", r"wrong|mistake|miss|errors", ""),
]


class Line(NamedTuple):
    text: str
    labels: frozenset[str]
    source: str  # its pattern or domain


def is_held_out(source: str) -> bool:
    return crc32(source.encode()) % HELD_OUT == 0


def read_patterns() -> dict[str, list[str]]:
    sections = defaultdict(list)
    for line in (HERE / "intents.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            section = sections[line.strip("[]")]
        elif line and not line.startswith("#"):
            section.append(line)
    return dict(sections)


def expand(text: str, sections: dict[str, list[str]], random: Random) -> str:
    while "(" in text or "$" in text:
        while "(" in text:
            text = re.sub(r"\(([^()]*)\)", lambda m: random.choice(m[1].split("|")), text)
        text = re.sub(r"\$[a-z]+", lambda m: random.choice(sections[m[0]]), text)
    return text


def as_typed(text: str, random: Random) -> str:
    """The line as the heads would get it: masked, but for a typo or a word that did not link."""

    def word(match: re.Match[str]) -> str:
        found = match[0]
        if found in UNLINKED and random.random() < 0.12:
            return random.choice(UNLINKED[found].split())
        if len(found) > 4 and random.random() < 0.015:
            at = random.randrange(1, len(found) - 1)
            return found[:at] + random.choice(["", found[at + 1] + found[at]]) + found[at + 2 :]
        return MASKS.get(found, found)

    return " ".join(re.sub(r"@|\w+", word, text).split())


def composed_lines() -> list[Line]:
    sections = read_patterns()
    patterns = [
        (p, set(name.split())) for name in sections if name[0] != "$" for p in sections[name]
    ]
    lines = []
    for pattern, own in patterns:
        random, combines = Random(pattern), own <= set(PARTS)
        for _ in range(LINES_PER_PATTERN[combines]):
            text, labels, source = pattern, set(own), pattern
            while labels <= set(ASKS) and len(labels) < 3 and random.random() < 0.27:
                ask = random.choice([*ASKS, "verdict", "why", "counterfactual"])
                # A pattern that is held out must not come in as another's second clause.
                others = [p for p in sections[ask] if is_held_out(p) <= is_held_out(source)]
                second = random.choice(others)
                second = re.sub(r"\$(for|among)\b", r"(\g<0>||)", second)
                text += " $and " + re.sub(r"\$(who|many)\b", "(they|them|$them)", second)
                labels.add(ask)
            if own <= set(ASKS) and random.random() < (0.3 if own == {"verdict"} else 0.09):
                text = random.choice([f"$supposing (,|) {text}", f"{text} $supposing"])
                labels.add("suppose")
            if combines and "new" not in own and random.random() < 0.17:
                text = "$setting (,|,|) " + re.sub(r"\$(for|among)\b", "", text)
            text = f"($opener||||) {text} ($closer|||||||)"
            typed = as_typed(expand(text, sections, random), random)
            lines.append(Line(typed, frozenset(labels), source))
    return lines


def gist_lines() -> list[Line]:
    """Each line as written, and again with its domain's own words masked."""
    found = []
    for line in (HERE / "gist.txt").read_text("utf-8").lower().splitlines():
        if line.startswith("#"):
            domain = line
            continue
        kind, text = line.split(" | ", 1)
        fits = (
            new for old, has, new in RELABEL if re.fullmatch(old, kind) and re.search(has, text)
        )
        if labels := next(fits, kind):
            text = re.sub(r"\d[\d.,]*", "<number>", text).replace("@", "<case>")
            found.append(Line(text, frozenset(labels.split()), domain))
    used = {(line.source, word) for line in found for word in intents.words(line.text)}
    spread = Counter(word for _, word in used)

    def masked(line: Line) -> Line:
        random, out = Random(line.text), []
        for word in intents.words(line.text):
            if spread[word] >= MIN_DOMAINS or random.random() < 0.3:
                out.append(word)
            elif not out or out[-1] not in MASKS.values():
                out.append(MASKS[random.choice(["COL", "COL", "VAL", "CLS"])])
        return line._replace(text=" ".join(out))

    of_the_task = {*PARTS, *ACTS[: ACTS.index("keep")]}
    again = [(line.text, masked(line)) for line in found if line.labels <= of_the_task]
    return found + [line for text, line in again if line.text.split() != intents.words(text)]


def vectors(lines: list[Line], cache: str) -> np.ndarray:
    model = encoder.load() or sys.exit(encoder.missing_note())
    with shelve.open(cache) as kept:
        for line in lines:
            if line.text not in kept:
                kept[line.text] = intents.pooled(model, line.text).astype(np.float16)
        return np.array([kept[line.text] for line in lines], np.float32)


def targets(lines: list[Line]) -> np.ndarray:
    rows = [[label in line.labels for label in PARTS + ACTS] for line in lines]
    table = np.array(rows, np.float32)
    return np.column_stack([table, table[:, : len(PARTS)].max(axis=1)])


def loss(scores: np.ndarray, wanted: np.ndarray) -> tuple[float, np.ndarray]:
    """The negative log likelihood, and its gradient. Parts count only in composed queries."""
    n, composed = len(PARTS), wanted[:, -1:]
    parts, acts = scores[:, :n], log_softmax(scores[:, n:], axis=1)
    of_parts = composed * (np.logaddexp(0, parts) - wanted[:, :n] * parts)
    value = of_parts.sum(dtype=float) - (wanted[:, n:] * acts).sum(dtype=float)
    return value, np.hstack([composed * expit(parts), np.exp(acts)]) - wanted


def fit(grams, dense: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Weights by AdaGrad with dropout: a row for each n-gram, then for each column of `dense`."""
    random, n = np.random.default_rng(0), grams.shape[1]
    weights = np.zeros((n + dense.shape[1], wanted.shape[1]), np.float32)
    squares = np.full_like(weights, 0.1)
    for _ in range(EPOCHS):
        for batch in np.array_split(random.permutation(len(wanted)), len(wanted) // BATCH):
            used = np.unique(grams[batch].indices)
            some = grams[batch][:, used]
            some.data *= (random.random(some.nnz) >= DROPOUT) / np.float32(1 - DROPOUT)
            _, slope = loss(some @ weights[used] + dense[batch] @ weights[n:], wanted[batch])
            for rows, gradient in (used, some.T @ slope), (slice(n, None), dense[batch].T @ slope):
                squares[rows] += gradient**2
                weights[rows] -= RATE * gradient / np.sqrt(squares[rows])
    return weights


def report(name: str, lines: list[Line], scores: np.ndarray) -> None:
    best = [intents.rank(row)[0] for row in scores]
    right = np.array([one.labels == line.labels for one, line in zip(best, lines, strict=True)])
    sure = np.array([one.probability for one in best])
    print(
        f"{name}: {len(lines)} lines, {right.mean():.1%} right, mean probability {sure.mean():.1%}"
    )
    for bar in (0.5, 0.8):
        print(f"  from {bar}: {(sure >= bar).mean():.1%}, {right[sure >= bar].mean():.1%} right")


def main(cache: str) -> None:
    lines = list({line.text: line for line in gist_lines() + composed_lines()}.values())
    counter = CountVectorizer(analyzer=intents.ngrams, min_df=MIN_LINES, dtype=np.float32)
    grams, wanted = counter.fit_transform(line.text for line in lines), targets(lines)
    dense, n = vectors(lines, cache), grams.shape[1]
    centre, scale = dense.mean(axis=0), DENSE_SCALE / (dense.std(axis=0) + 0.01)
    dense = (dense - centre) * scale
    print(f"{len(lines)} lines, {n} n-grams")

    out = np.array([is_held_out(line.source) for line in lines])
    weights = fit(grams[~out], dense[~out], wanted[~out])
    scores = grams @ weights[:n] + dense @ weights[n:]
    sharpness = minimize_scalar(lambda s: loss(s * scores[out], wanted[out])[0], bounds=(0.2, 3)).x
    of_domain = np.array([line.source.startswith("#") for line in lines])
    for name, chosen in ("unseen patterns", out & ~of_domain), ("unseen domains", out & of_domain):
        report(name, [lines[i] for i in np.flatnonzero(chosen)], sharpness * scores[chosen])

    sparse, weights = np.split(fit(grams, dense, wanted) * np.float32(sharpness), [n])
    weights *= scale[:, None]
    sparse[counter.vocabulary_["^"]] -= centre @ weights  # Every line has this n-gram.
    np.savez_compressed(
        intents.HEADS,
        grams=counter.get_feature_names_out().astype(str),
        sparse=(np.round(sparse * 64) / 64).astype(np.float16),  # Round weights pack well.
        dense=weights,
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(sys.argv[1] if sys.argv[1:] else f"{folder}/vectors")
