"""Being empty is a condition like any other, unless it all but gives the class."""

import pandas as pd
import pytest

import proofwalk
from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of


@pytest.fixture(scope="module")
def loans():
    rows = [(income, age) for age in range(20, 70) for income in (None, 1000, 3000)]
    frame = pd.DataFrame(rows, columns=["income", "age"])
    frame["risky"] = frame.income.isna() & (frame.age < 45)
    with proofwalk.learn(frame, target="risky") as model:
        yield model, frame


def test_a_rule_asks_for_an_empty_cell(loans):
    [rule] = loans[0].rules
    assert rule.text == "A row is risky if age is at most 44 and income is empty."
    assert loans[0].train.accuracy == 1


def test_a_proof_rests_on_an_empty_cell(loans):
    assert loans[0].why("1").premises[-1].text == "Income is empty."


def test_new_rows_get_the_verdicts_of_prolog(loans):
    model, frame = loans
    rows = model.predict_rows(frame)
    assert [row.label == "True" for row in rows] == [bool(model.predict(row.id)) for row in rows]
    assert rows[1].reason == "Rule 1 does not apply because income is not empty."


def churn(strays):
    """All who left have a date of cancelling, and so have some `strays` of the 100 who stayed."""
    dates = [f"2024-01-{n % 28 + 1:02}" if n < 60 + strays else None for n in range(160)]
    left = [n < 60 for n in range(160)]
    return pd.DataFrame({"age": [30, 40] * 80, "cancelled": dates, "left": left})


@pytest.mark.parametrize(("strays", "is_kept"), [(0, False), (6, False), (40, True)])
def test_a_column_whose_being_filled_gives_the_class_is_left_out(strays, is_kept):
    assert ("cancelled" in record_of(churn(strays), Options("left")).table.columns) == is_kept


def test_so_is_one_that_gives_one_class_of_several():
    frame = churn(0).assign(left=["gone"] * 60 + ["new"] * 50 + ["loyal"] * 50)
    assert list(record_of(frame, Options("left")).table.columns) == ["age"]


def test_the_note_says_how_to_keep_it(tmp_path):
    churn(0).to_csv(path := tmp_path / "t.csv", index=False)
    note = record_of(path, Options("left")).inferred[-1]
    assert note.startswith("cancelled is left out")
    assert note.endswith('write "cancelled" = "keep" under [read] in t.toml.')
    (tmp_path / "t.toml").write_text('[read]\n"cancelled" = "keep"')
    with proofwalk.learn(path, target="left") as model:
        assert model.rules[0].text.endswith("if “cancelled” date is not empty.")


def test_a_frame_keeps_it_and_its_cell_can_be_emptied_or_filled():
    frame = pd.DataFrame({"income": [None, 1000, 2000] * 20, "risky": [1, 0, 0] * 20})
    with pytest.raises(proofwalk.Error, match="No column is left.* income is left out"):
        record_of(frame, Options("risky"))
    frame.attrs["read"] = {"income": "keep"}
    with proofwalk.learn(frame, target="risky") as model:
        assert model.rules[0].text == "A row is risky if income is empty."
        assert "If income were " in str(model.counterfactuals("1"))
        assert "If income were empty" in str(model.counterfactuals("2"))


def test_a_database_asks_for_empty_cells_and_leaves_out_the_same_columns(tmp_path, loans):
    people = loans[1].rename_axis("id")
    people.assign(closed=people.age.where(people.risky | (people.index < 3))).to_csv(
        tmp_path / "people.csv"
    )
    (tmp_path / "visits.csv").write_text("id,person_id,cost\n1,1,5\n2,2,5\n")
    with proofwalk.learn(tmp_path, target="people.risky") as model:
        assert "people.closed is left out: it is filled or empty" in repr(model)
        assert "has an empty “income” cell" in model.rules[0].text
        assert model.train.accuracy == 1
        assert "If income were " in str(model.counterfactuals("risky(0)"))
    (tmp_path / "task.toml").write_text('[read]\n"people.closed" = "keep"')
    assert "closed_is_empty" in str(record_of(tmp_path, Options("risky")).sources.texts)
