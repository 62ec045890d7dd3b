import re
import shlex

import pandas as pd
import pytest

import proofwalk

ROWS = pd.DataFrame(
    {
        "smoker": ["yes", "no"] * 60,
        "town": ["a", "b", "c"] * 40,
        "charges": [(1000 if n % 2 else 15000) + 7 * n for n in range(120)],
    }
)


@pytest.mark.parametrize(
    ("target", "positives", "said"),
    [
        ("charges>=15000", 60, "at least 15,000"),
        ("Charges > 15,000", 59, "over 15,000"),
        ("charges<15000", 60, "under 15,000"),
        ("charges=<15000", 61, "at most 15,000"),
    ],
)
def test_a_comparison_makes_two_classes(target, positives, said):
    with proofwalk.learn(ROWS, target=target) as model:
        assert model.train.tp + model.train.fn == positives
        assert said in model.rules[0].text
        assert "charges" not in model.explainer.model.schema.columns


def test_a_saved_model_cuts_test_rows_alike(tmp_path):
    with proofwalk.learn(ROWS, target="charges>=15000") as model:
        model.save(tmp_path / "m.model")
    test = pd.DataFrame({"smoker": "yes", "town": "a", "charges": [15000, 14999.5, None]})
    with proofwalk.load(tmp_path / "m.model") as model:
        counts = model.score(test)
    assert (counts.tp, counts.fp, counts.total) == (1, 1, 2)


def test_the_refusal_suggests_a_target_that_works_in_a_database(tmp_path):
    rows = ROWS.assign(smoker=["no"] * 10 + [*ROWS.smoker[10:]])  # An exact copy would be a leak.
    rows.rename_axis("id").to_csv(tmp_path / "people.csv")
    with pytest.raises(proofwalk.Error, match="too many") as refusal:
        proofwalk.learn(tmp_path, target="people.charges")
    [target] = shlex.split(re.search(r"--target ('.*')", str(refusal.value))[1])
    with proofwalk.learn(tmp_path, target=target) as model:
        assert [rule.clause for rule in model.rules] == [
            "charges_at_least_15000(A) :- smoker(A, yes)."
        ]


def test_dates_are_cut_too():
    rows = ROWS.assign(charges=["2024-03-01", "2023-12-31"] * 60)
    with proofwalk.learn(rows, target="charges>=2024-01-01") as model:
        assert (model.train.tp, model.train.tn) == (60, 60)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "charges>=much"}, "needs one number"),
        ({"target": "charges>="}, "needs one number"),
        ({"target": "charges>=99999"}, "always under 99,999: it runs from 1007 to 15,826"),
        ({"target": "town>3"}, "cannot be compared"),
        ({"target": "charges>=15000", "pos": "no"}, "Leave out --pos"),
    ],
)
def test_a_bad_comparison_is_refused(options, message):
    with pytest.raises(proofwalk.Error, match=message):
        proofwalk.learn(ROWS, **options)
