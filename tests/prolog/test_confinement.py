"""A task reads its own folder, and the folders that the user allows."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

import proofwalk
from proofwalk.prolog.errors import Error

TASK = {
    "task/t.b": ":- modeh(1,g(+t)). :- modeb(1,p(+t)). :- determination(g/1,p/1).\np(a). p(b).\n",
    "task/t.f": "g(a).\ng(b).\n",
    "task/t.n": "g(c).\n",
    "task-private/more.pl": "secret(marker).\n",
    "task-private/held.f": "g(a).\n",
    "task-private/words.toml": "# marker\n",
    "task-private/rows.csv": "id,size,y\n"
    + "".join(f"{n},{n % 7},{n % 7 > 3}\n" for n in range(20)),
}
REFUSAL = "outside the task's folder.*--allow task-private$"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TASK.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def add(directive):
    Path("task/t.b").write_text(f"{TASK['task/t.b']}:- {directive}.\n")


def link(name, target):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).unlink(missing_ok=True)
    Path(name).symlink_to(Path(target).resolve())


@pytest.mark.parametrize(
    "directive",
    [
        "consult('../task-private/more.pl')",
        "['../task-private/more']",
        "include('sub/../../task-private/more')",
        "ensure_loaded('HERE/task-private/more')",
        "use_module('../task-private/more', [secret/1])",
        "load_files(['../task-private/more'], [])",
        "[linked]",
        "['door/more']",
        "set(test_pos, '../task-private/held.f')",
        "set(test_neg, ['task-private/held.f'])",
    ],
)
def test_a_file_outside_is_refused_until_its_folder_is_allowed(directive, tmp_path):
    link("task/linked.pl", "task-private/more.pl")
    link("task/door", "task-private")
    add(directive.replace("HERE", str(tmp_path)))
    with pytest.raises(Error, match=f"t.b:3: .*{REFUSAL}"):
        proofwalk.check("task")
    with proofwalk.learn("task", allow="task-private") as model:
        assert model.test or model.predict("secret(marker)")


@pytest.mark.parametrize(
    ("name", "target"), [("t.b", "more.pl"), ("t.n", "held.f"), ("t.toml", "words.toml")]
)
def test_the_tasks_own_files_cannot_be_links_to_elsewhere(name, target):
    link(f"task/{name}", f"task-private/{target}")
    with pytest.raises(Error, match=f"task/{name} links to .*{REFUSAL}"):
        proofwalk.check("task")


def test_folds_cannot_be_links_to_elsewhere():
    link("task/folds/1.f", "task-private/held.f")
    with pytest.raises(Error, match=REFUSAL):
        proofwalk.cv("task")


def test_an_allowed_folder_allows_no_other():
    Path("common").mkdir()
    Path("common/shared.pl").write_text(":- ['../task-private/more'].")
    add("['../common/shared']")
    with pytest.raises(Error, match=f"shared.pl:1: .*{REFUSAL}"):
        proofwalk.check("task", allow=["common"])
    assert proofwalk.check("task", trusted=True) == []
    with pytest.raises(Error, match="comon: --allow takes a folder"):
        proofwalk.check("task", allow=["comon"])


def test_what_the_user_names_is_read():
    link("work/t.b", "task/t.b")
    shutil.copy("task/t.f", "work")
    with proofwalk.learn("work/t.b", settings={"test_pos": "'task-private/held.f'"}) as model:
        assert model.test.total == 1
    link("work/rows.csv", "task-private/rows.csv")
    link("door", "task")
    assert proofwalk.check("door") == []
    with proofwalk.learn("work/rows.csv", target="y") as model:
        assert model.train.total == 20


@pytest.mark.parametrize(
    ("name", "target", "data", "column"),
    [
        ("tables/more.csv", "rows.csv", "tables", "rows.y"),
        ("tables/task.toml", "words.toml", "tables", "rows.y"),
        ("tables/rows.toml", "words.toml", "tables/rows.csv", "y"),
    ],
)
def test_data_brings_in_no_file_from_elsewhere(name, target, data, column):
    link(name, f"task-private/{target}")
    shutil.copy("task-private/rows.csv", "tables")
    with pytest.raises(Error, match=REFUSAL):
        proofwalk.check(data, target=column)
    with proofwalk.learn(data, target=column, allow="task-private") as model:
        assert model.train.total == 20


def test_a_model_keeps_what_was_allowed_and_needs_the_folder_no_more(run):
    Path("art").mkdir()
    Image.new("RGB", (4, 4)).save("art/a.png")
    Path("task/t.toml").write_text('[pictures]\na = "../art/a.png"\n')
    add("['../task-private/more']")
    assert "--allow task-private" in run("learn", "task", status=1).stderr
    assert "--allow art" in run("learn", "task", "--allow", "task-private", status=1).stderr
    run("learn", "task", "--allow", "task-private", "--allow", "art")
    picture = Path("art/a.png").read_bytes()
    shutil.rmtree("art"), shutil.rmtree("task-private")
    with proofwalk.load("t.model") as model:
        assert model.predict("secret(marker)")
        assert [*model.explainer.model.record.pictures.values()] == [picture]
