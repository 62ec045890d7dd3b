"""Turns a picture, as a camera or an editor left it, into a small upright PNG."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, ImageDraw, ImageOps

from media.album import Region

SIZE = 384
MAX_MEGAPIXELS = 110
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
HIGHLIGHT = "#e8590c"


class Unusable(Exception):
    """Why a picture cannot be shown, and what to do about it."""


def thumbnail(data: bytes, box: Region | None) -> bytes:
    """At most SIZE pixels a side, with `box` highlighted and none of the original's metadata."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            small, width, height = _shrunk(image)
    except Image.DecompressionBombError:
        raise Unusable(f"it has over {MAX_MEGAPIXELS} megapixels. Use a smaller copy.") from None
    except Exception:  # Pillow's decoders raise many kinds.
        raise Unusable("it is damaged or not a picture. Save it again as PNG or JPEG.") from None
    if box:
        _highlight(small, box, width, height)
    small.info.clear()
    output = BytesIO()
    small.save(output, "PNG", compress_level=3)
    return output.getvalue()


def _shrunk(image: Image.Image) -> tuple[Image.Image, int, int]:
    """The small upright picture, and the width and height of the full upright one."""
    width, height = image.size
    if image.mode.startswith("I;16"):  # Converting would clip it to white.
        image = image.convert("I").point(lambda level: level / 256)
    if image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((SIZE, SIZE), Image.Resampling.LANCZOS)
    image.load()  # A TIFF turns itself upright here.
    if image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        width, height = height, width
    ImageOps.exif_transpose(image, in_place=True)
    return image.convert("RGBA"), width, height


def _highlight(small: Image.Image, box: Region, width: int, height: int) -> None:
    left, top, right, bottom = box
    if not (max(left, 0) < min(right, width) and max(top, 0) < min(bottom, height)):
        raise Unusable(
            f"the box {list(box)} covers none of its {width} by {height} pixels. "
            "Give a box as [left, top, right, bottom]."
        )
    scale = small.width / width
    limits = (small.width - 1, small.height - 1) * 2
    frame = [min(max(side * scale, 0), limit) for side, limit in zip(box, limits, strict=True)]
    veil = Image.new("RGBA", small.size, (255, 255, 255, 120))
    pen = ImageDraw.Draw(veil)
    pen.rectangle(frame, fill=(0, 0, 0, 0), outline=HIGHLIGHT, width=max(small.size) // 80 + 1)
    small.alpha_composite(veil)
