"""From a clause to the change of facts that would make it true."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial

from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.forms import Forms
from proofwalk.explain.dialogue.parsing.goals import Passage, Statement
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.parsing.phrases import Phrases, between, strange, without
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change, differing
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.explain.language.messages import moves as messages
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Compound, Predicate, Term, Var, arguments, predicate, variables

MANY_FACTS, MOST_FACTS = 10, 300
ALSO = Phrases("also|too|additionally, as well, in addition, on top")
INSTEAD, IN_PLACE_OF = Phrases("instead"), Phrases("instead of, rather than")
PERCENT, UP_TO = Phrases("%|percent, per cent"), Phrases("up|down to")
SPARE = "also instead only change set switch become turn open equal make go"


class Doubt(Exception):  # noqa: N818
    """Raised with what is unclear, and then sentences to offer."""


def amount(
    explainer: Explainer, line: Linked, number: Mention, key: Predicate
) -> int | float | date:
    """The number on the scale of `key`: 30% is 0.3 where all its numbers lie within ±1."""
    value = number.value if isinstance(number.value, int | float | date) else 0
    if isinstance(value, date):
        return value
    for word, size in (("thousand", 10**3), ("million", 10**6), ("billion", 10**9)):
        if word in key[0] and word in line.words(number.start, number.end):  # the column's unit
            return _plain(Decimal(str(value)) / size)
    if not is_share(line, number):
        return value
    columns = explainer.model.record.schema.columns.values()
    is_own = any(one.name == key[0] and one.unit == "percent" for one in columns)
    is_fraction = not is_own and max(_sizes(explainer, key), default=2) <= 1
    return float(Decimal(str(value)) / 100) if is_fraction else value


def is_share(line: Linked, number: Mention) -> bool:
    return bool(PERCENT(line) & {number.end - 1, number.end})


def stepped(now: float, line: Linked, number: Mention, rises: bool) -> int | float:
    """`now` moved by `number`, which may be a percentage of it."""
    old, step = Decimal(str(now)), Decimal(str(number.value))
    step *= abs(old) / 100 if is_share(line, number) else 1
    return _plain(old + step if rises else old - step)


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def stated(explainer: Explainer, line: Linked, context: Context) -> Statement | None:
    """What `line` states, if that is sure. Of equal readings, one that is not yet so is meant."""
    found = _statements(explainer, line, context)
    for is_likelier in (
        lambda one: not variables(one.goal),
        lambda one: explainer.knowledge.facts(anything(*predicate(one.goal)), 1),
        lambda one: _is_usual(explainer, one.goal),
        lambda one: is_so(explainer, one.goal) == one.negated,
    ):
        found = [*filter(is_likelier, found)] or found
    wording = explainer.wording
    said = [(wording.negated if one.negated else wording.statement)(one.goal) for one in found]
    if len({predicate(one.goal) for one in found}) > 1 and len(set(said)) > 1:
        raise Doubt(messages.TWO_READINGS, *(f"What if {one}?" for one in dict.fromkeys(said)))
    return found[0] if found else None


def changed(explainer: Explainer, line: Linked, context: Context, keep: bool) -> Change | None:
    """None if `line` states nothing. Unless told to `keep` it, an old value goes."""
    match line.mentions:
        case [Mention(value=Compound() as typed)]:
            try:
                explainer.knowledge.check_predicate(typed, "fact")
            except Error as error:
                raise Doubt(str(error)) from None
    line = without(line, _units(line) | set(sorted(UP_TO(line))[:1]))
    if step := _raised(explainer, line, context):
        return step
    old, places = None, IN_PLACE_OF(line)
    if places:
        old = Passage(explainer, between(line, max(places) + 1, len(line.tokens)), context).things()
        line = between(line, 0, min(places))
    if line.of("number") and any(one.value != "=" for one in line.of("comparison")):
        raise Doubt(messages.EXACT_VALUE)
    if (places and not old) or not (statement := stated(explainer, line, context)):
        return None
    goal = statement.goal
    if (numbers := line.of("number")) and arguments(goal)[-1:] == (numbers[-1].value,):
        goal = with_argument(goal, -1, amount(explainer, line, numbers[-1], predicate(goal)))
    if old and not (statement.negated or variables(goal)):
        return Change((goal,), tuple(with_argument(goal, -1, one) for one in old))
    return making(explainer, replace(statement, goal=goal), line, keep)


def _units(line: Linked) -> set[int]:
    """A word of no other use after a number is its unit, which is ignored: "35 knots"."""
    spare = set(strange(line, PERCENT, ALSO, INSTEAD, IN_PLACE_OF)) - {"times"}
    after = (one.end for one in line.of("number") if one.end < len(line.tokens))
    return {at for at in after if line.tokens[at].raw in spare}


def making(explainer: Explainer, statement: Statement, line: Linked, keep: bool) -> Change:
    """The change that makes `statement` so. A fact that is typed in Prolog replaces no kind."""
    knowledge, goal = explainer.knowledge, statement.goal
    name, is_typed = predicate(goal)[0], any(one.value == goal for one in line.mentions)
    is_flag = name in explainer.wording.vocabulary.flags and arguments(goal)[1:] == ("yes",)
    if statement.negated and is_flag:  # Whoever owns no home has a no there, not an empty cell.
        goal = with_argument(goal, 1, "no")
    elif statement.negated:
        facts = knowledge.facts(goal, MOST_FACTS) or [goal] * is_typed
        if not facts and is_so(explainer, goal):
            wording = explainer.wording
            raise Doubt(messages.derived(wording.statement(goal)), f"Why {wording.question(goal)}?")
        return Change(remove=tuple(facts))
    if variables(goal):
        raise Doubt(messages.EXACT_VALUE)
    if not is_typed and is_so(explainer, goal):
        return Change()
    keep = keep or (name in knowledge.hierarchy and (is_typed or bool(ALSO(line))))
    return Change((goal,), () if keep else _replaced(explainer, goal, bool(INSTEAD(line))))


def _statements(explainer: Explainer, line: Linked, context: Context) -> list[Statement]:
    """The likeliest. One with no subject, as in "the age is 40", is about the thing in view."""
    line = without(line, PERCENT(line) - {one.end - 1 for one in line.mentions})
    ways = (line.words(one.start, one.end) for one in line.of("direction"))
    spare = " ".join([SPARE, *(ways if line.of("number", "column") else ())])
    found = Passage(explainer, line, context, spare=spare).sure()
    for at, one in enumerate(found):
        if arguments(one.goal) and isinstance(arguments(one.goal)[0], Var):
            fits = partial(explainer.once(Forms).fits, predicate(one.goal), 0)
            for thing in [thing for thing in context.things if fits(thing) is not False][:1]:
                found[at] = replace(one, goal=with_argument(one.goal, 0, thing))
    return found


def _raised(explainer: Explainer, line: Linked, context: Context) -> Change | None:
    """A number raised or lowered: "her income rose by 10%", "it were 500 more"."""
    numbers, ways = line.of("number"), line.of("direction", "comparison")
    if len(numbers) != 1 or len(ways) != 1 or ways[0].value not in ("+", "-", "<", ">"):
        return None
    number, way = numbers[0], ways[0]
    before = line.words(number.start - 1, number.start)
    if before == "to" or (way.kind == "comparison" and way.start < number.start and before != "by"):
        return None
    rest = without(line, {*range(number.start, number.end), *PERCENT(line)})
    found = _statements(explainer, rest, context)
    if not found or found[0].negated or not isinstance(number.value, int | float):
        raise Doubt(messages.EXACT_VALUE)
    facts = explainer.knowledge.facts(found[0].goal, 2)
    now = arguments(facts[0])[-1] if len(facts) == 1 else None
    if not isinstance(now, int | float):
        raise Doubt(messages.EXACT_VALUE)
    new = stepped(now, line, number, rises=way.value in ("+", ">"))
    return Change((with_argument(facts[0], -1, new),), (facts[0],))


def _replaced(explainer: Explainer, new: Term, instead: bool) -> tuple[Term, ...]:
    """The fact that cannot stand beside `new`: its old value, or its opposite."""
    knowledge, (name, arity) = explainer.knowledge, predicate(new)

    def keys(key: Predicate) -> list[tuple[Term, ...]]:
        facts = knowledge.facts(anything(*key), MOST_FACTS)
        return [arguments(fact)[: max(1, arity - 1)] for fact in facts]

    if arity == 1:  # Two predicates are opposites if each thing of the type has just one.
        kind = explainer.wording.vocabulary.roles(new)[0].type
        things = knowledge.values(kind) if kind and knowledge.count(kind) < MOST_FACTS else ()
        others = {(thing,) for thing in things} - set(keys((name, 1)))
        facts = knowledge.around(arguments(new), MOST_FACTS)
        own = (fact for fact in facts if len(arguments(fact)) == 1)
        return tuple(fact for fact in own if set(keys(predicate(fact))) == others)[:1]
    facts = knowledge.facts(with_argument(new, -1, Var("Old")), 2) if arity else []
    seen, modes = keys((name, arity)), explainer.model.task.modes
    signs = (place.sign for m in modes if m.predicate == (name, arity) for place, _ in m.places())
    is_valued = "#" in signs or not isinstance(("", *arguments(new))[-1], str)
    is_single = len(set(seen)) == len(seen) and (is_valued or len(seen) >= MANY_FACTS)
    replaces = len(facts) == 1 and (is_single or instead or name in knowledge.hierarchy)
    return tuple(fact for fact in facts if replaces and differing(fact, new) is not None)


def is_so(explainer: Explainer, goal: Term) -> bool:
    knowledge = explainer.knowledge
    above = knowledge.ancestors(arguments(goal)[0]) if knowledge.is_link(goal) else iter(())
    if knowledge.facts(goal, 1) or any(kind == arguments(goal)[1] for kind in above):
        return True
    return not explainer.wording.vocabulary.column(goal) and bool(explainer.answer(goal).proof)


def _sizes(explainer: Explainer, key: Predicate) -> list[float]:
    values = (arguments(fact)[-1] for fact in explainer.knowledge.facts(anything(*key), MOST_FACTS))
    return [abs(value) for value in values if isinstance(value, int | float)]


def _is_usual(explainer: Explainer, goal: Term) -> bool:
    """Whether its number is like those in the facts: "if she were 25" is no income."""
    value = (None, *arguments(goal))[-1]
    if not isinstance(value, int | float):
        return True
    sizes = _sizes(explainer, predicate(goal))
    return bool(sizes) and min(sizes) / 2 <= abs(value) <= 2 * max(sizes)
