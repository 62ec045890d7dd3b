"""Saved files that must always open, and those that must not."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import proofwalk
from proofwalk.ilp.model import modelfile
from proofwalk.ilp.store.outcomes import Counts
from proofwalk.webui.study.store import Participant, Store, reading
from support import FIXTURES

# Users hold files like these, whose data is synthetic. Never write them again: add new ones.
FIELDS = json.loads(zipfile.ZipFile(FIXTURES / "table.model").read("model.json"))
OUTCOMES = FIELDS["outcomes"]


def test_a_plain_model_opens():
    with proofwalk.load(FIXTURES / "plain.model") as model:
        assert len(model.rules) == 2
        assert model.train == Counts(37, 0, 0, 70, 0)
        assert model.why(model.explainer.model.store.example_texts("pos")[2])


def test_a_model_opens_although_its_task_would_now_be_refused():
    with proofwalk.load(FIXTURES / "misread.model") as model:
        assert (model.predict("t(a)"), model.predict("t(c)")) == ("yes", "no")
        assert sorted(notice.line for notice in model.warnings) == [1, 2, 3, 6]


def test_a_corrected_fuzzy_table_opens(tmp_path):
    (tmp_path / "new.csv").write_text("id,income,colour\nx,4900,red\ny,900,blue\n")
    with proofwalk.load(FIXTURES / "table.model") as model:
        record = model.explainer.model.record
        assert model.train == Counts(26, 0, 0, 14, 0)
        assert list(map(str, model.corrections)) == ["positive approved(r26)"]
        assert record.overwritten == [(None, 26, "no")]
        assert record.fuzzy_widths == {"income 5000": 900, "income 4800": 1100}
        assert [record.table.columns["income"].cell(n) for n in range(3)] == [2700, 4200, 7300]
        assert [row.label for row in model.predict_rows(tmp_path / "new.csv")] == ["yes", "no"]
        model.save(tmp_path / "again.model")
    assert modelfile.load(tmp_path / "again.model").corrections[0].before


def test_a_study_database_opens(tmp_path):
    path = Path(shutil.copy(FIXTURES / "study.sqlite", tmp_path))
    store = Store(path, "A synthetic study", "design", ["words"])
    assert (who := store.find("secret")) == Participant(1, "words", 2)
    assert store.lines(who, "ancestor(a,b)") == ["why"]
    with reading(path) as database:
        answers = database.execute("SELECT question, answer, score FROM answers ORDER BY 1")
        assert list(map(tuple, answers)) == [("prediction", "yes", 1), ("trust", "4", 4)]


@pytest.fixture
def refusal(tmp_path):
    def message(fields, extra="notes", method=zipfile.ZIP_DEFLATED):
        path = tmp_path / "bad.model"
        with zipfile.ZipFile(FIXTURES / "table.model") as old, zipfile.ZipFile(path, "w") as new:
            new.writestr("model.json", json.dumps(fields), method)
            new.writestr(extra, "")
            for name in old.namelist()[1:]:
                new.writestr(name, old.read(name))
        with pytest.raises(proofwalk.Error) as caught:
            modelfile.load(path)
        assert caught.value.file == str(path)
        return caught.value.message

    return message


@pytest.mark.parametrize("name", FIELDS)
def test_a_missing_or_wrong_field_is_refused(refusal, name):
    assert "damaged" in refusal({key: FIELDS[key] for key in FIELDS.keys() - {name}})
    for wrong in (True, [True], {"a": []}):
        assert "damaged" in refusal(FIELDS | {name: wrong})


def saved_again():
    modelfile.write(modelfile.load(FIXTURES / "table.model"), file := io.BytesIO())
    return json.loads(zipfile.ZipFile(file).read("model.json"))


def test_a_missing_or_wrong_field_of_todays_format_is_refused(refusal):
    fields = saved_again()
    assert fields["format"] == 2
    for part in (fields, fields["model"], fields["table"]):
        for name in list(part):
            value = part.pop(name)
            assert "damaged" in refusal(fields)
            for wrong in (True, [True]):
                part[name] = wrong
                assert "damaged" in refusal(fields)
            part[name] = value


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3, "sources": None}, "A newer proofwalk"),
        ({"format": 0}, "damaged"),
        ({"entry": "gone.b"}, "damaged"),
        ({"rules": []}, "damaged"),
        ({"outcomes": OUTCOMES | {"pos": OUTCOMES["pos"] | {"size": 1}}}, "damaged"),
        ({"pictures": {"a.png": "pictures/gone"}}, "damaged"),
        ({"pictures": {"a.png": "../a.png"}}, "points outside"),
        ({"entry": "/task.b"}, "points outside"),
    ],
)
def test_a_model_at_odds_with_itself_is_refused(refusal, change, message):
    assert message in refusal(FIELDS | change)


def test_a_bad_zip_is_refused(refusal, monkeypatch, tmp_path):
    assert "points outside" in refusal(FIELDS, extra="..\\a")
    assert "damaged" in refusal(FIELDS, method=zipfile.ZIP_BZIP2)
    (tmp_path / "cut.model").write_bytes((FIXTURES / "plain.model").read_bytes()[:-50])
    with pytest.raises(proofwalk.Error, match="damaged"):
        modelfile.load(tmp_path / "cut.model")
