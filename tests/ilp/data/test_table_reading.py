"""How cells are read: codes, gaps, unseen values, and the reading that a model keeps."""

import runpy

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofwalk
from proofwalk.ilp.data.cells.inference import infer
from proofwalk.ilp.data.cells.values import read_values
from proofwalk.ilp.data.files import frames
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of
from support import FIXTURES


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
    assert read_values(infer(cells), cells).fillna("").tolist() == values


@pytest.mark.parametrize(
    ("known", "new", "value"),
    [
        (["Month-to-month", "One year"], "Month to month", "month-to-month"),
        (["Non smoker", "Smoker"], "NONSMOKER", "non smoker"),
        (["Type 2", "Type 1"], "type-2", "type 2"),
        (["1-2", "12"], "1 - 2", "1-2"),
        (["A+", "A-"], "a-", "a-"),
        (["A+", "A-"], "A", "a"),
        (["12", "x"], "1-2", "1-2"),
        (["zone 5", "x"], "zone -5", "zone -5"),
        (["re-sign", "resign"], "re-sign", "re-sign"),
        (["re-sign", "resign"], "re sign", "re sign"),
        (["01", "001"], "1", "1"),
    ],
)
def test_an_unseen_label_matches_a_known_one_if_only_one_is_like_it(known, new, value):
    assert read_values(infer(column(*known), "category"), column(new)).tolist() == [value]


@given(st.lists(st.text("ab1 -+0.", min_size=1, max_size=5).filter(str.strip), min_size=1))
def test_a_known_label_is_read_as_itself(cells):
    reading = infer(column(*cells), "category")
    assert read_values(reading, column(*reading.labels.values())).tolist() == list(reading.labels)


def test_a_new_label_is_named_in_its_rows_reason():
    frame = pd.DataFrame({"plan": ["Month-to-month", "One year"] * 10, "left": [1, 0] * 10})
    with proofwalk.learn(frame, target="left") as model:
        alike, new = model.predict_rows(pd.DataFrame({"plan": ["month to month", "Weekly"]}))
    assert alike.reason == "Rule 1 applies because plan is Month-to-month."
    assert new.reason.endswith(". No training row had “Weekly” under plan.")


def test_new_rows_keep_the_decimal_comma_of_the_models_own():
    assert read_values(infer(column("1.234,5", "2.000")), column("2.000")).tolist() == [2000]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_an_older_model_gives_its_training_rows_their_own_classes(tmp_path, release):
    """Both were learned from born.csv. 0.1.0 took 55 for 2055, and 0.2.0 for 1955."""
    rows = pd.read_csv(FIXTURES / "born.csv")
    with proofwalk.load(FIXTURES / f"born-{release}.model") as model:
        assert model.score(rows).accuracy == model.train.accuracy == 1
        model.save(tmp_path / "again.model")
    with proofwalk.load(tmp_path / "again.model") as model:
        assert [row.label for row in model.predict_rows(rows)] == rows.retired.tolist()
        stored = model.explainer.model.schema.tables[0].columns[0]
    assert stored.first_year == {"0.1.0": 1969, "0.2.0": 1950}[release]


def test_the_order_of_the_columns_does_not_change_the_rules():
    rows = [(a, b, b * 10, a > 2 and b > 3) for a in range(6) for b in range(8)]
    frame, texts = pd.DataFrame(rows, columns=["size", "age", "months", "ok"]), []
    for ordered in (frame, frame.iloc[:, ::-1]):
        with proofwalk.learn(ordered, target="ok") as model:
            texts.append([rule.text for rule in model.rules])
    assert texts[0] == texts[1] != []


@pytest.mark.parametrize("backend", ["pyarrow", "numpy_nullable"])
def test_a_frame_of_any_backend_gives_the_same_task(backend):
    frame = pd.DataFrame(
        {
            "town": ["Bern ", "", None, "Basel"] * 3,
            "rent": ["1,200", "900", "", " "] * 3,
            "rooms": [1, None, 3, 3] * 3,
            "day": pd.to_datetime(["2024-01-31", None, "2023-05-05", "2023-05-06"] * 3),
            "lift": [True, None, False, True] * 3,
            "ok": [0, 1] * 6,
        }
    )
    plain, other = (
        record_of(each, Options("ok")).sources.texts
        for each in (frame, frame.convert_dtypes(dtype_backend=backend))
    )
    assert other == plain


def test_pandas_2_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(pd, "__version__", "2.2.3")
    with pytest.raises(proofwalk.Error, match="need pandas 3, and this is pandas 2.2.3"):
        runpy.run_path(frames.__file__)
