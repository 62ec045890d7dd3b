"""Composes a what-if about one case."""

from collections.abc import Iterator
from dataclasses import replace

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import phrases
from proofwalk.explain.dialogue.parsing.changes import ALSO, Doubt, changed
from proofwalk.explain.dialogue.parsing.goals import Passage
from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import Phrases, between, led, nth, numbered, unread
from proofwalk.explain.dialogue.parsing.subjects import Subjects
from proofwalk.explain.dialogue.queries import (
    Ask,
    Choice,
    Composed,
    Query,
    Unclear,
    WhatIf,
    Whether,
)
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language import subjunctive
from proofwalk.explain.language.messages import moves as messages
from proofwalk.prolog.terms import Term, arguments, variables

CUES = Phrases(
    "what if, ^ if|suppose|imagine|assume|pretend|without, ^ and|but|now if|suppose|with|without,"
    "let us say|suppose|assume, what|how about if|with|without, would|will|happen ... if|without,"
    "^ say I|we|he|she|the|that, ^ can|could|does|is ... if, ^ can|could ... without"
)
LEADS = Phrases("what if, if|suppose|imagine|assume|pretend|with|without, let us say, ^ say")
ASKS, WHAT = Phrases("would|will|happen"), Phrases("what|how|about")
TAKES = Phrases("take|accept|follow|choose|pick|try|make|change|go, do that|it|this|so")
OFFER = Phrases("offer|suggestion|proposal|advice")
NEEDS = Phrases("would ... take|need, have to")
REMOVES = Phrases("lose|lack|remove|delete|close|cancel, take away, give up, leave out")
ADDS = Phrases("^ I|we|you add|include")
ONE = Phrases("he|she|his|her")
EVERYONE = Phrases("everyone|everybody|all|people|those|average|many")
SUBJECTS = {
    "if": ("", "it", "it have"),
    "with": ("it have",),
    "add": ("it have", "it contain"),
    "without": ("it have not", "not", "it contain not"),
}
OUTCOME = "what how outcome result decision verdict answer prediction happen change different help"


def compose(explainer: Explainer, line: Linked, context: Context, is_meant: bool) -> Query | None:
    """None unless `line` supposes facts about one case. It needs no cue if it `is_meant` to."""
    number, rest = numbered(line, OFFER)
    takes = (OFFER(line) and (CUES(line) or TAKES(line))) or (CUES(line) and TAKES(line))
    if takes and not unread(rest, LEADS, ASKS, TAKES, OFFER, WHAT):
        if not nth(context.made, -1 if number is None else number):
            return Unclear(messages.NO_SUCH_OFFER, ("What would change that?",))
        return Composed((Ask.VERDICT,), offer=len(context.made) if number in (None, -1) else number)
    follows_group = context.last and not (line.of("case") or ONE(line))
    is_group = EVERYONE(line) or phrases.is_plural(line) or follows_group
    asks_how = line.words(0, 2) in ("can you", "could you", "do you") or NEEDS(line)
    is_either = any(line.tokens[at].word == "or" for at in line.unlinked)
    if is_group or asks_how or is_either or not (is_meant or CUES(line)):
        return None
    try:
        return _what_if(explainer, line, context)
    except Doubt as doubt:
        return Unclear(doubt.args[0], doubt.args[1:]) if context.claim or line.of("case") else None


