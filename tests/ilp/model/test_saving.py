"""No save loses work that a file holds."""

import shutil
import subprocess
import sys

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.ilp.model import modelfile
from proofwalk.ilp.model.saving import save_model
from proofwalk.ilp.task.correction import Correction
from proofwalk.ilp.task.sources import Sources

ONE, OTHER = "colour(rex, red)", "colour(rex, blue)"


def dogs(target="bites", name="dogs", more=""):
    background = f"""
        :- modeh(1, {target}(+dog)). :- modeb(1, angry(+dog)). :- modeb(1, colour(+dog, #colour)).
        angry(rex). angry(max). angry(ace). colour(bo, red). colour(lu, blue). {more}
    """
    positives = [f"{target}({dog})" for dog in ("rex", "max", "ace")]
    return proofwalk.Task(background, positives, [f"{target}(bo)", f"{target}(lu)"], name=name)


@pytest.fixture(scope="module")
def model():
    with proofwalk.learn(dogs()) as model:
        yield model


def held(folder):
    """The subjects of the corrections in each model of the folder."""
    return {
        path.name: [one.subject.replace(",", ", ") for one in modelfile.load(path).corrections]
        for path in folder.glob("*.model")
    }


def test_a_second_correction_to_the_same_output_keeps_the_first(model, run, tmp_path):
    model.save(tmp_path / "b.model")
    run("correct", "b.model", "--add", ONE, "-o", "c.model")
    (tmp_path / "c.model").chmod(0o600)
    assert "c.corrected.model" in run("correct", "b.model", "--add", OTHER, "-o", "c.model").stderr
    assert held(tmp_path) == {"b.model": [], "c.model": [OTHER], "c.corrected.model": [ONE]}
    assert (tmp_path / "c.corrected.model").stat().st_mode & 0o777 == 0o600


def test_a_chat_keeps_what_its_output_held_and_undoes_its_own_without_a_backup(model, tmp_path):
    model.correct(add=ONE).save(tmp_path / "c.model")
    chat = model.chat(tmp_path / "c.model")
    chat.ask("That's wrong, ignore colour")
    assert "c.corrected.model" in chat.ask("keep it").text
    chat.ask("undo the first correction")
    assert chat.ask("keep it").text.endswith("c.model.")
    assert held(tmp_path) == {"c.model": [], "c.corrected.model": [ONE]}


def test_python_warns_of_a_backup_and_needs_none_to_undo(model, tmp_path):
    path, better = tmp_path / "m.model", model.correct(add=ONE)
    better.save(path)
    better.correct(undo=1).correct(add=OTHER).save(path)
    assert held(tmp_path) == {"m.model": [OTHER]}
    with pytest.warns(UserWarning, match=r"m\.corrected\.model"):
        model.save(path)
    assert held(tmp_path) == {"m.model": [], "m.corrected.model": [OTHER]}


@pytest.mark.parametrize("output", ["b.model", "c.model"])
def test_of_two_corrections_at_once_none_is_called_saved_and_lost(model, tmp_path, output):
    model.save(tmp_path / "b.model")
    command = [sys.executable, "-m", "proofwalk", "correct", "b.model", "-o", output, "--add"]
    runs = {
        fact: subprocess.Popen([*command, fact], cwd=tmp_path, stderr=subprocess.PIPE, text=True)
        for fact in (ONE, OTHER)
    }
    said = {fact: process.communicate(timeout=120)[1] for fact, process in runs.items()}
    saved = {fact for fact, process in runs.items() if process.returncode == 0}
    if output == "b.model":
        assert saved and set(held(tmp_path)[output]) == saved
        assert all("Try again" in said[fact] for fact in said.keys() - saved)
    else:
        assert sorted(held(tmp_path).values()) == [[], [OTHER], [ONE]]


