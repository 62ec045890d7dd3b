"""What is exported holds only what its proofs rest on, and other tools can read it."""

import json
import shutil

import pytest
from xaif import AIF

import proofwalk
from proofwalk.cli import EXAMPLES


@pytest.fixture(scope="module")
def patients(tmp_path_factory):
    path = tmp_path_factory.mktemp("patients") / "patients.csv"
    diagnoses = ["lupus", "gout", "asthma"]
    rows = (
        f"p{n},{20 + n},{diagnoses[n % 3]},{7001 + n % 4},{'yes' if n > 30 else 'no'}"
        for n in range(60)
    )
    path.write_text("\n".join(["name,age,diagnosis,salary,admitted", *rows]))
    with proofwalk.learn(path, target="admitted", id="name") as model:
        yield model


@pytest.mark.parametrize("goal", [None, "admitted(p40)", "admitted(p3)"])
@pytest.mark.parametrize("name", ["r.html", "r.svg", "r.aif.json"])
def test_an_export_has_no_column_that_no_rule_uses(patients, tmp_path, name, goal):
    patients.export(tmp_path / name, goal)
    assert_only_age((tmp_path / name).read_text())


def test_a_notebook_has_no_column_that_no_rule_uses(patients):
    answers = [patients, patients.why("admitted(p40)")]
    for question in "admitted(p40)?", "why admitted(p40)?", "why not admitted(p3)?":
        chat = patients.chat()
        chat.ask(question)
        answers += [chat.ask("show me"), chat.ask("why?")]
    for answer in answers:
        assert_only_age(answer._repr_html_())


def assert_only_age(text):
    assert "age" in text
    assert [
        word for word in ("diagnosis", "lupus", "gout", "asthma", "salary") if word in text
    ] == []


def test_a_picture_does_not_give_away_a_kind_that_the_proof_does_not_use(tmp_path):
    (tmp_path / "pictures").mkdir()
    shutil.copy(EXAMPLES / "beings/pictures/cat.png", tmp_path / "pictures/diabetic.png")
    (tmp_path / "t.b").write_text(":- modeh(1, t(+person)). old(ann). is_a(ann, diabetic).")
    (tmp_path / "t.f").write_text("t(ann).")
    for body, is_shown in ("old(X)", False), ("is_a(X, diabetic)", True):
        (tmp_path / "rules.pl").write_text(f"t(X) :- {body}.")
        with proofwalk.learn(tmp_path / "t", rules=tmp_path / "rules.pl") as model:
            html = model.why("t(ann)")._repr_html_()
        assert ("diabetic" in html, "data:image" in html) == (is_shown, is_shown)


def test_a_plot_has_only_the_features_of_its_proof(tmp_path):
    with proofwalk.learn(EXAMPLES / "beer") as beer:
        first, *others = beer.explainer.scales.values()
        goal = beer.explainer.examples[0].goal
        head = beer.explainer.knowledge.parse(goal)
    (tmp_path / "rules.pl").write_text(
        f"{head.name}(A, {head.args[1]}) :- {first.feature}(A, B), B > -1."
    )
    with proofwalk.learn(EXAMPLES / "beer", rules=tmp_path / "rules.pl") as model:
        model.export(tmp_path / "plot.svg", goal)
    text = (tmp_path / "plot.svg").read_text()
    assert "A plot of terms" in text and first.noun in text
    assert others and not any(scale.noun in text for scale in others)


def test_xaif_loads_a_dialogue_and_the_parts_for_aifdb_stand_at_the_top(beings, tmp_path):
    beings.export(tmp_path / "d.aif.json", "tracks_down(bobby, dandelion)")
    document = json.loads((tmp_path / "d.aif.json").read_text())
    loaded = AIF(document)
    assert loaded.is_valid_json_aif() and loaded.is_json_aif_dialog()
    assert loaded.get_speaker(document["locutions"][0]["nodeID"])[0].strip() == "Reader"
    assert "Default Inference" in set(loaded.get_csv("argument-relation")["relation"])
    for part in "nodes", "edges", "schemefulfillments", "participants", "locutions":
        assert document[part] == document["AIF"][part]
