"""How cells are read: codes, gaps, unseen values, and the reading that a model keeps."""

import pandas as pd
import pytest

import proofwalk
from ilp.imports.cells import infer


def column(*cells):
    return pd.Series([str(cell) for cell in cells], name="x")


@pytest.mark.parametrize("numbers", [30, 3000])
def test_numbers_with_many_codes_are_categories(numbers):
    cells = column(*range(numbers), *["R"] * (numbers // 3), "D", "W")
    assert infer(cells).kind == "category"


def test_numbers_with_a_few_strays_are_refused():
    with pytest.raises(proofwalk.Error, match="tbd in the column x is not a number"):
        infer(column(*range(200), "tbd", "tbd"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("yes none", ["yes", "none"]),
        ("Yes No None", ["yes", "no", "none"]),
        ("yes -", ["yes", "-"]),
        ("True False None", ["yes", "no", ""]),
        ("yes no unknown", ["yes", "no", ""]),
        ("yes N/A", ["yes", ""]),
    ],
)
def test_none_beside_yes_is_a_value(cells, values):
    cells = column(*cells.split())
    assert infer(cells).values(cells).fillna("").tolist() == values
