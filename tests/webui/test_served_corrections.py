"""A correction kept in the page is on disk before the reply says so."""

import json
import re
import resource
import signal
import subprocess
import sys
import time
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from proofwalk.ilp.model import modelfile
from proofwalk.webui.app import create_app
from support.uploads import SAMSON, TASK, TWEETY, until


def keep(client, line):
    form = {"token": client.get("/chat.json").json["token"]}
    client.post("/chat.json", data=form | {"line": line})
    return client.post("/chat.json", data=form | {"line": "keep it"}).json["text"]


def on_disk(folder):
    return {path.name: len(modelfile.load(path).corrections) for path in folder.glob("*.model")}


@pytest.mark.parametrize(
    "signals", [[signal.SIGKILL], [signal.SIGHUP, signal.SIGHUP], [signal.SIGINT, signal.SIGTERM]]
)
def test_a_correction_outlives_a_killed_server(beings, tmp_path, signals):
    beings.save(model := tmp_path / "beings.model")
    before = model.read_bytes()
    command = [sys.executable, "-m", "proofwalk", "serve", model, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            address = server.stdout.readline().strip().replace("?", "chat.json?")
            ask = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
            token = json.load(ask(address))["token"]
            for line in TWEETY, "keep it":
                reply = json.load(ask(address, urlencode({"token": token, "line": line}).encode()))
        finally:
            for number in signals:
                server.send_signal(number)
                time.sleep(0.02)
        said = server.communicate(timeout=30)[1]
    assert "Saved as beings.corrected.model" in reply["text"]
    assert on_disk(tmp_path) == {"beings.model": 0, "beings.corrected.model": 1}
    assert model.read_bytes() == before
    if signals[1:]:
        assert (server.returncode, said) == (0, "Stopped.\n")


def test_each_server_has_one_private_file_that_follows_its_model(beings, tmp_path):
    one, other = (create_app(beings.explainer).test_client() for _ in range(2))
    assert "beings.corrected.model" in keep(one, TWEETY)
    assert "beings.corrected2.model" in keep(other, SAMSON)
    keep(one, SAMSON)
    assert on_disk(tmp_path) == {"beings.corrected.model": 3, "beings.corrected2.model": 2}
    keep(one, "undo correction 1")
    assert on_disk(tmp_path) == {"beings.corrected.model": 2, "beings.corrected2.model": 2}
    assert (tmp_path / "beings.corrected.model").stat().st_mode & 0o777 == 0o600


def test_a_file_that_somebody_else_has_changed_is_left_alone(beings, tmp_path):
    client = create_app(beings.explainer).test_client()
    keep(client, TWEETY)
    (tmp_path / "beings.corrected.model").write_text("theirs")
    assert "beings.corrected2.model" in keep(client, SAMSON)
    assert (tmp_path / "beings.corrected.model").read_text() == "theirs"


def begin(reader, name, **fields):
    reply = reader.post("example", name=name, **fields)
    until(lambda: reader.get("/start/status.json").json["state"] != "running")
    return reply


def test_learning_again_loses_no_correction(reader, tmp_path):
    begin(reader, "beings")
    keep(reader.client, TWEETY)
    begin(reader, "beings")
    assert reader.get("/corrections.json").json["version"] == 1
    assert "Saved as beings.corrected.model" in reader.get("/start").text
    reader.outcome(TASK)
    assert "are saved as beings.corrected.model" in reader.get("/start").text
    assert on_disk(tmp_path) == {"beings.corrected.model": 1}


def test_a_failed_save_is_told_and_only_its_owner_discards_it(reader, tmp_path):
    begin(reader, "beings")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        said = keep(reader.client, TWEETY)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "could not be saved: File too large. Download the model" in said
    assert list(tmp_path.iterdir()) == []
    assert reader.client.head("/download").status_code == 200
    refusal = begin(reader, "loans").text
    assert "are not saved, and would be lost" in refusal
    (tmp_path / "mine.model").write_bytes(reader.get("/download").data)
    assert on_disk(tmp_path) == {"mine.model": 1}
    begin(reader, "loans", discard=re.search(r'name="discard" value="(.*?)"', refusal)[1])
    assert reader.get("/rules.json").json["name"] == "loans"
