"""A real server: many connections, input past the limits, a full disk, and stopping."""

import io
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

import proofwalk
from proofwalk.webui import uploads

FORM = {"Content-Type": "multipart/form-data; boundary=x"}


class Server:
    """The start page in a process of its own, and one browser."""

    def __init__(self, folder):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "proofwalk", "serve", "--port", "0"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": str(folder), "PROOFWALK_TOKEN": "sesame"},
        )
        self.port = urlsplit(self.process.stdout.readline()).port
        self.cookie = ""
        self.token = self.ask("GET", "/start").split('name="token" value="')[1].split('"')[0]

    def ask(self, method, path, body=None, headers=FORM):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request(
            method, path, body, headers | {"Cookie": self.cookie, "Authorization": "token sesame"}
        )
        with connection.getresponse() as response:
            self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
            return response.read().decode()

    def upload(self, table):
        part = '--x\r\nContent-Disposition: form-data; name="{}\r\n\r\n{}\r\n'.format
        body = part('token"', self.token) + part('files"; filename="t.csv"', table) + "--x--"
        return self.ask("POST", "/start/upload", body)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A kill must leave none of what was uploaded."""
    server = Server(folder := tmp_path_factory.mktemp("uploads"))
    try:
        yield server
        server.upload("a,b\n1,2\n")
        assert [file.name for file in folder.rglob("*.csv")] == ["t.csv"]
    finally:
        for number in signal.SIGTERM, signal.SIGHUP:
            server.process.send_signal(number)
            time.sleep(0.02)
    assert server.process.communicate(timeout=30) == ("", "Stopped.\n")
    assert (server.process.returncode, list(folder.iterdir())) == (0, [])


def test_the_idle_connections_of_twenty_browsers_hold_up_nobody(server):
    idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(120)]
    assert "Try an example" in server.ask("GET", "/start")
    for connection in idle:
        connection.close()


@pytest.mark.parametrize(
    ("path", "message"), [("/start/upload", uploads.TOO_LARGE), ("/chat", "Ask in fewer words.")]
)
def test_too_much_is_refused_before_it_is_sent(server, path, message):
    assert message in server.ask("POST", path, headers={"Content-Length": "300000000"})


def test_an_upload_one_byte_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_BYTES", 9)
    with pytest.raises(proofwalk.Error, match="An upload may hold"):
        uploads.unpack([(name, io.BytesIO(b"p(a).")) for name in ("t.b", "t.f")], tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_a_large_upload_is_told_of_a_full_disk(server):
    pid, size = server.process.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, size)
    resource.prlimit(pid, size, (1000, before[1]))
    page = server.upload("a,b\n" * 500_000)
    resource.prlimit(pid, size, before)
    assert "disk has no room for this upload" in page
