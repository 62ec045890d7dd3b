"""Prolog inside a line. Each whole term becomes one mention."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.explainer import Explainer
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Compound, Term, arguments, predicate, substitute, variables

_OPENS = re.compile(r"(?<!\w)(?:[^\W\d]\w*|'[^']+')\(|\[")
_BRACKETS = re.compile(r"""'(?:[^'\\]|\\.)*'|"[^"]*"|[][()]""")


def with_terms(explainer: Explainer, linked: Linked, context: Context) -> Linked:
    """`linked` with a "thing" for each term, and for each comparison or structure in view."""
    mentions = linked.mentions
    for start, end, term in (*_typed(explainer, linked.text), *_shown(explainer, linked, context)):
        if inside := [at for at, token in enumerate(linked.tokens) if start <= token.at < end]:
            whole = Mention("thing", inside[0], inside[-1] + 1, term)
            mentions = (
                *(m for m in mentions if m.end <= whole.start or m.start >= whole.end),
                whole,
            )
    return replace(linked, mentions=tuple(sorted(mentions, key=lambda mention: mention.start)))


def _typed(explainer: Explainer, text: str) -> Iterator[tuple[int, int, Term]]:
    knowledge, end = explainer.knowledge, 0
    while opening := _OPENS.search(text, end):
        depth, end = 0, len(text)
        for found in _BRACKETS.finditer(text, opening.end() - 1):
            if not (depth := depth + (found[0] in "([") - (found[0] in ")]")):
                end = found.end()
                break
        with suppress(Error):
            if not knowledge.knows(said := text[opening.start() : end]):
                term = knowledge.parse(said)  # In it, Bobby is a name and no variable.
                names = {v: name for v in variables(term) if len(name := v.name.lower()) > 1}
                known: dict[Term, Term] = {
                    v: name for v, name in names.items() if knowledge.knows(name)
                }
                yield opening.start(), end, substitute(term, known)


def _shown(
    explainer: Explainer, linked: Linked, context: Context
) -> Iterator[tuple[int, int, Term]]:
    goals, wording = [*filter(None, (context.goal, *context.reasons))], explainer.wording
    parts = (part for goal in goals for part in arguments(goal))
    known: dict[str, Term] = {wording.name(p): p for p in parts if isinstance(p, Compound | tuple)}
    for goal in goals:
        if not explainer.knowledge.own(predicate(goal)):
            known[wording.statement(goal)] = known[wording.question(goal)] = goal
    for said in sorted(known, key=len):
        pattern = rf"(?<![\w(\[,]){re.escape(said)}(?![\w)\]]|\.\d)"
        if found := re.search(pattern, linked.text, re.IGNORECASE):
            yield found.start(), found.end(), known[said]
