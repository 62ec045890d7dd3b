"""From a line to a query: by the exact grammar, or else by the learned heads' likeliest intent."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from proofwalk.explain.dialogue import choices, queries
from proofwalk.explain.dialogue.acts import EXPLAINING, Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import grammar, groups, intents, moves, teaching
from proofwalk.explain.dialogue.parsing.forms import Forms, roots
from proofwalk.explain.dialogue.parsing.goals import FILLER, NEGATIONS, Passage
from proofwalk.explain.dialogue.parsing.headings import is_english
from proofwalk.explain.dialogue.parsing.linking import MOST_TOKENS, glossary, link
from proofwalk.explain.dialogue.parsing.mentions import MASKS, Linked
from proofwalk.explain.dialogue.parsing.phrases import NOT, Phrases, between, nth, numbered, unread
from proofwalk.explain.dialogue.parsing.questions import Questions
from proofwalk.explain.dialogue.parsing.referents import ASKERS, PRONOUNS
from proofwalk.explain.dialogue.parsing.subjects import Unfit
from proofwalk.explain.dialogue.parsing.terms import with_terms
from proofwalk.explain.dialogue.parsing.tokens import Token, split
from proofwalk.explain.dialogue.queries import Choice, Parse, Query, Unclear
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.explain.language.messages import chat
from proofwalk.ilp.morphology import lemma

LONGEST_LINE = 2_000
LIKELY, SURE = 0.3, 0.7  # the probabilities from which a guess is offered, and is answered
MOST_TYPOS = 4
QUESTIONS = (*EXPLAINING, Act.WHETHER, Act.GLOBAL, Act.DEFINE, Act.COUNTERFACTUAL)
_CHOICE = Phrases("option|choice|suggestion")


def parse(explainer: Explainer, line: str, context: Context) -> Parse:
    brackets = line.count("(") + line.count("[")
    if len(line) > LONGEST_LINE or brackets > 2 * MOST_TOKENS or len(line.split()) > MOST_TOKENS:
        return Parse(Unclear(chat.too_long(MOST_TOKENS, LONGEST_LINE)))
    if all(token.is_mark for token in split(line)):
        return Parse(queries.Help() if line.strip() == "?" else Unclear(chat.NO_QUESTION))
    if lesson := teaching.lesson(explainer, line):
        return Parse(lesson)
    line = teaching.with_taught(line, context.taught)
    linked = link(explainer, line)
    if (mended := _respelled(explainer, linked)) != line:
        linked = link(explainer, mended)
    linked = with_terms(explainer, linked, context)
    if chosen := _chosen(explainer, linked, context):
        return chosen
    doubts: list[Unclear] = []
    for query in _exact(explainer, linked, context):
        if not isinstance(query, Unclear):
            return Parse(query, is_english="(" not in line)
        doubts.append(query)
    doubt = next(iter(doubts), Unclear())
    group = groups.read(explainer, linked, context)
    if group and not isinstance(group, Unclear):
        return Parse(group)
    if doubt.doubt and not (group and linked.of("comparison")):
        return Parse(doubt)
    doubt = group or replace(doubt, doubt=_unknown(explainer, linked))
    return _guessed(explainer, linked, context, doubt)


def _chosen(explainer: Explainer, linked: Linked, context: Context) -> Parse | None:
    """The choice that the line gives by its number or its words. Reasons have numbers too."""
    said = [token.word for token in linked.tokens if not token.is_mark]
    found = [
        one for one in context.choices if [t.word for t in split(one) if not t.is_mark] == said
    ]
    number, rest = numbered(linked, _CHOICE) if _CHOICE(linked) else (None, linked)
    is_bare = len(said) == 1 and said[0].isdecimal() and len(said[0]) < 3
    if is_bare and not (context.reasons and context.act == Act.WHY):
        number = int(said[0])
    if number is not None and (is_bare or not unread(rest)):
        found = [*nth(context.choices, number)]
        if not found and not linked.of("case"):
            return Parse(Unclear(chat.NO_SUCH_CHOICE))
    if not found:
        return None
    return Parse(parse(explainer, found[0], replace(context, choices=())).query, chosen=found[0])


def _exact(explainer: Explainer, linked: Linked, context: Context) -> Iterator[Query]:
    if move := moves.read(explainer, linked, context):
        yield move
    for intent in grammar.intents(linked):
        yield from _composed(explainer, context, intent)
    stops = [at for at, token in enumerate(linked.tokens[:-2]) if token.word in ",.!?;:—"]
    for at in stops[:1]:  # Small talk may come first, and so may a remark before "why".
        remark, rest = between(linked, 0, at), between(linked, at + 1, len(linked.tokens))
        named = [one.value for one in remark.of("case", "thing") if one.value is not None]
        if not remark.of(*MASKS, "unknown") and not NOT(remark):
            yield from (one for one in _exact(explainer, rest, context) if one.act in QUESTIONS)
        elif named and grammar.WHY(rest) and not remark.of("unknown"):
            stated = Passage(explainer, remark, context).statements()[:1]
            goal = next((one.goal for one in stated if explainer.is_target(one.goal)), context.goal)
            about = replace(context, goal=goal, claim=goal, reasons=(), things=tuple(named))
            for one in _exact(explainer, rest, about):
                is_bare = one in (queries.WhyNot(), queries.DrillDown()) and goal
                yield (queries.WhyNot if NOT(rest) else queries.Why)(goal) if is_bare else one


def _composed(explainer: Explainer, context: Context, intent: grammar.Intent) -> Iterator[Query]:
    try:
        yield Questions(explainer, context, intent).query()
    except Unfit as unfit:
        yield from filter(None, [unfit.unclear])


def _guessed(explainer: Explainer, linked: Linked, context: Context, doubt: Unclear) -> Parse:
    """The likeliest intent, for which words that are not the task's own add nothing."""
    if linked.of("unknown"):
        return Parse(doubt)
    strange = _strange(explainer, linked)
    spare = " ".join(token.word for token in strange if is_english(token.word))
    for labels, probability in intents.readings(linked.masked(MASKS)):
        label = "suppose" if "suppose" in labels else min(labels)
        if probability < LIKELY or len(labels - {"suppose"}) > 1:
            continue
        intent = grammar.Intent("verdict" if label == "show" else label, linked, spare)
        query = moves.guessed(explainer, linked, context, label)
        query = query or next(_composed(explainer, context, intent), None)
        if isinstance(query, Unclear):
            return Parse(query if query.doubt else doubt)
        if query and (sentence := choices.spelled(explainer, query, context.claim)):
            # In a yes-or-no question, an unknown word may be the very thing that is asked.
            is_rash = intent.label in ("verdict", "end") or not linked.of("case", "thing")
            if probability >= SURE and not (is_rash and _unknown(explainer, linked, "")):
                return Parse(query, sentence, is_english=True)
            return Parse(replace(doubt, guess=Choice(sentence, query)))
    return Parse(doubt)


