"""Links the words that spelling left, such as "kids", to columns and values by their embeddings."""

from dataclasses import replace

from proofwalk.explain.dialogue.parsing import encoder, words
from proofwalk.explain.dialogue.parsing.linking import glossary
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.parsing.tokens import stem
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.ilp import morphology

# Cosines: of a synonym, enough for any word, and for one that picks out cases or has a number.
SAME, ALIKE, NEEDED = 0.68, 0.66, 0.42
CLOSE = 0.04  # Links that are this near the best are its rivals.
MOST_WORDS, MOST_ENTRIES = 6, 400
_PICKING = words.stems("for among amongst many against with without who")


def with_similar(explainer: Explainer, line: Linked) -> Linked:
    """A word that seems to pick out cases, and is like nothing in the task, becomes `unknown`."""
    taken = {at for one in line.mentions for at in range(one.start, one.end)}
    free = [
        at
        for at, token in enumerate(line.tokens)
        if at not in taken and token.word.isalpha() and not words.is_common(token.word)
    ]
    for at in free[:MOST_WORDS]:
        beside = [m for m in line.of("column") if at in (m.start - 1, m.end) and not m.is_whole]
        start, end = min([at, *(m.start for m in beside)]), max([at + 1, *(m.end for m in beside)])
        picks, is_measured = _picks(line, at), any(-2 <= m.start - at <= 4 for m in line.of("number"))
        least = NEEDED if picks or is_measured or beside else ALIKE
        is_person = english.word_class(morphology.lemma(line.tokens[at].word)) == "person"
        is_head = any(m.end == at for m in line.of("column", "value")) or any(
            m.start == at + 1 for m in line.of("comparison")
        )
        found = [replace(m, start=start, end=end) for m in _nearest(explainer, line.words(start, end), least)]
        if is_person and is_head and line.tokens[at].stem not in words.SEXES:  # "children under 10"
            start, end, found = at, at + 1, [Mention("noun", at, at + 1, glossary(explainer).case)]
        if found or (picks and not beside):
            new = replace(found[0], rivals=(*found[1:],)) if found else Mention("unknown", at, end)
            others = [one for one in line.mentions if one.end <= start or one.start >= end]
            line = replace(line, mentions=(*sorted([*others, new], key=lambda one: one.start),))
    return line


def _picks(line: Linked, at: int) -> bool:
    """As in "for immigrants", "obese patients" and "those who are retired"."""
    word, before = line.tokens[at].word, line.words(at - 3, at).split()
    kind = english.word_class(morphology.lemma(word))
    if any(one.start == at + 1 for one in line.of("noun")):
        return kind not in ("verb", "adverb") or word.endswith("ed") and before[-1:] != ["model"]
    if kind == "person":
        return True
    before = [one for one in before if one not in ("the", "a", "an", "are", "is", "have", "not")]
    return bool(before) and stem(before[-1]) in _PICKING and not word.endswith(("ing", "ly"))


def _nearest(explainer: Explainer, text: str, least: float) -> list[Mention]:
    if not (model := encoder.load()):
        return []
    known = glossary(explainer)
    entries = [entry for entry in known.entries if entry.link.kind != "noun"][:MOST_ENTRIES]
    if not entries:
        return []
    if known.vectors is None:
        known.vectors = model.embed([" ".join(entry.words) for entry in entries])
    cosines = known.vectors @ model.embed([text])[0]
    least = max(least, cosines.max() - CLOSE)
    links = [entries[at].link for at in (-cosines).argsort() if cosines[at] >= least]
    # The encoder confuses opposites, so a flag may be meant either way.
    flags = [one for one in links if one.kind == "column" and known.is_flag(one.predicate or ("", 0))]
    is_doubtful = cosines.max() < SAME or stem(text) in words.SEXES
    links += [replace(one, kind="value", value="no") for one in flags if is_doubtful]
    return [*dict.fromkeys(links)]
