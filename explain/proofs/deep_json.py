"""JSON values of any depth. Python's own writers recurse, and a proof may be 10,000 steps deep."""

import json
from typing import Any


def dumps(value: Any, ensure_ascii: bool = True) -> str:
    """The same text as `json.dumps` gives."""
    write = json.JSONEncoder(ensure_ascii=ensure_ascii).encode
    try:
        return write(value)
    except RecursionError:
        pass
    parts: list[str] = []
    stack: list[tuple[str, Any, str]] = [("", value, "")]  # each with the text before and after it
    while stack:
        before, item, after = stack.pop()
        if isinstance(item, dict) and item:
            members, brackets = [(f"{write(key)}: ", each) for key, each in item.items()], "{}"
        elif isinstance(item, list) and item:
            members, brackets = [("", each) for each in item], "[]"
        else:
            parts += before, write(item), after
            continue
        for at, (key, each) in reversed([*enumerate(members, 1)]):
            lead = before + brackets[0] if at == 1 else ", "
            stack.append((lead + key, each, brackets[1] + after if at == len(members) else ""))
    return "".join(parts)


def inner_first(value: Any) -> list[Any]:
    """The lists and dicts in `value`, each before its holder, so that `value` itself is last.

    Pickle writes a part only once, so it can write this list without going deep.
    """
    found = [value]
    for item in found:
        members = item.values() if isinstance(item, dict) else item
        found += [each for each in members if isinstance(each, dict | list)]
    return found[::-1]