def test_many_processes_that_save_at_once_lose_nothing(model, tmp_path):
    model.save(tmp_path / "m.model")
    script = """if 1:
        import sys; from pathlib import Path
        from proofwalk.ilp.model import modelfile, saving
        from proofwalk.ilp.task.correction import Correction
        record = modelfile.load(Path("m.model"))
        print(flush=True); input()
        for n in range(8):
            record.corrections = [Correction("add", f"p({sys.argv[1]}{n})")]
            saving.save_model(record, Path("m.model"))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    runs = [subprocess.Popen([sys.executable, "-c", script, name], **pipes) for name in "abc"]
    for process in runs:
        process.stdout.readline()
    for process in runs:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in runs:
        process.communicate(timeout=60)
    assert len({subject for each in held(tmp_path).values() for subject in each}) == 24


def test_learn_keeps_the_model_of_another_task_and_replaces_its_own(run, tmp_path):
    for name in "family", "beings":
        shutil.copytree(EXAMPLES / name, tmp_path / name)
    run("learn", "family")
    first = (tmp_path / "task.model").read_bytes()
    assert "another task, family. It is kept as task.family.model" in run("learn", "beings").stderr
    assert (tmp_path / "task.family.model").read_bytes() == first
    with (tmp_path / "beings/task.b").open("a") as file:
        file.write("is_a(flopsy, rabbit).\n")
    assert "kept" not in run("learn", "beings").stderr
    assert held(tmp_path).keys() == {"task.model", "task.family.model"}


def test_a_task_of_the_same_name_is_told_by_its_target(model, tmp_path):
    model.save(tmp_path / "m.model")
    with proofwalk.learn(dogs("barks")) as other, pytest.warns(UserWarning, match="another task"):
        other.save(tmp_path / "m.model")


@pytest.mark.parametrize(("columns", "is_other"), [("id,a,b,y", False), ("id,p,q,y", True)])
def test_a_table_of_the_same_name_is_told_by_its_columns(tmp_path, recwarn, columns, is_other):
    for header, size in ("id,a,b,y", 40), (columns, 50):
        rows = (
            f"r{n},{n % 10},{'uv'[n % 3 == 0]},{'yes' if n % 10 > 4 else 'no'}" for n in range(size)
        )
        (tmp_path / "data.csv").write_text("\n".join([header, *rows]))
        with proofwalk.learn(tmp_path / "data.csv", target="y", id="id") as learned:
            learned.save(tmp_path / "data.model")
    assert (tmp_path / "data.data.model").exists() == is_other


def test_a_file_of_another_program_is_kept(model, tmp_path):
    (tmp_path / "words.model").write_bytes(b"vectors")
    with pytest.warns(UserWarning, match=r"words\.old\.model"):
        model.save(tmp_path / "words.model")
    assert (tmp_path / "words.old.model").read_bytes() == b"vectors"


@settings(max_examples=25)
@for_all(st.lists(st.tuples(st.sampled_from("st"), st.sets(st.sampled_from("abc"))), max_size=6))
def test_all_that_was_saved_is_in_some_file(model, tmp_path_factory, saves):
    folder = tmp_path_factory.mktemp("saves")
    for title, subjects in saves:
        record = model.explainer.model.record.portable()
        record.sources = Sources(record.sources.entry, record.sources.texts, title=title)
        record.corrections = [Correction("add", subject) for subject in subjects]
        save_model(record, folder / "m.model")
    files = [modelfile.load(path) for path in folder.iterdir()]
    for title, subjects in saves:
        alike = (file for file in files if file.sources.title == title)
        assert any(subjects <= {one.subject for one in file.corrections} for file in alike)


@pytest.mark.parametrize("how", ["as it was", "edited", "unused", "linked", "moved"])
def test_export_refuses_a_picture_of_the_task(beings, tmp_path, how):
    shutil.copytree(EXAMPLES / "beings", tmp_path / "beings")
    path = picture = tmp_path / "beings/pictures" / ("yeti.png" if how == "unused" else "cat.png")
    if how == "moved":
        path = picture = picture.rename(tmp_path / "pet.png")
    elif how != "as it was":
        picture.write_bytes(b"drawn since")
    if how == "linked":
        (path := tmp_path / "link.png").symlink_to(picture)
    before = picture.read_bytes()
    with pytest.raises(proofwalk.Error, match="task's own files"):
        beings.export(path)
    assert picture.read_bytes() == before


def test_export_refuses_an_edited_source_and_replaces_its_own_files(tmp_path):
    (tmp_path / "t.b").write_text(":- modeh(1, t(+a)). :- modeb(1, p(+a)). :- [facts].")
    (tmp_path / "t.f").write_text("t(a). t(b).")
    (tmp_path / "facts.pl").write_text("p(a). p(b).")
    (tmp_path / "out").mkdir()
    with proofwalk.learn(tmp_path / "t") as learned:
        (tmp_path / "facts.pl").write_text("p(a). p(b). p(c).")
        with pytest.raises(proofwalk.Error, match="task's own files"):
            learned.export(tmp_path / "facts.pl")
        for name in 2 * ["out/facts.pl", "rules.svg"]:
            learned.export(tmp_path / name)
    assert (tmp_path / "facts.pl").read_text() == "p(a). p(b). p(c)."


def test_a_saved_chat_keeps_the_earlier_dialogue(run, beings_file, tmp_path):
    run("chat", beings_file, "--save", "talk.aif.json", stdin="who is Bobby\n")
    assert "talk.old.aif.json" in run("chat", beings_file, "--save", "talk.aif.json").stderr
    assert "who is Bobby" in (tmp_path / "talk.old.aif.json").read_text()
