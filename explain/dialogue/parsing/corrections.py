"""Composes corrections to the model: a verdict, a fact, or what a rule may or must use."""

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.correction_words import worded
from proofwalk.explain.dialogue.parsing import phrases
from proofwalk.explain.dialogue.parsing.changes import (
    ALSO,
    IN_PLACE_OF,
    Doubt,
    amount,
    changed,
    is_so,
    stated,
)
from proofwalk.explain.dialogue.parsing.goals import Passage
from proofwalk.explain.dialogue.parsing.mentions import Linked
from proofwalk.explain.dialogue.parsing.phrases import (
    NOT,
    Phrases,
    between,
    led,
    nth,
    numbered,
    unread,
    without,
)
from proofwalk.explain.dialogue.queries import Choice, Correct, ListCorrections, Query, Unclear
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.goals import negation, with_argument
from proofwalk.explain.language.messages import moves as messages
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import (
    Predicate,
    Term,
    Var,
    arguments,
    compound,
    head_and_body,
    predicate,
    variables,
)

CORRECTION = Phrases("correction, have|did I|we corrected")
LISTS = Phrases("what|which|list|show|any|kept|made|latest|previous")
RULE, THIS_RULE = Phrases("rule"), Phrases("this|that rule, here")
WRONG = Phrases(
    "^ no|nope|actually|correction, ^ in fact|reality, ^ I disagree, actually,"
    "^ _ wrong|incorrect|mistaken|false, ^ that|this is not true|right|correct"
)
FORBIDS = Phrases(
    "nothing to do with, irrelevant|unimportant|spurious, not matter|relevant|important,"
    "not|never|stop _ use|mention|consider|depend|rely, plays no role|part,"
    "ignore|disregard|forbid|ban|exclude, leave out, ^ drop, ^ please drop, be dropped"
)
AROUND = Phrases("should|must|have|on|any|all|model|rule|column|feature|table|or|nor|from")
REQUIRES = Phrases("must|should|require, have|need|ought to, only if|when, add the|a condition")
SUPPOSES = Phrases(
    "^ if|say|suppose|imagine|assume|pretend, let us say, would it|he|she|they|I|that"
)
SHOULD = Phrases("should, ought to")
SIDE = Phrases("be|as _ positive|negative|true|false|yes|no _ $, mislabelled|misclassified")
LABELS = Phrases("label|relabel|mark|as|example|case|should|must|have")
ELLIPSIS = Phrases("it|he|she|they is|does|has $, it|he|she|they is|does|has not $")
BARGAINS, PERSONAL = Phrases("can|could|will|stay|remain"), Phrases("I|we|you|my")
SIGNS = {"<": ("<", ">="), "<=": ("=<", ">"), ">": (">", "=<"), ">=": (">=", "<")}  # and denied


def compose(explainer: Explainer, line: Linked, context: Context, is_meant: bool) -> Query | None:
    """None if `line` corrects nothing. It needs no cue if it `is_meant` to, and is then offered."""
    number, rest = numbered(line, CORRECTION)
    if CORRECTION(line) and not unread(rest, CORRECTION, LISTS, phrases.UNDO, phrases.ALL):
        return _of_kept(explainer, rest, number)
    if phrases.asks(line) or line.text.rstrip().endswith("?") or SUPPOSES(line):
        return None
    number, rest = numbered(line, RULE) if RULE(line) else (None, line)
    is_placed, is_wrong = number is not None or bool(THIS_RULE(rest)), is_meant or WRONG(rest)
    rest = without(rest, THIS_RULE(rest) | WRONG(rest))
    # In a negotiation, "it has to be cheap" limits the offers.
    bargains = (context.made or context.limits) and not is_placed
    spare: list[str] = []
    try:
        if FORBIDS(rest):
            rest = without(rest, FORBIDS(rest))
            is_limit = (bargains and BARGAINS(rest)) or "constraint" in rest.words()
            counts = rest.of("number") and "/" not in line.text
            filters = context.last and rest.of("value")  # "Exclude women" narrows a group.
            if is_limit or counts or filters or NOT(rest) or rest.of("case"):
                return None
            rule = _rule(explainer, number, line, context) if is_placed else 0
            found = _forbidden(explainer, rest, rule)
            spare = phrases.strange(rest, AROUND) if rest.of(*phrases.OWN) else []
        elif (
            phrases.is_plural(rest)
            and not (is_placed or is_wrong)
            or bargains
            and (REQUIRES(rest) or BARGAINS(rest))
            and not SHOULD(rest)
        ):
            return None
        else:
            found = _stated(explainer, rest, context, bool(is_wrong))
            bounds = BARGAINS(rest) or PERSONAL(rest) or (rest.of("comparison") and not ALSO(rest))
            if not found and REQUIRES(rest) and (is_placed or not (bounds or bargains)):
                rule = _rule(explainer, number, line, context)
                found = [_required(explainer, rest, context, rule)]
    except Doubt as doubt:
        lines = (f"Actually, {x[8:-1]}" if x.startswith("What if") else x for x in doubt.args[1:])
        return Unclear(doubt.args[0], (*lines,))
    query = Correct((*dict.fromkeys(found),))
    if found and (is_meant or spare):
        text = messages.correction([worded(explainer, one) for one in found])
        return Unclear(messages.not_fitted(spare), guess=Choice(text, query))
    return query if found or (is_placed and (is_wrong or FORBIDS(line))) else None


