"""A task's words: the ways to say its predicates, where names are, and spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from rapidfuzz import process
from rapidfuzz.distance import OSA

from proofwalk.explain.dialogue.hearing import cues
from proofwalk.explain.dialogue.hearing.names import Members, Names, without_gaps
from proofwalk.explain.dialogue.hearing.tokens import Token, root, split, stem, stems
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.language import english
from proofwalk.explain.language.lexicon import Template
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.ilp import morphology
from proofwalk.prolog.terms import Compound, Predicate, Term, Var, arguments, predicate, variables

MOST_TYPOS = 4
LIGHT = stems(" ".join(english.PARTICLES) + " be have do can of to for in on at by with as and")
_TITLE = re.compile(r"^(mrs?|ms|dr|st|prof) ?\. ?")
_AMOUNTS = stems("have than least most over under above below between")


@dataclass(frozen=True)
class Place:
    """An argument of a form: its type, its noun's stems, and the preposition before it."""

    hole: Var
    type: str
    nouns: frozenset[str]
    after: str


@dataclass(frozen=True)
class Form:
    """One way to say `pattern`: the stems of its words, and its places in spoken order.

    A form `is_attribute` if a value can stand for it: "is it red?" asks for a colour.
    """

    pattern: Term
    words: frozenset[str]
    places: tuple[Place, ...]
    is_attribute: bool


