"""Replies to a correction: what it would do, and keeping, discarding, listing or undoing it."""

import re
from dataclasses import replace

from proofwalk.explain.correcting import propose
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.speech import DISCARD, KEEP, RULES, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import head_and_body

CHANGED = "Someone else has corrected the model since your last question."
LIST = "List the corrections", Request(Act.CORRECT, listed=True)
HOW = """Say what is wrong, in one of these ways:
- “That is wrong,” and then the right verdict or the right fact;
- a property, and then “has nothing to do with it”;
- “It also has to”, and then a condition."""
_DECIDES = re.compile(
    r"\W*((yes|no|ok|okay|please)\W+)*(?:(?P<keep>keep|apply|accept|save|do|confirm)|"
    r"discard|drop|reject|forget|scrap|undo|cancel|revert|never ?mind|"
    r"(do not|don.?t) (keep|apply))"
    r"( (it|that|this|(the|that|this|my) (correction|change)))?(\W+(please|thanks))?\W*",
    re.IGNORECASE,
)


def decision(state: State, line: str) -> Request | None:
    """ "Keep it" and "discard it" mean the preview, whatever has been asked since."""
    found = _DECIDES.fullmatch(line) if state.pending else None
    return (KEEP if found["keep"] else DISCARD)[1] if found else None


def is_deciding(state: State, request: Request) -> bool:
    """A plain yes or no means the preview only while it is the question."""
    return request.decides or KEEP[0] in state.offers


def correct(state: State, request: Request) -> Speech:
    if request.listed:
        return _listed(state)
    if not state.latest.save:
        return Speech("This model is read-only here, so it cannot be corrected.", [RULES])
    if not (request.corrections or request.undone):
        return Speech(request.doubt or HOW, [RULES, LIST])
    drop(state)
    explainer = state.actual
    kept = explainer.model.contents.corrections
    if not all(one in kept for one in request.undone):
        return Speech("That correction has been undone already.", [LIST])
    try:
        preview = propose(
            explainer, request.corrections, [kept.index(one) + 1 for one in request.undone]
        )
    except Error as error:
        return Speech(str(error), [LIST, RULES])
    state.pending = request, preview
    left = preview.explainer.model.contents.corrections
    undone = [one for one in kept if request.undone and one not in left]
    lines = [
        *(f"Correction: {worded(explainer, one)}" for one in request.corrections),
        *(f"Undo: {worded(explainer, one)}" for one in undone),
        *preview.lines(),
        "Keep it?",
    ]
    return Speech("\n".join(lines), [KEEP, DISCARD])


def keep(state: State) -> Speech:
    """A preview of an older version is made again, and must be kept again."""
    if not state.pending or not state.latest.save:
        return Speech("No correction is waiting to be kept.", [LIST])
    request, preview = state.pending
    if not state.latest.advance(preview.before, preview.explainer):
        state.turn_to(state.latest.explainer)
        said = correct(state, request)
        lead = "Not kept yet: the model changed after that preview. Against the new model:"
        return replace(said, text=f"{lead}\n{said.text}", act=Act.CORRECT)
    state.pending = None
    state.turn_to(preview.explainer)
    rules = english.count(len(preview.explainer.rules), "rule")
    text = f"Kept. The model now has {rules}. {state.latest.save(preview.explainer)}"
    return Speech(text, [*speech.openers(state.actual), LIST])


def discard(state: State) -> Speech:
    drop(state)
    return Speech("Discarded. The model stays as it was.", speech.openers(state.actual))


def drop(state: State) -> None:
    if state.pending:
        state.pending[1].discard()
    state.pending = None


def worded(explainer: Explainer, correction: Correction) -> str:
    wording, parse = explainer.wording, explainer.knowledge.parse
    kind, subject, rule = correction.kind, correction.subject, correction.rule
    place = f"The rule “{wording.rule(*head_and_body(parse(rule)))[:-1]}”" if rule else ""
    if kind == "forbid":
        name = english.spaced(subject.rpartition("/")[0].strip("'()")) or subject
        return f"{place} may not use “{name}”." if rule else f"No rule may use “{name}”."
    if kind == "require":
        return f"{place} must also require {subject}."
    said = (wording.statement if kind in ("positive", "add") else wording.negated)(parse(subject))
    return f"The {'fact' if kind in ('add', 'remove') else 'verdict'} is that {said}."


def _listed(state: State) -> Speech:
    kept = state.actual.model.contents.corrections
    if not kept:
        return Speech("This model has no corrections.", [RULES])
    lines = [f"{number}. {worded(state.actual, one)}" for number, one in enumerate(kept, 1)]
    undoing = [
        (f"Undo correction {number}", Request(Act.CORRECT, undone=(one,)))
        for number, one in enumerate(kept, 1)
        if state.latest.save
    ]
    text = "\n".join([f"This model has {english.count(len(kept), 'correction')}:", *lines])
    return Speech(text, [*undoing[: speech.SHOWN], RULES])
