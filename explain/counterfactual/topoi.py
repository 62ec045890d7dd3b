"""`[changes]` in STEM.toml: the rules of thumb that every counterfactual obeys."""

from collections.abc import Callable, Iterator

from proofwalk.explain.counterfactual.limits import Kind, Limit, Limits, measure
from proofwalk.explain.descriptions import task_toml
from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.language.lexicon import line_of
from proofwalk.explain.prover import Prover
from proofwalk.prolog.errors import Error, Notice, did_you_mean
from proofwalk.prolog.terms import Compound, Term, predicate

LISTS: dict[str, Kind] = {"fixed": "fixed", "up": "up", "down": "down"}
MOST_ARGUMENTS = 100
_FORMS = (
    'Write fixed = ["age/2"], or "age/2" = { change = "up", text = "Nobody gets younger" }, '
    'where change is "fixed", "up", "down" or [lowest, highest].'
)


def of(prover: Prover) -> Limits:
    """The topoi of a prover's task. They are read once, and are the same in a supposed world."""
    return prover.actual.once(_of_task)


def _of_task(prover: Prover) -> Limits:
    toml, warn = task_toml(prover.model.record.sources), prover.model.worker.warnings.append
    return _read(prover.lexicon.changes, *toml, prover.knowledge, warn)


def _read(
    table: dict[str, object],
    text: str,
    file: str,
    knowledge: Knowledge,
    warn: Callable[[Notice], None],
) -> Limits:
    """The topoi in `table`, the section of `file` whose whole `text` gives the lines."""
    topoi = []
    for key, value in table.items():
        line = line_of(text, key, after=line_of(text, "changes") or 0)
        try:
            for topos in _entry(key, value, knowledge):
                if _applies(topos, knowledge):
                    topoi.append(topos)
                else:
                    name, arity = predicate(topos.pattern)
                    warn(
                        Notice(f"[changes] The task has no {name}/{arity}. Remove it.", file, line)
                    )
        except Error as error:
            raise Error(f"[changes] {key}: {error.message}", file, line) from None
    return Limits(tuple(topoi))


def _entry(key: str, value: object, knowledge: Knowledge) -> Iterator[Limit]:
    if key in LISTS:
        for name in value if isinstance(value, list) else [value]:
            yield Limit(_pattern(name, knowledge), LISTS[key])
        return
    match {"text": ""} | (value if isinstance(value, dict) else {"change": value}):
        case {"change": str(kind), "text": str(text), **rest} if kind in LISTS and not rest:
            yield Limit(_pattern(key, knowledge), LISTS[kind], text=text)
        case {
            "change": [int() | float() as low, int() | float() as high],
            "text": str(text),
            **rest,
        } if not rest:
            if not low <= high:
                raise Error("The range is empty. Put the lowest value first.")
            yield Limit(_pattern(key, knowledge), "range", low, high, text)
        case _:
            raise Error(f"This is not a rule for changes.{did_you_mean(key, LISTS)} {_FORMS}")


def _pattern(text: object, knowledge: Knowledge) -> Term:
    match knowledge.parse(text) if isinstance(text, str) else None:
        case Compound("/", (str(name), int(arity))) if 0 <= arity <= MOST_ARGUMENTS:
            return anything(name, arity)
        case Compound(name) as pattern if name != "/":
            return pattern
    raise Error(f'{text} names no facts. Write "name/arity" or a pattern such as "job(ann, _)".')


def _applies(topos: Limit, knowledge: Knowledge) -> bool:
    """False for a predicate that the task lacks, unless it looks like a slip for one of its own."""
    name, arity = key = predicate(topos.pattern)
    if not knowledge.own(key):
        if hint := did_you_mean(name, {known for known, _ in knowledge.predicates}):
            meant = (f"{n}/{a}" for n, a in sorted(knowledge.predicates) if f" {n}?" in hint)
            raise Error(f"The task has no {name}/{arity}. Did you mean {next(meant)}?")
        return False
    facts = knowledge.facts(topos.pattern, 1)
    if topos.kind != "fixed" and facts and measure(facts[0])[1] is None:
        raise Error(f'{name}/{arity} holds no number. Only "fixed" can apply to it.')
    return True
