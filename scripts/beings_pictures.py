"""Redraws the pictures of the beings example: python scripts/beings_pictures.py [FONT].

FONT is NotoColorEmoji.ttf, from Debian's fonts-noto-color-emoji.
"""

import random
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(__file__).parents[1] / "proofwalk/examples/beings/pictures"
FONT = ImageFont.truetype(sys.argv[1] if sys.argv[1:] else "NotoColorEmoji.ttf", 109)
SIDE, SCALE = 128, 8  # Positions below are in pixels of the finished picture.

EMOJI = {
    "bird": "🐦", "canary": "🐤", "cat": "🐈", "clover": "☘", "dog": "🐕", "feathers": "🪶",
    "fish": "🐟", "fox": "🦊", "herb": "🌿", "leaf": "🍁", "plant": "🌱", "rabbit": "🐇",
    "seed": "🫘", "sheep": "🐑", "sunflower": "🌻", "tree": "🌳", "tulip": "🌷", "flower": "🌸",
}  # fmt: skip
# A general concept is several emoji, each with its left, top and side.
GROUPS = {
    "being": [("🌳", 26, 0, 90), ("🦌", 0, 52, 76), ("🌷", 80, 78, 50), ("🦋", 0, 6, 34)],
    "animal": [("🐦", 0, 0, 62), ("🐟", 66, 4, 62), ("🐎", 24, 50, 78)],
    "mammal": [("🐘", 26, 0, 102), ("🐒", 0, 62, 64), ("🐁", 78, 84, 46)],
    "carnivore": [("🦁", 0, 0, 96), ("🍖", 64, 64, 64)],
    "herbivore": [("🐮", 0, 0, 96), ("🥬", 64, 64, 64)],
    "organ": [("🫁", 0, 0, 88), ("🫀", 58, 56, 72)],
    "fruit": [("🍐", 44, 0, 88), ("🍎", 0, 44, 84)],
    "apple_tree": [("🌳", 0, 0, 128), ("🍎", 26, 42, 24), ("🍎", 52, 16, 24), ("🍎", 76, 48, 24)],
}


def group(parts):
    image = Image.new("RGBA", (SIDE, SIDE))
    for emoji, left, top, side in parts:
        # Drawing onto a clear sheet would leave a dark fringe, so take the glyph's own pixels.
        pixels = FONT.getmask(emoji, "RGBA")
        glyph = Image.new("RGBA", pixels.size)
        glyph.putdata(list(pixels))
        glyph = glyph.crop((4, 0, 132, 128)).resize((side, side), Image.Resampling.LANCZOS)
        image.alpha_composite(glyph, (left, top))
    return image


def drawn(draw):
    image = Image.new("RGBA", (SIDE * SCALE, SIDE * SCALE))
    pen = ImageDraw.Draw(image)

    def stroke(colour, points, radii):
        """A Bézier curve through complex `points`, whose thickness follows `radii`."""
        for t in np.linspace(0, 1, 240):
            at, r = bezier(points, t) * SCALE, bezier(radii, t) * SCALE
            pen.ellipse((at.real - r, at.imag - r, at.real + r, at.imag + r), colour)

    draw(stroke)
    return image.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def bezier(values, t):
    while len(values) > 1:
        values = [a + (b - a) * t for a, b in zip(values, values[1:], strict=False)]
    return values[0]


def dandelion(stroke):
    for tip, colour in [(10 + 82j, "#5b9a35"), (118 + 86j, "#6fae3e")]:
        rib = [64 + 123j, (64 + tip.real) / 2 + 92j, tip]
        stroke(colour, rib, [2, 6, 1])
        for t in (0.3, 0.5, 0.7, 0.88):
            at, back = bezier(rib, t), bezier(rib, t - 0.1) - bezier(rib, t)
            for turn in (0.5 + 1j, 0.5 - 1j):
                stroke(colour, [at, at + back / abs(back) * turn * 11], [5, 0.4])
    stroke("#4c8a2b", [64 + 123j, 58 + 90j, 64 + 50j], [2.6, 2.6])
    rings = [(38, 30, "#f2a900"), (31, 26, "#fbc419"), (22, 20, "#ffdb3d"), (12, 12, "#f7b500")]
    for reach, petals, colour in rings:
        for angle in np.linspace(0, 2 * np.pi, petals, endpoint=False) + reach:
            ray = reach * complex(np.cos(angle), 0.9 * np.sin(angle))
            stroke(colour, [64 + 40j, 64 + 40j + ray], [1.5, 3.4, 1.7])


def stomach(stroke):
    for colour, rim in [("#c9485b", 2.5), ("#f28b95", 0)]:
        stroke(colour, [56 + 11j, 54 + 36j, 76 + 46j], [6 + rim, 6 + rim, 10 + rim])
        stroke(colour, [88 + 48j, 104 + 86j, 66 + 106j, 38 + 86j], np.add([24, 27, 22, 8], rim))
        stroke(colour, [40 + 87j, 14 + 72j, 16 + 116j], [8 + rim, 6 + rim, 6 + rim])
    stroke("#fbc4c8", [88 + 34j, 104 + 38j, 104 + 56j], [1.5, 4, 1.5])
    stroke("#de6676", [92 + 58j, 94 + 84j, 68 + 92j], [0.6, 2.4, 0.6])
    stroke("#de6676", [103 + 70j, 96 + 98j, 70 + 102j], [0.6, 2.4, 0.6])


def fur(stroke):
    chance = random.Random(1)
    stroke("#7a4a26", [64 + 62j], [46])
    for row in range(96, 10, -9):
        half = (48**2 - (row - 58) ** 2) ** 0.5
        for column in np.arange(64 - half, 64 + half, 7):
            root = complex(column + chance.uniform(-2, 2), row + chance.uniform(-3, 3))
            lean = (column - 64) / 4 + chance.uniform(-4, 4)
            colour = chance.choice(["#8d5a2f", "#a56d3a", "#bd8650", "#d6a56e"])
            stroke(colour, [root, root + lean + 10j, root + lean - 4 + 26j], [3.5, 5, 0.2])


if __name__ == "__main__":
    pictures = {name: group([(emoji, 0, 0, SIDE)]) for name, emoji in EMOJI.items()}
    pictures |= {name: group(parts) for name, parts in GROUPS.items()}
    pictures |= {draw.__name__: drawn(draw) for draw in (dandelion, stomach, fur)}
    for name, picture in pictures.items():
        picture.save(FOLDER / f"{name}.png", optimize=True)
