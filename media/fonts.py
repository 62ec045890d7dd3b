"""Chooses an installed font that can write a label."""

from contextlib import suppress
from functools import cache, lru_cache

from PIL import ImageFont

from proofwalk.media.text import width

# Pillow looks for these in the font folders of Linux and macOS.
FILES = (
    "LiberationSans-Regular.ttf",
    "Arial.ttf",
    "DejaVuSans.ttf",
    "NotoSans-Regular.ttf",
    "Arial Unicode.ttf",
    "NotoSansCJK-Regular.ttc",
    "wqy-zenhei.ttc",
    "DroidSansFallbackFull.ttf",
    "FreeSerif.ttf",
)
UNASSIGNED = "\U0010fffe"


def font_for(text: str, font_size: int, scale: float) -> ImageFont.FreeTypeFont:
    """The font that lacks fewest letters of `text`, sized to keep within its measured width."""
    font = _best(text)
    fitting = width(text, font_size) * font.size / (font.getlength(text) or 1)
    return _sized(font, max(round(min(font_size, fitting * 1.04) * scale), 1))


def has_glyphs(text: str) -> bool:
    return not any(_lacks(_best(text), letter) for letter in text)


@lru_cache(1024)
def _best(text: str) -> ImageFont.FreeTypeFont:
    lacking = {}
    for font in filter(None, map(_installed, (*FILES, None))):
        lacking[font] = sum(_lacks(font, letter) for letter in text)
        if not lacking[font]:
            break
    return min(lacking, key=lacking.__getitem__)


@lru_cache(4096)
def _lacks(font: ImageFont.FreeTypeFont, letter: str) -> bool:
    return not letter.isspace() and bytes(font.getmask(letter)) == bytes(font.getmask(UNASSIGNED))


@lru_cache(64)
def _sized(font: ImageFont.FreeTypeFont, size: int) -> ImageFont.FreeTypeFont:
    return font.font_variant(size=size)


@cache
def _installed(file: str | None) -> ImageFont.FreeTypeFont | None:
    """With no `file`, the font that comes with Pillow."""
    with suppress(OSError):
        font = ImageFont.truetype(file, 32) if file else ImageFont.load_default(32)
        assert isinstance(font, ImageFont.FreeTypeFont)
        return font
    return None
