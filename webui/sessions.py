"""What the server remembers of each browser, in memory only."""

import secrets
import threading
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, g, request

from explain.explainer import Explainer
from webui.preview import Draft
from webui.start_job import Job

if TYPE_CHECKING:
    from explain.dialogue.chat import Chat

MAX_VISITS = 64


class NoModel(Exception):
    """This browser has yet to choose a model on the start page."""


class Visit:
    """One browser's model and dialogue. Every form that it posts must carry `token`."""

    def __init__(self, explainer: Explainer | None) -> None:
        self.token = secrets.token_urlsafe()
        self.job: Job | None = None
        self.draft: Draft | None = None
        self.choices: dict[str, str] = {}
        self.chosen: Explainer | None = None
        self.use(explainer)

    def use(self, explainer: Explainer | None) -> None:
        """Turn to this model, with a fresh dialogue."""
        if self.chosen:
            self.chosen.model.worker.close()
        self.chosen = explainer
        self._chat: Chat | None = None
        # Opening a step should not prove its root again.
        self.answer = lru_cache(64)(lambda goal: self.explainer.why(goal))

    @property
    def explainer(self) -> Explainer:
        if self.chosen is None:
            raise NoModel
        return self.chosen

    @property
    def worth(self) -> tuple[bool, bool]:
        """What forgetting this visit would lose: a model, a dialogue."""
        return bool(self.job or self.draft), self._chat is not None

    @property
    def chat(self) -> "Chat":
        from explain.dialogue.chat import Chat

        self._chat = self._chat or Chat(self.explainer)
        return self._chat


class Visits:
    """The visits by their cookies, the longest unseen first."""

    def __init__(self, explainer: Explainer | None) -> None:
        self.explainer = explainer
        self._known: dict[str, Visit] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> tuple[str, Visit]:
        """The visit of `key`; if there is none, a new one under a new key."""
        with self._lock:
            visit = self._known.pop(key, None)
            if visit is None:
                key, visit = secrets.token_urlsafe(), Visit(self.explainer)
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
