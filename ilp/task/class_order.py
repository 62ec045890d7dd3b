"""Rules for several classes, put in an order that gives each case exactly one."""

from collections.abc import Iterable

from proofwalk.prolog.terms import Term, arguments, clause_of, compound, head_and_body, predicate


def in_order(clauses: Iterable[Term], default: Term) -> list[Term]:
    """Each class's rules give way to the classes before it, and `default` is for the rest.

    The class is a head's last argument. Classes keep the order of their first rules, and rules
    for the class of the head `default` are needless.
    """
    rules: dict[Term, list[tuple[Term, tuple[Term, ...]]]] = {}
    for head, body in map(head_and_body, clauses):
        rules.setdefault(arguments(head)[-1], []).append((head, body))
    rules.pop(arguments(default)[-1], None)
    rules[arguments(default)[-1]] = [(default, ())]
    return [
        clause_of(head, (*body, *(_denied(head, earlier) for earlier in list(rules)[:place])))
        for place, its in enumerate(rules.values())
        for head, body in its
    ]


def _denied(head: Term, label: Term) -> Term:
    return compound("\\+", compound(predicate(head)[0], *arguments(head)[:-1], label))
