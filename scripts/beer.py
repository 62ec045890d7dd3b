"""Writes the synthetic beer example: python scripts/beer.py."""

from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np

from proofwalk.ilp.store.table import Column, Table
from proofwalk.ilp.store.table_task import files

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
    random = Random(1)
    styles = list(islice(cycle(STYLES), COUNT))
    rows = np.array([[random.randint(*span) for span in STYLES[style]] for style in styles])
    values = (rows / (1, 1, 1000)).T
    columns = dict(zip(("colour", "bitterness", "strength"), map(Column, values), strict=True))
    ids = [str(number + 1) for number in range(COUNT)]
    texts = files(Table(ids, columns, Column.of_texts(styles), "style", None), "task")
    texts["task.b"] = f"% Synthetic beers, from scripts/beer.py.\n{texts['task.b']}"
    for name, text in texts.items():
        (EXAMPLE / name).write_text(text)


if __name__ == "__main__":
    main()
