"""What some words refer to: names, numbers, pronouns and question words."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing import cues, smallwords
from proofwalk.explain.dialogue.hearing.glossary import Glossary
from proofwalk.explain.dialogue.hearing.tokens import Token, stems
from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.language import english
from proofwalk.prolog.terms import Term, Var, arguments


@dataclass(frozen=True)
class Mention:
    """Tokens that stand for one of `terms`, the likeliest first. A `weak` one may be mere words."""

    span: range
    terms: tuple[Term, ...]
    weak: bool = False
    pronoun: bool = False


class Passage:
    """Some tokens, read against one task and one context. The `spare` stems add nothing."""

    def __init__(
        self,
        glossary: Glossary,
        knowledge: Knowledge,
        tokens: Sequence[Token],
        context: Context,
        spare: frozenset[str] = frozenset(),
    ) -> None:
        self._glossary, self._knowledge, self._context = glossary, knowledge, context
        self.tokens, self._spare = tokens, smallwords.FILLER | spare
        self._in_view = [goal for goal in (*context.reasons, context.goal) if goal is not None]
        self.mentions = sorted(self._mentions(), key=lambda mention: mention.span.start)

    def rest(self, *mentions: Mention) -> list[Token]:
        """The words outside `mentions` that carry meaning."""
        words = (self.tokens[at] for at in self._outside(mentions))
        return [token for token in words if not token.stems <= self._spare]

    def _mentions(self) -> Iterator[Mention]:
        names = dict(self._glossary.names_in(self.tokens))
        named = {at: atoms for span, atoms in names.items() for at in span}
        for span, atoms in names.items():
            words = [self.tokens[at] for at in span]
            if [t.word for t in words] == ["a"] and english.word_class(
                self._word(span.stop)
            ) in english.NOUNS:
                continue
            plain = all(t.stems <= self._spare or t.word in cues.WORDS for t in words)
            # "Bobby the rabbit", "the rabbit Bobby" and "which rabbits" mention no second thing.
            plain &= not any(atoms[0] in codes for codes in self._glossary.labels.values())
            plain &= self._word(span.stop) != "'s" and not (span.start and words[0].raw.istitle())
            beside = [*named.get(span.start - 2, ()), *named.get(span.stop, ())]
            lead = self._word(span.start - 1)
            titled = lead == "the" and any(atoms[0] in self._knowledge.ancestors(a) for a in beside)
            yield Mention(span, tuple(atoms), plain or titled or lead in ("which", "what"))
        focus = arguments(self._context.goal or "")
        others = (*self._context.things, *(a for goal in self._in_view for a in arguments(goal)))
        latest = self._context.things[:1]  # a thing that was just defined comes before the goal's
        things = [t for t in dict.fromkeys((*latest, *focus, *others)) if not isinstance(t, Var)]
        for at, token in enumerate(self.tokens):
            span, word = range(at, at + 1), token.word
            if token.term is not None:
                yield Mention(span, (token.term,))
            elif at in named:
                continue
            elif re.fullmatch(r"-?\d+(\.\d+)?(e[-+]?\d+)?", word):
                number = int(word) if word.lstrip("-").isdigit() else float(word)
                yield Mention(span, (token.day or number,))
            elif word in smallwords.NUMBERS and self._word(at + 1):
                if word != "one" or self.tokens[at + 1].stems - self._spare:
                    yield Mention(span, (smallwords.NUMBERS[word],), weak=True)
            elif word in ("the", "this", "that") and (kinds := self._types_at(at + 1, named)):
                fitting = (t for t in things if any(t in self._glossary.members[k] for k in kinds))
                weak = self._word(at + 2) in english.PREPOSITIONS  # "the soil in the south bed"
                yield Mention(range(at, at + 2), tuple(fitting)[:6], weak, pronoun=True)
            elif word == "the" and (meant := self._shortened(at + 1, named, things)):
                yield Mention(range(at, at + 2), meant, pronoun=True)
            elif word in (*smallwords.PRONOUNS, "its") and self._word(at + 1) == "own":
                yield Mention(range(at, at + 2), (Var("Self"),))
            elif word in smallwords.REFLEXIVES:
                yield Mention(span, (Var("Self"),))
            elif word in (*smallwords.ASKERS, *smallwords.ANYTHING) or re.fullmatch(
                "[B-HJ-Z_]", token.raw
            ):
                if not token.stems <= self._spare:
                    yield Mention(span, (Var(f"_{at}"),))
            elif word in smallwords.PRONOUNS or (
                word in smallwords.POINTERS and (word == "it" or at + 1 not in named)
            ):
                yield Mention(span, tuple(things[:6]), word in smallwords.POINTERS, pronoun=True)

    def _shortened(
        self, at: int, named: Container[int], things: Sequence[Term]
    ) -> tuple[Term, ...]:
        """The `things` whose name ends with the word at `at`: "the soup" for tomato_soup."""
        word = self._word(at)
        if at in named or word in cues.WORDS or stems(word) <= self._glossary.stems:
            return ()
        return tuple(t for t in things if isinstance(t, str) and t.endswith(f"_{word}"))

    def _types_at(self, at: int, named: Container[int]) -> set[str]:
        """The types whose noun stands by itself at `at`, as in "is the car closed"."""
        after = self._word(at + 1)
        goes_on = after == "of" or at + 1 in named or stems(after) & self._glossary.nouns
        if at in named or goes_on or not self._word(at).isalpha():
            return set()
        numbered = re.match(r"-?\d|§", after)
        places = (place for form in self._glossary.forms for place in form.places)
        noun = self.tokens[at].stems
        if noun <= self._glossary.columns - self._glossary.rows:
            return set()
        plain = not numbered and not english.is_plural(self._word(at)) and not noun <= self._spare
        return {
            place.type
            for place in places
            if plain and place.nouns == noun and place.type in self._glossary.typed
        }

    def _marker(self, mention: Mention) -> str:
        """The preposition that governs `mention`. A possessive counts as "of"."""
        start = mention.span.start
        owns = self._word(start) in ("his", "its", "their", "whose") or (
            self._word(start) == "her"
            and self._word(start + 1)
            and self._word(start + 1) not in cues.WORDS
        )
        if owns or self._word(mention.span.stop) == "'s":
            return "of"
        before = (t.word for t in self.tokens[:start][::-1] if not t.is_mark)
        word = next((word for word in before if word not in ("a", "an", "the")), "")
        if self._word(start) in smallwords.ASKERS and word not in english.PREPOSITIONS:
            word = [token.word for token in self.tokens if not token.is_mark][-1]
        return word if word in english.PREPOSITIONS else ""

    def _outside(self, mentions: Sequence[Mention]) -> list[int]:
        taken = {at for mention in mentions for at in mention.span}
        words = (at for at, token in enumerate(self.tokens) if not token.is_mark)
        return [at for at in words if at not in taken and self.tokens[at].word != "'s"]

    def _word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""
