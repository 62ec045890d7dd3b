"""Reads the questions about a numeric feature and its terms."""

import re

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.hearing.request import Request
from proofwalk.explain.explainer import Explainer

_ASKS = re.compile(
    r"(?:(?:and|but|so|please|ok) )*"
    r"(?:what (?:exactly )?(?:do you mean by|is meant by|does|is|are|s)"
    r"|define|explain|how \w+ is) (?:(?:an?|the) )?(?:(?:meaning|definition|range) of )?"
    r"(.+?)(?: mean| stand for)?(?: in numbers| exactly| here| please)*"
)


def asked(explainer: Explainer, line: str) -> Request | None:
    """The request in "what does black mean?" or "what is bitterness?"."""
    if not (found := _ASKS.fullmatch(_plain(line))):
        return None
    for name, scale in explainer.scales.items():
        nouns = [name, scale.noun, *explainer.lexicon.synonyms.get(name, ())]
        if found[1] in map(_plain, nouns):
            return Request(Act.DEFINE, predicate=(name, 2))
        for term in scale.terms:
            if found[1] in (_plain(f"{term} {noun}") for noun in nouns):
                return Request(Act.DEFINE, thing=term, predicate=(name, 2))
    terms = (term for scale in explainer.scales.values() for term in scale.terms)
    return next((Request(Act.DEFINE, thing=t) for t in terms if _plain(t) == found[1]), None)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
