"""Fit the weights of `hearing/gist.py` to the lines in `gist.txt`: `python scripts/gist.py`."""

from collections import Counter
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from proofwalk.explain.dialogue.hearing.gist import KINDS, SCALE, WEIGHTS, features, plain
from proofwalk.explain.dialogue.hearing.tokens import Token, split

DOMAINS = 3  # that must use a word, or it tells of its domain and not of the question
LINES = 4  # that must have a feature
Row = tuple[int, str, list[Token]]  # a domain's number, a kind and a line


def read() -> list[Row]:
    rows, domain = [], 0
    for line in Path(__file__).with_name("gist.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            domain += 1
        else:
            kind, text = line.split(" | ", 1)
            rows.append((domain, kind, split(text)))
    return rows


def fit(rows: list[Row]) -> dict[str, str]:
    used = {(domain, plain(token)) for domain, _, tokens in rows for token in tokens}
    spread = Counter(word for _, word in used)
    known = {word for word in spread if spread[word] >= DOMAINS}
    lines = [features(tokens, known) for *_, tokens in rows]
    uses = Counter(feature for line in lines for feature in line)
    columns = DictVectorizer()
    table = columns.fit_transform({f: 1 for f in line if uses[f] >= LINES} for line in lines)
    model = LogisticRegression(C=3, fit_intercept=False, max_iter=500)
    model.fit(table, [kind for _, kind, _ in rows])
    steps = (" ".join(map(str, row)) for row in (SCALE * model.coef_.T).round().astype(int))
    return {
        KINDS: " ".join(model.classes_),
        **dict(zip(columns.feature_names_, steps, strict=True)),
    }


if __name__ == "__main__":
    WEIGHTS.write_text("".join(f"{key}\t{row}\n" for key, row in fit(read()).items()), "utf-8")
