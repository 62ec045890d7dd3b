"""From a line to a query: by the exact grammar, or else by the learned heads' likeliest intent."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from proofwalk.explain.dialogue import choices, queries
from proofwalk.explain.dialogue.acts import EXPLAINING, Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import (
    descriptions,
    grammar,
    groups,
    intents,
    loose,
    moves,
    teaching,
)
from proofwalk.explain.dialogue.parsing.asks import CUES
from proofwalk.explain.dialogue.parsing.forms import Forms, roots
from proofwalk.explain.dialogue.parsing.goals import FILLER, NEGATIONS, Passage
from proofwalk.explain.dialogue.parsing.headings import is_english
from proofwalk.explain.dialogue.parsing.linking import MOST_TOKENS, glossary, link
from proofwalk.explain.dialogue.parsing.mentions import MASKS, Linked
from proofwalk.explain.dialogue.parsing.phrases import (
    NOT,
    Phrases,
    between,
    nth,
    numbered,
    unread,
    without,
)
from proofwalk.explain.dialogue.parsing.questions import Questions
from proofwalk.explain.dialogue.parsing.referents import ASKERS, PRONOUNS
from proofwalk.explain.dialogue.parsing.subjects import Unfit
from proofwalk.explain.dialogue.parsing.terms import with_terms
from proofwalk.explain.dialogue.parsing.tokens import Token, split
from proofwalk.explain.dialogue.queries import Ask, Choice, Parse, Query, Unclear
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import is_negation, positive
from proofwalk.explain.language import english
from proofwalk.explain.language.messages import chat
from proofwalk.explain.language.messages.moves import not_fitted
from proofwalk.ilp.morphology import lemma
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, predicate

LONGEST_LINE = 2_000
LIKELY, SURE = 0.3, 0.5  # the probabilities from which a guess is offered, and is answered
MOST_TYPOS = 4
QUESTIONS = (*EXPLAINING, Act.WHETHER, Act.GLOBAL, Act.DEFINE, Act.COUNTERFACTUAL)
_DETERMINERS = ("the", "my", "our", "his", "her", "their")
_OTHER_ACTS = {*intents.ACTS} - {"follow-up"}
_GROUP = Phrases(
    "who|which|everyone|everybody|people|those|these|them|they|cases|rows|each, all _ of|the"
)
_OF_FOCUS = Phrases("it|its|he|him|his|she|her|my, ^ say|suppose|imagine")
_OBJECTION = Phrases("so|then why not $")
_ONLY = Phrases("the only thing|reason|factor")
_WHY_FIRST = Phrases("^ why, how come")
_YES_OR_NO = Phrases("^ is|does")
_SAY = Phrases("^ say|suppose|imagine")
_PERSON = Phrases("^ why _ he|she")
_JOINT = Phrases("and|without")
_DEGREE = Phrases("too|enough|high|low|young|old")
_CHOICE = Phrases("option|choice|suggestion")


def parse(explainer: Explainer, line: str, context: Context) -> Parse:
    brackets = line.count("(") + line.count("[")
    if len(line) > LONGEST_LINE or brackets > 2 * MOST_TOKENS or len(line.split()) > MOST_TOKENS:
        return Parse(Unclear(chat.too_long(MOST_TOKENS, LONGEST_LINE)))
    if all(token.is_mark for token in split(line)):
        return Parse(queries.Help() if line.strip() == "?" else Unclear(chat.NO_QUESTION))
    if lesson := teaching.lesson(explainer, line):
        return Parse(lesson)
    line = teaching.with_taught(re.sub(r"(?<![(,\w])\\\+ ?(?=\w+\()", "not ", line), context.taught)
    linked = link(explainer, line)
    if (mended := _respelled(explainer, linked)) != line:
        linked = link(explainer, mended)
    linked = with_terms(explainer, linked, context)
    if described := descriptions.read(explainer, linked, context):
        return Parse(described)
    if chosen := _chosen(explainer, linked, context):
        return chosen
    if groups.comes_first(linked, context) and (first := groups.read(explainer, linked, context)):
        return Parse(first)
    doubts: list[Unclear] = []
    try:
        for query in _exact(explainer, linked, context):
            if not isinstance(query, Unclear):
                return _told(explainer, linked, query)
            doubts.append(query)
    except Error as error:  # Typed Prolog may name a predicate that the task lacks.
        return Parse(Unclear(str(error)))
    doubt = next(iter(doubts), Unclear())
    doubt = replace(doubt, candidates=_understood(explainer, doubt.candidates, context))
    if doubt.doubt == chat.NO_SUCH_NUMBER:
        return Parse(doubt)
    if missing := _missing(explainer, linked, context):
        return Parse(missing)
    group = groups.read(explainer, linked, context)
    if isinstance(group, queries.Composed) and _is_of_no_group(explainer, linked, context, group):
        group = None
    if isinstance(group, queries.Composed) and _is_why_of_one(group):
        guess = _guessed(explainer, linked, context, doubt)
        return guess if guess.taken_as else Parse(group)
    if group and not isinstance(group, Unclear):
        return Parse(group)
    if doubt.doubt and not (group and linked.of("comparison")):
        return Parse(doubt)
    if part := _in_part(explainer, linked, context):
        return Parse(part)
    doubt = replace(doubt, doubt=_unknown(explainer, linked))
    if isinstance(group, Unclear) and group.readings and (not context.claim or _GROUP(linked)):
        doubt = group
    return _guessed(explainer, linked, context, doubt)


def _told(explainer: Explainer, linked: Linked, query: Query) -> Parse:
    """The parse, which spells the query out where it answers a plainer question than was put."""
    taken, goal = "", queries.goal_of(query) or ""
    if isinstance(query, queries.Because) and (key := query.cause.predicate):
        says_more = linked.of("comparison", "number") or _DEGREE(linked)
        taken = choices.spelled(explainer, queries.Because(cause=query.cause), None) * bool(
            says_more and key
        )
    is_denied_twice = is_negation(goal) and "not" in roots(predicate(positive(goal))[0])
    if isinstance(query, queries.Whether) and is_denied_twice:
        taken, query = choices.whether(explainer, positive(goal))
    return Parse(query, taken, is_english="(" not in linked.text)


def _missing(explainer: Explainer, linked: Linked, context: Context) -> Unclear | None:
    """The doubt about a name or an id that the task lacks, with the nearest names put in."""
    known = glossary(explainer)
    for one in linked.of("unknown", "number"):
        noun, number = linked.words(one.end - 2, one.end - 1), linked.words(one.end - 1, one.end)
        is_id = number.isdecimal() and noun in (
            *known.nouns,
            explainer.wording.vocabulary.noun(known.case),
        )
        if (
            is_id
            and known.names.numbered(known.case, number) is None
            and not english.is_plural(noun)
        ):
            return Unclear(chat.unknown_case(noun, number))
    strange = [token for token in _strange(explainer, linked) if not is_english(token.word)]
    for token in [linked.tokens[one.start] for one in linked.of("unknown")][:1] or strange[:1]:
        before, after = linked.text[: token.at], linked.text[token.at + len(token.raw) :]
        near = known.names.near(token.word) if len(token.word) > 2 else []
        lines = (before + explainer.wording.name(name) + after for name in near)
        if sound := _understood(explainer, lines, context):
            return Unclear(chat.unknown_words([token.raw]), sound)
    return None


def _understood(explainer: Explainer, lines: Iterable[str], context: Context) -> tuple[str, ...]:
    """Those of the `lines` that the exact grammar reads, and that can so be offered."""

    def is_understood(line: str) -> bool:
        linked = with_terms(explainer, link(explainer, line), context)
        with suppress(Error):
            return any(one.act != Act.UNCLEAR for one in _exact(explainer, linked, context))
        return False

    return tuple(filter(is_understood, lines))


def _is_of_no_group(
    explainer: Explainer, linked: Linked, context: Context, query: queries.Composed
) -> bool:
    """Whether the line may well be about the case in focus, or about nothing that the task has."""
    if _ONLY(linked) or (_SAY(linked) and not query.suppose and not query.cases.described):
        return True
    if _PERSON(linked) and query.cases == queries.Cases():
        return True  # "Why does he…?" is not about everyone.
    is_loosely_linked = query.cases.conditions and not linked.of(
        "column", "value", "target", "class"
    )
    is_relational = explainer.model.schema.source == "prolog" and not CUES["count"](linked)
    if is_loosely_linked and (query.cases.ids or is_relational):
        return True  # Only a likeness of words gave its conditions.
    # With a case in view, it takes a plain word to show that figures about a group are wanted.
    is_of_many = context.last or _GROUP(linked) or CUES["count"](linked)
    is_of_case = context.case is not None and not is_of_many
    asks = {ask for ask in query.ask if not is_of_case or CUES[ask](linked)}
    is_plain = asks <= {Ask.VERDICT, Ask.WHY, Ask.COUNTERFACTUAL, Ask.SHOW}
    if not is_plain or query.versus or query.by:
        return False
    is_of_all = query.cases == queries.Cases() and not (
        query.suppose or linked.of("target", "class")
    )
    if is_of_all and _unknown(explainer, linked, "") and not (context.last and _GROUP(linked)):
        return True  # Its unknown words may pick out cases.
    likeliest = intents.readings(linked.masked(MASKS))[:1]
    if any(one.probability >= SURE and one.labels <= _OTHER_ACTS for one in likeliest):
        return True
    if context.claim and _OF_FOCUS(linked) and query.cases == queries.Cases():
        return not (_GROUP(linked) or linked.of("noun") or context.last)
    if context.case is None or context.last:
        return False
    amounts = {one.end for one in linked.of("number")}  # "2 points" are no cases.
    if (
        _GROUP(linked)
        or any(one.start not in amounts for one in linked.of("noun"))
        or query.cases.ids
        or query.cases.described
    ):
        return False
    said = (linked.tokens[one.end - 1].word for one in linked.mentions)
    are_many = linked.of("comparison") or any(map(english.is_plural, said))
    return not (query.cases.conditions and are_many) or bool(_OF_FOCUS(linked))


def _is_why_of_one(query: queries.Composed) -> bool:
    plain = queries.Composed(
        (Ask.WHY,), queries.Cases(ids=query.cases.ids[:1]), wanted=query.wanted
    )
    return bool(query.cases.ids) and query == plain


def _in_part(explainer: Explainer, linked: Linked, context: Context) -> Unclear | None:
    """The offer of a question that the line asks without what follows an "and" or a "without"."""
    for start in sorted(_JOINT(linked) - {0})[:2]:
        ends = [one.end for one in linked.mentions if one.start > start][:1]
        for end in (*ends, len(linked.tokens)):
            left = [one for one in linked.mentions if start < one.start < end]
            rest = without(linked, range(start, end))
            query = next(
                (q for q in _exact(explainer, rest, context) if q.act != Act.UNCLEAR), None
            )
            if left and query and (text := choices.spelled(explainer, query, context.claim)):
                doubt = not_fitted([*map(linked.said, left)])
                return Unclear(doubt, guess=Choice(text, query))
    return None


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
        if not found and not (is_bare and explainer.knowledge.knows(said[0])):
            return Parse(Unclear(chat.NO_SUCH_CHOICE))
    if not found:
        return None
    return Parse(parse(explainer, found[0], replace(context, choices=())).query, chosen=found[0])


def _exact(explainer: Explainer, linked: Linked, context: Context) -> Iterator[Query]:
    if context.goal and _OBJECTION(linked):  # "But it is heavy, so why not?" is about the focus.
        yield queries.WhyNot()
    if move := moves.read(explainer, linked, context):
        yield move
        if isinstance(move, Unclear) and (move.candidates or move.guess):
            return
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
    if linked.of("unknown") or _ONLY(linked):
        return Parse(doubt)
    strange = _strange(explainer, linked)
    said = (token.word for token in strange)  # Any other word may be a name.
    spare = " ".join(word for word in said if is_english(word) or word.endswith(("ed", "ing")))
    for label, probability in _likely(linked):
        intent = grammar.Intent("verdict" if label == "show" else label, linked, spare, True)
        query = moves.guessed(explainer, linked, context, label)
        query = query or next(_composed(explainer, context, intent), None)
        unused, is_loose = [], not query or (isinstance(query, Unclear) and not query.doubt)
        if is_loose and (reading := loose.read(explainer, linked, context, label)):
            query, unused = reading.query, [*map(linked.said, reading.unused)]
        if isinstance(query, Unclear):
            return Parse(query if query.doubt else doubt)
        if isinstance(query, queries.Why | queries.WhyNot) and query.goal and (spare or is_loose):
            query = _true_side(explainer, query.goal, context)
        if query and (sentence := choices.spelled(explainer, query, context.claim)):
            # In a yes-or-no question, an unknown word may be the very thing that is asked.
            # Elsewhere it matters only if it may stand for another case: "my cousin".
            may_name = len(spare.split()) < len(strange) or _has_strange_noun(linked, strange)
            is_vague = may_name or linked.of("column", "value")
            is_rash = intent.label in ("verdict", "scores", "importance", "end") or (
                is_vague and not linked.of("case", "thing", "number")
            )
            is_sure = probability >= SURE and (label != "because" or bool(strange))
            if is_sure and not unused and not (is_rash and _unknown(explainer, linked, "")):
                return Parse(query, sentence, is_english=True)
            why = not_fitted(unused) if unused else _unknown(explainer, linked)
            return Parse(replace(doubt, doubt=why, guess=Choice(sentence, query)))
    return Parse(doubt)


def _has_strange_noun(linked: Linked, strange: list[Token]) -> bool:
    return any(
        one.word in _DETERMINERS and noun in strange for one, noun in pairwise(linked.tokens)
    )


def _likely(linked: Linked) -> Iterator[tuple[str, float]]:
    """The intents to try. With a name, "why" and a yes-or-no question need no heads."""
    names = linked.of("case", "number")
    if names and _WHY_FIRST(linked):
        yield "why", SURE
    for labels, probability in intents.readings(linked.masked(MASKS)):
        if probability >= LIKELY and len(labels - {"suppose"}) == 1:
            yield "suppose" if "suppose" in labels else min(labels), probability
    if names and _YES_OR_NO(linked):
        yield "verdict", LIKELY


def _true_side(explainer: Explainer, goal: Term, context: Context) -> Query:
    """The reader's own word for a verdict may be its opposite, so the true one is explained."""
    if context.supposed and goal == context.claim:
        return queries.Why(goal) if context.holds else queries.WhyNot(goal)
    proof = explainer.answer(goal).proof
    return queries.Why(proof.term) if proof else queries.WhyNot(goal)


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
        meant = meant or [f"{token.word}g"] * (
            roots(f"{token.word}g") <= explainer.once(Forms).words
        )
        meant = meant or glossary(explainer).names.near(token.word) * (
            len(token.word) > 6 and token.raw.islower()
        )
        if len(set(map(roots, meant))) == 1:
            line = line[: token.at] + meant[0] + line[token.at + len(token.raw) :]
    return line