def _of_kept(explainer: Explainer, line: Linked, number: int | None) -> Query:
    kept = explainer.model.record.corrections
    if not (kept and phrases.UNDO(line)):
        return ListCorrections()
    if phrases.ALL(line):
        return Correct(undone=(*kept,))
    if number is None and kept[1:] and not LISTS(line):
        lines = (f"Undo correction {n}" for n, _ in enumerate(kept, 1))
        return Unclear(messages.WHICH_CORRECTION, (*lines,))
    if undone := nth(kept, -1 if number is None else number):
        return Correct(undone=undone)
    return Unclear(messages.NO_SUCH_CORRECTION, ("List the corrections",))


def _rule(explainer: Explainer, number: int | None, line: Linked, context: Context) -> int:
    numbers = range(1, len(explainer.rules) + 1)
    if number is None and not context.rule and numbers[1:]:
        raise Doubt(messages.WHICH_RULE, *(f"In rule {n}: {line.text.strip()}" for n in numbers))
    for found in nth(numbers, (context.rule or 1) if number is None else number):
        return found
    raise Doubt(messages.NO_SUCH_RULE, "What are the rules?")


def _forbidden(explainer: Explainer, line: Linked, rule: int) -> list[Correction]:
    knowledge, task = explainer.knowledge, explainer.model.task
    usable = {mode.predicate for mode in task.modes} - set(task.targets)
    keys: list[Predicate] = []
    for part in phrases.clauses(line):
        if not ((words := unread(part, AROUND)) or part.of("column")):
            continue
        typed = "".join(token.raw for token in part.tokens)
        named = {key for key in usable if f"{key[0]}/{key[1]}" in typed or words == [key[0]]}
        links = [link for one in part.of("column", "value")[-1:] for link in (one, *one.rivals)]
        things = tuple(one.value for one in part.of("thing") if one.value is not None)
        facts = knowledge.around(things, 50)  # A value stands for its predicate.
        named = named or usable & {link.predicate for link in links if link.predicate}
        named = named or usable & {predicate(f) for f in facts if {*things} & {*arguments(f)[1:]}}
        tables = {one.value for one in part.of("noun")}  # A table stands for the link to its rows.
        places = ((mode.predicate, place) for mode in task.modes for place, _ in mode.places())
        named = named or usable & {k for k, p in places if p.sign == "-" and p.type in tables}
        if len(named) != 1:
            place = f" in rule {rule}" if rule else ""
            lines = (f"Do not use {n}/{arity}{place}" for n, arity in sorted(named or usable)[:8])
            raise Doubt(messages.WHICH_PREDICATE, *lines)
        keys += named
    clause = explainer.rules[rule - 1].clause if rule else None
    return [Correction("forbid", knowledge.text(compound("/", *key)), clause) for key in keys]


