"""The negotiation: one offer at a time, within the task's topoi and the reader's constraints."""

import math
from collections.abc import Sequence
from dataclasses import replace

from proofwalk.explain import blackbox
from proofwalk.explain.contrast.term_plots import plot
from proofwalk.explain.counterfactual.counterfactuals import Counterfactuals, untouched
from proofwalk.explain.counterfactual.limits import Limit, Limits, measure
from proofwalk.explain.counterfactual.methods import by_method
from proofwalk.explain.counterfactual.refusals import said, veto
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import claims
from proofwalk.explain.dialogue.speech import Offer, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import anything, negation
from proofwalk.explain.language import english
from proofwalk.explain.language.subjunctive import changed
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.media.drawing import Drawing, Edge, Node, Note
from proofwalk.prolog.terms import Term, arguments, predicate, variables

MOST_CONSTRAINTS = 50
NEXT = "Anything else?", Request(Act.ALTERNATIVE)
LIST = "List my constraints", Request(Act.CONSTRAIN, listed=True)


def first(state: State, request: Request) -> Speech:
    """The best offer that the constraints leave."""
    goal = state.focus.claim if request.goal is None else request.goal
    if goal is None:
        text = "Which case do you mean? Ask about one, and then what would change it."
        return Speech(text, speech.openers(state.explainer), Act.UNCLEAR)
    claims.take_up(state, goal)
    state.made.pop(goal, None)
    state.method, state.feature = request.method, request.predicate
    return following(state)


def why_not(state: State, request: Request) -> Speech:
    """Where the numbers have terms, why a case lacks a class comes with what would give it that."""
    denial, explainer = claims.why_not(state, request), state.explainer
    goal, focus = request.goal, state.focus
    if goal is None or not explainer.scales or explainer.classes.label(goal) is None:
        return denial
    if variables(goal) or not focus.steps or focus.steps[-1].kind != "absent":
        return denial
    offer = first(state, request)
    return replace(offer, text=f"{denial.text}\n{offer.text}")


def following(state: State, lead: str = "") -> Speech:
    """The next offer. If there is none, the one that a single topos blocks."""
    explainer, goal = state.explainer, state.focus.claim
    if goal is None:
        return Speech(f"{lead} Which case shall we look at?", [*speech.openers(explainer), LIST])
    state.asked = Act.COUNTERFACTUAL
    state.move(replace(state.focus, steps=(), topic=None))
    made, topoi = state.made.setdefault(goal, []), explainer.topoi.each
    allowed = Limits((*topoi, *state.limits))
    standing = [n for n, old in enumerate(made, 1) if allowed.allows(old.add, old.remove)]
    others = explainer.knowledge.predicates - {state.feature} if state.feature else ()
    wanted = (*state.limits, *(Limit(anything(*other)) for other in sorted(others)))

    def search(*kept: Limit) -> Counterfactuals:
        return by_method(explainer, goal, state.method, Limits((*kept, *wanted)), len(made) + 1)

    nothing = _nothing(state, obedient := search(*topoi), bool(made))
    if standing:
        still = changed(explainer.wording, made[standing[0] - 1])
        nothing += f" Offer {standing[0]} still stands: {still}."
    for dropped in (None, *topoi):
        found = search(*(one for one in topoi if one is not dropped)) if dropped else obedient
        if found.verdict == Verdict.UNDECIDED or found.note.startswith(blackbox.REFUSED):
            return Speech(f"{lead}\n{found.text}".strip(), speech.openers(explainer))
        for change, text in zip(found.changes, found.texts, strict=True):
            if change in made or (dropped and not dropped.forbids(change.add, change.remove)):
                continue
            made.append(change)
            text = f"Offer {len(made)}: {text}"
            if dropped:
                rule = said(dropped, explainer.wording)
                text = (
                    f"{nothing} A rule of thumb stands in the "
                    f"way: “{rule}”. Without it, there is this.\n{text}"
                )
            graded = all(predicate(fact)[0] in explainer.scales for fact in change.add)
            drawing = plot(explainer, goal, change) if graded and change.add else None
            drawing = drawing or _drawing(explainer, goal, found.verdict, change, text)
            return Speech(f"{lead}\n{text}".strip(), _choices(state, change), drawing=drawing)
    wider = [speech.CHANGE] if state.feature else speech.openers(explainer)
    choices = [*_withdrawals(state), *wider]
    return Speech(f"{lead}\n{nothing}".strip(), choices)


