"""Files that release 0.2.0 wrote open whole. Every expected value is what that release gives,
with its numbers such as 20240131 as dates.

Their data is synthetic. Users hold files like these, so never write them again: add new ones.
"""

import shutil

import pytest

import proofwalk
from proofwalk.ilp.store.outcomes import Counts
from proofwalk.webui.study import design as designs
from proofwalk.webui.study import results
from proofwalk.webui.study.app import create_app
from proofwalk.webui.study.store import reading
from proofwalk.webui.study.summary import summarise
from support import FIXTURES
from support.studies import filled, rows

RELEASED = FIXTURES / "0.2.0"


@pytest.fixture(scope="module", params=["as released", "saved again"])
def opened(request, tmp_path_factory):
    def load(name):
        model = proofwalk.load(RELEASED / f"{name}.model")
        if request.param == "as released":
            return model
        with model:
            model.save(path := tmp_path_factory.mktemp("again") / f"{name}.model")
        return proofwalk.load(path)

    return load


def clauses(model):
    return [rule.clause for rule in model.rules]


def holding(model, goal, cases):
    verdicts = {case: model.predict(goal.format(case)) for case in cases}
    assert set(verdicts.values()) <= {"yes", "no"}
    return [case for case in cases if verdicts[case] == "yes"]


def test_a_prolog_task_keeps_its_pictures_wording_and_corrections(opened):
    with opened("pets") as model:
        assert clauses(model) == [r"hunts(A) :- hungry(A), \+is(A, rabbit)."]
        assert model.train == Counts(3, 0, 0, 4, 0)
        corrections = ["forbid striped/1", "add hungry(max)", "negative hunts(bo)"]
        assert list(map(str, model.corrections)) == corrections
        assert holding(model, "hunts({})", ["tom", "max", "bo", "bun"]) == ["tom", "max"]
        assert model.why("hunts(tom)").text == "Tom the Bold hunts."
        for pet, file in (("tom", "pictures/tom.png"), ("rex", "pictures/dog.png")):
            [picture] = model.why(f"hunts({pet})").pictures
            assert picture.file == file and model.explainer.album.thumbnail(picture)
        with model.correct(undo=2) as undone:
            assert undone.predict("hunts(max)") == "no"


def test_a_table_keeps_its_dates_percentages_and_corrected_cell(opened):
    with opened("accounts") as model:
        assert clauses(model) == [
            "approved(A) :- opened(A, B), B@>=date(1997, 1, 1), rate(A, C), C=<18."
        ]
        assert "on or after 1997-01-01" in model.rules[0].text
        assert model.train == Counts(27, 0, 0, 33, 0)
        assert list(map(str, model.corrections)) == ["positive approved(a10)", "add rate(a10,7)"]
        assert holding(model, "approved({})", ["a0", "a1", "a2", "a10"]) == ["a1", "a2", "a10"]
        assert holding(model, "rate(a10, {})", [7, 25]) == [7]
        new = model.predict_rows(RELEASED / "accounts-new.csv")
        assert [row.label for row in new] == ["yes", "no", "no", "yes", "no", "no"]
        with model.correct(undo=[1, 2]) as undone:
            assert holding(undone, "rate(a10, {})", [7, 25]) == [25]


def test_a_database_keeps_its_dates(opened):
    with opened("shop") as model:
        assert clauses(model) == [
            "loyal(A) :- has_order(A, B), placed(B, C), C@>=date(2024, 1, 1)."
        ]
        assert "on or after 2024-01-01" in model.rules[0].text
        assert model.train == Counts(8, 0, 0, 22, 0)
        assert holding(model, "loyal({})", range(1, 7)) == [2]


def test_a_fuzzy_table_keeps_its_corrections_of_dates(opened):
    with opened("contracts") as model:
        rule = "renewed(A) :- signed(A, B), B@>=date(2022, 5, 1), seats(A, C), C>=10"
        assert clauses(model) == [f"{rule}, B@=<date(2099, 12, 31)."]
        assert list(map(str, model.corrections)) == [
            "positive renewed(c0)",
            "add signed(c0,date(2023,3,15))",
            "remove signed(c4,date(2021,5,15))",
            f"require B@=<date(2099,12,31) in the rule {rule}",
        ]
        assert model.train == Counts(28, 0, 1, 31, 0)
        assert holding(model, "renewed(c{})", range(12)) == [0, 2, 3, 6, 8, 10]
        assert "9999-12-31" in repr(model.why_not("renewed(c7)"))
        assert "signed from 2022-05-01" in repr(model.explainer.why("renewed(c2)"))
        days = ["2022-05-03", "2023-03-15", "2021-05-15"]
        assert holding(model, "signed(c0, {})", days) == ["2023-03-15"]
        assert holding(model, "signed(c4, {})", days) == []
        with model.correct(undo=[1, 2, 3, 4]) as undone:
            assert holding(undone, "signed(c0, {})", days) == ["2022-05-03"]
            assert holding(undone, "signed(c4, {})", days) == ["2021-05-15"]


def test_given_rules_keep_their_comparisons_of_dates_and_their_arithmetic_on_them(opened):
    with opened("post") as model:
        assert clauses(model) == [
            "late(A) :- due(A, B), has_scan(A, C), date(C, D), D@>B.",
            "late(A) :- due(A, B), B@<date(2023, 11, 1).",
            "late(A) :- in_december(A), due(A, B), B@>date(2023, 12, 28).",
        ]
        [helper] = model.explainer.model.record.theory.helpers
        assert (helper.file, helper.line) == ("rules.pl", 6)
        assert model.train == Counts(16, 1, 0, 23, 0)
        late = [1, 2, 3, 4, 10, 12, 13, 16, 19, 20, 23, 24, 29, 31, 34, 37, 39]
        assert holding(model, "late({})", range(1, 41)) == late


