"""Goals made from other goals: with open places, with another argument, or negated."""

from proofwalk.prolog.terms import Compound, Term, Var, arguments, as_compound, predicate

VALUE = Var("Value")


def anything(name: str, arity: int) -> Term:
    """The pattern that every fact of a predicate fits."""
    return Compound(name, tuple(Var(f"_{at}") for at in range(arity))) if arity else name


def cell(name: str, case: Term) -> Term:
    """The pattern for the values that the feature `name` has in `case`."""
    return Compound(name, (case, VALUE))


def with_argument(goal: Term, at: int, value: Term) -> Compound:
    parts = list(arguments(goal))
    parts[at : at + 1 or None] = [value]
    return Compound(predicate(goal)[0], (*parts,))


def negation(goal: Term) -> Term:
    return Compound("\\+", (goal,))


def positive(goal: Term) -> Term:
    match goal:
        case Compound("\\+" | "not" | "tnot", (inner,)):
            return inner
    return goal


def is_negation(goal: Term) -> bool:
    return goal != positive(goal)


def fits(one: Term, other: Term) -> bool:
    """Whether they agree wherever neither has a variable."""
    one, other = as_compound(one), as_compound(other)
    if isinstance(one, Compound) and isinstance(other, Compound):
        return predicate(one) == predicate(other) and all(map(fits, one.args, other.args))
    return isinstance(one, Var) or isinstance(other, Var) or one == other