def constrain(state: State, request: Request) -> Speech:
    """Adds and withdraws constraints, or lists them."""
    if request.listed:
        return _listing(state, request.doubt)
    kept = [limit for limit in state.limits if limit not in request.lifted]
    for new in request.limits:
        kept = [old for old in kept if not _replaces(new, old)]
        if clash := _clash(state.explainer, new, kept):
            choices = [*_withdrawals(state), LIST]
            return Speech(f"{clash} I have changed nothing.", choices)
        kept.append(new)
    if len(kept) > MOST_CONSTRAINTS:
        text = f"I can keep {MOST_CONSTRAINTS} constraints. Withdraw one first."
        return Speech(text, _withdrawals(state))
    notes = (("Withdrawn", request.lifted), ("Noted", request.limits))
    lead = " ".join(f"{word}: {_said(state, limits)}." for word, limits in notes if limits)
    before, after = Limits(state.limits), Limits((*kept,))
    for made in state.made.values():
        # Where a looser limit brings an offer back, the offers begin again from the best.
        if any(after.allows(o.add, o.remove) > before.allows(o.add, o.remove) for o in made):
            made.clear()
    state.limits = (*kept,)
    return following(state, lead)


def _replaces(new: Limit, old: Limit) -> bool:
    """A bound that is said again takes the place of the earlier one."""
    ends = ((new.low, old.low), (new.high, old.high))
    same_ends = all(math.isfinite(mine) == math.isfinite(its) for mine, its in ends)
    return same_ends and replace(old, low=new.low, high=new.high) == new


def _clash(explainer: Explainer, new: Limit, kept: Sequence[Limit]) -> str:
    """Why `new` cannot hold together with the constraints in `kept`, if it cannot."""
    text = said(new, explainer.wording)
    if new.low > new.high:
        return f"That contradicts itself: no number fits “{text}”."
    for fact in explainer.knowledge.facts(new.pattern, 1):
        for old in kept if measure(fact)[1] is not None else ():
            low, high = Limits((new, old)).span(fact)
            if low > high:
                earlier = said(old, explainer.wording)
                return f"“{text}” contradicts what you said before: “{earlier}”."
    return ""


def _listing(state: State, lead: str) -> Speech:
    lines = ["Your constraints:" if state.limits else "You have set no constraints."]
    lines += [f"{n}. {_said(state, [limit])}" for n, limit in enumerate(state.limits, 1)]
    if topoi := state.explainer.topoi.each:
        lines += ["The task's rules of thumb:", *speech.bullets(_said(state, [t]) for t in topoi)]
    text = "\n".join([lead, *lines] if lead else lines)
    onward = speech.openers(state.explainer) if state.focus.claim is None else [speech.CHANGE]
    return Speech(text, [*_withdrawals(state), *onward])


def _nothing(state: State, found: Counterfactuals, further: bool) -> str:
    change = f"{'other ' * further}{'allowed ' * bool(state.explainer.topoi.each)}change"
    if state.feature:
        change += f" to {speech.title(state.feature)} alone"
    elif found.local and found.exhausted:
        change += " to the case"
    within = " within your constraints" if state.limits else ""
    if found.exhausted:
        return f"No {change} would do it{within}{untouched(state.explainer, found.goal)}."
    return f"I found no {change}{within}, though I gave up before trying them all."


def _said(state: State, limits: Sequence[Limit]) -> str:
    return english.listed([said(limit, state.explainer.wording) for limit in limits])


def _choices(state: State, change: Change) -> list[Offer]:
    parts = change.parts
    refusals = {"That is out of reach": change}
    if parts[1:]:
        refusals |= {f"Not the {english.ordinal(n)} change": p for n, p in enumerate(parts[:3], 1)}
    limits = {line: veto(part, state.explainer.wording) for line, part in refusals.items()}
    vetoes = [(line, Request(Act.CONSTRAIN, limits=(one,))) for line, one in limits.items()]
    return [NEXT, *vetoes, *([LIST] if state.limits else [])]


def _withdrawals(state: State) -> list[Offer]:
    return [
        (f"Withdraw constraint {number}", Request(Act.CONSTRAIN, lifted=(limit,)))
        for number, limit in enumerate(state.limits, 1)
    ][-speech.SHOWN :]


def _drawing(
    explainer: Explainer, goal: Term, verdict: Verdict, change: Change, alt: str
) -> Drawing:
    """The case as it is beside the case as it would be, each with its outcome."""
    case = (*arguments(goal), goal)[0]
    outcomes = (goal, negation(goal))[:: 1 if verdict else -1]

    def node(label: str, changed: bool) -> Node:
        sides = ((p.add, p.remove) if changed else (p.remove, p.add) for p in change.parts)
        facts = (held[0] if held else negation(lacked[0]) for held, lacked in sides)
        notes = [Note(explainer.wording.statement(fact), changed) for fact in facts]
        notes.append(Note(explainer.wording.statement(outcomes[changed]), concluded=changed))
        return Node(label, explainer.illustrator.picture(case), changed, notes)

    nodes = [node("Now", False), node("With the change", True)]
    return Drawing(nodes, [Edge(0, 1, "becomes", marked=True)], alt)