def _stated(
    explainer: Explainer, line: Linked, context: Context, is_wrong: bool
) -> list[Correction]:
    """The labels and facts that `line` states; none unless all its clauses are understood."""
    text, side = explainer.knowledge.text, SIDE(line)

    def label(goal: Term, holds: bool) -> Correction:
        return Correction("positive" if holds else "negative", text(goal))

    def is_case(goal: Term) -> bool:
        return explainer.is_target(goal) and not variables(goal)

    denied = len(NOT(without(line, side))) % 2 == 1
    is_ellipsis = is_wrong and ELLIPSIS(line) and not unread(line, ELLIPSIS, NOT)
    if side or is_ellipsis:  # "Tom should be negative"; "no, he does not"
        rest = without(line, side | NOT(line) | LABELS(line))
        things = Passage(explainer, rest, context).things()
        goal = context.claim or ""
        if things is None:
            goal = found.goal if (found := stated(explainer, rest, context)) else ""
        elif things and arguments(goal) and things[0] not in arguments(goal):
            goal = with_argument(goal, 0, things[0])
        if not is_case(goal):
            raise Doubt(messages.WHICH_CASE)
        words = {line.tokens[at].word for at in side}
        flips = any(word.startswith("mis") for word in words)
        is_no = explainer.answer(goal).proof if flips else words & {"negative", "false", "no"}
        return [label(goal, denied == bool(is_no))]
    parts = [part for part in _contrasted(without(line, SHOULD(line))) if unread(part, LABELS)]
    is_contrast = len({bool(NOT(part)) for part in parts}) == 2
    if not (is_wrong or is_contrast or SHOULD(line)):
        return []
    corrections: list[Correction] = []
    last: Term | None = None
    for part in parts:
        value = Passage(explainer, part, context, spare="not").things() if last else None
        if (
            last and value and not value[1:] and (is_wrong or arguments(last)[1:])
        ):  # "Samson is a cat, not a dog"
            goal = with_argument(last, -1, value[0])
            fact = Correction("remove" if NOT(part) else "add", text(goal))
            corrections.append(label(goal, not NOT(part)) if is_case(goal) else fact)
            continue
        if not (statement := stated(explainer, part, context)):
            return []
        last, context = statement.goal, Context(things=arguments(statement.goal)[:1])
        if is_case(last):
            corrections.append(label(last, not statement.negated))
        elif not (is_wrong or is_contrast) or REQUIRES(part):
            return []
        elif change := changed(explainer, part, context, keep=is_contrast):
            corrections += [Correction("add", text(fact)) for fact in change.add]
            corrections += [Correction("remove", text(fact)) for fact in change.remove]
            last = (*change.add, *change.remove)[0]
    return corrections


def _contrasted(line: Linked) -> list[Linked]:
    """The clauses of `line`, and after "instead of" a denial of its own."""
    if not (places := IN_PLACE_OF(line)):
        return phrases.clauses(line)
    denial = led("not", between(line, max(places) + 1, len(line.tokens)))
    return [*phrases.clauses(between(line, 0, min(places))), denial]


def _required(explainer: Explainer, line: Linked, context: Context, rule: int) -> Correction:
    """The words are read of one case of the rule, whose things then give way to its variables."""
    clause, names = explainer.rules[rule - 1].clause, _names(explainer, rule, context)
    sign = next((one for one in line.of("comparison") if one.value in SIGNS), None)
    bound = [sign, *line.of("number")[:1]] if sign else []
    places = {at for one in bound for at in range(one.start, one.end)}
    whole, line = line, without(line, REQUIRES(line) | ALSO(line) | places)
    usable = {mode.predicate for mode in explainer.model.task.modes}
    found = [
        one
        for lead in ("", "it", "it is", "it has")
        for one in Passage(explainer, led(lead, line), Context(things=(*names,))).sure()
        if any(part in names for part in arguments(one.goal))
    ]
    if not found or len(bound) == 1:
        raise Doubt(messages.WHICH_CONDITION)

    def occurs(goal: Term) -> bool:  # Things have fur, and none is fur.
        return is_so(explainer, with_argument(goal, 0, Var("Any")))

    best = min(found, key=lambda x: (predicate(x.goal) not in usable, not occurs(x.goal), x.cost))
    size = len(head_and_body(explainer.knowledge.parse(clause))[1])
    fresh = {one: Var(f"{one.name}_{size}") for one in variables(best.goal)}
    parts = (fresh[x] if isinstance(x, Var) else names.get(x, x) for x in arguments(best.goal))
    goal = compound(predicate(best.goal)[0], *parts)
    condition = negation(goal) if best.negated else goal
    if bound and not fresh:
        raise Doubt(messages.WHICH_CONDITION)
    if bound:
        operator = SIGNS[str(bound[0].value)][best.negated]
        value = amount(explainer, whole, bound[1], predicate(goal))
        limit = compound(operator, [*fresh.values()][-1], value)
        condition = compound(",", goal, limit)
    return Correction("require", explainer.knowledge.as_typed(condition), clause)


def _names(explainer: Explainer, rule: int, context: Context) -> dict[Term, Var]:
    """The rule's variable for each thing of the case in focus, or of one that it covers."""
    head, body = head_and_body(explainer.knowledge.parse(explainer.rules[rule - 1].clause))
    case = context.claim if context.rule == rule else None
    if case is None or variables(case) or predicate(case) != predicate(head):
        covered = (one for one in explainer.examples if rule in one.rules)
        case = explainer.knowledge.parse(next(covered, explainer.examples[0]).goal)
    pairs, proof = [(head, case)], explainer.answer(case).proof
    if proof and proof.rule == rule:
        pairs += [(one, why.term) for one, why in zip(body, proof.reasons, strict=False)]
    names: dict[Term, Var] = {}
    for literal, instance in pairs:
        for part, thing in zip(arguments(literal), arguments(instance), strict=False):
            fits = literal is head or isinstance(thing, str)
            if isinstance(part, Var) and fits and predicate(literal) == predicate(instance):
                names.setdefault(thing, part)
    return names
