"""What a column holds, and its cells as values: numbers, dates, yes or no, and categories."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from proofwalk.ilp.data.cells.spellings import FIRST_YEAR, STYLES, may_be_date
from proofwalk.ilp.data.cells.typed import seconds
from proofwalk.ilp.data.files.frames import folded
from proofwalk.prolog.errors import Error

FLAGS = dict.fromkeys(("yes", "y", "true", "t", "1", "ja", "wahr", "oui", "vrai"), "yes")
FLAGS |= dict.fromkeys(("no", "n", "false", "f", "0", "nein", "falsch", "non", "faux"), "no")
MISSING = ("?", "na", "n/a", "#n/a", "nan", "null", "\\n", "<na>")
# These are labels among labels, but gaps among numbers, dates, or yes and no.
GAPS = {*MISSING, "-", "--", "–", "—", ".", "none", "unknown", "missing", "n.a.", "nat"}
GAPS |= {"#div/0!", "#value!"}
SAMPLE, COMMONEST = 300, 30  # of a column's distinct cells, from which its kind is told
KINDS = ("category", "ignore", "keep", *STYLES, *STYLES["number"], *STYLES["date"])
_NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLACE = re.compile(r"[A-Z]{2}|EMEA|APAC|LATAM")  # among which NA is one too
_ID = re.compile(r"(.*[\W_])?(id|uuid|guid)|id[\W_].*")
_SERIAL = re.compile(
    r"(.*[\W_])?(key|no|nr|number|code|ref|name|index|idx|row|#)\.?|column 1|unnamed: 0"
)


@dataclass(frozen=True)
class Reading:
    """How a column is read.

    `kind` is number, date, flag, category, text or empty. `style` is the spelling of numbers or
    dates that the column has shown, and `labels` has each category's usual spelling. The `unit` of
    numbers is percent, fraction (all within ±1), plain, or stored (12% is what its file stores:
    0.12 in a workbook). A year of two digits is one of the hundred from `first_year`.
    """

    kind: str
    style: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    unit: str = ""
    first_year: int = FIRST_YEAR

    def values(self, cells: pd.Series) -> pd.Series:
        """Floats for numbers, and for dates as in 20240131; otherwise text. Missing is NaN."""
        if self.kind in STYLES:
            values = self._measured(cells)[0]
            return self._in_unit(cells, values) if self.kind == "number" else values
        if self.kind == "flag":
            flags = _each(cells, lambda text: FLAGS.get(_loose(text)))
            _refuse(cells, flags, "yes or no")
            return flags
        matches = [(form, _by_form(self.labels, form)) for form in _FORMS]

        def label(text: str) -> str | None:
            own = folded(text)
            if own in self.labels or own in MISSING:
                return own if own in self.labels else None
            return next((known[form(own)] for form, known in matches if form(own) in known), own)

        return _each(cells, label)

    def _in_unit(self, cells: pd.Series, values: pd.Series) -> pd.Series:
        """12% is 12, unless the model learned from fractions."""
        if self.unit == "percent":
            bare = values.mask(_is_percent(cells))
            if 0 < bare.abs().max() <= 1:
                line = first_line(bare.abs() > 0)
                raise Error(
                    f"{cells[line]} in the column {cells.name}, which has percentages, may be "
                    f"{bare[line]:g}% or {bare[line] * 100:g}%. Write it with the sign.",
                    line=line,
                )
        elif self.unit == "fraction" or (self.unit == "stored" and cells.attrs.get("workbook")):
            return values.mask(_is_percent(cells), (values / 100).round(15))
        return values

    def _measured(self, cells: pd.Series) -> tuple[pd.Series, str]:
        """The values, and the style if only one fits."""
        # With no sign of the file's own style, 1.234 is read as the model's own rows were.
        has_commas = self.style == "decimal comma" and "decimals" not in cells.attrs
        has_commas &= isinstance(cells.dtype, pd.StringDtype)
        if self.kind == "number" and not has_commas and (plain := _plain(cells)) is not None:
            return plain, self.style
        codes, distinct = texts(cells).factorize()
        years = {"first_year": self.first_year} if self.kind == "date" else {}
        parsers = STYLES[self.kind].items()
        read = {style: parse(pd.Series(distinct), **years) for style, parse in parsers}
        most = max(values.count() for values in read.values())
        fits = {
            style: pd.Series(np.append(values, np.nan)[codes], cells.index)
            for style, values in read.items()
            if values.count() == most
        }
        first, last = list(fits.values())[0], list(fits.values())[-1]
        _refuse(cells, first, f"a {self.kind}")
        if first.equals(last):
            return first, next(iter(fits)) if len(fits) == 1 else self.style
        for style in (self.style, cells.attrs.get("decimals", "decimal point")):
            if style in fits:
                return fits[style], style
        line = first_line(first.notna() & (first != last))
        one, other = fits
        raise Error(
            f"{cells[line]} in the column {cells.name} is ambiguous: {one} or {other}? "
            f"Write it as {'2024-01-31' if self.kind == 'date' else '1234.50'}, "
            f"or {_stating(cells, one)}.",
            line=line,
        )


def infer(cells: pd.Series, stated: str = "") -> Reading:
    """The reading that fits `cells`, or the `stated` kind or style."""
    if stated == "keep":
        reading = infer(cells)
        return infer(cells, "category") if reading.kind == "text" else reading
    style = stated if any(stated in styles for styles in STYLES.values()) else ""
    kind = next((kind for kind in STYLES if style in STYLES[kind]), stated or _kind(cells))
    if kind == "number" and not stated and cells.name in cells.attrs.get("codes", ()):
        kind = "category"  # as a frame's dtype says
    if kind in STYLES:
        reading = Reading(kind, style)
        values, style = reading._measured(cells)
        unit = "fraction" if values.abs().max() <= 1 else "plain"
        return replace(reading, style=style, unit="percent" if _is_percent(cells).any() else unit)
    labels: dict[str | None, tuple[str, str]] = {}  # the commonest of the spellings that are alike
    spellings = list(texts(cells).value_counts().index if kind in ("flag", "category") else ())
    are_places = sum(bool(_PLACE.fullmatch(t)) for t in spellings) > max(2, len(spellings) / 2)
    for text in spellings:
        value = FLAGS.get(_loose(text)) if kind == "flag" else folded(text)
        if value and (value not in MISSING or (text == "NA" and are_places)):
            labels.setdefault(_loose(value), (value, " ".join(text.split())))
    return Reading(kind, labels=dict(labels.values()))


def is_identifier(name: str, values: pd.Series, reading: Reading) -> bool:
    """Whether a column only tells things apart: by ids, row numbers, names or free text."""
    name = folded(re.sub(r"(?<=[a-z])(?=I[Dd]$|[A-Z][a-z])", " ", name))
    is_answer = reading.kind == "flag" and "".join(reading.labels.values()).isalpha()  # Has ID?
    if reading.kind == "text" or (_ID.fullmatch(name) and not is_answer):
        return True
    known = values.dropna()
    if reading.kind in ("date", "flag", "empty") or not known.is_unique:
        return False
    if reading.kind == "category":
        return len(known) > 2
    if len(known) < len(values) or (known % 1).any():
        return False
    counted = len(known) > 4 and bool((known.diff().iloc[1:] == 1).all())
    return bool(_SERIAL.fullmatch(name)) or (counted and not 1 < known.iloc[0] < 100)


def texts(cells: pd.Series) -> pd.Series:
    """Cells as text, with whole numbers as 7, not 7.0."""
    if isinstance(cells.dtype, pd.StringDtype):
        return cells.astype("str")
    return cells.astype("str").str.replace(r"^(-?\d+)\.0$", r"\1", regex=True)


def first_line(marked: pd.Series) -> int:
    return int(marked.index[marked.to_numpy()][0])


def _kind(cells: pd.Series) -> str:
    if cells.dtype.kind in "iuf" and cells.count():
        return "flag" if set(cells.dropna().unique()[:3]) == {0, 1} else "number"
    if cells.count() and seconds(cells) is not None:
        return "number"
    counts = texts(cells).value_counts()
    spread = counts.index[:: len(counts) // SAMPLE + 1]
    tried = list(dict.fromkeys([*counts.index[:COMMONEST], *spread]))
    given = [text for text in tried if folded(text) not in GAPS]
    words, sample = set(map(_loose, given)), pd.Series(given, dtype="str")
    gap_words = set(map(folded, tried)) & GAPS - set(MISSING)
    if not words:
        return "category" if gap_words else "empty"
    if _are_flags(words, gap_words):
        return "flag"
    padded = any(text[0] == "0" and text[1:].isdecimal() for text in given)  # as postcodes are
    if not padded and (plain := _plain(sample)) is not None and not plain.hasnans:
        return "number"
    for kind in () if padded else STYLES:
        if kind == "number" or may_be_date(sample).mean() > 0.5:
            read = max((parse(sample) for parse in STYLES[kind].values()), key=pd.Series.count)
            strays = counts[sample[read.isna()].tolist()]
            if strays.empty:
                return kind
            if read.count() >= max(8, 0.8 * len(sample)):
                # A few strays are mistakes, and reading the column reports them.
                return "category" if _are_codes(strays, counts.sum()) else kind
    labels = counts.index.str.lower().nunique()
    return "text" if labels > max(20, cells.count() / 2) else "category"


def _are_flags(words: set[str], gap_words: set[str]) -> bool:
    """Whether `words` say yes or no, and the `gap_words` beside them are no answers themselves."""
    if not words <= set(FLAGS):
        return False
    if len({FLAGS[word] for word in words}) == 1:
        return not gap_words and min(map(len, words)) > 1
    # Beside True and False, None is how a program writes an empty cell.
    return "none" not in gap_words or words <= {"true", "false", "0", "1"}


def _are_codes(strays: pd.Series, cells: int) -> bool:
    """Whether texts with these counts are too common among so many `cells` to be mistakes."""
    return bool(strays.sum() >= max(5, 3 * len(strays), min(cells / 50, 100)))


def _plain(cells: pd.Series) -> pd.Series | None:
    """The numbers, if they are typed as such or spelled as a program writes them."""
    if (durations := seconds(cells)) is not None:
        return durations
    if cells.dtype.kind in "iufb":
        # By way of text, so that 0.1 in single precision stays 0.1.
        values = (cells.astype("str") if cells.dtype == "float32" else cells).astype(float)
    elif cells.attrs.get("decimals", "decimal point") != "decimal point":
        return None
    else:
        try:
            values = pa.array(cells.astype("str")).cast(pa.float64())
        except ValueError:
            return None
    numbers = np.asarray(values, float)
    return pd.Series(np.where(np.isfinite(numbers), numbers, np.nan), cells.index)


def _is_percent(cells: pd.Series) -> pd.Series:
    if cells.dtype.kind in "iufb":
        return pd.Series(False, cells.index)
    return cells.astype("str").str.endswith(("%", "％", "%)"), na=False)


def _loose(text: str) -> str:
    """What a label shares with its other spellings: in wide letters, with a full stop, as 3.0."""
    return re.sub(r"(?<=[^\W\d]{2})\.$|^(\d+)\.0$", r"\1", folded(text.translate(_NARROW)))


def _unspaced(text: str) -> str:
    """Without the spaces and hyphens between words. A minus sign stays, and 1-2 is not 12."""
    text = re.sub(r"(?<=\d)( ?[-‐‑–] | |[-‐‑–])(?=\d)", " ", _loose(text))
    return re.sub(r"(?<=\w)[-‐‑– ]+(?=[^\W\d])|(?<=[^\W\d])[-‐‑– ](?=\d)", "", text)


def _unpadded(text: str) -> str:
    """A spreadsheet takes the zeros off a code such as 01234."""
    return re.sub(r"^0+(?=\d+$)", "", _loose(text))


_FORMS = (_loose, _unpadded, _unspaced)  # in which an unseen label may match a known one


def _by_form(labels: Iterable[str], form: Callable[[str], str]) -> dict[str, str]:
    """The labels that no other is like in this `form`."""
    forms = {label: form(label) for label in labels}
    counts = Counter(forms.values())
    return {key: label for label, key in forms.items() if counts[key] == 1}


def _each(cells: pd.Series, read: Callable[[str], str | None]) -> pd.Series:
    codes, distinct = texts(cells).factorize()
    return pd.Series(pd.array([*map(read, distinct), None], "str")[codes], cells.index)


def _refuse(cells: pd.Series, values: pd.Series, expected: str) -> None:
    unread = texts(cells[values.isna()].dropna())
    if not (unread := unread[~unread.str.lower().isin(GAPS)]).empty:
        raise Error(
            f"{unread.iloc[0][:60]} in the column {cells.name} is not {expected} like the others. "
            f"Correct or empty the cell, or {_stating(cells, 'category')}.",
            line=int(unread.index[0]),
        )


def _stating(cells: pd.Series, what: str) -> str:
    return f'learn with "{cells.name}" = "{what}" under [read] in the table\'s .toml file'
