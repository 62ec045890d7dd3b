"""Paints a drawing as PNG, at two pixels to the point."""

from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageDraw, ImageOps
from PIL.PngImagePlugin import PngInfo

from proofwalk.media.album import Album
from proofwalk.media.drawing import Drawing
from proofwalk.media.fonts import font_for, has_glyphs
from proofwalk.media.images import Thumbnail
from proofwalk.media.scene import compose
from proofwalk.media.shapes import PAPER, Box, Line, Photo, Polygon, Scene, Shape, Text
from proofwalk.media.text import plain

SCALE = 4  # Pillow draws jagged lines, so paint at twice the size and halve it.
MAX_PIXELS = 40e6


def png(drawing: Drawing, album: Album) -> bytes:
    scene = compose(drawing, album)
    if not all(has_glyphs(shape.text) for shape in scene.shapes if isinstance(shape, Text)):
        album.warn("No installed font has all the letters of a label. Use SVG instead of PNG.")
    return scene_png(scene, drawing.alt)


def scene_png(scene: Scene, alt: str) -> bytes:
    scale = min(SCALE, (MAX_PIXELS / (scene.size.real * scene.size.imag)) ** 0.5)
    canvas = _Canvas(scene.corner, scene.size, scale)
    for shape in scene.shapes:
        canvas.paint(shape)
    info = PngInfo()
    info.add_text("Description", plain(alt))
    output = BytesIO()
    dpi = 48 * scale, 48 * scale
    canvas.image.reduce(2).save(output, "PNG", pnginfo=info, dpi=dpi, compress_level=3)
    return output.getvalue()


class _Canvas:
    def __init__(self, corner: complex, size: complex, scale: float) -> None:
        self.corner, self.scale = corner, scale
        self.image = Image.new("RGB", self.xy(corner + size), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def xy(self, point: complex) -> tuple[int, int]:
        scaled = (point - self.corner) * self.scale
        return round(scaled.real), round(scaled.imag)

    def paint(self, shape: Shape) -> None:
        pen, xy, scale = self.pen, self.xy, self.scale
        match shape:
            case Box(centre, size, radius, fill, stroke, weight):
                frame = xy(centre - size / 2), xy(centre + size / 2)
                pen.rounded_rectangle(frame, radius * scale, fill, stroke, round(weight * scale))
            case Line(points, colour, weight, dash):
                for part in _dashes(points, dash) if dash else [points]:
                    pen.line(list(map(xy, part)), colour, round(weight * scale) or 1, "curve")
            case Polygon(points, colour):
                pen.polygon(list(map(xy, points)), colour)
            case Text(anchor, text, font_size, colour, centred):
                font = font_for(text, font_size, scale)
                pen.text(xy(anchor), text, colour, font, anchor="ms" if centred else "ls")
            case Photo(centre, size, Thumbnail(data)):
                pixels = round(size.real * scale), round(size.imag * scale)
                photo = ImageOps.pad(Image.open(BytesIO(data)).convert("RGBA"), pixels)
                self.image.paste(photo, xy(centre - size / 2), photo)


def _dashes(points: list[complex], dash: float) -> Iterator[list[complex]]:
    dots = [
        start + (end - start) * step / steps
        for start, end in pairwise(points)
        for steps in [round(abs(end - start))]
        for step in range(steps)
    ]
    for first in range(0, len(dots), round(2 * dash)):
        yield dots[first : first + round(dash) + 1]
