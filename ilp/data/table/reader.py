"""One table as a task: its target and classes, its ids, and the columns to learn from."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from proofwalk.ilp.data.cells.reading import KINDS, Reading, infer, is_identifier, texts
from proofwalk.ilp.data.cells.typed import seconds
from proofwalk.ilp.data.files.frames import find_column, folded
from proofwalk.ilp.data.leakage import decides, doubt, is_filled_by_class, left_out, repeats
from proofwalk.ilp.data.naming import column_wording, mentions, noun_of, predicate_names, unbraced
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import Giveaway
from proofwalk.ilp.data.table.rows import Field, Layout, as_column, opened
from proofwalk.ilp.data.task_toml import stated, toml_text
from proofwalk.ilp.model.modelfile import Contents
from proofwalk.ilp.store import task
from proofwalk.ilp.store.table import Table
from proofwalk.prolog.errors import Error, did_you_mean
from proofwalk.prolog.terms import encode

T = TypeVar("T")
MOST_CLASSES = 100
LISTED = 12
_AFFIRMS = re.compile(r"\+1?|pos(itive)?|good|pass(ed)?|approved?|accept(ed)?|present|success|>.*")
_DENIES = re.compile(r"-1?|neg(ative)?|(no|not|non)([\W_].*)?|none|absent|other")
_KEYS = "id|no|nr|number|key|code|name|title|index|idx|row|ref|uuid|guid|email|identifier"
_PLURALS = {"number": "Numbers", "date": "Dates", "flag": "Yes or no", "category": "Categories"}


def read(data: Any, options: Options) -> Contents:
    path = data if isinstance(data, Path) else None
    own = path.with_suffix(".toml") if path else None
    with opened(data, str(options.target or "")) as frame:
        target, reading = read_target(frame, options)
        given = None if path else data.attrs.get("read")
        kinds = stated_kinds(own, lambda name: find_column(name, frame), given)
        labelled = reading.values(frame[target]).notna().to_numpy()
        layout, notes, leaks = _layout(frame[labelled], target, reading, options, kinds, own)
        table = _labelled(layout, frame, labelled)
    empty = {
        each.heading: np.isnan(table.columns[each.name].values).sum() for each in layout.fields
    }
    numbers = (each.heading for each in layout.fields if each.reading.kind == "number")
    if durations := [heading for heading in numbers if seconds(frame[heading]) is not None]:
        notes.append(f"    Durations, in seconds: {_listed(durations)}")
    if gaps := [f"{heading} ({count:,})" for heading, count in empty.items() if count]:
        notes.append(f"    Empty cells: {_listed(gaps)}")
    notes += leaks
    unstated = (each for each in layout.fields if kinds.get(each.heading) != "keep")
    notes += (doubt(each.heading) for each in unstated if _gives_away(table, each.name))
    if not labelled.all():
        notes.append(f"Rows left out because they have no {target}: {(~labelled).sum():,}.")
    contents = task.contents(table, path.stem if path else "table", toml_text(_words(layout), own))
    contents.sources.folder = path.parent if path else None
    contents.layout, contents.inferred = asdict(layout), notes
    return contents


def _gives_away(table: Table, name: str) -> bool:
    if table.positive:
        return decides(table.columns[name], table.labels.equals(table.positive))
    return repeats(table.columns[name], table.labels)


def _labelled(layout: Layout, frame: pd.DataFrame, labelled: Any) -> Table:
    rows = frame[labelled]
    table = replace(layout.table(rows), labels=layout.target.column(rows))
    numbers = [str(number) for number in labelled.nonzero()[0] + 1]
    return table if layout.id else replace(table, ids=numbers)


def read_target(frame: pd.DataFrame, options: Options) -> tuple[str, Reading]:
    if options.target in (None, ""):
        raise Error(f"Name the column to learn with --target: {_listed(list(frame.columns))}.")
    if options.neg:
        raise Error("A table's examples are its rows. Leave out --neg.")
    target = find_column(str(options.target), frame)
    reading = infer(frame[target], "category")
    if len(reading.labels) > min(MOST_CLASSES, max(10, len(frame) // 2)):
        raise Error(
            f"The column {target} has {len(reading.labels):,} different values, too many to be "
            "classes. Group them, such as into low and high, or choose another --target."
        )
    if len(reading.labels) < LISTED and (found := infer(frame[target])).kind == "flag":
        reading = found
    if len(reading.labels) < 2:
        has = f"only one class, {min(reading.labels.values())}" if reading.labels else "no value"
        raise Error(f"The column {target} has {has}. Add rows of at least two classes.")
    return target, reading


def stated_kinds(
    own: Path | None, find: Callable[[str], T], given: dict[str, str] | None = None
) -> dict[T, str]:
    """The `[read]` section, `given` or in the user's file, by what `find` takes each name for."""
    kinds = {}
    for name, kind in (given or stated(own, "read")).items():
        try:
            kinds[find(name)] = kind
            if kind not in KINDS:
                raise Error(f"{kind} is no way to read a column. Write one of {', '.join(KINDS)}.")
        except Error as error:
            raise Error(f"[read] {name}: {error.message}", str(own) if own else None) from None
    return kinds


