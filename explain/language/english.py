"""The little English grammar that wording needs: word classes, articles and lists."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from proofwalk.ilp.morphology import IRREGULAR_PLURALS, plural, without_s


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _set(
    "about above across after against along among around as at before behind below beneath beside "
    "between beyond by during for from in inside into near of on onto outside over than through to "
    "toward towards under upon with within without"
)
PARTICLES = _set("away back down off out up")
AUXILIARIES = _set("is are was were can could may will would")
NOUNS = _set("noun thing person stuff attribute")
_UNCOUNTED = _set(
    "access advice blood bread cash data electricity equipment evidence experience food fur "
    "furniture grass hair health help homework ice information insurance knowledge land meat milk "
    "money music permission rain rice sand skin snow software sugar traffic water weather wool work"
)
# Names of predicates use these otherwise than running text does.
_CLASSES = {
    **dict.fromkeys(
        _set(
            "clean clear close complete correct double dry east empty even free left medium next "
            "north open right south west"
        ),
        "adjective",
    ),
    **dict.fromkeys(
        _set("bought built done eaten given held known made seen sold taken taught written"),
        "participle",
    ),
    **dict.fromkeys(
        _set(
            "age category class colour color content cost count gender grade head height label "
            "length level name position predecessor price rank score sex shape status successor "
            "sum tail type value weight"
        ),
        "attribute",
    ),
    **dict.fromkeys(_set("go do"), "verb"),
    **dict.fromkeys(_set("bat bear cook duck fish guard judge nurse ring seal"), "thing"),
}
_VOWEL_SOUND = re.compile(
    r"hour|hono|honest|heir|8|1[18]\b|un(?!i)|uni[mn]|(?!eu|ewe|onc?e\b|u[^aeiou][aeiou])[aeiou]"
)
_SUFFIXES = (
    (r"..ed", "participle"),
    (r"...(able|ible|ous|ful|less|ive|ic|ical|ish|bound)", "adjective"),
    (r"..(vore|gon)", "thing"),
    (r"...(ize|ise|ify)", "verb"),
)


@cache
def _dictionary() -> tuple[dict[str, str], frozenset[str]]:
    """Each common word's usual class, and the words that are also often verbs."""
    _, *blocks = Path(__file__).with_name("words.txt").read_text("utf-8").split("\n\n")
    classes = {name: words.split() for name, words in (block.split(":") for block in blocks)}
    also_verbs = frozenset(classes.pop("also verb"))
    return {word: name for name, words in classes.items() for word in words} | _CLASSES, also_verbs


def is_word(word: str) -> bool:
    return word in _dictionary()[0] or word in PREPOSITIONS


def word_class(word: str) -> str:
    """One of NOUNS, verb, adjective, adverb, participle or preposition; empty when unknown."""
    if word in PREPOSITIONS:
        return "preposition"
    known = _dictionary()[0].get(word)
    return known or next((name for end, name in _SUFFIXES if re.search(end + "$", word)), "")


def can_be_verb(word: str) -> bool:
    return word_class(word) == "verb" or word in _dictionary()[1]


def is_participle(word: str) -> bool:
    kind = word_class(word)
    return kind == "participle" or (kind == "adjective" and word.endswith("ed"))


def is_comparative(word: str) -> bool:
    stems = (word[:-1], word[:-2], word[:-3], word[:-3] + "y")
    regular = word.endswith("er") and any(word_class(stem) == "adjective" for stem in stems)
    return word in ("less", "more", "worse", "better") or (
        regular and word_class(word) in ("", "adjective", "adverb", "verb")
    )


def is_plural(noun: str) -> bool:
    word = head_word(noun)
    stem = without_s(word)
    return word in IRREGULAR_PLURALS or (
        stem != word and (is_word(stem) or (not is_word(word) and len(word) > 5))
    )


def is_counted(noun: str) -> bool:
    """Whether `noun` takes "a": "a stomach", but "fur" and "gills"."""
    word = head_word(noun)
    return not (is_plural(noun) or word in _UNCOUNTED)


def head_word(noun: str) -> str:
    """The word that governs a noun phrase: "years" in "years in program"."""
    words = noun.split() or [""]
    pairs = zip(words, words[1:], strict=False)
    return next((word for word, after in pairs if after in PREPOSITIONS), words[-1])


def article(noun: str) -> str:
    """Either "a" or "an", by the sound that `noun` starts with."""
    noun = noun.removeprefix("“")
    if re.match(r"[A-Z]{2,3}\b|[A-Za-z](?![A-Za-z])|[b-df-hj-np-tv-xz]{2,}\b", noun):
        vowel = noun[0].lower() in "aefhilmnorsx"  # Read letter by letter.
    else:
        vowel = bool(_VOWEL_SOUND.match(noun.lower()))
    return "an" if vowel else "a"


def indefinite(noun: str) -> str:
    return f"{article(noun)} {noun}"


def some(noun: str) -> str:
    """`noun` with the indefinite article, if it takes one."""
    return indefinite(noun) if is_counted(noun) else noun


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the names in `text` as they are."""
    return text[:1].upper() + text[1:]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def ordinal(number: int) -> str:
    names = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
    if number <= len(names):
        return names[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def listed(items: Sequence[str], word: str = "and") -> str:
    """The items as "a, b and c"."""
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def spaced(name: str) -> str:
    return " ".join(words_of(name))


def words_of(name: str, nouns: frozenset[str] = frozenset()) -> list[str]:
    """The words of a snake_case, camelCase or run-together name, which may hold one of `nouns`."""
    apart = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).replace("_", " ")
    words = [w.lower() if w.istitle() and name[0].islower() else w for w in apart.split()]
    return [part for word in words for part in _pieces(word, nouns)] or [name]


def _pieces(word: str, nouns: frozenset[str]) -> list[str]:
    """Split "taughtby" or "hasposition", but only around a small word or one of `nouns`."""
    if word_class(word) or word_class(without_s(word)):
        return [word]
    for joint in ("has", "is", "same", "by", "of", "in", "to", *sorted(nouns)):
        for found in re.finditer(re.escape(joint), word):
            before, after = word[: found.start()], word[found.end() :]
            fits = is_participle(before) if joint == "by" else is_word(without_s(before))
            if (fits or not before) and (not after or is_word(without_s(after))):
                return [part for part in (before, joint, after) if part]
    return [word]
