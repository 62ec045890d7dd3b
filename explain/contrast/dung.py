"""Preferred extensions of an abstract argumentation framework (Dung 1995)."""

from collections.abc import Iterable


def preferred(count: int, attacks: Iterable[tuple[int, int]]) -> list[frozenset[int]]:
    """The largest sets of arguments, numbered from 0, that hold no attack and answer every one."""
    attackers: list[set[int]] = [set() for _ in range(count)]
    for source, target in attacks:
        attackers[target].add(source)
    found: list[frozenset[int]] = []
    # Taking an argument is tried before leaving it, so a set is met before its subsets.
    stack = [(frozenset[int](), frozenset(a for a in range(count) if a not in attackers[a]))]
    while stack:
        taken, possible = stack.pop()
        while lost := {
            a for a in possible if any(not attackers[b] & possible for b in attackers[a])
        }:
            possible -= lost
        if not taken <= possible or any(possible <= extension for extension in found):
            continue
        if taken == possible:
            found.append(taken)
            continue
        one = min(possible - taken)
        friends = frozenset(a for a in possible - attackers[one] if one not in attackers[a])
        stack += [(taken, possible - {one}), (taken | {one}, friends)]
    return found
