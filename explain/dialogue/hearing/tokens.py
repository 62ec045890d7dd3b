"""A line as tokens, with its contractions opened and its words reduced to stems."""

import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from proofwalk.ilp import morphology
from proofwalk.prolog.dates import typed_date
from proofwalk.prolog.terms import Term

TERM = "§"
_TOKEN = re.compile(
    r"(?<![\w.-])\d{4}-\d\d-\d\d(?![\w-])|"
    r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?(?!\w)|(?<=\S)'(?:s|re|ve|d|ll|m)\b|\w+(?:'t\b)?|\S",
    re.IGNORECASE,
)
_OPENS = re.compile(r"(?<!\w)(?:[^\W\d]\w*|'[^']+')\(|\[")
_BRACKETS = re.compile(r"""'(?:[^'\\]|\\.)*'|"[^"]*"|[][()]""")
_BEFORE_IS = ("what", "who", "that", "it", "he", "she", "there", "why", "how", "where", "here")


_SHORT = morphology.pairs(
    "'re=are 've=have 'd=would 'll=will 'm=am cannot=can,not can't=can,not cant=can,not "
    "won't=will,not whats=what,is whos=who,is whys=why,is thats=that,is im=i,am u=you ur=your "
    "pls=please plz=please thx=thanks wanna=want,to gimme=give,me lemme=let,me wat=what wht=what"
)
_VARIANTS = {"color": "colour", "neighbor": "neighbour", "an": "a"}


@dataclass(frozen=True)
class Token:
    """A word in lower case, a mark, or a whole `term`. `raw` is what was typed."""

    word: str
    raw: str
    term: Term | None = None

    @property
    def day(self) -> date | None:
        """The date, if one was typed as 2024-01-31. Its `word` is its digits."""
        return typed_date(self.raw) if self.word.isdecimal() and "-" in self.raw else None

    @property
    def is_mark(self) -> bool:
        return self.term is None and not any(map(str.isalnum, self.word))

    @property
    def stems(self) -> frozenset[str]:
        return stems(self.word) if self.term is None else frozenset(TERM)


def split(text: str) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text := text.replace("’", "'")):
        raw = found[0]
        word = "".join(
            c for c in unicodedata.normalize("NFKD", raw.casefold()) if not unicodedata.combining(c)
        )
        if typed_date(raw):
            word = word.replace("-", "")
        elif word == "'s" and tokens and tokens[-1].word in (*_BEFORE_IS, "let"):
            word = "us" if tokens[-1].word == "let" else "is"
        elif word == "'s" and re.match(r" (an?|the|not|\w+ing) ", text[found.end() :], re.I):
            word = "is"
        denied = r"^(do|does|did|is|are|was|were|has|have|had|[cw]ould|should)n'?t$"
        first, *others = (_SHORT.get(word) or re.sub(denied, r"\1,not", word)).split(",")
        opened = [Token(first, raw), *(Token(other, "") for other in others)]
        tokens += [Token(word, raw)] if word == "," else opened
    return tokens


def tokenise(text: str, known: dict[str, Term], parse: Callable[[str], Term | None]) -> list[Token]:
    """`text` as tokens, in which the `known` texts and what `parse` can read stay whole."""
    for said in sorted(known, key=len, reverse=True):
        if said.lower() in text.lower():
            found = re.search(rf"(?<![\w(\[,]){re.escape(said)}(?![\w)\]]|\.\d)", text, re.I)
            if found:
                before, after = text[: found.start()], text[found.end() :]
                whole = Token(TERM, found[0], known[said])
                return [*tokenise(before, known, parse), whole, *tokenise(after, known, parse)]
    if opening := _OPENS.search(text):
        depth = 0
        for found in _BRACKETS.finditer(text, opening.end() - 1):
            depth += (found[0] in "([") - (found[0] in ")]")
            if not depth:
                raw = text[opening.start() : found.end()]
                term = parse(raw)
                inner = split(raw) if term is None else [Token(TERM, raw, term)]
                rest = tokenise(text[found.end() :], known, parse)
                return [*split(text[: opening.start()]), *inner, *rest]
    return split(text)


def spoken(tokens: Sequence[Token]) -> tuple[list[int], str]:
    """The places of the words, and the text that patterns are matched against."""
    words = [at for at, token in enumerate(tokens) if not token.is_mark or token.word == "'s"]
    return words, " ".join(tokens[at].word for at in words)


def find(
    pattern: re.Pattern[str], tokens: Sequence[Token]
) -> tuple[re.Match[str] | None, set[int]]:
    """The first match of `pattern` in the words, and the places of the tokens in all matches."""
    words, text = spoken(tokens)
    matches = list(pattern.finditer(text))
    spans = (
        words[text.count(" ", 0, m.start()) : text.count(" ", 0, m.end()) + 1] for m in matches
    )
    return next(iter(matches), None), {at for span in spans for at in span}


def without(tokens: Sequence[Token], places: Container[int]) -> list[Token]:
    """A mark is left in each place, so that words which were apart stay apart."""
    return [Token("·", "") if at in places else token for at, token in enumerate(tokens)]


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    """What the inflections of `word` share. It need not be a word."""
    word = morphology.lemma(morphology.lemma(word))
    word = re.sub(r"(?<=..)ied$", "y", _VARIANTS.get(word, word)).replace("eabl", "abl")
    word = re.sub(r"^(.*[aeiouy].*?)(?:(?<!e)ed|ing)$", r"\1", word) if len(word) > 4 else word
    return re.sub(r"(?<=..)e$|(?<=([b-df-hj-np-tv-z]))\1$", "", word)


@lru_cache(maxsize=10_000)
def root(stemmed: str) -> str:
    """What a word shares with those made from it: "hunts" with "hunter", "weighs" with "weight"."""
    ending = r"(?<=....)(([eo]r)?ity|[eo]r|ion|ment|[ae]nc|abl|ship)$|(?<=...)nes$|(?<=eigh)t$"
    return stem(re.sub(ending, "", stemmed))


@lru_cache(maxsize=10_000)
def stems(text: str) -> frozenset[str]:
    """The stems of the words in `text`, which may be joined by underscores."""
    return frozenset(
        stem(word) for token in split(text) for word in re.findall(r"[^\W_]+", token.word)
    )