def _what_if(explainer: Explainer, line: Linked, context: Context) -> Query | None:
    parts = [*_parts(line)]
    case = Subjects(explainer, context, "").verdict()
    named = tuple(one.value for one in line.of("case", "thing")[:1] if one.value is not None)
    goal = None
    for part in (part for lead, part in parts if not lead):
        first = named if part.tokens[0].at > line.tokens[0].at else ()
        about = Context(things=(*first, *arguments(case or "")), claim=case)
        passage = Passage(explainer, part, about, spare=OUTCOME)
        if (things := passage.things()) is not None and not part.of("class", "value"):
            goal = _case_of(explainer, things[0]) if things else goal
        elif found := passage.sure():
            goal = case if variables(found[0].goal) and not found[0].named else found[0].goal
        else:
            return None
    focus = arguments(context.goal or "")[:1] if goal is None else ()
    about = Context(things=(*focus, *arguments(goal or case or "")), claim=goal or case)
    whole, spare, understood = Change(), list[str](), False
    for lead, part in ((lead, part) for lead, part in parts if lead):
        change, left = _change(explainer, lead, part, about)
        spare += left
        if change is None:
            continue
        whole, understood = Change(whole.add + change.add, whole.remove + change.remove), True
        if subject := arguments((*change.add, *change.remove, "")[0])[:1]:
            about = replace(about, things=(*subject, *about.things))
    if not whole:
        already = messages.ACTUALLY_SO if context.supposed else messages.ALREADY_SO
        if spare or not understood:
            return Unclear(messages.not_fitted(spare)) if understood else None
        return Unclear(already) if goal is None else Whether(goal)
    whole = Change((*dict.fromkeys(whole.add),), (*dict.fromkeys(whole.remove),))
    owner = arguments((*whole.add, *whole.remove)[0])[:1]
    is_named = owner in [(one.value,) for one in line.of("case")]
    if goal is None and is_named and owner[0] not in arguments(case or ""):
        goal = _case_of(explainer, owner[0])
    query = WhatIf(goal or (case if case != context.claim else None), whole, bool(ALSO(line)))
    if not spare:
        return query
    text = f"What if {subjunctive.changed(explainer.wording, whole)}?"
    return Unclear(messages.not_fitted(spare), guess=Choice(text, query))


def _change(
    explainer: Explainer, lead: str, part: Linked, context: Context
) -> tuple[Change | None, list[str]]:
    """What one supposition changes, and the words that play no part in that."""
    if (removal := REMOVES(part)) and not part.of("number", "negation"):
        part = phrases.without(part, removal)
        part, lead = (led("not", part), "if") if part.of("case") else (part, "without")
    if (addition := ADDS(part)) and not part.of("number"):
        part, lead = phrases.without(part, addition), "add"
    strange = phrases.strange(part)
    known = phrases.without(part, {at for at, t in enumerate(part.tokens) if t.raw in strange})
    for line, left in ((part, []), (known, strange)):
        for words in SUBJECTS[lead]:
            if (
                change := changed(explainer, led(words, line), context, keep=lead == "add")
            ) is not None:
                return change, left
    return None, [*map(part.said, part.of("number", "negation", "unknown"))] or unread(part)


def _parts(line: Linked) -> Iterator[tuple[str, Linked]]:
    """Each supposition with the word that leads it, and the question with none."""
    lead = "" if LEADS(line) else "if"
    for clause in phrases.clauses(line):
        leads, asks, start = LEADS(clause), ASKS(clause), 0
        follows_comma = line.text[: clause.tokens[0].at].rstrip().endswith(",")
        if follows_comma and clause.words(0, 1) in ("can", "could", "does"):
            lead = ""
        leads -= {at for at in leads if at and lead and clause.tokens[at].word == "with"}
        for at in sorted({*leads, *asks, len(clause.tokens)}):
            is_helper = at in asks and clause.words(at + 1, at + 2) in ("be", "have", "not")
            if lead == "if" and start < at and is_helper:
                continue  # "if she would have an account"
            if unread(part := between(clause, start, at), WHAT):
                yield lead, part
            start, word = at + 1, clause.words(at, at + 1)
            if at in leads:
                lead = word if word in ("with", "without") else "if"
            elif at in asks:
                lead = ""


def _case_of(explainer: Explainer, thing: Term) -> Term | None:
    """The verdict on `thing`, if the target is about one thing at a time."""
    mode = explainer.model.task.head_modes[0]
    if [place.sign for place, _ in mode.places()] not in (["+"], ["+", "#"]):
        return None
    return with_argument(anything(*mode.predicate), 0, thing)
