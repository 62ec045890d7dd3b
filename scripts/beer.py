"""Writes the synthetic beer example: python scripts/beer.py."""

from pathlib import Path
from random import Random

EXAMPLE = Path(__file__).parents[1] / "proofwalk" / "examples" / "beer"
COUNT = 240
# The ranges of colour, bitterness and strength (in thousandths) are our own.
STYLES = {
    "blanche": ((1, 3), (8, 20), (42, 55)),
    "lager": ((3, 7), (8, 24), (38, 52)),
    "pilsner": ((3, 7), (26, 45), (42, 58)),
    "ipa": ((6, 16), (48, 90), (55, 80)),
    "stout": ((30, 44), (36, 80), (50, 95)),
    "barleywine": ((10, 24), (50, 110), (90, 130)),
    "porter": ((24, 40), (18, 34), (42, 65)),
    "belgian_strong_ale": ((5, 20), (18, 36), (72, 115)),
}


def main() -> None:
    random, styles = Random(1), list(STYLES)
    facts, right, wrong = (["% Synthetic beers, written by scripts/beer.py."] for _ in range(3))
    for number in range(1, COUNT + 1):
        beer, style = f"'{number}'", styles[(number - 1) % len(styles)]
        colour, bitterness, strength = (random.randint(*span) for span in STYLES[style])
        facts.append(
            f"colour({beer}, {colour}). bitterness({beer}, {bitterness}). "
            f"strength({beer}, {strength / 1000})."
        )
        right.append(f"style({beer}, {style}).")
        wrong.append(" ".join(f"style({beer}, {other})." for other in styles if other != style))
    for file, lines in (("beers.pl", facts), ("task.f", right), ("task.n", wrong)):
        (EXAMPLE / file).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