class Glossary:
    def __init__(self, explainer: Explainer) -> None:
        self._knowledge, self._lexicon = explainer.knowledge, explainer.lexicon
        self._vocabulary = explainer.wording.vocabulary
        task = explainer.model.task
        # Where two predicates read alike, the one that rules may use is meant.
        declared = dict.fromkeys([*task.targets, *(mode.predicate for mode in task.modes)])
        own = self._knowledge.predicates
        self.ranked = [key for key in declared if key in own] + sorted(own - set(declared))
        self.names = Names(explainer)
        self.typed = self.names.typed
        self.members = dict(self.typed)
        self.forms = list(dict.fromkeys(form for key in self.ranked for form in self._forms(*key)))
        self.stems = frozenset(word for form in self.forms for word in form.words)
        self.nouns = frozenset(n for form in self.forms for p in form.places for n in p.nouns)
        self.roots = frozenset(map(root, self.stems))
        self.roots_of: dict[Predicate, set[str]] = {}
        for form in self.forms:
            words = form.words.union(*(place.nouns for place in form.places[1:]))
            self.roots_of.setdefault(predicate(form.pattern), set()).update(map(root, words))
        targets, columns = {name for name, _ in task.targets}, self._lexicon.columns
        self.columns = stems(" ".join(columns[name] for name in columns.keys() - targets))
        modes = [mode for mode in task.modes if mode.predicate[0] in {*targets, *columns}]
        places = [place for mode in modes for place, _ in mode.places()]
        inputs = (self._vocabulary.noun(place.type) for place in places if place.sign == "+")
        self.rows = stems(" ".join([*inputs, "row case id"]))
        # In "flights.csv", a row is a flight.
        heads = [place for mode in task.head_modes for place, _ in mode.places()]
        self.case = self._vocabulary.noun(heads[0].type) if heads else "thing"
        title = explainer.name if self.case in ("row", "thing") else ""
        self._titles = {stem(word) for word in english.words_of(title) if english.is_plural(word)}
        self._titles -= self.stems | self.nouns
        self.labels = {place.type: self.typed[place.type] for place in heads if place.sign == "#"}
        self._codes = [self.typed[place.type] for place in places if place.sign == "#"]
        self._words = sorted({*cues.WORDS, *self._spellings()})

    def types(self, goal: Term) -> list[str]:
        """Each argument's type. One that no mode gives is made from the values in the facts."""
        name, arity = predicate(goal)
        kinds = [role.type for role in self._vocabulary.roles(goal)]
        made = [kind or f"{name}/{arity}/{at}" for at, kind in enumerate(kinds)]
        # Anything may be asked to be of a kind.
        telling = self._knowledge.own((name, arity)) and name not in (
            *self._knowledge.hierarchy,
            "is",
            "has",
        )
        for at, kind in enumerate(made):
            if kind not in self.members:
                seen = self.names.at(name, arity, at) if telling else Members(self._knowledge, ())
                akin = (one for one in self.typed.values() if one.listed & seen.listed)
                self.members[kind] = self.names.joined([seen, *akin])
        return made

    def is_own(self, tokens: Sequence[Token]) -> bool:
        """Whether `tokens` hold a name, or say nothing but words of the task."""
        heard = {word for token in tokens for word in token.stems} - LIGHT - {"a", "th"}
        named = (t for t in tokens if t.word not in cues.WORDS and t.word in self.names.full)
        return any(named) or bool(heard and heard <= self.stems)

    def names_in(self, tokens: Sequence[Token]) -> Iterator[tuple[range, list[str]]]:
        """Where the names are, taking the longest at each point."""
        self.names.look_up(tokens)
        start, longest = 0, self.names.longest + 3
        while start < len(tokens):
            lengths = accumulate(len(token.word) for token in tokens[start:])
            ends = [end for end, size in enumerate(lengths, start + 1) if size <= longest]
            spans = ((end, self._named(tokens[start:end])) for end in reversed(ends))
            end, atoms = next((span for span in spans if span[1]), (start + 1, []))
            if atoms and not (end == start + 1 and self._is_amount(tokens, start)):
                self._knowledge.fetch(*atoms)
                yield range(start, end), atoms
            start = end

    def name_places(self, tokens: Sequence[Token]) -> set[int]:
        return {at for span, _ in self.names_in(tokens) for at in span}

    def class_places(self, tokens: Sequence[Token]) -> set[int]:
        kinds, names = self.labels.values(), self.names_in(tokens)
        return {at for span, atoms in names if any(atoms[0] in k for k in kinds) for at in span}

    def things_in(self, tokens: Sequence[Token]) -> list[str]:
        return [atom for _, atoms in self.names_in(tokens) for atom in atoms]

    def _is_amount(self, tokens: Sequence[Token], at: int) -> bool:
        """Whether digits that could be a row's id are a value, as in "an age of 17"."""
        if not self.columns or not tokens[at].word.isdigit():
            return False
        before = [token.stems for token in tokens[:at]]
        is_code = any(tokens[at].word in codes for codes in self._codes)
        if is_code or (before and before[-1] <= self.rows):
            return False
        after = tokens[at + 1].stems if tokens[at + 1 :] else frozenset()
        heard = frozenset().union(*before)
        heard -= stems("between") if heard & stems("different difference") else set()
        if at and tokens[at - 1].word in ("of", "for") and not heard & _AMOUNTS:
            return False
        return bool(heard & (_AMOUNTS | self.columns) or (at and after & self.columns))

    def _named(self, tokens: Sequence[Token]) -> list[str]:
        """The things that `tokens` name, in the singular or the plural."""
        first, last = tokens[0].word, tokens[-1].word
        key = without_gaps(" ".join(token.word for token in tokens))
        names = self.names.full
        found = names.get(key) or names.get(_TITLE.sub(r"\1", key), [])
        if not found and (
            tokens[0].raw.istitle() or not english.is_word(morphology.without_s(key))
        ):
            is_word = key in cues.WORDS or stem(key) in self.stems
            found = [] if is_word else self.names.short.get(key, [])
        if not found and english.word_class(key) == "adjective" and stem(key) not in self.stems:
            found = names.get(key.removesuffix("y"), [])  # "sandy" for sand
        if not found and last.isalpha() and last not in cues.WORDS:
            forms = (
                (morphology.without_s(key), stem(key), key[:-1])
                if english.is_plural(last)
                else (key + "s",)
            )
            if english.is_plural(last) or english.is_word(last):
                found = [atom for form in forms for atom in names.get(form, [])][:1]
        labels = {atom: self._vocabulary.label(atom) for atom in found}
        if len(tokens) > 1 and not last.isdigit() and {first, last} & cues.WORDS:
            found = [atom for atom in found if not labels[atom].isalnum()]  # "A bel" is not Abel.
        typed = "".join(token.raw for token in tokens)
        return [a for a in found if typed in (a, labels[a].replace(" ", ""))] or found

    def nearest(self, word: str) -> list[str]:
        """The few names that `word` might have been meant for."""
        near = self.names.near(word, 1 + (len(word) > 3) + (len(word) > 8))
        return [self.names.full[key][0] for key, distance, _ in near if distance == near[0][1]][:3]

    def respelled(self, tokens: Sequence[Token]) -> list[Token]:
        """`tokens` with plain slips of the finger mended, and "inactive" as "not active"."""
        named = self.name_places(tokens)
        mended: list[Token] = []
        tries = 0
        for at, token in enumerate(tokens):
            word = token.word
            back = 1 + (bool(at) and tokens[at - 1].word == "-")
            if len(mended) >= back and self._are_halves(mended[-back].word, word):
                mended[-back:] = split(mended[-back].word + word)
                continue
            known = word in cues.WORDS or root(stem(word)) in self.roots
            if at not in named and stem(word) in self._titles:
                mended += split(morphology.with_s(self.case) if word.endswith("s") else self.case)
            elif at in named or known or not word.isalpha():
                mended.append(token)
            elif word.endswith("s") and word[:-1] in self.names.full:
                mended += [Token(word[:-1], token.raw[:-1]), Token("'s", "s")]
            elif stem(plain := re.sub(r"^(un|in|im|non)(?=....)", "", word)) in self.stems:
                mended += [Token("not", ""), replace(token, word=plain)]
            elif english.is_word(morphology.without_s(word)) or (tries := tries + 1) > MOST_TYPOS:
                mended.append(token)
            else:
                mended.append(replace(token, word=self._meant(token)))
        return mended

    def _are_halves(self, first: str, second: str) -> bool:
        """Whether one of the task's words was typed as two: "east-bound", "grand parent"."""
        known = {stem(first), stem(second)} <= self.stems or stem(first) == stem(first + second)
        return min(len(first), len(second)) > 2 and stem(first + second) in self.stems and not known

    def _meant(self, token: Token) -> str:
        word, limit = token.word, 1 + (len(token.word) > 8)
        names = (key for key, _, _ in self.names.near(word, limit) if key.isalpha())
        others = sorted(other for other in {*self._words, *names} if other[0] in word[:2])
        near = process.extract(word, others, scorer=OSA.distance, score_cutoff=limit, limit=20)
        slips = [other for other, _, _ in near if _is_slip(word, other)]
        close = [other for other, distance, _ in near if distance == near[0][1]]
        if not slips and any(other in self.names.full for other in close):
            # Molly is not Dolly, nor Daniela Daniel.
            same_ends = (close[0][0], close[0][-1]) == (word[0], word[-1])
            shortest = 6 if same_ends else 9
            slips = close if len(close) == near[0][1] == 1 and len(close[0]) >= shortest else []
        elif not slips:
            close = [other for other in close if other[0] == word[0] and len(other) > 3]
            slips = [other for other in close if stem(other) in self.stems] or close
        return slips[0] if len({stem(other) for other in slips}) == 1 else word

    def _spellings(self) -> set[str]:
        """The words of the predicates as they may be typed."""
        texts = [name for name, _ in self._knowledge.predicates]
        texts += [t.phrase.label for t in (*self._lexicon.wording, *self._lexicon.paraphrases)]
        texts += [text for synonyms in self._lexicon.synonyms.values() for text in synonyms]
        texts += map(self._vocabulary.noun, self.typed)
        words = {word.lower() for text in texts for word in english.words_of(text)}
        words |= {morphology.without_s(word) for word in words}
        verbs = {word.removesuffix("e") for word in words if english.can_be_verb(word)}
        inflected = {
            *map(morphology.with_s, words),
            *(v + end for v in verbs for end in ("ed", "ing")),
        }
        return set(filter(str.isalpha, words | inflected))

    def _forms(self, name: str, arity: int) -> Iterator[Form]:
        goal = anything(name, arity)
        holes = tuple(variables(goal))
        if self._vocabulary.column(goal):  # "Tenure is 2 for row 1" has the value first.
            parts = (self._lexicon.columns[name], Slot(1), " for ", Slot(0))
            yield self._form(Template(goal, holes, Phrase(None, "", parts)))
        if arity == 2 and name in self._vocabulary.flags:  # "Does it own a home?" asks for a yes.
            plain = Phrase(None, "", (Slot(0), self._lexicon.columns[name]))
            yield self._form(Template(Compound(name, (holes[0], "yes")), holes[:1], plain))
            templates = (*self._lexicon.wording, *self._lexicon.paraphrases)
            yield from (self._form(t) for t in templates if predicate(t.pattern) == (name, 2))
            return
        phrase, values = self._vocabulary.phrase(goal)
        usual = self._form(Template(goal, tuple(variables(values)), phrase))
        yield usual
        for template in (*self._lexicon.wording, *self._lexicon.paraphrases):
            if predicate(template.pattern) == (name, arity):
                yield self._form(template)
        for text in self._lexicon.synonyms.get(name, ()):
            last = text.split()[-1]
            after = last if last in english.PREPOSITIONS else ""
            places = [
                replace(place, after=after if at else "") for at, place in enumerate(usual.places)
            ]
            yield replace(usual, words=stems(text), places=tuple(places), is_attribute=False)
        words = english.spaced(name)
        if not stems(words) <= usual.words or "hold" in usual.words:
            slots = [Slot(index) for index in range(arity)]
            plain = Phrase(None, "", (*slots[:1], words, *slots[1:]))
            yield self._form(Template(goal, holes, plain))

    def _form(self, template: Template) -> Form:
        phrase, pattern = template.phrase, template.pattern
        roles = dict(zip(arguments(pattern), self._vocabulary.roles(pattern), strict=True))
        types = dict(zip(arguments(pattern), self.types(pattern), strict=True))
        texts, places = [""], {}
        valued = english.word_class(predicate(pattern)[0]) == "attribute"
        details = sorted(phrase.details, key=lambda slot: slot.style == "end")
        for part in (phrase.subject or "", phrase.verb, *phrase.rest, *details):
            if isinstance(part, str):
                texts.append(part)
                continue
            hole = template.holes[part.index]
            role = roles.get(hole)
            nouns = stems(f"{part.rank} {part.noun} {role.noun if role else ''}")
            last = re.sub(r" (an?|the)$", "", texts[-1].rstrip()).rpartition(" ")[2]
            after = last if last in english.PREPOSITIONS else ""
            places[hole] = Place(hole, types.get(hole, ""), nouns, after)
            texts += [part.noun if part.style == "value" else "", ""]
            values = (
                self.typed[role.type].listed if role and role.type and role.signs == "#" else ()
            )
            valued |= part.style == "value" or any(
                english.word_class(str(value)) == "adjective" for value in values
            )
        words = stems(" ".join(texts)) - {"a", "th"}
        return Form(pattern, words, tuple(places.values()), valued and len(places) == 2)


def _is_slip(typed: str, meant: str) -> bool:
    """Whether two letters changed places, or one was doubled or not doubled."""
    single = re.compile(r"(.)\1")
    swapped = sorted(typed) == sorted(meant)
    return len(meant) > 2 and (swapped or single.sub(r"\1", typed) == single.sub(r"\1", meant))
