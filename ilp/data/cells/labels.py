"""Text as labels: the words for yes, no and a gap, and the spellings that mean one label."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from proofwalk.ilp.data.naming import folded
from proofwalk.ilp.task.schema import Reading

FLAGS = dict.fromkeys(("yes", "y", "true", "t", "1", "ja", "wahr", "oui", "vrai"), "yes")
FLAGS |= dict.fromkeys(("no", "n", "false", "f", "0", "nein", "falsch", "non", "faux"), "no")
MISSING = ("?", "na", "n/a", "#n/a", "nan", "null", "\\n", "<na>")
# These are labels among labels, but gaps among numbers, dates, or yes and no.
GAPS = {*MISSING, "-", "--", "–", "—", ".", "none", "unknown", "missing", "n.a.", "nat"}
GAPS |= {"#div/0!", "#value!"}
AS_FLAG = "yes or no"  # the style of a category whose labels are one spelling of each of these
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def flag_of(reading: Reading) -> Reading:
    """The flag that a category in the style `AS_FLAG` stands for."""
    return Reading("flag", labels={FLAGS[loose(label)]: label for label in reading.labels})


def label_reader(known: Collection[str]) -> Callable[[str], str | None]:
    """A function from a cell to its label, or to None for a gap.

    A cell that is no `known` label is taken for the one that it is like, if just one is.
    """
    alike = [(form, _by_form(known, form)) for form in (loose, _unpadded, _unspaced)]

    def label(text: str) -> str | None:
        own = folded(text)
        if own in known or own in MISSING:
            return own if own in known else None
        return next((labels[form(own)] for form, labels in alike if form(own) in labels), own)

    return label


def loose(text: str) -> str:
    """What a label shares with its other spellings: in wide letters, with a full stop, as 3.0."""
    return re.sub(r"(?<=[^\W\d]{2})\.$|^(\d+)\.0$", r"\1", folded(text.translate(_NARROW)))


def _unspaced(text: str) -> str:
    """Without the spaces and hyphens between words. A minus sign stays, and 1-2 is not 12."""
    text = re.sub(r"(?<=\d)( ?[-‐‑–] | |[-‐‑–])(?=\d)", " ", loose(text))
    return re.sub(r"(?<=\w)[-‐‑– ]+(?=[^\W\d])|(?<=[^\W\d])[-‐‑– ](?=\d)", "", text)


def _unpadded(text: str) -> str:
    """A spreadsheet takes the zeros off a code such as 01234."""
    return re.sub(r"^0+(?=\d+$)", "", loose(text))


def _by_form(labels: Collection[str], form: Callable[[str], str]) -> dict[str, str]:
    """The labels that no other is like in this `form`, by that form."""
    forms = {label: form(label) for label in labels}
    counts = Counter(forms.values())
    return {key: label for label, key in forms.items() if counts[key] == 1}
