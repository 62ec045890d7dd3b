"""Killed processes, a full disk, Ctrl-C, and input past the limits."""

import io
import os
import resource
import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.ilp.running.interruption import Interrupted
from proofwalk.webui import uploads
from proofwalk.webui.app import create_app
from proofwalk.webui.study import app as study
from proofwalk.webui.study import design
from support import FIXTURES
from support.processes import SLOW, ending, interrupted, start
from support.studies import filled, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
OLD = (FIXTURES / "plain.model").read_bytes()


@pytest.fixture
def folder(tmp_path):
    """Holds an old model, which must stay whole."""
    shutil.copy(FIXTURES / "plain.model", tmp_path / "old.model")
    yield tmp_path
    assert (tmp_path / "old.model").read_bytes() == OLD
    assert not list(tmp_path.glob(".*"))


def test_the_server_outlives_its_worker(given, capfd):
    model = given(SLOW, "t(X) :- p(X). t(X) :- q(X).", trusted=True)
    client = create_app(model.explainer).test_client()
    with ThreadPoolExecutor() as pool:
        page = pool.submit(client.get, "/why?goal=t(slow)")
        while "busy" not in capfd.readouterr().err and not page.done():
            time.sleep(0.02)
        model.explainer.model.worker._process.kill()
        assert "Prolog stopped before it answered" in page.result().text
    assert client.get("/why.json?goal=t(a)").json["verdict"] == "yes"


def test_a_tables_given_rules_outlive_their_worker(tmp_path):
    rows = "".join(f"r{n},{n * 1.5},{'yes' if n > 9 else 'no'}\n" for n in range(20))
    (tmp_path / "t.csv").write_text(f"id,size,ok\n{rows}")
    (tmp_path / "own").mkdir()
    (tmp_path / "own/rules.pl").write_text("ok(X) :- big(X). big(X) :- size(X, S), S > 14.")
    with proofwalk.learn(tmp_path / "t.csv", target="ok", rules=tmp_path / "own/rules.pl") as model:
        model.explainer.model.worker.close()
        assert model.why("ok(r16)").kind == "learned"


