"""The likeliest question in a line that is not wholly understood: its gist, about what it names."""

from collections.abc import Iterator
from dataclasses import replace

from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.hearing.gist import gist
from proofwalk.explain.dialogue.hearing.reader import Reader
from proofwalk.explain.dialogue.hearing.request import (
    Request,
    Suggestion,
    whether,
    why,
    why_not,
)
from proofwalk.explain.dialogue.hearing.sketch import Sketch
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language.messages.layout import title
from proofwalk.explain.language.subjunctive import changed
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import Term, arguments, predicate, variables

LIKELY, SURE, CERTAIN = 0.3, 0.7, 0.85  # from which a guess is offered, is answered, and overrules
BEYOND_DOUBT = 0.95  # from which one may end the chat
# The exact reading falls back on these acts, and may so miss these kinds.
MISTAKABLE = {
    Act.DEFINE: ("reason", "whether"),
    Act.WHETHER: ("what-if", "correct", "define"),
    Act.ACCEPT: ("back", "end"),
    Act.REJECT: ("back", "end"),
    Act.REVIEW: ("scores",),
}
CASELESS = ("rules", "scores", "review", "accept", "reject", "help", "end", "back")
FIXED = {
    "rules": (choices.RULES.text, Request(Act.GLOBAL)),
    "scores": ("How accurate is the model?", Request(Act.GLOBAL, scores=True)),
    "example": ("Give me an example", Request(Act.WHY, afresh=True)),
    "reason": ("Tell me more", Request(Act.DRILL_DOWN)),
    "alternative": (choices.OTHER_REASON.text, Request(Act.ALTERNATIVE)),
    "review": (choices.REVIEW.text, Request(Act.REVIEW)),
    "picture": (choices.SHOW.text, Request(Act.PICTURE)),
    "back": (choices.BACK.text, Request(Act.BACK)),
    "accept": ("I agree", Request(Act.ACCEPT)),
    "reject": ("I doubt that", Request(Act.REJECT)),
    "help": (choices.HELP.text, Request(Act.HELP)),
    "end": ("Goodbye", Request(Act.END)),
}