def _layout(
    frame: pd.DataFrame,
    target: str,
    classes: Reading,
    options: Options,
    kinds: dict[str, str],
    own: Path | None,
) -> tuple[Layout, list[str], list[Giveaway]]:
    """The layout that the rows suggest, that in words, and notes on the leaks that it omits."""
    named = None if options.id in (None, "") else find_column(str(options.id), frame)
    if named == target:
        raise Error(f"The column {target} cannot be both the target and the id. Change one.")
    readings, unused, leaks = {}, {}, []
    labels = as_column(classes.values(frame[target]))
    compound = {k: v for k, v in frame.attrs.get("compound", {}).items() if k not in kinds}
    for heading in map(str, frame.columns.drop([target, *filter(None, [named])])):
        if heading in compound:
            unused[heading] = compound[heading]
            continue
        reading = readings[heading] = infer(frame[heading], kinds.get(heading, ""))
        if reading.kind in ("empty", "ignore"):
            unused[heading] = "empty" if reading.kind == "empty" else "ignored"
        elif reading.kind == "text":
            unused[heading] = "names or free text"
        elif heading not in kinds:
            column = as_column(values := reading.values(frame[heading]))
            if is_identifier(heading, values, reading):
                unused[heading] = "an identifier"
            elif mentions(heading, target) and repeats(column, labels):
                unused[heading] = "repeats the target"
            elif is_filled_by_class(column, labels):
                leaks.append(heading)
    key = named or _key(frame, [each for each in unused if each not in (*kinds, *compound)])
    used = [heading for heading in readings if heading not in (*unused, *leaks)]
    warnings = [left_out(heading, own) for heading in leaks]
    if not used:
        advice = " ".join(warnings) or "Add one of numbers, dates or categories."
        passed = f" Left out: {_with_reasons(unused)}." if unused else ""
        raise Error(f"No column is left to learn from.{passed} {advice}")
    names = predicate_names([target, *used], taken=["row"])
    layout = Layout(
        Field(target, names[target], classes),
        [Field(heading, names[heading], readings[heading]) for heading in used],
        key,
        positive_class(frame[target], classes, options.pos),
    )
    unused.pop(key or "", None)
    return layout, _notes(layout, len(frame), unused), warnings


def _key(frame: pd.DataFrame, identifiers: list[str]) -> str | None:
    """The column that rows go by. One that is simply called id must serve, or be corrected."""
    for heading in sorted(identifiers, key=lambda each: not folded(each).endswith("id")):
        ids = texts(frame[heading])
        serves = ids.is_unique and not ids.hasnans and ids.str.len().max() <= 40
        leads = heading == frame.columns[0] and folded(heading).endswith("id")
        if serves or (folded(heading) == "id" or leads and ids.nunique() > 0.9 * len(ids)):
            return heading
    return None


def positive_class(cells: pd.Series, reading: Reading, chosen: object) -> str | None:
    """Of two classes, the one that says yes, or else the rarer."""
    labels = reading.labels
    if chosen is not None:
        meant = {folded(name): label for label in labels for name in (label, labels[label])}
        if len(labels) > 2 or folded(str(chosen)) not in meant:
            hint = did_you_mean(str(chosen), labels.values())
            raise Error(f"For a table, --pos names one of two classes. Leave it out.{hint}")
        return meant[folded(str(chosen))]
    if len(labels) > 2:
        return None
    counts = reading.values(cells).value_counts()

    def rank(label: str) -> tuple[bool, bool, int, str]:
        affirms = label in ("yes", folded(str(cells.name))) or _AFFIRMS.fullmatch(label)
        return not affirms, bool(_DENIES.fullmatch(label)), counts[label], label

    return min(labels, key=rank)


def _notes(layout: Layout, rows: int, unused: dict[str, str]) -> list[str]:
    heading, labels = layout.target.heading, layout.target.reading.labels
    classes = f"Its classes are {_listed([labels[label] for label in sorted(labels)])}."
    if layout.positive:
        classes = f"The positive class is {labels[layout.positive]}."
    key = f"its {layout.id}" if layout.id else "its number, from 1"
    notes = [f"Learning {heading} from {rows:,} rows. {classes} A row goes by {key}."]
    for kind, title in _PLURALS.items():
        if headings := [field.heading for field in layout.fields if field.reading.kind == kind]:
            notes.append(f"    {title}: {_listed(headings)}")
    if unused:
        notes.append(f"    Not learned from: {_with_reasons(unused)}")
    return notes


def _with_reasons(unused: dict[str, str]) -> str:
    return ", ".join(f"{heading} ({reason})" for heading, reason in unused.items())


def _words(layout: Layout) -> dict[str, dict[str, str]]:
    """The sections of the task's STEM.toml."""
    sections: defaultdict[str, dict[str, str]] = defaultdict(dict)
    target = layout.target
    for field in (*layout.fields, target):
        if field.reading.kind == "category":
            sections["names"] |= {k: v for k, v in field.reading.labels.items() if k != v}
        if field is not target or not layout.positive:
            for name, entries in column_wording(
                field.name, field.heading, field.reading.kind
            ).items():
                sections[name] |= entries
    # A yes is worded from the target's own name: "is approved", "has a loan".
    if layout.positive and (layout.positive != "yes" or target.name.endswith("_value")):
        label = unbraced(target.reading.labels[layout.positive])
        noun, flag = noun_of(target.heading), target.reading.kind == "flag"
        said = f"“{noun}” marked {label}" if flag else f"the {noun} {label}"
        sections["wording"][f"{encode(target.name)}(A)"] = f"{{A}} has {said}"
    thing = re.fullmatch(rf"([^\W\d]{{3,}})( ({_KEYS}))?", noun_of(layout.id or "id").lower())
    if thing and not re.fullmatch(_KEYS, thing[1]):
        sections["types"]["row"] = thing[1]
    return sections


def _listed(names: list[str]) -> str:
    shown = names if len(names) <= LISTED + 1 else names[:LISTED]
    return ", ".join(shown) + f" and {len(names) - LISTED:,} more" * (shown != names)