def test_a_table_that_init_wrote_is_learned_with_its_dates():
    with proofwalk.learn(RELEASED / "written") as model:
        assert "on or after 2022-06-01" in model.rules[0].text
        new = model.predict_rows(RELEASED / "written-new.csv")
        assert [row.label for row in new] == ["no", "no", "yes"]


def test_facts_may_be_added_where_a_column_is_called_date(tmp_path):
    facts = "due(5, date(2024,1,9)). date(scan_105, 2024-01-10)."
    (tmp_path / "new.pl").write_text(facts)
    with proofwalk.load(RELEASED / "post.model", facts=tmp_path / "new.pl") as model:
        assert model.predict("late(5)") == model.predict("date(scan_105, 2024-01-10)") == "yes"


def test_an_ontology_keeps_its_classes_and_properties(opened):
    with opened("zoo") as model:
        assert clauses(model) == ["positive(A) :- is(A, bird), eats(A, B)."]
        assert model.train == Counts(2, 0, 0, 3, 0)
        assert holding(model, "positive({})", ["hedy", "olga", "sam", "tom"]) == ["hedy", "olga"]


def test_a_fuzzy_model_keeps_its_degrees(opened):
    with opened("parcels") as model:
        assert clauses(model) == [
            "size(A, medium) :- weight(A, B), B>=8, B=<17.",
            r"size(A, small) :- weight(A, B), B=<10, \+size(A, medium).",
            r"size(A, large) :- \+size(A, medium), \+size(A, small).",
        ]
        assert holding(model, "size(1, {})", ["small", "medium", "large"]) == ["large"]
        new = model.predict_rows(RELEASED / "parcels-new.csv")
        assert [row.label for row in new] == ["small", "medium", "medium", "large"]
        assert [row.degree for row in new] == pytest.approx([17 / 18, 0.5625, 0.9375, 0.96875])


def test_a_surrogate_keeps_its_quality_and_its_black_boxs_answers(opened):
    with opened("surrogate") as model:
        assert clauses(model) == [
            "size(A, large) :- weight(A, B), B>=17.",
            r"size(A, small) :- \+size(A, large).",
        ]
        assert (model.quality.unseen, model.quality.fidelity) == (15, 1)
        assert holding(model, "size({}, large)", ["r0", "r1"]) == ["r0", "r1"]
        remarks = [model.why(f"size({row}, large)").remark for row in ("r0", "r1")]
        assert ["black box disagrees" in remark for remark in remarks] == [True, False]


@pytest.fixture
def study(tmp_path):
    for name in ("study.toml", "study.sqlite", "pets.model"):
        shutil.copy(RELEASED / name, tmp_path)
    return tmp_path / "study.toml"


def test_a_study_gives_its_results(study, tmp_path):
    with reading(study.with_suffix(".sqlite")) as database:
        results.write(database, summarise(database), tmp_path / "results")
    answers = (tmp_path / "results/answers.csv").read_text(encoding="utf-8-sig").splitlines()
    assert [line.rpartition(",")[0] for line in answers[1:]] == [
        "1,full,hunts(tom),accuracy,6,6",
        "1,full,hunts(bun),accuracy,3,3",
        "1,full,hunts(max),prediction,yes,1",
        "1,full,,trust,4,4",
        "2,full,hunts(tom),accuracy,2,2",
    ]


def test_a_study_goes_on_where_its_participants_left_off(study):
    before = {table: rows(study, f"SELECT * FROM {table}") for table in ("answers", "events")}
    assert [event[3:6] for event in before["events"][:3]] == [
        ("", "why", 1),
        ("tell me more", "drill-down", 1),
        ("what are the rules?", "global", 0),
    ]
    design = designs.read(study)
    with design.explainer.model.worker:
        for _ in range(2):
            client = create_app(design, study.with_suffix(".sqlite")).test_client()
        client.set_cookie("proofwalk-study-865e19140034", "first")
        assert "Thank you" in client.get("/").text
        client.set_cookie("proofwalk-study-865e19140034", "second")
        page = client.get("/").text
        assert "Page 2 of 4" in page and "what is Bun?" in page
        form, answers = filled(page)
        assert client.post("/answer", data=form | answers).status_code == 303
    assert rows(study, "SELECT * FROM events") == before["events"]
    *kept, added = rows(study, "SELECT * FROM answers")
    assert (kept, added[:5]) == (before["answers"], (2, "hunts(bun)", "accuracy", "7", 7))


@pytest.mark.parametrize("saved_again", [False, True])
def test_a_study_goes_on_when_its_models_dates_are_migrated(tmp_path, saved_again):
    for path in RELEASED.glob("contracts*"):
        shutil.copy(path, tmp_path)
    if saved_again:
        with proofwalk.load(tmp_path / "contracts.model") as model:
            model.save(tmp_path / "contracts.model")
    design = designs.read(study := tmp_path / "contracts-study.toml")
    with design.explainer.model.worker:
        client = create_app(design, study.with_suffix(".sqlite")).test_client()
        client.set_cookie("proofwalk-study-e03ebdf1f7b4", "first")
        assert "Page 1 of 2" in client.get("/").text


def test_a_study_that_stored_no_facts_refuses_those_that_flip_a_verdict(study):
    study.write_text('facts = "new.pl"\n' + study.read_text())
    study.with_name("new.pl").write_text("is_a(tom, rabbit).")
    design = designs.read(study)
    with design.explainer.model.worker, pytest.raises(proofwalk.Error, match="other facts"):
        create_app(design, study.with_suffix(".sqlite"))