class Guesses:
    def __init__(self, explainer: Explainer, reader: Reader) -> None:
        self._explainer, self._reader, self._wording = explainer, reader, reader.wording

    def amend(self, request: Request, line: str, context: Context) -> Request:
        """`request`, as the exact reading gave it, with a guess in its place or beside it."""
        is_lost = request.guessable or request == Request(Act.CORRECT)
        if not is_lost and (request.act not in MISTAKABLE or "(" in line):
            return request
        sketch = Sketch(self._reader, line, context)
        kind, probability = gist(sketch.outline)
        if not is_lost and (kind not in MISTAKABLE[request.act] or probability < CERTAIN):
            return request
        offer = next(self._offers(kind, sketch), None) if probability >= LIKELY else None
        if not offer:
            return request
        sentence, guess = offer
        # The exact reading knows better which yes-or-no questions about facts come close.
        is_outdone = kind == "whether" and sentence not in (request.candidates or [sentence])
        if is_outdone and predicate(guess.goal or "") not in self._reader.targets:
            return request
        changes = kind == "constrain" or (kind == "correct" and not sketch.things)
        needed = BEYOND_DOUBT if kind == "end" else CERTAIN if changes else SURE
        if probability >= needed and not (is_outdone or _is_rash(kind, sketch, guess)):
            return replace(guess, taken=sentence)
        return replace(request, guess=offer) if request.doubt else request

    def _offers(self, kind: str, sketch: Sketch) -> Iterator[Suggestion]:
        case, context = sketch.case, sketch.context
        if kind in ("because", "what-if") and sketch.says("him", "her", "them"):
            case = self._reader.case_in_view(context) or case  # Who is named does it to the case.
        match kind:
            case "whether" if goal := sketch.goal() or sketch.fact() or case:
                yield whether(self._explainer, goal)
            case "which" if goal := sketch.goal() or sketch.open_case:
                question = self._wording.question(goal)
                if sketch.is_denied:
                    question = f"is it false that {self._wording.statement(goal)}"
                yield (
                    f"In which cases {question}?",
                    Request(Act.WHETHER, goal, denied=sketch.is_denied),
                )
            case "why":
                stated = sketch.goal()
                if goal := stated if stated and not variables(stated) else case:
                    yield self._why(goal, context)
            case "reason" if reasons := sketch.reasons():
                if not reasons[1:]:
                    request = Request(Act.DRILL_DOWN, reason=reasons[0])
                    yield f"Tell me more about reason {reasons[0] + 1}", request
            case "rules" if number := sketch.number():
                number = number if number > 0 else len(self._explainer.rules)
                yield choices.rule(number).text, Request(Act.GLOBAL, rule=number)
            case "alternative" if case and sketch.rival(case) is not None:
                yield from self._offers("near-miss", sketch)
            case "define":
                yield from self._definitions(sketch)
            case "because":
                yield from self._causes(sketch, case)
            case "what-if" if case and (change := sketch.change(case)):
                request = Request(Act.WHAT_IF, case, add=change.add, remove=change.remove)
                yield f"What if {changed(self._wording, change)}?", request
            case "counterfactual" if case:
                feature = sketch.feature if sketch.asks_amount else None
                request = Request(Act.COUNTERFACTUAL, case, predicate=feature)
                what = f"What {title(feature)}" if feature else "What"
                yield f"{what} would change whether {self._wording.statement(case)}?", request
            case "near-miss" if case:
                other = sketch.rival(case)
                whom = "a near miss" if other is None else self._wording.mention(other)
                request = Request(Act.NEAR_MISS, case, thing=other)
                yield f"Compare {self._wording.case(case)} with {whom}", request
            case "constrain" if (fact := sketch.fact()) and not sketch.numbers:
                request = Request(Act.CONSTRAIN, limits=(Limit(fact),))
                yield f"Leave {title(predicate(fact))} unchanged", request
            case "correct" if case and not variables(case) and not sketch.feature:
                yield self._flipped(case)
            case "accept" | "reject" if choices.KEEP.text in context.choices:
                choice = choices.KEEP if kind == "accept" else choices.DISCARD
                yield choice.text, Request(choice.query.act, decides=True)
            case _ if kind in FIXED:
                if context.claim or kind not in ("reason", "alternative"):
                    yield FIXED[kind]

    def _why(self, goal: Term, context: Context) -> Suggestion:
        """The reader's own word for the verdict may be its opposite, so the true one is meant."""
        if context.supposed and goal == context.claim:
            return (why if context.holds else why_not)(self._explainer, goal)
        if proof := self._explainer.answer(goal).proof:
            return why(self._explainer, proof.term)  # It has the class filled in.
        return why_not(self._explainer, goal)

    def _flipped(self, case: Term) -> Suggestion:
        holds, text = self._reader.holds(case), self._reader.knowledge.text(case)
        truth = (self._wording.negated if holds else self._wording.statement)(case)
        label = Correction("negative" if holds else "positive", text)
        return f"The verdict should be that {truth}", Request(Act.CORRECT, corrections=(label,))

    def _definitions(self, sketch: Sketch) -> Iterator[Suggestion]:
        if key := sketch.feature:
            yield f"What does {title(key)} mean?", Request(Act.DEFINE, predicate=key)
        elif len(sketch.things) == 1:
            thing = sketch.things[0]
            yield choices.what_is(self._explainer, thing).text, Request(Act.DEFINE, thing=thing)

    def _causes(self, sketch: Sketch, case: Term | None) -> Iterator[Suggestion]:
        others = [thing for thing in sketch.things if thing not in arguments(case or "")]
        if key := sketch.feature:
            whose = f" for {self._wording.case(case)}" if case else ""
            request = Request(Act.BECAUSE, case, predicate=key)
            yield f"Does {title(key)} matter{whose}?", request
        elif case and len(others) == 1:
            request = Request(Act.BECAUSE, case, thing=others[0])
            yield f"Is it because of {self._wording.mention(others[0])}?", request


def _is_rash(kind: str, sketch: Sketch, guess: Request) -> bool:
    """Whether it decides on a preview, or a word that it passes over could change the answer."""
    goal = guess.goal
    return (
        guess.decides
        or (kind == "correct" and _is_rash_correction(sketch, guess.corrections[0]))
        or (kind == "whether" and (sketch.is_inexact or not sketch.says_only(goal)))
        or (kind == "which" and not sketch.has_word_of(goal or ""))
        or (kind == "because" and sketch.says("only", "alone", "solely"))
        or (kind not in CASELESS and sketch.may_mean_another(goal))
    )


def _is_rash_correction(sketch: Sketch, label: Correction) -> bool:
    """Whether it would replace a preview, or the line may mean or state another verdict."""
    agrees = sketch.is_denied == (label.kind == "negative")
    return sketch.context.pending or sketch.context.supposed or (bool(sketch.things) and not agrees)
