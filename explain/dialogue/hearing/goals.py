"""From words to the goals that they may state, each with a cost for what does not fit."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from proofwalk.explain.dialogue.hearing import cues, smallwords
from proofwalk.explain.dialogue.hearing.glossary import LIGHT, Form, Place
from proofwalk.explain.dialogue.hearing.references import Mention, Passage
from proofwalk.explain.dialogue.hearing.tokens import root, stem, stems
from proofwalk.explain.language import english
from proofwalk.ilp import morphology
from proofwalk.prolog.terms import Term, Var, arguments, predicate, substitute, subterms, variables

DOUBTFUL = 1.0  # A reading that costs this much is offered, never acted on.
MOST_MENTIONS = 12
_BE, _HAVE = stem("be"), stem("have")
_ALSO = {
    _BE: stems("kind type sort belong member instance category class made"),
    _HAVE: stems("possess contain own include carry"),
}


@dataclass(frozen=True)
class Reading:
    """`said` counts the arguments that the words give, and `named` those given by name."""

    goal: Term
    cost: float
    negated: bool = False
    said: int = 0
    named: int = 0


class Clause(Passage):
    """A passage that may state a goal."""

    def readings(self) -> list[Reading]:
        """The cheapest reading for each goal, cheapest first."""
        if len(self.mentions) > MOST_MENTIONS:
            return []
        heard = {root(word) for token in self.tokens for word in token.stems}
        if heard & {_HAVE, "with"}:
            heard |= set(map(root, _ALSO[_HAVE]))
        found = [
            reading
            for form in self._glossary.forms
            if form.is_attribute
            or form.words <= LIGHT
            or heard & set(map(root, form.words - LIGHT))
            for reading in self._read(form)
        ]
        best: dict[Term, Reading] = {}
        for reading in sorted(found, key=lambda reading: round(reading.cost, 2)):
            best.setdefault(reading.goal, reading)
        return list(best.values())

    def _read(self, form: Form) -> Iterator[Reading]:
        own = form.words.union(*(place.nouns for place in form.places))
        weak = [
            mention
            for mention in self.mentions
            if mention.weak or all(self.tokens[at].stems <= own for at in mention.span)
        ]
        firm = [mention for mention in self.mentions if mention not in weak]
        for count in range(len(form.places) - len(firm) + 1):
            for extra in itertools.islice(itertools.combinations(weak, count), 20):
                used = [mention for mention in self.mentions if mention in (*firm, *extra)]
                cost, negated = self._word_cost(form, own, used)
                if cost < 3 * DOUBTFUL:
                    for order_cost, placed in self._placings(form, used):
                        for reading in self._filled(form, placed):
                            total = cost + order_cost + reading.cost
                            yield replace(reading, cost=total, negated=negated)

    def _word_cost(
        self, form: Form, own: frozenset[str], used: list[Mention]
    ) -> tuple[float, bool]:
        """The cost of words that are missing or left over, and whether they negate."""
        outside = self._outside(used)
        heard = {word for at in outside for word in self.tokens[at].stems}
        content = form.words - LIGHT
        for light, others in _ALSO.items():
            if light in form.words:
                own |= others
                heard |= {light} if heard & others else set()
        holds = content <= _ALSO[_HAVE] and not heard & content and heard & {_HAVE, "with"}
        if content and holds and used and self._fits(form.places[-1], used[-1].terms):
            heard |= content  # What contains a nut has one.
        roots, own_roots = set(map(root, heard)), set(map(root, own))
        nouns = frozenset().union(*(place.nouns for place in form.places))
        cost = 0.0
        # "Is it renewed?" denies not_renewed.
        negations = int("not" in stems(predicate(form.pattern)[0]) - heard)
        for word in form.words - heard:
            if root(word) in roots or (negations and word == "not"):
                cost += 0.2
            elif word in LIGHT:
                cost += 0.05 if content or (word == _BE and len(form.words) > 1) else DOUBTFUL
            elif word in nouns or form.is_attribute:
                # A bare value is no likelier for a feature whose name is shorter.
                cost += 0.3 / (1 if heard & content else len(content))
            else:
                cost += DOUBTFUL if english.word_class(word) == "adjective" else 0.6
        if content and not roots & set(map(root, content)):
            valued = form.is_attribute and len(used) == 2 and heard & {_BE, _HAVE}
            cost += 0 if valued and self._fits(form.places[1], used[1].terms) else DOUBTFUL
        if not content and not form.words & {_HAVE} and _HAVE in heard:
            cost += DOUBTFUL
        titles = {mention.span.start - 1 for mention in used} | {
            mention.span.stop
            for mention in used
            if self._word(mention.span.start) in (*smallwords.POINTERS, "which", "what")
        }
        for at in outside:
            token = self.tokens[at]
            if set(map(root, token.stems)) <= own_roots:
                continue
            if token.stems <= smallwords.NEGATIONS:
                negations += 1
            elif any(
                at in m.span and m.weak and token.word not in cues.WORDS for m in self.mentions
            ):
                cost += 0.1
            elif not token.stems <= self._spare:
                noun = english.word_class(morphology.without_s(token.word)) in (
                    *english.NOUNS,
                    "verb",
                )
                if token.stems & self._glossary.stems:
                    cost += 2 * DOUBTFUL  # The form whose word this is makes the better offer.
                else:
                    # More than any focus makes up for: the word may name another thing.
                    cost += 0.3 if noun and at in titles else 1.2 * DOUBTFUL
            elif token.stems <= self._glossary.stems - LIGHT:
                cost += 0.4
        return cost, negations % 2 == 1

    def _placings(
        self, form: Form, used: list[Mention]
    ) -> Iterator[tuple[float, dict[Place, Mention]]]:
        """The ways to give each mention a place."""
        used = self._unfronted(form, used)
        if len(form.places) == 2 and used:
            yield from self._pair(form, used)
            return
        orders = itertools.permutations if len(used) < 4 else itertools.combinations
        signs = [self._signed(form, mention) for mention in used]
        for places in itertools.islice(orders(form.places, len(used)), 200):
            pairs = list(zip(places, signs, strict=True))
            loose = [form.places.index(place) for place, meant in pairs if meant != [place]]
            cost = 0.3 * (loose != sorted(loose)) + 0.3 * bool(
                used and form.places[0] not in places
            )
            cost += 0.5 * sum(bool(meant) and place not in meant for place, meant in pairs)
            yield cost, dict(zip(places, used, strict=True))

    def _signed(self, form: Form, mention: Mention) -> list[Place]:
        """The places that the noun or the preposition before `mention` points to."""
        label, marker = stems(self._word(mention.span.start - 1)), self._marker(mention)
        places = [place for place in form.places if label and label <= place.nouns]
        places = places or [place for place in form.places if marker and marker == place.after]
        return places or [*form.places[: marker == "by"]]

    def _pair(
        self, form: Form, used: list[Mention]
    ) -> Iterator[tuple[float, dict[Place, Mention]]]:
        """Who does what to whom: by prepositions and possessives, or else by the order of words."""
        subject, other = form.places
        words = {token.word for token in self.tokens}
        has = any(_HAVE in token.stems for token in self.tokens)
        is_verb = not form.words & {_BE, _HAVE} and other.after != "of"
        key = self._key_at(form, used)
        straight = len(used) == 2 or key is None or used[0].span.start < key
        if other.after == "by" and "by" not in words or (other.after == "of" and has):
            straight = not straight if _HAVE not in form.words else straight
        cost, either = 0.0, False
        for mention in used:
            marker, first = self._marker(mention), mention is used[0]
            if marker == "of" and has and _HAVE in form.words:
                continue  # "has a weight of 3"
            if other.after and marker not in ("", "by", "of", other.after):
                opposed = other.after != "of" and {marker, other.after} & {"from", "against"}
                cost += DOUBTFUL if opposed else 0.3
            if marker and marker == other.after:
                straight = not first
            elif marker == "by" or (
                marker == "of" and (_HAVE in form.words or other.after == "by")
            ):
                straight = first
            elif marker == "of" and is_verb:
                straight, cost, either = not first, 0.3, True
        ends_ed = self.tokens[key or 0].word.endswith("ed")
        passive = is_verb and ends_ed and words & {"is", "are", "get"}
        if len(used) == 2:
            if passive and not other.after and self._marker(used[1]) == "in":
                straight = False  # "is contained in"
            between = [t.word for t in self.tokens[used[0].span.stop : used[1].span.start]]
            cost += DOUBTFUL * (
                between == ["and"] and _BE not in form.words and "each" not in words
            )
        elif passive:
            straight = straight and "by" in words and self._marker(used[0]) == "by"
        order = form.places if straight else (other, subject)
        yield cost, dict(zip(order, used, strict=False))
        if either:  # "Argo's prey" and "Ana's position" are told apart by their types.
            yield cost + 0.3, dict(zip(order[::-1], used, strict=False))

    def _unfronted(self, form: Form, used: list[Mention]) -> list[Mention]:
        """In "whom does Argo hunt", the first mention belongs at the end."""
        if len(used) > 1 and self._word(used[0].span.start) in smallwords.ASKERS:
            between = self.tokens[used[0].span.stop : used[1].span.start]
            helped = any(token.stems & {_BE, "do", "can"} for token in between)
            key = self._key_at(form, used)
            late = (
                self._word(used[0].span.start) == "what"
                if key is None
                else key > used[1].span.start
            )
            # But "who are the curators" names the value.
            is_value = self._fits(form.places[-1], used[1].terms) and not self._fits(
                form.places[0], used[1].terms
            )
            if helped and (late or form.is_attribute) and not is_value:
                return [*used[1:], used[0]]
        return used

    def _key_at(self, form: Form, used: list[Mention]) -> int | None:
        """Where the form's own word stands."""
        roots = set(map(root, form.words - LIGHT or form.words - {_BE}))
        places = self._outside(used)
        return next((at for at in places if roots & set(map(root, self.tokens[at].stems))), None)

    def _filled(self, form: Form, placed: dict[Place, Mention]) -> Iterator[Reading]:
        options = itertools.product(*(enumerate(mention.terms) for mention in placed.values()))
        for choice in itertools.islice(options, 40):
            values: dict[Term, Term] = {}
            cost, named = 0.25 * min(2, len(form.places) - len(placed)), 0
            if form.words <= LIGHT and placed:
                cost *= 2  # "Is it brown?" hardly asks what brown is.
            terms = [term for _, term in choice]
            for (place, mention), (rank, term) in zip(placed.items(), choice, strict=True):
                values[place.hole] = terms[0] if term == Var("Self") else term
                if form.words <= LIGHT and place != form.places[0] and self._is_alien(place, term):
                    cost += DOUBTFUL  # With no word of its own, a form is known by its value alone.
                elif self._fits(place, [term]) is False:
                    # A name may be new to its type, but it is no number, and no pronoun is new.
                    guessed = mention.pronoun and not self._knowledge.is_kind(term)
                    elsewhere = any(self._fits(other, [term]) for other in form.places)
                    is_open = len(placed) < len(form.places) or variables((*terms,))
                    counted = isinstance(term, int | float | date) or self._fits(place, [0.1])
                    is_closed = bool(self._knowledge.listed)  # as a database's types are
                    stray = counted or guessed or is_closed or (elsewhere and is_open)
                    cost += DOUBTFUL + 0.4 if stray else 0.45
                if mention.pronoun:
                    cost += 0.2 * bool(rank) + 0.02 * rank + DOUBTFUL * (terms.count(term) > 1)
                named += not mention.pronoun and not isinstance(term, Var)
            goal = substitute(form.pattern, values)
            # A class that is left out is asked for, whichever was last spoken of.
            left_out = {
                place.hole
                for place in form.places
                if place not in placed and place.type not in self._glossary.labels
            }
            seen = [known for known in self._in_view if completes(known, goal, left_out)]
            if len(set(seen)) == 1 and placed:
                goal, cost = seen[0], cost - (0.4 if named < len(placed) else 0.02)
            yield Reading(_lettered(goal), cost, said=len(placed), named=named)

    def _is_alien(self, place: Place, term: Term) -> bool:
        """Whether `term` is another attribute's value, as "short" is in "is it short?"."""
        places = (form.places[1] for form in self._glossary.forms if form.is_attribute)
        taken = any(self._fits(other, [term]) for other in places)
        return taken and not self._fits(place, [term]) and not self._knowledge.is_kind(term)

    def _fits(self, place: Place, terms: Sequence[Term]) -> bool | None:
        """Whether a term is of the place's type, if that can be told."""
        members = self._glossary.members.get(place.type)
        if (
            not members
            or not members.listed
            or not terms
            or not isinstance(terms[0], str | int | float | date)
        ):
            return None
        sample = next(iter(members.listed))
        if isinstance(sample, date) or isinstance(terms[0], date):
            return type(sample) is type(terms[0])
        numeric = isinstance(sample, int | float)
        return terms[0] in members or (numeric and not isinstance(terms[0], str))


def completes(known: Term, goal: Term, holes: set[Var]) -> bool:
    """Whether `known` is `goal` with values in the `holes`."""
    pairs = zip(arguments(goal), arguments(known), strict=False)
    return substitute(goal, {hole: value for hole, value in pairs if hole in holes}) == known


def _lettered(goal: Term) -> Term:
    """`goal` with its variables called A, B and so on, so that equal questions compare equal."""
    found = dict.fromkeys(part for part in subterms(goal) if isinstance(part, Var))
    return substitute(
        goal, {v: Var(chr(ord("A") + at % 26) * (1 + at // 26)) for at, v in enumerate(found)}
    )
