"""What `model.json` must hold, so that a damaged model is refused on opening and not in use."""

from dataclasses import fields
from itertools import chain
from pathlib import PureWindowsPath
from typing import Any, get_args

from proofwalk.ilp.corrections import Kind
from proofwalk.ilp.model.fidelity import Quality
from proofwalk.ilp.store.outcomes import Counts

# A shape is a type, a value, a tuple of choices, [item], {str: value} or a record of shapes.
_NUMBER = (int, float)
_OUTCOMES = {"size": int, "yes": [[int]], "undecided": [int]}
_METHOD = {"strategy": str, "command": (str, None), "limit": (_NUMBER, None)}
_READING = {"kind": str, "style": str, "labels": {str: str}}
_READINGS = (_READING, _READING | {"unit": str}, _READING | {"unit": str, "first_year": int})
_FIELD = {"heading": str, "name": str, "reading": _READINGS}
_LAYOUT = {"target": _FIELD, "fields": [_FIELD], "id": (str, None), "positive": (str, None)}
_TABLE = {
    "ids": [(str, *_NUMBER)],
    "columns": [str],
    "categories": [([(str, *_NUMBER)], None)],
    "target": str,
    "positive": (str, None),
}
_CORRECTION = {"kind": get_args(Kind), "subject": str, "rule": (str, None), "before": [str]}
_MODEL = {
    "format": int,
    "entry": str,
    "title": str,
    "extras": {str: ("background", "test_pos", "test_neg", "test_labelled")},
    "settings": {str: str},
    "layout": (_LAYOUT, {}),
    "tested": ({each.name: int for each in fields(Counts)}, None),
    "rules": [str],
    "uncovered": [{"example": str, "reason": str}],
    "outcomes": dict.fromkeys(("pos", "neg", "test_pos", "test_neg"), _OUTCOMES),
    "warnings": [{"message": str, "file": (str, None), "line": (int, None)}],
    "answers": {str: (bool, str, *_NUMBER)},
    "quality": ({each.name: _NUMBER for each in fields(Quality)}, None),
    "method": (_METHOD, {}),
    "corrections": [(_CORRECTION, _CORRECTION | {"joined": bool})],
    "overwritten": [[(str, _NUMBER, None)]],
    "edges": ({str: _NUMBER}, None),
    "sources": {str: str},
    "pictures": {str: str},
    "table": (_TABLE, None),
}


def is_sound(model: Any) -> bool:
    """Whether each field has its shape, and refers only to what the model has."""
    if not _fits(model, _MODEL):
        return False
    entries = [*model["sources"].values(), *model["pictures"].values()]
    rules = set(range(len(model["rules"]) + 1))
    return (
        len(set(entries)) == len(entries)
        and {model["entry"], *model["extras"]} <= model["sources"].keys()
        and all(_in_range(each, rules) for each in model["outcomes"].values())
        and all(width > 0 for width in (model["edges"] or {}).values())
    )


def leads_outside(name: str) -> bool:
    path = PureWindowsPath(name)  # Either kind of slash ends a folder's name.
    return bool(path.root) or ".." in path.parts


def _in_range(outcomes: dict[str, Any], rules: set[int]) -> bool:
    indexes = [*(row[0] for row in outcomes["yes"]), *outcomes["undecided"]]
    used = {rule for row in outcomes["yes"] for rule in row[1:]}
    return all(0 <= index < outcomes["size"] for index in indexes) and used <= rules


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, tuple):
        return any(_fits(value, choice) for choice in shape)
    if type(value) is not type(shape):
        return False
    if isinstance(shape, list):
        return _all_fit(value, shape[0])
    if not isinstance(shape, dict):
        return bool(value == shape)
    if str in shape:
        return _all_fit([*value.values()], shape[str])
    return value.keys() == shape.keys() and all(_fits(value[key], shape[key]) for key in shape)


def _all_fit(values: list[Any], shape: Any) -> bool:
    """Long lists hold plain values or lists of them, and one of each type stands for the rest."""
    kinds = dict(zip(map(type, values), values, strict=True))
    if isinstance(shape, list) and kinds.keys() == {list}:
        return _all_fit([*chain.from_iterable(values)], shape[0])
    by_type = all(isinstance(one, type) for one in (shape if isinstance(shape, tuple) else [shape]))
    return all(_fits(value, shape) for value in (kinds.values() if by_type else values))
