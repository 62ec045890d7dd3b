"""A query as one short line of text, to compare with what a line means."""

from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.parsing.parse import parse


def described(explainer, line, context):
    query, text = parse(explainer, line, context).query, explainer.knowledge.text
    parts = {**vars(query), **vars(getattr(query, "subject", None) or query)}
    parts |= vars(parts["cause"]) if "cause" in parts else {}
    terms = (parts.get(name) for name in ("goal", "fact", "concept", "thing", "other"))
    said = [query.act, *(text(term) for term in terms if term is not None)]
    if parts.get("reason") is not None:
        said.append(f"reason {parts['reason']}")
    if "number" in parts:
        said.append(f"rule {parts['number']}")
    said += [*(parts.get("predicate") or ())[:1], *["words"] * parts.get("in_words", False)]
    if isinstance(query, queries.WhatIf):
        said += [f"+{text(fact)}" for fact in query.change.add]
        said += [f"-{text(fact)}" for fact in query.change.remove]
    return " ".join(said), query
