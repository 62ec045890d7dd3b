import re
import zipfile

import numpy as np
import pandas as pd
import pytest

import proofwalk
from proofwalk.explain.blackbox import CONFIRMED, GONE, REFUSED, SILENT
from proofwalk.webui.app import create_app
from support import ROOT

ODD = "approved(r0)"
DISAGREES = "The black box disagrees with these rules here: it says that r0 is not approved."


def bank(rows):
    """Approves from 3000, but for one odd case, and wants 4000 of one age."""
    needed = np.where(rows["age"] == 77, 4000, 3000)
    return (rows["income"] >= needed) & (rows["age"] != 41) & (rows["job"] == "Clerk")


@pytest.fixture(scope="module")
def loans():
    rows = [(5000, 41, "Clerk"), (1000, 77, "Clerk"), (1000, 41, "Clerk"), (5000, 30, "none")]
    rows += [
        (income, age, job)
        for income in range(1000, 5100, 100)
        for age in (30, 50, 80)
        for job in ("Clerk", "none")
    ]
    frame = pd.DataFrame(rows, columns=["income", "age", "job"]).astype({"job": "category"})
    with proofwalk.surrogate(bank, frame, target="approved") as model:
        yield model


def test_reports_its_quality(loans):
    quality = loans.quality
    assert (quality.unseen, quality.rules, quality.conditions) == (63, 1, 2)
    assert quality.fidelity == loans.test.accuracy > 0.95
    assert quality.completeness == pytest.approx((loans.test.tp + loans.test.fp) / 63)
    assert quality.stability > 0.95
    assert str(quality) in repr(loans)


def test_says_when_it_disagrees(loans):
    chat = loans.chat()
    told = [repr(loans.why(ODD)), repr(loans.why_not(ODD)), loans.counterfactuals(ODD).note]
    told += [chat.ask(line).text for line in ("is r0 approved?", "why?")]
    assert [text.count(DISAGREES) for text in told] == [1] * 5
    page = create_app(loans.explainer).test_client().get("/why", query_string={"goal": ODD})
    assert DISAGREES in page.text
    assert "black box" not in repr(loans.why_not("approved(r1)"))


def test_commands_say_so_from_a_saved_model(loans, run, tmp_path):
    loans.save(path := tmp_path / "loans.model")
    assert not [name for name in zipfile.ZipFile(path).namelist() if "pickle" in name]
    assert DISAGREES in run("why", path, ODD).stdout
    with proofwalk.load(path) as saved:
        assert saved.quality == loans.quality
        assert saved.counterfactuals("approved(r3)")[0].text.endswith(GONE)
        assert saved.what_if(ODD, remove=["income(r0, 5000)"]).text.endswith(GONE)


def test_counterfactuals_are_those_that_the_black_box_confirms(loans):
    [further] = loans.counterfactuals("approved(r1)")
    assert (further.add, further.text.endswith(CONFIRMED)) == (["income(r1,4000)"], True)
    assert loans.counterfactuals("approved(r3)")[0].add == ["job(r3,'Clerk')"]
    assert repr(loans.counterfactuals("approved(r2)")) == REFUSED
    chat = loans.chat()
    chat.ask("is r2 approved?")
    assert chat.ask("what would have to change?").text == REFUSED


@pytest.mark.parametrize(("income", "said"), [(3500, "disagrees"), (4500, CONFIRMED)])
def test_a_what_if_is_put_to_the_black_box(loans, income, said):
    answer = loans.what_if("approved(r1)", [f"income(r1, {income})"], ["income(r1, 1000)"])
    assert (answer.verdict, said in answer.text) == ("yes", True)


def test_several_classes_from_an_array():
    def size(X):
        return np.where(X[:, 0] == 100, "small", np.array(["small", "mid", "big"])[X[:, 0] // 40])

    with proofwalk.surrogate(size, np.arange(120).reshape(-1, 1)) as model:
        said = "it says that r100 has the class small."
        assert repr(model.why("class(r100, big)")).endswith(said)
        assert model.rather_than("class(r100, big)", "mid").text.endswith(said)
        assert model.counterfactuals("class(r0, mid)")[0].add == ["x0(r0,40)"]


def test_a_black_box_that_reads_no_facts_confirms_nothing():
    def by_name(cases):
        return [int(case.args[0][1:]) % 2 for case in cases]

    with proofwalk.surrogate(by_name, ROOT / "proofwalk/examples/trains") as model:
        assert model.what_if("eastbound(t1)", remove=["has_car(t1, t1a)"]).text.endswith(SILENT)


@pytest.mark.parametrize(
    ("predict", "message"),
    [
        (lambda X: X[:, 0] / 7, "not scores"),
        (lambda X: X, "one class for each case"),
        (lambda X: [1] * len(X), "answers 1 on every case"),
        (None, "must be a function"),
    ],
)
def test_refuses_what_is_no_classifier(predict, message):
    with pytest.raises(proofwalk.Error, match=message):
        proofwalk.surrogate(predict, np.arange(40).reshape(20, 2))


def test_the_manuals_code_runs(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    names = {}
    manual = (ROOT / "docs/surrogates.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.S)), names)
    with names["forest_rules"] as forest, names["network_rules"] as network:
        assert min(forest.quality.fidelity, network.quality.fidelity) > 0.8
        assert "in_front_of" in network.rules[0].clause
        assert network.counterfactuals("eastbound(t1)")[0].text.endswith(CONFIRMED)


def test_a_tables_own_labels_are_ignored(tmp_path):
    rows = "".join(f"{n % 10},{n // 10},{n % 10 > 4}\n" for n in range(60))
    (tmp_path / "t.csv").write_text(f"a,b,ok\n{rows}")

    def predict(cases):
        return [case.facts("b", case.args[0], None)[0][1] > 2 for case in cases]

    with proofwalk.surrogate(predict, tmp_path / "t.csv", target="ok") as model:
        assert model.quality.fidelity == 1 and "b(A" in model.rules[0].clause


def test_weighted_rules_imitate_a_sum():
    frame = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (400, 5)), columns=[*"abcde"])
    with proofwalk.surrogate(lambda rows: rows.sum(axis=1) >= 3, frame, form="weighted") as model:
        assert model.quality.fidelity == 1
        found = model.counterfactuals("positive(r0)")
        assert len(found[0].add) == 1 + abs(frame.iloc[0].sum() - 2.5) // 1
        assert "probability" in found[0].text and found[0].text.endswith(CONFIRMED)
