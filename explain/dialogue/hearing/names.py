"""A task's names by their spelling, and the things of each type. A large task's come on demand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from threading import Lock

from rapidfuzz import process
from rapidfuzz.distance import OSA

from proofwalk.explain.dialogue.hearing.tokens import Token, split
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.ilp import morphology
from proofwalk.prolog.terms import Term, Var, arguments, substitute

MOST_CLAUSES_INDEXED, MOST_WORDS_SOUGHT, MOST_FACTS = 10_000, 4, 300
_GAPS = re.compile(r"(?<=[^\W\d_])[ _-]+(?=\w)|(?<=\w)[ _-]+(?=[^\W\d_])")
_NUMBERED = re.compile(r"[a-z]+_?(\d+)")
_ARTICLE = re.compile(r"^(an?|the) ")
HOLE = Var("Member")


class Members:
    """The things of one type: those `listed`, and any that a fact has at a HOLE of `places`."""

    def __init__(
        self, knowledge: Knowledge, listed: Iterable[Term], places: Sequence[Term] = ()
    ) -> None:
        self._facts, self.places = knowledge.facts, places
        self.listed = frozenset(listed)

    def __contains__(self, thing: Term) -> bool:
        facts = (self._facts(substitute(place, {HOLE: thing}), 1) for place in self.places)
        return thing in self.listed or (not isinstance(thing, Var) and any(facts))


class Names:
    def __init__(self, explainer: Explainer) -> None:
        self._knowledge, self._vocabulary = explainer.knowledge, explainer.wording.vocabulary
        self._model, self._synonyms = explainer.model, explainer.lexicon.synonyms
        self._lock = Lock()
        size = self._model.worker.spelling.size()
        self._is_whole = self._model.store.is_whole and size <= MOST_CLAUSES_INDEXED
        kinds = {place.type for mode in self._model.task.modes for place, _ in mode.places()}
        self.typed = {kind: self._of_type(kind) for kind in kinds}
        self.full: dict[str, list[str]] = {}
        self.short: dict[str, list[str]] = {}  # "Ana" for Ana Silva, and "parcel 5" for p5
        self.longest = 0
        self._sought: set[str] = set()
        if self._is_whole:
            self._add(self._knowledge.names)
        else:
            labels = explainer.labels  # No fact has them.
            heads = [place for mode in self._model.task.head_modes for place, _ in mode.places()]
            for kind in {place.type for place in heads if place.sign == "#"}:
                self.typed[kind] = self.joined([self.typed[kind], Members(self._knowledge, labels)])
            self._add([*explainer.lexicon.names, *(one for one in labels if isinstance(one, str))])
            self._seek(self._synonyms)

    def spelled(self, text: str) -> list[str]:
        self._seek((text, text.lower()))
        return self.full.get(key_of(text), [])

    def knows(self, atom: str) -> bool:
        return atom in self.spelled(atom) or self._knowledge.knows(atom)

    def look_up(self, tokens: Sequence[Token]) -> None:
        """Make sure that the index has whatever `tokens` may name."""
        self._seek(_spellings(tokens))

    def near(self, word: str, limit: int) -> list[tuple[str, int, int]]:
        """The keys within `limit` slips of `word`, each with its distance, nearest first."""
        self._seek(_slips(word))
        keys = [*self.full]
        return process.extract(key_of(word), keys, scorer=OSA.distance, score_cutoff=limit)

    def at(self, name: str, arity: int, position: int) -> Members:
        """What the facts of a predicate have at `position`."""
        place = with_argument(anything(name, arity), position, HOLE)
        seen = [arguments(fact)[position] for fact in self._knowledge.facts(place, MOST_FACTS)]
        return Members(self._knowledge, seen, [place] * (len(seen) == MOST_FACTS))

    def joined(self, groups: Sequence[Members]) -> Members:
        listed = (thing for group in groups for thing in group.listed)
        return Members(self._knowledge, listed, [p for group in groups for p in group.places])

    def _of_type(self, kind: str) -> Members:
        if self._is_whole:
            return Members(self._knowledge, self._knowledge.values(kind))
        places = {
            (*mode.predicate, at): None
            for mode in self._model.task.modes
            for at, marker in enumerate(arguments(mode.template))
            if arguments(marker) == (kind,)
        }
        own = [(kind, 1, 0)] if self._knowledge.own((kind, 1)) else places
        return self.joined([self.at(*place) for place in own])

    def _seek(self, spellings: Iterable[str]) -> None:
        if self._is_whole:
            return
        with self._lock:
            if len(self._sought) > 100_000:
                self._sought.clear()
            if new := sorted(set(spellings) - self._sought):
                self._add(sorted(self._model.store.stated(new)))
                self._sought.update(new)

    def _add(self, atoms: Iterable[str]) -> None:
        nouns = {kind: key_of(self._vocabulary.noun(kind)) for kind in self.typed}
        for atom in atoms:
            label = self._vocabulary.label(atom)
            labels = (_ARTICLE.sub("", one) for one in (label, *self._synonyms.get(atom, ())))
            short = [key_of(word) for word in label.split() if word.istitle() and " " in label]
            if found := _NUMBERED.fullmatch(atom):
                short += [nouns[kind] + found[1] for kind in nouns if atom in self.typed[kind]]
            for index, keys in ((self.full, map(key_of, {atom, *labels})), (self.short, short)):
                for key in keys:
                    self.longest = max(self.longest, len(key))
                    if atom not in index.setdefault(key, []):
                        index[key].append(atom)


def key_of(text: str) -> str:
    """What the spellings of a name share: "apple tree" and Apple_Tree, but not d1_1 and d11."""
    if not (text.isascii() and text.replace("_", "").isalnum()):
        text = " ".join(token.word for token in split(text))
    return without_gaps(text.lower())


def without_gaps(text: str) -> str:
    return _GAPS.sub("", text)


def _spellings(tokens: Sequence[Token]) -> Iterator[str]:
    """The usual ways to write each run of words as one name."""
    words = [token.raw for token in tokens if not token.is_mark and token.term is None]
    for start, first in enumerate(words):
        for end in range(start + 1, min(start + MOST_WORDS_SOUGHT, len(words)) + 1):
            run = words[start:end]
            for joint in ("_", " ", "-", ""):
                text = joint.join(run)
                lower = text.lower()
                yield from (text, lower, text.upper(), joint.join(map(str.capitalize, run)))
                yield from (morphology.without_s(lower), lower.removesuffix("s"))
            if run[1:2] and run[1].isdigit():
                yield first[:1].lower() + run[1]


def _slips(word: str) -> Iterator[str]:
    """The words that differ from `word` in one letter, or in the order of two."""
    for at in range(len(word) + 1 if len(word) < 30 else 0):
        before, after = word[:at], word[at:]
        yield from (before + after[1:], before + after[1:2] + after[:1] + after[2:])
        yield from (before + new + rest for new in ascii_lowercase for rest in (after, after[1:]))
