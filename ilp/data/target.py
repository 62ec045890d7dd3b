"""The column to learn: its classes, and which of two is the positive one."""

import re

import pandas as pd

from proofwalk.ilp.data.cells.inference import infer
from proofwalk.ilp.data.cells.values import read_values
from proofwalk.ilp.data.files.frames import find_column
from proofwalk.ilp.data.naming import LISTED, folded, listed, predicate_name
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.task.schema import ColumnSchema, Reading
from proofwalk.prolog.errors import Error, did_you_mean

MOST_CLASSES = 100
_AFFIRMS = re.compile(r"\+1?|pos(itive)?|good|pass(ed)?|approved?|accept(ed)?|present|success|>.*")
_DENIES = re.compile(r"-1?|neg(ative)?|(no|not|non)([\W_].*)?|none|absent|other")


def read_target(frame: pd.DataFrame, options: Options) -> ColumnSchema:
    """The column that `options` names as the target. Its labels are the classes."""
    if options.target in (None, ""):
        raise Error(f"Name the column to learn with --target: {listed(list(frame.columns))}.")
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
    return reading.of_column(target, predicate_name(target, {"row"}))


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
    counts = read_values(reading, cells).value_counts()

    def rank(label: str) -> tuple[bool, bool, int, str]:
        affirms = label in ("yes", folded(str(cells.name))) or _AFFIRMS.fullmatch(label)
        return not affirms, bool(_DENIES.fullmatch(label)), counts[label], label

    return min(labels, key=rank)
