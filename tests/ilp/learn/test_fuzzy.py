"""`learn --fuzzy`."""

import pytest

import proofwalk
from proofwalk.cli import EXAMPLES


def test_degrees_agree_everywhere_and_are_saved(tmp_path):
    rows = tmp_path / "t.csv"
    lines = (f"r{n},{n}.5,{'abc'[n // 20]}\n" for n in range(60))
    rows.write_text("id,size,kind\n" + "".join(lines))
    with proofwalk.learn(rows, target="kind", id="id", fuzzy=True) as model:
        model.save(tmp_path / "m.model")
    with proofwalk.load(tmp_path / "m.model") as model:
        found = model.predict_rows(rows)
        assert "".join(row.label for row in found) == "a" * 20 + "b" * 20 + "c" * 20
        assert found[0].degree == pytest.approx(21 / 22)
        assert model.rules[0].as_json()["weight"] == pytest.approx(21 / 22)
        assert repr(model.rules[0]).endswith("and has the weight 0.95")
        assert found[19].degree < 0.6 and found[40].degree < 0.6
        for row in (found[n] for n in (0, 19, 20, 40, 59)):
            goal = f"kind({row.id}, {row.label})"
            assert model.predictions(goal)[0].degree == row.degree
            assert row.reason.endswith(model.why(goal).remark)


def test_a_task_with_no_numbers_is_refused():
    with pytest.raises(proofwalk.Error, match="Leave out --fuzzy"):
        proofwalk.learn(EXAMPLES / "beings", fuzzy=True)
