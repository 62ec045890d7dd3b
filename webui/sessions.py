"""What the server remembers of each browser, in memory only."""

import secrets
import threading
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, g, request

from explain.answers import Answer
from explain.dialogue.chat import Chat
from explain.dialogue.latest import Latest
from explain.explainer import Explainer
from webui.preview import Draft
from webui.start_job import Job

MAX_VISITS = 64
NOT_SAVED = "It is not saved: download the model to keep it after the server stops."


class NoModel(Exception):
    """This browser has yet to choose a model on the start page."""


class Visit:
    """One browser's model and dialogue. Every form that it posts must carry `token`."""

    def __init__(self, shared: Latest | None, read_only: bool) -> None:
        self.token = secrets.token_urlsafe()
        self.job: Job | None = None
        self.draft: Draft | None = None
        self.choices: dict[str, str] = {}
        self._latest, self._read_only = shared, read_only
        self._chat: Chat | None = None
        # Opening a step should not prove its root again.
        self._why = lru_cache(64)(Explainer.why)

    def use(self, explainer: Explainer | None) -> None:
        """Turn to a model of this browser's own, with a fresh dialogue."""
        if self.chosen:
            self.chosen.model.worker.close()
        self._latest, self._chat = _latest(explainer, self._read_only), None
        self._why.cache_clear()

    def answer(self, goal: str) -> Answer:
        return self._why(self.explainer, goal)

    @property
    def chosen(self) -> Explainer | None:
        return self._latest.explainer if self._latest else None

    @property
    def latest(self) -> Latest:
        if self._latest is None:
            raise NoModel
        return self._latest

    @property
    def explainer(self) -> Explainer:
        return self.latest.explainer

    @property
    def worth(self) -> tuple[bool, bool]:
        """What forgetting this visit would lose: a model, a dialogue."""
        return bool(self.job or self.draft), self._chat is not None

    @property
    def chat(self) -> Chat:
        self._chat = self._chat or Chat(self.latest)
        return self._chat


class Visits:
    """The visits by their cookies, the longest unseen first."""

    def __init__(self, explainer: Explainer | None, read_only: bool) -> None:
        self._shared, self._read_only = _latest(explainer, read_only), read_only
        self._known: dict[str, Visit] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> tuple[str, Visit]:
        """The visit of `key`; if there is none, a new one under a new key."""
        with self._lock:
            visit = self._known.pop(key, None)
            if visit is None:
                key, visit = secrets.token_urlsafe(), Visit(self._shared, self._read_only)
            if len(self._known) >= MAX_VISITS:
                self._forget_one()
            self._known[key] = visit
            return key, visit

    def _forget_one(self) -> None:
        """The one with least to lose, so that stray requests cost nobody their work."""
        key = min(self._known, key=lambda key: self._known[key].worth)
        visit = self._known.pop(key)
        if visit.job:
            visit.job.cancel()
            visit.use(None)


def _latest(explainer: Explainer | None, read_only: bool) -> Latest | None:
    return Latest(explainer, None if read_only else lambda _: NOT_SAVED) if explainer else None


def current() -> Visit:
    """The visit of the browser that made this request."""
    if "visit" not in g:
        # Servers on one host share their cookies, whatever the port.
        name = f"proofwalk-{urlsplit(request.host_url).port or 80}"
        key, g.visit = current_app.extensions["visits"].find(request.cookies.get(name, ""))

        @after_this_request
        def remember(response: Response) -> Response:
            if key != request.cookies.get(name):
                response.set_cookie(name, key, httponly=True, samesite="Lax")
            return response

    visit: Visit = g.visit
    return visit
