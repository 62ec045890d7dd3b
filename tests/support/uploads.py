"""A reader of the pages, with tasks to upload and corrections to make."""

import io
import re
import time

import pytest

TASK = {
    "t.b": ":- modeh(1, t(+thing)). :- modeb(1, p(+thing)). :- determination(t/1, p/1).\n"
    "p(a). p(b).\n",
    "t.f": "t(a). t(b).",
    "t.n": "t(c).",
}
# Every proof spends its whole budget, so learning would take hours.
TWEETY, SAMSON = "Argo should not track down Tweety", "Samson is a cat, not a dog"
ENDLESS = TASK | {
    "t.b": TASK["t.b"] + "p(X) :- between(1, inf, N), N < 0, X = N.\n",
    "t.f": "".join(f"t(e{n}). " for n in range(5000)),
}


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("It never happened.")


class Reader:
    """A browser at the start page."""

    def __init__(self, app):
        self.client = app.test_client()
        self.get = self.client.get
        self.token = re.search(r'name="token" value="(.*?)"', self.get("/start").text)[1]
        self.visit = app.extensions["visits"].find(self.client.get_cookie("proofwalk-80").value)[1]

    def post(self, action, headers=None, **form):
        data = {"token": self.token} | form
        return self.client.post(f"/start/{action}", data=data, headers=headers)

    def send(self, files):
        parts = [
            (io.BytesIO(data.encode() if isinstance(data, str) else data), name)
            for name, data in files.items()
        ]
        return self.post("upload", files=parts)

    def outcome(self, files):
        assert self.send(files).status_code == 303
        until(lambda: self.get("/start/status.json").json["state"] != "running")
        return self.visit.job.problem or [
            r["clause"] for r in self.get("/rules.json").json["rules"]
        ]
