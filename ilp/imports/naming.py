"""Column headings as the names of predicates, and as words."""

import re
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from prolog.terms import encode

# Names that Prolog or a task's own declarations use, with one or two arguments.
RESERVED = frozenset(Path(__file__).with_name("reserved.txt").read_text("ascii").split())


def noun_of(heading: str) -> str:
    """The heading as words within a sentence: "loan amount" for LoanAmount or LOAN_AMOUNT."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[^\W\d])\.(?=[^\W\d])|_", " ", heading)
    words = text.translate(str.maketrans("{}", "()")).removesuffix("?").split()
    shouted = heading.isupper() and len(heading) > 4
    lower = (w.lower() if shouted or (w.istitle() and len(w) > 1) else w for w in words)
    return " ".join(lower) or "value"


def predicate_names(headings: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """A name for each heading, none of them built in, `taken` or used twice."""
    names, used = {}, set(taken)
    for heading in headings:
        name = "_".join(re.findall(r"\w+", noun_of(heading).lower())) or "column"
        name += "_value" * (name in RESERVED)
        free = (f"{name}_{n}" if n > 1 else name for n in count(1))
        names[heading] = next(each for each in free if each not in used)
        used.add(names[heading])
    return names


def column_wording(name: str, heading: str, kind: str) -> dict[str, dict[str, str]]:
    """The entries of STEM.toml, by section, for the predicate `name` of a column."""
    noun = noun_of(heading)
    sections = {"columns": {name: noun}}
    if kind == "date":
        sections["read"] = {name: kind}
    if kind == "flag":
        sections["wording"] = {
            f"{encode(name)}(A, {value})": f"{{A}} has “{noun}” marked {value}"
            for value in ("yes", "no")
        }
    return sections
