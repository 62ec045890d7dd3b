"""Reads the lines that limit what may be changed, or that list or withdraw such limits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from proofwalk.explain.counterfactual.constraints import veto
from proofwalk.explain.counterfactual.limits import Limit, measure
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import smallwords, vetoes
from proofwalk.explain.dialogue.hearing.glossary import Glossary
from proofwalk.explain.dialogue.hearing.numerals import plain_numbers, scaled
from proofwalk.explain.dialogue.hearing.request import LOST, Request
from proofwalk.explain.dialogue.hearing.tokens import Token, root, split, stems
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language import english
from proofwalk.prolog.terms import Compound, Predicate, Term, Var, arguments, predicate, variables

MOST_FACTS = 200
_IDLE = stems("be have a the of with for to in on at by get do not it one and or as than")
_BREAKS = (",", ";", ".", "!", "?", "and", "but", "or", "nor")
# "She has only 3, so why…?" sets no limit.
_WONDERS = re.compile(r"\b(why|how|imagine|pretend|suppose|what if)\b|^say\b", re.IGNORECASE)
_NTH = re.compile(
    r"\b(first|second|third|fourth|fifth|former|latter|last)\b|"
    r"\b(?:number|part|change|constraint|offer|option) (\d)\b"
)


@dataclass(frozen=True)
class Subject:
    """What a clause is about: the facts of `pattern`, and the `values` that it names in them."""

    pattern: Term
    values: tuple[Term, ...]
    fact: Term


class Constraints:
    def __init__(self, explainer: Explainer, glossary: Glossary) -> None:
        self._knowledge = explainer.knowledge
        self._veto = partial(veto, wording=explainer.wording)
        self._glossary = glossary
        ways = [
            (word, f"{way} in {scale.noun}")
            for scale in explainer.scales.values()
            for word, way in ((scale.less, "lower"), (scale.more, "higher"))
        ]
        uses = Counter(word for word, _ in ways)  # "Darker" is higher in colour.
        self._ways = {w: way for w, way in ways if uses[w] == 1 and w not in ("lower", "higher")}
        targets, idle = explainer.model.task.targets, set(map(root, _IDLE))
        self._roots = {
            k: roots - idle for k, roots in glossary.roots_of.items() if k not in targets
        }

    def read(self, line: str, context: Context) -> Request | None:
        """None if `line` is about something else."""
        plain = plain_numbers(scaled(line, self._glossary.stems))
        tokens = [new for old in split(plain) for new in self._plain(old)]
        words = _words(tokens)
        if vetoes.LIFTS.search(words) and (context.limits or "constraint" in words):
            return self._lifted(tokens, context)
        if vetoes.LISTS.search(words) and not vetoes.NUMBER.search(words):
            return Request(Act.CONSTRAIN, listed=True)
        asks = vetoes.ASKS.search(words) and not (context.made and vetoes.ASKS_AROUND.search(words))
        if asks or vetoes.OF_THE_MODEL.search(words):
            return None
        # With no offer made, "Ann earns at least 2000" is a claim to be checked.
        firm = self._is_firm(words) and (vetoes.MODAL.search(words) or _refuses(words))
        if not (context.made or context.limits or firm):
            return None
        if context.made:
            tokens = self._glossary.respelled(tokens)
        limits: list[Limit] = []
        lifted: list[Limit] = []
        for clause in self._clauses(tokens, context):
            ids = self._glossary.name_places(clause)  # The 7 of "beer 7" bounds nothing.
            said = _words([t for at, t in enumerate(clause) if at not in ids or t.word.isalpha()])
            subjects = self._subjects(clause, context)
            if any(s.values for s in subjects) and not (
                context.made or context.limits or vetoes.FREEZES.search(words)
            ):
                return None
            if len(subjects) > 1:
                return self._which(subjects)
            refuses = vetoes.NOT.search(said) or self._is_firm(said)
            if vetoes.PERMITS.search(said) and not refuses:
                lifted += [one for one in context.limits for s in subjects if _meets(one, s)]
            elif subjects:
                bare = not refuses and not vetoes.NUMBER.search(said)
                cue = vetoes.NUMBER.sub("", words) if bare else said
                limits += self._limits(cue, subjects[0], context)
        if not limits and not lifted and context.made:
            return self._pointed(tokens, context)
        if limits and not context.made and _WONDERS.search(line):
            return Request(Act.UNCLEAR, doubt=LOST.text, guessable=True)
        request = Request(Act.CONSTRAIN, limits=(*limits,), lifted=(*lifted,))
        return request if limits or lifted else None

    def _plain(self, token: Token) -> list[Token]:
        return split(self._ways[token.word]) if token.word in self._ways else [token]

    @staticmethod
    def _is_firm(words: str) -> bool:
        """Whether `words` limit something even with no offer on the table."""
        bound = vetoes.CEILING.search(words) or vetoes.FLOOR.search(words)
        hedge = re.search(r"\b(must|only|has to|have to|needs? to|should|between)\b", words)
        ways = (vetoes.NUMBER, vetoes.MORE, vetoes.LESS)
        measured = (bound or hedge) and any(pattern.search(words) for pattern in ways)
        return bool(measured) or _refuses(words)

    def _clauses(self, tokens: list[Token], context: Context) -> list[list[Token]]:
        """One for each thing that is spoken of. Words that name nothing join their neighbour."""
        clauses: list[list[Token]] = [[]]
        start = 0
        for end in [at for at, t in enumerate(tokens) if t.word in _BREAKS] + [len(tokens)]:
            piece, start = tokens[start:end], end
            if _words(piece) in ("no", "nope"):
                continue
            old, new = self._subjects(clauses[-1], context), self._subjects(piece, context, False)
            if old and new and predicate(old[0].fact) != predicate(new[0].fact):
                clauses.append([])
            clauses[-1] += piece
        return clauses

    def _subjects(self, tokens: list[Token], context: Context, guess: bool = True) -> list[Subject]:
        """The likeliest. With `guess`, a bare number is about the number in the last offer."""
        words = _words(tokens)
        named = [thing for thing in self._glossary.things_in(tokens) if thing not in _IDLE]
        case = () if vetoes.EVERYONE.search(words) else arguments(context.claim or "")
        roots = {root(stem) for stem in stems(vetoes.IDIOMS.sub("", words))}
        # A word that several predicates share tells less.
        shared = Counter(word for mine in self._roots.values() for word in roots & mine)
        hits = {key: sum(1 / shared[w] for w in roots & mine) for key, mine in self._roots.items()}
        offered = [*context.made[-1].add, *context.made[-1].remove] if context.made else []
        facts = [*offered]
        for thing in (*case, *named):
            facts += self._knowledge.around((thing,), MOST_FACTS)
        for key in filter(hits.get, hits):
            facts += self._knowledge.facts(anything(*key), 1)
        counts = bool(vetoes.NUMBER.search(words))
        owners: defaultdict[Predicate, set[Term]] = defaultdict(set)
        for fact in facts:
            owners[predicate(fact)].update(arguments(fact)[:1])
        scores: dict[Subject, float] = {}
        for fact in facts:
            if not isinstance(fact, Compound) or predicate(fact) not in hits:
                continue
            values = tuple(v for v in fact.args[1:] if v in named and v not in case)
            numeric = measure(fact)[1] is not None
            score = 2.0 * bool(hits[predicate(fact)]) + 2 * len(values)
            score = score or (guess and counts and numeric and fact in offered)
            if score:
                score += 2.5 * hits[predicate(fact)] + (fact in offered) + (counts and numeric)
                pattern = self._pattern(fact, named, case, fact in offered, owners[predicate(fact)])
                scores.setdefault(Subject(pattern, values, fact), score + (fact.args[0] in named))
        best = (subject for subject, score in scores.items() if score == max(scores.values()))
        return [*{predicate(s.fact): s for s in reversed([*best])}.values()][::-1]

    def _pattern(
        self,
        fact: Compound,
        named: Sequence[Term],
        case: Sequence[Term],
        offered: bool,
        owners: set[Term],
    ) -> Term:
        """`fact` with its values open, about the thing that is named, or else about the case."""
        members = self._glossary.members[self._glossary.types(fact)[0]]
        things = (thing for thing in (*named, *case) if thing not in fact.args[1:])
        fitting = [thing for thing in things if thing in members or thing in owners]
        # A bound on a part of the case, such as a car's length, is about the part in the offer.
        bounded = offered and case and measure(fact)[1] is not None
        owner = fitting[0] if fitting else fact.args[0] if bounded else Var("_0")
        return _about(fact, owner)

    def _limits(self, words: str, subject: Subject, context: Context) -> Iterator[Limit]:
        limit, fact = Limit(subject.pattern), subject.fact
        if subject.values and isinstance(fact, Compound):
            pairs = zip(fact.args, arguments(limit.pattern), strict=True)
            args = (value if value in subject.values else hole for value, hole in pairs)
            limit = Limit(Compound(fact.name, (*args,)))
        held = self._knowledge.facts(limit.pattern, 1)
        if subject.values and predicate(fact)[0] in self._knowledge.links:
            limit = replace(limit, above=self._knowledge.ancestors)
            held = [*filter(limit.covers, self._knowledge.facts(subject.pattern, MOST_FACTS))]
        parts = [p for p in (context.made[-1].parts if context.made else ()) if _in(p, limit)]
        freezes = vetoes.FREEZES.search(words)
        if measure(fact)[1] is not None:
            now = measure(held[0])[1] if held else None
            limit = replace(limit, is_date=isinstance(arguments(fact)[-1], date))
            if bound := vetoes.bounded(words, limit, now, measure(fact)[1]):
                if self._is_firm(words) or vetoes.NOT.search(words):
                    yield bound
                return
            if parts and vetoes.UNREACHED.search(words) and not freezes:
                yield self._veto(parts[0])
                return
        if not (self._is_firm(words) or (parts and vetoes.DISMISSES.search(words))):
            return
        if variables(limit.pattern) and not subject.values:
            yield limit
        elif not held or freezes or parts:
            yield replace(limit, kind="keep" if held else "never")

    def _pointed(self, tokens: list[Token], context: Context) -> Request | None:
        """ "That is out of reach", "not the second one"."""
        words, offer = _words(tokens), context.made[-1]
        nth = _nth(words)
        named = self._glossary.things_in(tokens)
        if named and vetoes.FREEZES.search(words):
            about = [*self._knowledge.around((*named,), MOST_FACTS), *offer.add, *offer.remove]
            limits = (
                Limit(_about(fact, fact.args[0]))
                for fact in about
                if isinstance(fact, Compound) and fact.args[0] in named
            )
            return Request(Act.CONSTRAIN, limits=(*dict.fromkeys(limits),))
        refuses = vetoes.REFUSES.search(words) or (_refuses(words) and vetoes.NOT.search(words))
        dismisses = vetoes.DISMISSES.search(words) and (nth or re.search("not th(at|is)", words))
        if not (refuses or dismisses) or vetoes.SHRUGS.search(words):
            return None
        options = offer.parts
        if vetoes.AN_OFFER.search(vetoes.REFUSES.sub("", words)) or len(options) == 1:
            options = [*context.made]
        if nth:
            if nth > len(options):
                return self._ask("Nothing that I have offered has that number.", offer)
            offer = options[nth - 1 if nth > 0 else -1]
        elif re.search(r"\b(neither|none|both|either)\b", words):
            return Request(Act.CONSTRAIN, limits=(*map(self._veto, offer.parts),))
        elif not _points(words):
            return self._ask("I am not sure what you are ruling out.", offer)
        elif re.search(r"too (much|high|low)", words):
            numbers = [part for part in offer.parts if self._veto(part).kind == "range"]
            offer = numbers[0] if len(numbers) == 1 else offer
        return Request(Act.CONSTRAIN, limits=(self._veto(offer),))

    def _lifted(self, tokens: list[Token], context: Context) -> Request:
        words, limits = _words(tokens), context.limits
        subjects = self._subjects(tokens, context, False)
        if nth := _nth(words):
            lifted = limits[nth - 1 : nth] if nth > 0 else limits[-1:]
        elif subjects:
            lifted = tuple(one for one in limits if any(_meets(one, s) for s in subjects))
        else:
            lifted = limits if vetoes.ALL.search(words) else limits[-1:]
        doubt = "" if lifted else "There is no such constraint to withdraw."
        return Request(Act.CONSTRAIN, lifted=lifted, listed=not lifted, doubt=doubt)

    def _which(self, subjects: Sequence[Subject]) -> Request:
        names = (english.spaced(predicate(s.fact)[0]) for s in subjects[:3])
        lines = tuple(f"Leave “{name}” unchanged" for name in names)
        return Request(Act.UNCLEAR, doubt="Which of these do you mean?", candidates=lines)

    def _ask(self, doubt: str, offer: Change) -> Request:
        lines = [f"Not the {english.ordinal(n)} change" for n, _ in enumerate(offer.parts, 1)]
        several = lines if lines[1:] else []
        return Request(Act.UNCLEAR, doubt=doubt, candidates=("That is out of reach", *several))


def _about(fact: Compound, owner: Term) -> Term:
    return with_argument(anything(*predicate(fact)), 0, owner)


def _refuses(words: str) -> bool:
    return bool(vetoes.REFUSES.search(words) or vetoes.FREEZES.search(words))


def _words(tokens: Sequence[Token]) -> str:
    return " ".join(token.word for token in tokens if not token.is_mark)


def _nth(words: str) -> int:
    """The place that `words` point at, from 1; -1 for the last, and 0 for none."""
    found = _NTH.search(words)
    return 0 if not found else smallwords.NUMBERS[found[1]] if found[1] else int(found[2])


def _points(words: str) -> bool:
    """Whether a refusal is of the last offer, and not of "my cat" or of waiting."""
    rest = vetoes.IDLE.sub("", vetoes.REFUSES.sub("", words))
    other = re.search(r"\b(my|his|her|the|their|a) (?!moment|time|offer|life|means)\w", rest)
    return not other and bool(vetoes.POINTS.search(rest) or not rest.strip())


def _in(change: Change, limit: Limit) -> bool:
    return any(map(limit.covers, (*change.add, *change.remove)))


def _meets(limit: Limit, subject: Subject) -> bool:
    return any(predicate(one.pattern) == predicate(subject.fact) for one in (limit, *limit.also))
