"""Links the words that spelling left, such as "kids", to columns and values by their embeddings."""

from dataclasses import replace

from proofwalk.explain.dialogue.parsing import encoder, words
from proofwalk.explain.dialogue.parsing.glossary import Glossary
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.parsing.tokens import stem
from proofwalk.explain.language import english
from proofwalk.ilp import morphology

# The cosine that links any word, one that picks out cases, and one that has a number.
ALIKE, PICKING, MEASURED = 0.68, 0.55, 0.5
CLOSE = 0.04  # Links that are this near the best are its rivals.
MOST_WORDS, MOST_ENTRIES = 6, 200
_PICKING = words.stems("for among amongst many against with without who")


def with_similar(known: Glossary, line: Linked) -> Linked:
    """A word that seems to pick out cases, and is like nothing in the task, becomes `unknown`."""
    free = (at for at in line.unlinked if line.tokens[at].word.isalpha())
    for at in [at for at in free if not words.is_common(line.tokens[at].word)][:MOST_WORDS]:
        if found := _links(known, line, at):
            new = replace(found[0], rivals=tuple(found[1:]))
            others = [one for one in line.mentions if one.end <= new.start or one.start >= new.end]
            line = replace(line, mentions=(*sorted([*others, new], key=lambda one: one.start),))
    return line


def _links(known: Glossary, line: Linked, at: int) -> list[Mention]:
    word = line.tokens[at].word
    kind = english.word_class(morphology.lemma(word))
    is_head = any(one.end == at for one in line.of("column", "value"))
    is_bounded = any(one.start == at + 1 for one in line.of("comparison"))
    if kind == "person" and (is_head or is_bounded) and stem(word) not in words.SEXES:
        return [Mention("noun", at, at + 1, known.case)]  # "foreign buyers", "children under 10"
    # "Blood sugar" is not blood pressure, though "blood" alone would be.
    parts = [m for m in line.of("column") if at in (m.start - 1, m.end) and not m.is_whole]
    start, end = min([at, *(m.start for m in parts)]), max([at + 1, *(m.end for m in parts)])
    numbers = [one for one in line.of("number") if -1 <= one.start - at <= 4]
    is_measured = any(
        not any(-2 < m.start - one.start < 2 or at < m.end <= one.start for m in line.of("column"))
        and not any(m.predicate for m in line.of("comparison") if m.end == one.start)
        for one in numbers
    )
    picks = _picks(line, at, kind)
    least = MEASURED if is_measured else PICKING if picks or parts else ALIKE
    found = _nearest(known, line.words(start, end), least, is_measured)
    if not found and picks and not parts:
        return [Mention("unknown", at, at + 1)]
    return [replace(one, start=start, end=end) for one in found]


def _picks(line: Linked, at: int, kind: str) -> bool:
    """As in "for immigrants", "obese patients" and "those who are retired"."""
    word, before = line.tokens[at].word, line.words(at - 3, at).split()
    if word.endswith(("ing", "ly")) and kind != "adjective":
        return False
    if any(one.start == at + 1 for one in line.of("noun")):
        is_verb = kind == "verb" or before[-1:] in (["you"], ["to"], ["we"], ["it"], ["model"])
        return not (is_verb or kind == "adverb")
    is_verb = kind in ("verb", "participle") or english.can_be_verb(morphology.lemma(word))
    if is_verb and any(0 < one.start - at < 4 for one in line.of("column", "value", "target")):
        return False  # It only leads to what picks them out: "who committed a felony".
    before = [one for one in before if one not in ("the", "a", "an", "are", "is", "have", "not")]
    return kind == "person" or (bool(before) and stem(before[-1]) in _PICKING)


def _nearest(known: Glossary, text: str, least: float, is_measured: bool) -> list[Mention]:
    entries = [entry for entry in known.entries if entry.link.kind != "noun"][:MOST_ENTRIES]
    if not (entries and (model := encoder.load())):
        return []
    if known.vectors is None:  # Of each entry, and of its telling words alone.
        telling = [[w for w in e.words if not words.is_common(w)] or e.words for e in entries]
        known.vectors = model.embed([*map(" ".join, [*(e.words for e in entries), *telling])])
    cosines = (known.vectors @ model.embed([text])[0]).reshape(2, -1).max(axis=0)
    scored = sorted(zip(cosines, (e.link for e in entries), strict=True), key=lambda pair: -pair[0])
    if is_measured:
        scored = [
            (cosine, one) for cosine, one in scored if cosine >= ALIKE or known.is_amount(one)
        ]
    best = scored[0][0] if scored else 0
    links = [one for cosine, one in scored if cosine >= max(least, best - CLOSE)]
    if best < ALIKE or stem(text) in words.SEXES:  # The encoder confuses opposites.
        flags = [m for m in links if m.kind == "column" and known.is_flag(m.predicate or ("", 0))]
        links += [replace(one, kind="value", value="no") for one in flags]
    return [*dict.fromkeys(links)]
