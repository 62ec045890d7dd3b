"""One step of a proof or of a denial, told with its reasons."""

from collections.abc import Hashable, Sequence

from proofwalk.explain.contrast.rivals import is_default, passed_over
from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.choices import OTHER_REASON, SHOW, SHOWN
from proofwalk.explain.dialogue.handlers.verdicts import MOST_LISTED, things_in
from proofwalk.explain.dialogue.queries import Choice
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.facts.goals import positive
from proofwalk.explain.language.messages import reasons as messages
from proofwalk.explain.language.messages.layout import lines, numbered, sentences
from proofwalk.explain.language.realiser import realise, sentence
from proofwalk.explain.proofs.failures import Attempt, gist
from proofwalk.explain.proofs.step import ComparedValue, Step

LONGEST_CHOICE = 70
Told = tuple[str, Sequence[Step]]  # the words, and the reasons that they give


def tell(state: State, opening: str = "") -> Draft:
    """The step in focus, with its reasons or its source. An `opening` has stated its claim."""
    step = state.focus.steps[-1]
    state.told.add(argument(step))
    answer, claim = state.focus.answer, state.assertion(step.term)
    if answer and answer.dissent and step.first is answer.tree:
        opening = sentences(opening or f"{claim}.", answer.dissent)
    if step.plain.kind == "absent":
        (text, given), opening = _denial(state, step.plain, opening), ""
    else:
        text, given = _proof(state, step, "" if opening else claim)
    cited = [goal for reason in given or step.reasons for goal in reason.cited]
    draft = Draft(text, onward(state, step), reasons=given, cited=cited, tells_focus=True)
    return draft.led_by(opening, " ")


def argument(step: Step) -> Hashable:
    """The same for two steps if a reader would take them for the same argument."""

    def claim(one: Step) -> Hashable:
        return one.clause, one.number if isinstance(one, Attempt) else None

    return claim(step), frozenset(map(claim, step.plain.reasons))


def onward(state: State, step: Step) -> list[Choice]:
    """The choices after `step`: its reasons that open further, a picture, another reason."""
    if step.plain.is_leaf:
        return [*things_in(state, positive(step.term)), SHOW]
    listed = list(enumerate(step.reasons[: MOST_LISTED - 1]))
    found = []
    for index, reason in ([one for one in listed if not one[1].is_leaf] or listed)[:SHOWN]:
        choice, text = choices.reason(index), choices.why(state.explainer, reason.term).text
        is_plain = reason.kind != "builtin" and reason.term != step.term
        found.append(
            choice._replace(text=text) if is_plain and len(text) <= LONGEST_CHOICE else choice
        )
    has_others = step.kind != "absent" or untold_rules(step)
    return [*found, SHOW, *([OTHER_REASON] if has_others else [])]


def untold_rules(denial: Step) -> list[Step]:
    """The rules that `tell` only counts."""
    return [one for one in denial.reasons[SHOWN:] if isinstance(one, Attempt)]


def _proof(state: State, step: Step, claim: str) -> Told:
    explainer, leaf, reasons = state.explainer, step.plain, step.reasons
    if claim and isinstance(step, ComparedValue):
        claim = sentence(step.clause, end=",")
    if leaf.is_leaf:
        kind = "supposed" if leaf.supposed else leaf.kind
        source = messages.source(kind, leaf.rule, leaf.file, leaf.line)
        return sentences(claim and f"{claim}.", source), []
    lead = messages.because(claim, step.rule)
    if is_default(explainer, step):
        denials = [sentences(one.text, *(miss.text for miss in one.reasons[:1])) for one in reasons]
        return messages.by_default(lead, denials), reasons
    if len(reasons) == 1:
        return messages.one_reason(lead, realise(reasons[0].clause)), reasons
    items = [(range(number, number + 1), one.text) for number, one in enumerate(reasons, 1)]
    denied, together = passed_over(explainer, step)
    if denied:
        items[-len(denied) :] = [(range(len(items) - len(denied) + 1, len(items) + 1), together)]
    if len(items) > MOST_LISTED + 1:
        del items[MOST_LISTED - 1 : -1]
    given = [reasons[number - 1] for numbers, _ in items for number in numbers]
    return messages.listing(lead, items), given


def _denial(state: State, step: Step, opening: str) -> Told:
    """A goal that does not hold, with what holds instead or with the rules that come nearest."""
    reasons = step.reasons
    if isinstance(step, Attempt):
        return lines(step.text, *numbered(one.text for one in reasons if reasons[1:])), reasons
    denial = state.assertion(step.term)
    opening = opening or f"{denial}."
    if not reasons:
        is_circular = step.goal in step.denied_above
        return sentences(opening, messages.CIRCULAR if is_circular else messages.NO_FACT), []
    if isinstance(reasons[0], Attempt):
        shown = reasons[:SHOWN]
        return messages.nearest_first(opening, [one.text for one in shown], len(reasons)), shown
    if len(instead := gist(step) or reasons) <= 2:
        return messages.instead(denial, [realise(one.clause) for one in instead]), instead
    return lines(f"{denial}:", *numbered(one.text for one in reasons)), reasons
