"""Terms as Prolog that a person can edit."""

import re
from functools import lru_cache

from proofwalk.prolog.terms import (
    Compound,
    Term,
    Var,
    as_compound,
    encode,
    head_and_body,
    predicate,
)


def written(term: Term) -> str:
    """A goal or a mode, in which only what needs quotes has them."""
    match as_compound(term):
        case str(name):
            return _atom(name)
        case Var(name):
            return name
        case Compound("+" | "-" | "#" as sign, (kind,)):
            return sign + written(kind)
        case Compound(name, args):
            return f"{written(name)}({', '.join(map(written, args))})"
    return encode(term)


@lru_cache(4096)
def _atom(name: str) -> str:
    return name if re.fullmatch(r"[a-z]\w*", name, re.ASCII) else encode(name)


def clause_line(clause: Term) -> str:
    head, body = head_and_body(clause)
    return f"{written(head)}{' :- ' * bool(body)}{', '.join(map(written, body))}.\n"


def mode_lines(heads: list[Term], bodies: list[Term]) -> str:
    lines = [f":- modeh(1, {written(head)}).\n" for head in heads]
    lines += [f":- modeb(*, {written(body)}).\n" for body in bodies]
    pairs = dict.fromkeys(f"{_indicator(h)}, {_indicator(b)}" for h in heads for b in bodies)
    return "".join(lines + [f":- determination({pair}).\n" for pair in pairs])


def _indicator(goal: Term) -> str:
    name, arity = predicate(goal)
    return f"({written(name)})/{arity}"