def test_a_forked_process_leaves_its_parents_worker_alone():
    script = """if 1:
        import os, sys
        from proofwalk.prolog.worker import Worker
        worker = Worker()
        first = worker._process
        if not os.fork():
            sys.exit(worker.questions.text("a") != "a")
        assert os.wait()[1] == 0
        assert worker.questions.text("b") == "b" and worker._process is first"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_kill_during_a_save_leaves_nothing(folder):
    script = (
        "import os; from pathlib import Path;"
        "from proofwalk.ilp.model import modelfile as m, saving;"
        "os.fsync = lambda _: os.kill(os.getpid(), 9);"
        f"saving.save_model(m.load(Path({str(FIXTURES / 'table.model')!r})), Path('old.model'))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=folder).returncode == -9


def test_a_full_disk(folder):
    args = "learn", EXAMPLES / "family", "-o", "old.model"
    saving = start(folder, *args, limit=(resource.RLIMIT_FSIZE, 1000))
    assert "old.model: Cannot write here: File too large" in ending(saving, 1)
    with Path("/dev/full").open("w") as full:
        assert "No space left" in ending(start(folder, "rules", "old.model", stdout=full), 1)


@contextmanager
def no_room():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_under_a_server(tmp_path, beings_file):
    with no_room(), pytest.raises(proofwalk.Error, match="no room for this upload"):
        uploads.unpack([("t.b", io.BytesIO(b"p(a)."))], tmp_path)
    planned = design.read(write(tmp_path, beings_file))
    with planned.explainer.model.worker:
        client = study.create_app(planned, tmp_path / "study.sqlite").test_client()
        form = filled(client.get("/").text)[0] | {"agree": "yes"}
        with no_room():
            page = client.post("/consent", data=form)
        assert (page.status_code, "This was not stored" in page.text) == (503, True)
        assert client.post("/consent", data=form).status_code == 303


def test_a_save_replaces_only_a_file(beings, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(proofwalk.Error, match="a folder or a device"):
        beings.save(tmp_path / "pipe")


def test_a_save_follows_a_link_and_spares_a_protected_file(beings, tmp_path):
    link, real = tmp_path / "link.model", tmp_path / f"{'x' * 248}.model"
    link.symlink_to(real)
    beings.save(link)
    assert (link.is_symlink(), zipfile.is_zipfile(real)) == (True, True)
    real.chmod(0o444)
    with pytest.raises(proofwalk.Error, match="read-only"):
        beings.save(link)


def test_no_model_is_saved_that_could_not_be_opened(beings, folder, monkeypatch):
    monkeypatch.setattr("proofwalk.ilp.model.modelfile.MAX_UNPACKED_BYTES", 100)
    with pytest.raises(proofwalk.Error, match="too large to open"):
        beings.save(folder / "old.model")


def test_ctrl_c_in_learning_offers_the_rules_so_far(folder):
    (folder / "old.partial.pl").write_text("mine")
    said = interrupted(folder, "learn", "t", "--strategy", "aleph", "-o", "old.model")
    assert "% Partial" in said and "t(A) :- p(A)." in said
    assert "t(A) :- p(A)." in (folder / "old.partial2.pl").read_text()
    assert (folder / "old.partial.pl").read_text() == "mine"


def test_ctrl_c_in_cross_validation(folder):
    interrupted(folder, "cv", "t", "--folds", 2, "--jobs", 2)


@pytest.mark.parametrize(
    "args",
    [
        ("predict", "t(slow)"),
        ("score", "--test", "t"),
        ("correct", "--positive", "t(slow)", "-o", "old.model"),
        ("export", "t(slow)", "-o", "t.svg"),
    ],
    ids=lambda args: args[0],
)
def test_ctrl_c_on_a_model(folder, given, args):
    given(SLOW, "t(X) :- p(X). t(X) :- q(X).", trusted=True).save(folder / "t.model")
    interrupted(folder, args[0], "t.model", *args[1:])


def test_the_api_keeps_the_rules_of_the_default_search():
    def stop(state):
        if state.rules:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        proofwalk.learn(EXAMPLES / "loans", progress=stop)
    assert caught.value.rules
    assert all(" :- " in rule for rule in caught.value.rules)


def test_large_files_are_refused_under_a_memory_cap(folder):
    for name in ("big.b", "huge.model"):
        with (folder / name).open("wb") as file:
            file.truncate(500_000_001)
    with zipfile.ZipFile(folder / "big.model", "w") as archive:
        archive.writestr("model.json", "{}")
        archive.filelist[0].file_size = 2_000_000_001
    cap = resource.RLIMIT_DATA, 400_000_000
    assert "over 500 MB" in ending(start(folder, "learn", "big.b", limit=cap), 1)
    assert "no model that large" in ending(start(folder, "rules", "huge.model", limit=cap), 1)
    assert "over 2 GB" in ending(start(folder, "rules", "big.model", limit=cap), 1)


def test_deep_terms_and_long_questions_are_refused(given, tmp_path):
    def nested(levels):
        return "t(" + "s(" * (levels - 1) + "z" + ")" * levels

    model = given("p(_).", positives=f"{nested(200)}. t({list(range(999))}).")
    assert model.why(nested(200))
    for levels, message in ((201, "over 200"), (30_000, "nest"), (10**6, "100,000 characters")):
        with pytest.raises(proofwalk.Error, match=message):
            model.why(nested(levels))
    for levels, message in ((201, "over 200"), (10**6, "10,000 levels")):
        with pytest.raises(proofwalk.Error, match=message):
            given("p(_).", positives=f"{nested(levels)}.")
    deep = "t(" + "s([], " * 10**5 + "z" + ")" * 10**5 + ")."
    (tmp_path / "facts.pl").write_text(deep)
    model.save(tmp_path / "t.model")
    with pytest.raises(proofwalk.Error, match=r"rules\.pl: A term is nested 10,000"):
        given("p(_).", deep)
    with pytest.raises(proofwalk.Error, match=r"facts\.pl: A term is nested 10,000"):
        proofwalk.load(tmp_path / "t.model", facts=tmp_path / "facts.pl")
    assert given("p(a). " + "face(':-(', \"(\", 0'(). % (\n" * 11_000).predict("t(a)")
