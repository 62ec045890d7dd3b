"""A table's bytes as text."""

import codecs
import re
from contextlib import suppress

from proofwalk.prolog.errors import Error

WESTERN = "cp1252"
# A table has too few words to tell these from the Western encoding.
OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
OTHER_SCRIPTS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5")
DETECTED = ("utf-8", "utf-8-sig", "utf-16", WESTERN, *OTHER_LATIN, *OTHER_SCRIPTS)
_WORD = re.compile(rb"[@-{}~\x80-\xff]{2,}")  # with the second bytes of East Asian letters
_ADVICE = "Save the file as CSV UTF-8, or as an Excel workbook."


def decoded(data: bytes, encoding: str | None = None) -> str:
    """The text in the named `encoding`, or else in UTF-8, or else in the one that chardet finds."""
    is_wide = b"\0" in data[:1000]  # UTF-16 can be valid UTF-8 too.
    if not (encoding or is_wide):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    encoding = encoding or _detected(data, is_wide)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise Error(
            f"This line is not {encoding} text. {_ADVICE}",
            line=data.count(b"\n", 0, error.start) + 1,
            option="Or give its true encoding with --encoding.",
        ) from None
    except (LookupError, ValueError):
        raise Error(f"There is no encoding {encoding}. Give one such as cp1250.") from None


def _detected(data: bytes, is_wide: bool) -> str:
    import chardet

    # Ids, numbers and English headings only mislead it, so it gets the other words.
    words = [word for word in dict.fromkeys(_WORD.findall(data)) if not word.isascii()]
    sample = data if is_wide else b" ".join(words)
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=DETECTED, empty_input_encoding=WESTERN
    )
    encoding = codecs.lookup(found["encoding"] or "utf-8").name
    if encoding not in OTHER_LATIN:
        return encoding
    for word in words:
        one, other = word.decode(encoding, "replace"), word.decode(WESTERN, "replace")
        if one != other:
            raise Error(
                f"This file is not Unicode, and a word may be {one} or {other}. {_ADVICE}",
                line=data.count(b"\n", 0, data.index(word)) + 1,
                option=f"Or add --encoding {encoding} for the first, or {WESTERN} for the second.",
            )
    return WESTERN
