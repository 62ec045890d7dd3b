"""A reading that leaves a name, a number, a value or a negation unused is only offered."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing.glossary import LIGHT
from proofwalk.explain.dialogue.hearing.numerals import scaled
from proofwalk.explain.dialogue.hearing.reader import Reader
from proofwalk.explain.dialogue.hearing.request import Request, whether, why, why_not
from proofwalk.explain.dialogue.hearing.smallwords import IDLE
from proofwalk.explain.dialogue.hearing.tokens import Token, root
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.prolog.terms import Term, arguments, predicate, subterms, variables

NEGATIONS = ("not", "no", "never", "without", "nor", "neither")
FACTORS = {"half", "twice", "double", "thrice", "triple", "quarter", "times"}  # No reading has one.
# The exact reading of any other act must account for each word. Of these it may skip a remark.
QUESTIONS = {Act.WHETHER: whether, Act.WHY: why, Act.WHY_NOT: why_not}
# In other acts a negation belongs to the act itself: "I do not see", "I cannot change my job".
ABOUT_A_STATEMENT = (*QUESTIONS, Act.WHAT_IF, Act.BECAUSE)


class Unused:
    def __init__(self, explainer: Explainer, reader: Reader) -> None:
        self._explainer, self._reader, self._glossary = explainer, reader, reader.glossary

    def checked(self, request: Request, line: str, context: Context, is_guess: bool) -> Request:
        """`request` if it uses all of `line` that could matter, and otherwise an offer of it."""
        if not is_guess and (request.act not in QUESTIONS or request.chosen or not request.goal):
            return request
        line = scaled(line, self._glossary.stems)
        tokens = self._reader.tokens(line, context, reworded=False)
        left = [*self._things(request, tokens, context, is_guess)]
        if is_guess and request.act in ABOUT_A_STATEMENT:  # An exact reading counts them itself.
            left += [[t] for t in tokens if t.word in NEGATIONS][_negations(request) :]
        left += [[t] for t in tokens if t.word in FACTORS and not t.stems & self._glossary.stems]
        if not left:
            return request
        sentence = request.taken or QUESTIONS[request.act](self._explainer, request.goal or "")[0]
        quoted = dict.fromkeys(f"“{' '.join(t.raw or t.word for t in said)[:40]}”" for said in left)
        doubt = f"I could not fit in {english.listed([*quoted][:3], 'or')}."
        return Request(Act.UNCLEAR, doubt=doubt, guess=(sentence, replace(request, taken="")))

    def _things(
        self, request: Request, tokens: list[Token], context: Context, is_guess: bool
    ) -> Iterator[list[Token]]:
        """The names, numbers and values that play no part in `request`."""
        used: set[object] = {request.thing, request.rule}
        used.add(None if request.reason is None else request.reason + 1)
        parts = {part for goal in self._goals(request, context) for part in subterms(goal)}
        roots = self._glossary.roots_of
        keys = {request.predicate, *self._reader.targets, *map(predicate, parts)}
        words = {word for key in keys if key for word in roots.get(key, ())}
        goal = request.goal or ""
        if not is_guess and request.act != Act.WHETHER:
            # A true remark on the case leaves nothing unanswered: "Argo is a dog, so why…?"
            facts = self._explainer.illustrator.things.about(arguments(goal)[:1])
            used.update(value for fact in facts for value in arguments(fact))
        # The value itself answers "does she earn over 2000?".
        gives_value = variables(goal) and predicate(goal) not in self._reader.targets
        mentions = self._reader.clause(tokens, context).mentions
        for mention in mentions:
            said = tokens[mention.span.start : mention.span.stop]
            is_bound = gives_value and all(isinstance(t, int | float | date) for t in mention.terms)
            is_firm = not (mention.weak or mention.pronoun or variables(mention.terms) or is_bound)
            if is_firm and (used | parts).isdisjoint(mention.terms) and not _roots(said) <= words:
                yield said
        if request.act in (Act.WHAT_IF, Act.WHETHER):  # account(A) is a value that has no name.
            named = {at for mention in mentions for at in mention.span}
            others = set[str]().union(*roots.values()) - words
            others -= set(map(root, LIGHT | IDLE | self._glossary.rows))
            yield from (
                [t] for at, t in enumerate(tokens) if at not in named and _roots([t]) & others
            )

    def _goals(self, request: Request, context: Context) -> Iterator[Term]:
        """The goals that the answer is about."""
        in_view = [context.goal, context.claim] if request.goal is None else [request.goal]
        if request.reason is not None:
            yield from context.reasons[request.reason :][:1]
        yield from filter(None, [*in_view, request.cause, *request.add, *request.remove])
        yield from (limit.pattern for limit in request.limits)
        yield from (self._reader.knowledge.parse(one.subject) for one in request.corrections)


def _negations(request: Request) -> int:
    """How many negations the request accounts for."""
    if request.act == Act.WHAT_IF:
        return len(request.remove)
    return int(request.denied or request.act == Act.WHY_NOT)


def _roots(tokens: list[Token]) -> set[str]:
    return {root(stem) for token in tokens for stem in token.stems}
