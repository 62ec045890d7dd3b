"""Replies about a goal: whether it holds, why, and why that is so in turn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from proofwalk.explain.contrast.rivals import is_default, passed_over
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import denials
from proofwalk.explain.dialogue.speech import OTHER, RULES, SHOW, SHOWN, Offer, Speech
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import anything, negation, positive
from proofwalk.explain.language.english import count
from proofwalk.explain.proofs.step import Step
from proofwalk.ilp import morphology
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import Term, arguments, predicate, variables

MOST_LISTED, LONGEST_CHOICE, MOST_WAYS = 8, 70, 30
MOST_COUNTED = 5000


def whether(state: State, request: Request) -> Speech:
    if request.goal is not None:
        if request.denied:
            return _failing(state, request.goal)
        take_up(state, request.goal)
        if (claim := state.focus.claim) not in (None, request.goal):  # It asked for the class.
            return replace(verdict(state), text=state.explainer.wording.sentence(claim or ""))
    elif state.focus.goal is not None:
        take_up(state, state.focus.goal)
    return verdict(state)


def why(state: State, request: Request) -> Speech:
    """A goal that was given as a reason is opened where it stands."""
    if request.goal is not None:
        if steps := _find(state, request.goal):
            return _open(state, steps, Act.DRILL_DOWN if steps[1:] else Act.WHY)
        take_up(state, request.goal)
    elif request.reason is not None:
        return drill_down(state, request)
    answer = state.focus.answer
    if answer and answer.proof:
        return _open(state, state.focus.steps or (answer.proof,), Act.WHY)
    if answer and answer.denial:
        said = _open(state, state.focus.steps or (answer.denial,), Act.WHY_NOT)
        return said if request.goal is None else replace(said, text=f"That is not so. {said.text}")
    return verdict(state)


def visit(state: State, goal: Term, path: Sequence[int]) -> Speech:
    take_up(state, goal)
    proof = state.focus.answer and state.focus.answer.tree
    if not proof:
        return why(state, Request(Act.WHY))
    act = Act.DRILL_DOWN if path else Act.WHY_NOT if proof.kind == "absent" else Act.WHY
    return _open(state, (*proof.trail(path),), act)


def why_not(state: State, request: Request) -> Speech:
    """A denial that was given as a reason is opened where it stands."""
    steps = state.focus.steps if request.goal is None else _find(state, negation(request.goal))
    if steps and steps[-1].kind == "absent":
        return _open(state, steps, Act.WHY_NOT)
    said, answer = whether(state, request), state.focus.answer
    if not answer or not answer.tree:
        return said
    said = _open(state, (answer.tree,), Act.WHY_NOT)
    lead = "In fact, by this model, it is so. " if answer.proof else ""
    return replace(said, text=lead + said.text)


def drill_down(state: State, request: Request) -> Speech:
    """With no reason named, open the first that has more to tell."""
    focus, index = state.focus, request.reason
    if index is None and (request.goal is not None or not focus.steps):
        return why(state, request)
    if not focus.steps:
        return Speech("I have given no reasons yet.", verdict(state).offers, Act.UNCLEAR)
    reasons = focus.reasons
    if not reasons or focus.steps[-1].plain.is_leaf:
        said = _open(state, focus.steps, Act.DRILL_DOWN)
        return replace(said, text=f"{said.text} There is nothing further below it.")
    if index is None:
        denied = focus.steps[-1].kind == "absent"  # Then the condition that fails comes first.
        ordered = sorted(reasons, key=lambda one: denied and one.kind != "absent")
        step = min(ordered, key=lambda one: (one.is_leaf, _argument(one) in state.told))
    elif -len(reasons) <= index < len(reasons):
        step = reasons[index]
    else:
        text = f"I gave only {count(len(reasons), 'reason')}."
        return Speech(text, _offers(state, focus.steps[-1]), Act.UNCLEAR)
    return _open(state, (*focus.steps, step), Act.DRILL_DOWN)


def alternative(state: State, request: Request) -> Speech:
    """Another rule, or the same rule with other facts, for the step in focus."""
    if request.goal is not None or not state.focus.steps:
        said = why(state, request)
        if not state.focus.steps:
            return said
        if request.goal is None:
            return replace(said, act=None)
    *above, step = state.focus.steps
    claim = state.explainer.wording.statement(step.term)
    if step.kind != "absent":
        ways = state.ways.setdefault(step.goal, step.ways())
    elif rules := denials.untold(step):
        above, ways = [*above, step], iter(rules)
    else:
        ways = step.ways()
    gave_up = False
    for tries, way in enumerate(islice(ways, MOST_WAYS), 1):
        if way and _argument(way) not in state.told:
            way.first = way if way.kind == "absent" else step.first
            said = _open(state, (*above, way))
            return replace(said, text=f"There is another reason. {said.text}")
        gave_up = way is None or tries == MOST_WAYS
        if way is None:
            state.ways.pop(step.goal, None)
    text = f"There is no other reason why {claim}."
    if gave_up:
        text = f"I found no other reason why {claim}, but the search did not finish."
    return Speech(text, [offer for offer in _offers(state, step) if offer != OTHER])


def verdict(state: State) -> Speech:
    """Yes, no or undecided on the claim in focus; with variables, who it holds for."""
    explainer, claim, answer = state.explainer, state.focus.claim, state.focus.answer
    if claim is None or answer is None:
        return Speech("Which case do you mean?", speech.openers(explainer), Act.UNCLEAR)
    if answer.verdict == Verdict.NO:
        return Speech(answer.text, [speech.WHY_NOT, RULES])
    if not answer.proof:
        return Speech(answer.text, [RULES])
    if not variables(claim):
        return Speech(answer.text, [speech.why(explainer, claim), SHOW])
    if len(answer.instances) == 1 and not answer.undecided:
        if explainer.wording.vocabulary.column(claim):
            return Speech(answer.proof.text, _things(state, answer.proof.term)[:1])
        return Speech(answer.proof.text, [speech.why(explainer, answer.proof.term)])
    goals = [explainer.knowledge.parse(goal) for goal in answer.instances[:MOST_LISTED]]
    lines = speech.bullets(map(explainer.wording.sentence, goals), len(answer.instances))
    if answer.undecided:
        lines.append(f"The model cannot decide {count(answer.undecided, 'other case')}.")
    # The question may have been about all of them, or about none, so this is no "yes".
    cases = count(len(answer.instances), "case") + _subjects(explainer, claim, answer.instances)
    lead = f"In {cases}, {explainer.wording.statement(claim)}:"
    text = "\n".join([lead, *lines])
    return Speech(text, [speech.why(explainer, goal) for goal in goals[:SHOWN]])


def _subjects(explainer: Explainer, claim: Term, instances: Sequence[str]) -> str:
    """A question such as "How many customers have a ticket?" counts customers, not tickets."""
    first, role = arguments(claim)[0], explainer.wording.vocabulary.roles(claim)[0]
    if len(variables(claim)) < 2 or not variables(first) or len(instances) > MOST_COUNTED:
        return ""
    number = len({arguments(goal)[0] for goal in explainer.knowledge.parse_all(instances)})
    noun = morphology.with_s(role.noun or "thing")
    return f", with {number:,} different {noun}" if 1 < number < len(instances) else ""


def _failing(state: State, goal: Term) -> Speech:
    """The known cases in which `goal` does not hold."""
    explainer = state.explainer
    if any(map(variables, explainer.knowledge.instances(goal)[:1])):
        text = "I can list only the cases in which that holds."
        return Speech(text, [speech.whether(explainer, goal)], Act.UNCLEAR)
    take_up(state, goal)
    found = explainer.predict(explainer.knowledge.text(goal))
    failed = [one.goal for one in found if one.verdict == Verdict.NO]
    unknown = _unknown(explainer, goal, failed)
    failed = [one for one in failed if one not in unknown]
    goals = [explainer.knowledge.parse(one) for one in failed[:MOST_LISTED]]
    lines = speech.bullets((explainer.wording.sentence(negation(g)) for g in goals), len(failed))
    lines += [f"In {count(len(unknown), 'other case')} the value is unknown."] * bool(unknown)
    lead = f"That fails in {len(failed):,} of {count(len(found), 'case')}{':' if failed else '.'}"
    return Speech("\n".join([lead, *lines]), [speech.why_not(explainer, g) for g in goals[:SHOWN]])


def _unknown(explainer: Explainer, goal: Term, failed: list[str]) -> set[str]:
    """Those of the `failed` instances of `goal` that read an empty cell."""
    if (
        not explainer.wording.vocabulary.column(goal)
        or predicate(goal) in explainer.model.task.targets
    ):
        return set()
    filled = {arguments(fact)[0] for fact in explainer.knowledge.facts(anything(*predicate(goal)))}
    goals = zip(failed, explainer.knowledge.parse_all(failed), strict=True)
    return {text for text, one in goals if arguments(one)[0] not in filled}


def reasons(state: State) -> Speech:
    """The step in focus, with its reasons or its source."""
    step = state.focus.steps[-1]
    state.told.add(_argument(step))
    return Speech(_told(state, step), _offers(state, step))


def take_up(state: State, goal: Term) -> None:
    """A question for the class of a case becomes the claim that it has that class."""
    known = state.focus.answer if goal == state.focus.claim else None
    answer = known or state.explainer.answer(goal)
    state.move(Focus(state.explainer.case(goal, answer), answer))


def _open(state: State, steps: tuple[Step, ...], act: Act | None = None) -> Speech:
    state.move(replace(state.focus, steps=steps, topic=None))
    return replace(reasons(state), act=act)


def _find(state: State, goal: Term) -> tuple[Step, ...]:
    """The way to the nearest step, of those in sight, that says the same as `goal`."""
    steps, text = state.focus.steps, state.explainer.wording.sentence(goal)
    for depth in range(len(steps), 0, -1):
        for way in (steps[:depth], *((*steps[:depth], one) for one in steps[depth - 1].reasons)):
            if way[-1].term == goal or way[-1].text == text:
                return way
    return ()


def _argument(step: Step) -> tuple[str, ...]:
    """What a reader would recognise as the same argument."""
    return step.text, *sorted(reason.text for reason in step.plain.reasons)


def _told(state: State, step: Step) -> str:
    if step.plain.kind == "absent":
        return denials.told(state.explainer.wording, step.plain)
    leaf, claim = step.plain, step.text.removesuffix(".")
    if leaf.is_leaf:
        place = f" ({leaf.file}, line {leaf.line})" if leaf.file else ""
        source = {
            "fact": "This is supposed." if leaf.supposed else f"This is a given fact{place}.",
            "builtin": "This is computed.",
            "rule": f"A given rule says so with no condition{place}.",
            "learned": f"Rule {leaf.rule} says so with no condition.",
        }
        return f"{step.text} {source[leaf.kind]}"
    because = f"{claim}, by rule {step.rule}, because" if step.rule else f"{claim} because"
    if is_default(state.explainer, step):
        lines = [
            " ".join([f"{number}. {one.text}", *(miss.text for miss in one.reasons[:1])])
            for number, one in enumerate(step.reasons, 1)
        ]
        return "\n".join([f"{because} no other class takes it:", *lines])
    if len(step.reasons) == 1:
        return f"{because} {state.explainer.wording.statement(step.reasons[0].term)}."
    lines = [f"{number}. {one.text}" for number, one in enumerate(step.reasons, 1)]
    denied, sentence = passed_over(state.explainer, step)
    if denied:
        lines[-len(denied) :] = [f"{len(lines) - len(denied) + 1}–{len(lines)}. {sentence}"]
    if len(lines) > MOST_LISTED + 1:
        lines[MOST_LISTED - 1 : -1] = [f"… and so on, to reason {len(step.reasons)}:"]
    return "\n".join([f"{because}:", *lines])


def _offers(state: State, step: Step) -> list[Offer]:
    if step.plain.is_leaf:
        return [*_things(state, positive(step.term)), SHOW]
    numbered = list(enumerate(step.reasons[: MOST_LISTED - 1]))
    offers = []
    for index, reason in ([one for one in numbered if not one[1].is_leaf] or numbered)[:SHOWN]:
        text = speech.why(state.explainer, reason.term)[0]
        if reason.kind == "builtin" or reason.term == step.term or len(text) > LONGEST_CHOICE:
            text = f"Tell me more about reason {index + 1}"
        offers.append((text, Request(Act.DRILL_DOWN, reason=index)))
    return [*offers, SHOW, *([OTHER] if step.kind != "absent" or denials.untold(step) else [])]


def _things(state: State, goal: Term) -> list[Offer]:
    things = [thing for thing in dict.fromkeys(arguments(goal)) if isinstance(thing, str)]
    return [speech.what_is(state.explainer, thing) for thing in things[:2]]
