"""A phrase for a predicate that has none, from its name and the types in its modes.

Where the name does not settle the grammar or the direction, the phrase is opaque: it has the name
as the task spells it and the arguments in their order, which cannot be false.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofwalk.explain.language import english
from proofwalk.explain.language.english import NOUNS, PARTICLES, PREPOSITIONS, word_class
from proofwalk.explain.language.phrases import Phrase, Slot
from proofwalk.ilp import morphology
from proofwalk.prolog.dates import DATE_WORDS

FIRST, SECOND = Slot(0), Slot(1)
COMPARISONS = {
    name: text
    for text, names in {
        "at least": ">= gteq gte geq ge",
        "at most": "=< lteq lte leq le",
        "greater than": "> gt",
        "less than": "< lt",
        "equal to": "=:= eq equal",
        "different from": "=\\= neq",
    }.items()
    for name in names.split()
}
# Comparisons that are named in their own words, as in a table that is written out as a task.
_SPELLED_OUT = {text: text for text in ("at least", "at most")}
_SPELLED_OUT |= {DATE_WORDS[sign]: COMPARISONS[sign] for sign in (">=", "=<")}
COMPARISONS |= _SPELLED_OUT
# By convention parent(A, B) makes A the parent.
_KIN = re.compile(
    r"(grand|step)?(parent|father|mother|child|son|daughter|brother|sister)|ancestor|descendant"
    r"|sibling|uncle|aunt|cousin|nephew|niece|spouse|husband|wife|friend|neighbou?r|colleague"
)
_TAKES_TO = re.compile(r"adjacent|attached|close|connected|joined|linked|married|related|similar")
# These are written both ways round: capital(france, paris), capital(paris, france).
_TWO_WAY = re.compile(r"capital|element|instance|member|part|prefix|suffix|su(b|per)(set|class)")
_LINKS = re.compile(r"arc|arrow|bond|connection|edge|flight|link|path|road|route|transition|wire")
# left(A, B) may place A left of B, or be a move to the left from A to B.
_DIRECTIONS = frozenset(
    ["left", "right", "up", "down", "north", "south", "east", "west", "forward", "back"]
)
_PEOPLE = ("person", "human", "people")


@dataclass(frozen=True)
class Role:
    """What is known of an argument: its type and noun, its signs in modes, whether it counts."""

    type: str = ""
    noun: str = ""
    signs: str = ""
    numeric: bool = False


def guess(name: str, roles: Sequence[Role]) -> Phrase:
    words = english.words_of(name, frozenset(role.noun for role in roles if len(role.noun) > 2))
    if deed := _deed(words, roles):
        return Phrase.of(FIRST, f" {deed}") if len(roles) == 1 else _between(deed)
    if len(roles) == 1:
        return _property(words) or _opaque(Phrase.of(FIRST, f" is classed as “{name}”"))
    if len(roles) > 2 or not roles:
        return _record(name, words, roles)
    phrase = _relation(words, *roles)
    if not phrase:
        return _opaque(_between(f"is linked by “{name}” to"))
    if phrase == _between("has", _value(words)) and _is_code(words):
        return _opaque(_between("has", Slot(1, "value", name, is_code=True)))
    return phrase


def _opaque(phrase: Phrase) -> Phrase:
    return replace(phrase, opaque=True)


def _is_code(words: list[str]) -> bool:
    """Whether a name of several words has one that is not English: `r_subst_2`, `alk_groups`."""
    known = (w.isdigit() or word_class(w) or word_class(morphology.without_s(w)) for w in words)
    return len(words) > 1 and not all(known)


def _between(text: str, slot: Slot = SECOND) -> Phrase:
    return Phrase.of(FIRST, f" {text} ", slot)


def _deed(words: list[str], roles: Sequence[Role]) -> str:
    """The words, if they say what the first argument did: "survived", "acted in", "bought"."""
    verb, *others = words[words[0] == "has" and len(words) > 1 :]
    if not set(others) <= (PREPOSITIONS | PARTICLES) - {"by"} or len(roles) not in (1, 2):
        return ""
    if len(roles) == 1:
        fits = verb in morphology.ACTS.keys() - {"starred"} and set(others) <= PARTICLES
    elif others:
        fits = verb in morphology.ACTS
    else:
        # In published(book, firm) the one who acts comes last, and rated(film, 5) names a value.
        first, second = (r.noun in _PEOPLE or word_class(r.noun) == "person" for r in roles)
        is_value = roles[1].numeric or ("#" in roles[1].signs and not first)
        is_active = verb in morphology.PAST if first else verb in morphology.ACTS and not second
        fits = is_active and not is_value
    return " ".join([verb, *others]) if fits else ""


def _property(words: list[str]) -> Phrase | None:
    first, *others = words
    text, last = " ".join(words), english.head_word(" ".join(words))
    if first == "is" and others:
        noun = word_class(others[-1]) in NOUNS
        said = f"is {_object(others) if noun else ' '.join(others)}"
    elif first in english.AUXILIARIES and others:
        said = text
    elif verb := _verb(words, nouns_too=not others or word_class(last) not in NOUNS):
        said = f"{verb} {_object(others)}".strip()
    elif first in PREPOSITIONS and others:
        said = f"is {first} {_object(others)}"
    elif word_class(last) in ("adjective", "participle") or text in ("zero", "one"):
        said = f"is {text}"
    elif word_class(last) in ("thing", "person") or (
        word_class(last) == "stuff" and not english.is_counted(text)
    ):
        said = f"is {english.some(text)}"
    elif english.is_plural(text) and word_class(morphology.without_s(last)) == "thing":
        said = f"has {text}"
    else:
        return None
    return Phrase.of(FIRST, f" {said}")


def _object(words: list[str]) -> str:
    """The words after a verb or a preposition, with the article that names leave out."""
    if len(words) > 1 and words[0] in PREPOSITIONS | PARTICLES:
        return f"{words[0]} {_object(words[1:])}"
    text = " ".join(words)
    determined = re.match(r"(an?|the|no|not|one|some|any|all|every|\d+)\b", text)
    noun = word_class(english.head_word(text))
    # A lone word that is usually a verb must be a noun here: "in shed", "has permit".
    counted = noun in NOUNS - {"stuff"} or noun == "verb" and words[0] not in PREPOSITIONS
    return english.some(text) if counted and not determined else text


def _verb(words: list[str], nouns_too: bool) -> str:
    """The first word as a verb in -s, if it is one; `nouns_too` admits "tracks" and "points"."""
    first = words[0]
    base = morphology.without_s(first)
    if base != first:
        likely = word_class(base) == "verb" or (not word_class(base) and base.endswith("ate"))
        leads = len(words) > 1 and words[1] in PARTICLES
        return first if likely or leads or (nouns_too and english.can_be_verb(base)) else ""
    # A bare stem before a noun usually describes it, as in "start date".
    alone = len(words) == 1 or (words[1] in PREPOSITIONS | PARTICLES and words[1] != "of")
    return (
        morphology.with_s(first)
        if first == "have" or (alone and word_class(first) == "verb")
        else ""
    )


def _relation(words: list[str], left: Role, right: Role) -> Phrase | None:
    """The phrase of a predicate of two arguments, if its name settles one."""
    first, *others = words
    text, last = " ".join(words), words[-1]
    if text in COMPARISONS:
        return _between(
            f"is {text if text in _SPELLED_OUT else COMPARISONS[text]}", Slot(1, "bare")
        )
    if text in ("is a", "is an", "isa"):
        return _between("is", Slot(1, "kind"))
    if text in ("is", "has"):
        return _between(text, Slot(1, "owned" if text == "has" else "plain"))
    if _LINKS.fullmatch(text) and left.type == right.type and not right.numeric:
        return _between(f"has {english.indefinite(text)} to")
    if text in _DIRECTIONS:
        return None
    if first == "is" and " ".join(others) in _DIRECTIONS:
        return _between(f"{text} of")
    if first == "is":
        return _predicative([*others, "of"] if _KIN.fullmatch(last) else others)
    if first in english.AUXILIARIES and others:
        return _between(text)
    # flex(+part, -flexval) and rank(+a, -b) name a value, not an act.
    measures = morphology.without_s(first) == first and (
        right.type.startswith(first) or right.noun == "thing"
    )
    # It has 2 wheels but costs 2, and tracks a fox but has the contents fruit.
    is_attribute = word_class(morphology.without_s(first)) == "attribute"
    is_noun = not is_attribute if right.numeric else is_attribute and right.signs == "#"
    verb = _verb(words, nouns_too=not is_noun and "of" not in others)
    if verb and not (measures and left.type != right.type and not others):
        if not others or last in PREPOSITIONS | PARTICLES:
            return _between(f"{verb} {_object(others)}".strip())
        joints = [word for word in others[:1] if word in PREPOSITIONS | PARTICLES]
        return _between(" ".join([verb, *joints]), _value(others[len(joints) :]))
    if first == "same" and others:
        return _between(f"{'is' if last == left.noun else 'has'} the {text} as")
    if phrase := _predicative(words):
        return phrase
    if _KIN.fullmatch(last) and left.type == right.type:
        return _between(f"is {english.indefinite(text)} of")
    if word_class(last) == "person" and left.noun != right.noun and left.noun in _PEOPLE:
        return None if word_class(right.noun) == "person" else _predicative([*words, "of"])
    return _between("has", _value(words)) if _is_attribute(words, left, right) else None


def _predicative(words: list[str]) -> Phrase | None:
    """What can follow "is": "in", "taught by", "a kind of", "older than", "the same size as"."""
    text, last = " ".join(words), words[-1]
    if text in ("in front", "on top"):
        return _between(f"is {text} of")
    if last in PREPOSITIONS:
        described = " ".join(words[:-1])
        noun = word_class(english.head_word(described)) in NOUNS or (
            last == "of" and word_class(words[0]) in ("", "verb")
        )
        if noun and text != "part of" and words[0] not in PREPOSITIONS | {"a", "an", "the"}:
            text = f"{english.some(described)} {last}"
        return _between(f"is {text}", Slot(1, "bare") if described in ("kind", "type") else SECOND)
    if words[0] in PREPOSITIONS and words[0] != "to":
        return _between(f"is {words[0]}", _value(words[1:]))
    if text in ("same", "different"):
        return _between("is the same as" if text == "same" else "is different from")
    if english.is_comparative(last) or (words[0] in ("more", "less") and len(words) == 2):
        return _between(f"is {text} than") if word_class(last) not in NOUNS else None
    return _between(f"is {text} to") if _TAKES_TO.fullmatch(text) else None


def _is_attribute(words: list[str], left: Role, right: Role) -> bool:
    """Whether the second argument is plainly something that the first one has."""
    if left.numeric or (left.type and left.type == right.type):
        return words in (["tail"], ["successor"], ["predecessor"])
    if right.numeric or "#" in right.signs or words[-1] == right.noun:
        return True
    if _TWO_WAY.fullmatch(" ".join(words)) or words[-1] == left.noun:
        return False
    if english.is_participle(words[-1]):
        return False
    one_way = (left.signs, right.signs) == ("+", "-")
    return one_way or word_class(words[-1]) == "attribute"


def _value(words: list[str]) -> Slot:
    if len(words) > 2 and words[-1].isdigit() and word_class(words[-2]) == "attribute":
        words = [*words[:-2], "of", *words[-2:]]  # A box_size_2 is a box of size 2.
    noun = " ".join(words)
    described = word_class(english.head_word(noun)) in ("adjective", "participle")
    return Slot(1, "value", f"{noun} value" if described else noun)


def _record(name: str, words: list[str], roles: Sequence[Role]) -> Phrase:
    """The phrase of a predicate with no arguments, or with three or more."""
    text = " ".join(words)
    if roles and all(role.noun for role in roles):
        relation = _relation(words, Role(), Role())
        acts = words[-1] in PREPOSITIONS - {"between"} or _verb(words, nouns_too=False)
        # In does(state, agent, action) the first does nothing to the second.
        if relation and relation.verb not in ("", "does") and acts:
            return replace(relation, details=_details(roles, 0, 1))
        owner = next((i for i, role in enumerate(roles) if "+" in role.signs), 0)
        nouns = [role.noun for role in roles]
        rivals = [role for role in roles if role.type == roles[owner].type and "+" in role.signs]
        if len(rivals) == 1 and not PREPOSITIONS & {words[0], words[-1]}:
            # In atm(+drug, -atom, ...) one argument is the very thing that the name abbreviates.
            spelled = re.compile(".?".join(map(re.escape, text)))
            named = [i for i, noun in enumerate(nouns) if i != owner and spelled.fullmatch(noun)]
            if len(named) == 1:
                thing = Slot(named[0], "value", nouns[named[0]])
                return Phrase(Slot(owner), "has", (" ", thing), _details(roles, owner, *named))
            is_plain = word_class(words[-1]) in NOUNS and not _is_code(words)
            noun = text if is_plain else f"“{name}” entry"
            details = _details(roles, owner)
            if _LINKS.fullmatch(words[-1]):
                details = _with_ends(details)
            return Phrase(
                Slot(owner), "has", (f" {english.indefinite(noun)}",), details, not is_plain
            )
        return Phrase(None, "", (f"“{name}” holds",), _details(roles), opaque=True)
    parts: list[str | Slot] = [f"“{name}” holds"]
    for index in range(len(roles)):
        joint = " for " if index == 0 else " and " if index == len(roles) - 1 else ", "
        parts += [joint, Slot(index)]
    return Phrase(None, "", tuple(parts), opaque=True)


def _details(roles: Sequence[Role], *used: int) -> tuple[Slot, ...]:
    """The other arguments, labelled by type and told apart where two share one."""
    nouns = {
        index: "value" if role.noun in ("number", "thing") else role.noun
        for index, role in enumerate(roles)
        if index not in used
    }
    seen: Counter[str] = Counter()
    slots = []
    for index, noun in nouns.items():
        seen[noun] += 1
        shared = list(nouns.values()).count(noun) > 1
        slots.append(Slot(index, "detail", noun, english.ordinal(seen[noun]) if shared else ""))
    return tuple(slots)


def _with_ends(details: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """The only two details of one type are what a link runs from and to."""
    pair = [slot for slot in details if slot.rank and slot.noun != "value"]
    ends = dict(zip(pair, ("from", "to"), strict=True)) if len(pair) == 2 else {}
    return tuple(
        replace(slot, style="end", rank=ends[slot]) if slot in ends else slot for slot in details
    )
