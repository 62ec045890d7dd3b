"""Whether a verdict is because of a given fact, predicate or concept."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice, starmap
from typing import Any, Literal

from proofwalk.explain.contrast.correlation import Correlation, general, strongest
from proofwalk.explain.contrast.grounds import Grounds
from proofwalk.explain.contrast.usage import any_fit, calls, namers, users
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import VALUE, anything, is_negation, positive, with_argument
from proofwalk.explain.language import english
from proofwalk.explain.language.messages.rules import through
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.terms import (
    Predicate,
    Term,
    Var,
    arguments,
    compound,
    conjuncts,
    predicate,
    substitute,
    subterms,
    variables,
)

MOST_GROUNDS = 1_000
Finding = Literal["used", "opposite", "elsewhere", "unused", "correlated", "undecided"]


@dataclass(frozen=True)
class Cause:
    """One of: a `fact`, which may be negated; a `predicate`; a `concept`."""

    fact: Term | None = None
    predicate: Predicate | None = None
    concept: Term | None = None


@dataclass(frozen=True)
class Because:
    """`ground` is the step that uses the cause, or its opposite. It is true only if `used`."""

    verdict: Verdict
    answer: Finding
    text: str
    ground: str | None = None
    correlation: Correlation | None = None

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __bool__(self) -> bool:
        return self.answer == "used"

    def __repr__(self) -> str:
        return self.text


def read_cause(explainer: Explainer, text: str) -> Cause:
    """The cause that Prolog `text` names: `bird(tweety)`, `bird/1` or `bird`, `rabbit`."""
    knowledge = explainer.knowledge
    for name, heading in explainer.lexicon.columns.items():
        if heading.casefold() == text.strip().casefold() and knowledge.own((name, 2)):
            return Cause(predicate=(name, 2))
    term = knowledge.parse(text)
    named = sorted(one for one in knowledge.predicates if term in (one[0], compound("/", *one)))
    # To find that nothing has a name takes long, so a predicate's name gets a quick look.
    if isinstance(term, str) and (
        named[0][1] and knowledge.around((term,), 1) if named else knowledge.knows(term)
    ):
        return Cause(concept=term)
    if named[1:]:
        raise Error(f"Say which is meant: {' or '.join(f'{n}/{a}' for n, a in named)}.")
    if named:
        return Cause(predicate=named[0])
    if isinstance(term, str) or predicate(term) == ("/", 2):
        known = [*knowledge.names, *(name for name, _ in knowledge.predicates)]
        hint = did_you_mean(text, known) or " Name a fact, a predicate or a concept."
        raise Error(f"The model knows nothing called {text}.{hint}")
    knowledge.goal(text if term == positive(term) else knowledge.text(positive(term)))
    return Cause(fact=term)


def because(explainer: Explainer, goal: Term, cause: Cause) -> Because:
    answer, say = explainer.answer(goal), explainer.wording.statement
    verdict = answer.verdict
    if verdict == Verdict.UNDECIDED:
        return Because(verdict, "undecided", answer.text)
    goal = answer.proof.term if answer.proof else goal
    claim = say(goal) if answer.proof else explainer.wording.negated(goal)
    patterns, name = _patterns(explainer, cause), _name(explainer, cause)
    grounds: list[Term | None] = []
    false = cause.fact is not None and explainer.answer(cause.fact).verdict == Verdict.NO
    basis = f"the {'proof' if answer.proof else 'finding'} that {claim}"
    concept = cause.concept
    rules = users(explainer, *patterns) if concept is None else namers(explainer, concept)
    # The goal may be one of the background's, which no rule calls.
    consulted = any_fit(calls(explainer, [goal])[0], patterns)
    in_reach = rules or consulted or concept is not None
    walk = Grounds(explainer)
    for hit in islice(walk.under(answer.proof or goal), MOST_GROUNDS if in_reach else 0):
        grounds.append(hit)
        if hit is None or not _mentions(hit, cause, patterns):
            continue
        if false or cause.fact is None or is_negation(hit) == is_negation(cause.fact):
            lead = "No, the opposite is so." if false else "Yes."
            if answer.proof and walk.past_first_proof:
                basis = f"another proof that {claim}"
            text = f"{lead} {english.capital(basis)} rests on this: {say(hit)}."
            written = explainer.knowledge.text(hit)
            return Because(verdict, "opposite" if false else "used", text, written)
    lead = "No."
    if cause.fact is not None and false:
        lead = f"No: by this model, {explainer.wording.negated(cause.fact)}."
    if (rules or consulted) and (None in grounds or len(grounds) == MOST_GROUNDS):
        text = f"I cannot tell: I could not follow {basis} to its end."
        return Because(verdict, "undecided", text)
    if rules:
        how = "uses" if cause.predicate else "can use"
        text = f"{lead} The model {how} {name}, through {through(rules)}, but not in {basis}."
        return Because(verdict, "elsewhere", text)
    text = f"{lead} The model never uses {name}."
    if concept is not None and users(explainer, *patterns):
        text = f"{lead} No rule names {name}, and {basis} does not rest on it."
    if not false and (rules := users(explainer, *_other_values(cause.fact or ""))):
        text = (
            f"Not by that value. The model tests only for others there, through {through(rules)}."
        )
        return Because(verdict, "elsewhere", text)
    head = general(goal)
    if concept is not None:
        patterns += _with_constant(explainer, concept)
    found = strongest(explainer, head, _features(goal, head, cause, patterns))
    if found:
        return Because(verdict, "correlated", f"{text} {found.text}", correlation=found)
    return Because(verdict, "unused", text)


def _other_values(fact: Term) -> list[Term]:
    """An object may be red in a model that only rules out blue and green."""
    return [with_argument(fact, -1, VALUE)] if arguments(fact)[1:] else []


def _patterns(explainer: Explainer, cause: Cause) -> list[Term]:
    """The goals that would state the cause. A fact may be worded alike by several predicates."""
    own, say = sorted(explainer.knowledge.predicates), explainer.wording.statement
    if cause.predicate:
        return [anything(*cause.predicate)]
    if cause.fact is not None:
        fact = positive(cause.fact)
        alike = (
            compound(n, *arguments(fact)) for n, arity in own if 0 < arity == len(arguments(fact))
        )
        return list(dict.fromkeys([fact, *(one for one in alike if say(one) == say(fact))]))
    return [
        substitute(goal, {place: cause.concept})
        for goal in starmap(anything, own)
        for place in arguments(goal)
        if cause.concept is not None
        and explainer.knowledge.facts(substitute(goal, {place: cause.concept}), 1)
    ]


def _mentions(ground: Term, cause: Cause, patterns: list[Term]) -> bool:
    if cause.concept is not None:
        return cause.concept in subterms(ground)
    return any_fit(conjuncts(positive(ground)), patterns)


def _features(goal: Term, head: Term, cause: Cause, patterns: list[Term]) -> list[Term]:
    """The cause, as something that can be asked of any example of `head`."""
    if cause.fact is not None:
        fact = positive(cause.fact)
        case = dict(zip(arguments(goal), arguments(head), strict=True))
        if case.keys().isdisjoint(arguments(fact)):
            return []
        blanks: dict[Term, Term] = {one: Var(f"_{at}") for at, one in enumerate(variables(fact))}
        numbers: dict[Term, Term] = {
            one: Var("_N") for one in arguments(fact) if isinstance(one, int | float)
        }
        return [substitute(fact, {**blanks, **more, **case}) for more in ({}, numbers)]
    return [
        substitute(pattern, {place: thing})
        for pattern in patterns
        for place in variables(pattern)
        for thing in arguments(head)
    ]


def _with_constant(explainer: Explainer, concept: Term) -> Iterator[Term]:
    """The conditions that the modes allow about `concept`."""
    for mode in explainer.model.task.body_modes:
        goal = anything(*mode.predicate)
        for marker, place in zip(arguments(mode.template), arguments(goal), strict=True):
            if predicate(marker) == ("#", 1):
                yield substitute(goal, {place: concept})


def _name(explainer: Explainer, cause: Cause) -> str:
    if cause.fact is not None:
        return f"“{explainer.wording.statement(positive(cause.fact))}”"
    if cause.predicate:
        return f"“{english.spaced(cause.predicate[0])}”"
    return f"“{explainer.wording.name(cause.concept or 0)}”"