def _strange(explainer: Explainer, linked: Linked) -> list[Token]:
    """The words that are not the task's own, and are no number, negation or pronoun."""
    taken = {at for mention in linked.mentions for at in range(mention.start, mention.end)}
    known = FILLER | NEGATIONS | explainer.once(Forms).words | roots(" ".join(PRONOUNS))
    free = (token for at, token in enumerate(linked.tokens) if at not in taken)
    return [token for token in free if token.word != "'s" and not roots(token.word) <= known]


def _unknown(explainer: Explainer, linked: Linked, otherwise: str = chat.NOT_FOLLOWED) -> str:
    """What to say of the words that neither the task nor the grammar has."""
    known = roots(" ".join([grammar.WORDS, *ASKERS, "if"]))
    words = [linked.said(mention) for mention in linked.of("unknown")]
    words = words or [t.raw for t in _strange(explainer, linked) if not roots(t.word) <= known]
    return chat.unknown_words([*dict.fromkeys(words)]) if words else otherwise


def _respelled(explainer: Explainer, linked: Linked) -> str:
    """The line with one slip mended in each word that is neither English nor a name."""
    line, spellings = linked.text, sorted({*grammar.SPELLINGS, *explainer.once(Forms).spellings})
    strange = [
        t
        for t in _strange(explainer, linked)
        if t.word.isalpha() and not english.is_word(lemma(t.word))
    ]
    for token in strange[:MOST_TYPOS][::-1] if "(" not in line else ():
        near = process.extract(token.word, spellings, scorer=OSA.distance, score_cutoff=1)
        meant = [word for word, _, _ in near if word[0] == token.word[0] and len(word) > 2]
        meant = [word for word in meant if sorted(word) == sorted(token.word)] or meant
        meant = meant or glossary(explainer).names.near(token.word) * (len(token.word) > 6)
        if len(set(map(roots, meant))) == 1:
            line = line[: token.at] + meant[0] + line[token.at + len(token.raw) :]
    return line
