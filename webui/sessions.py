"""What the server remembers of each browser, in memory only."""

import secrets
import threading
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, g, request

from explain.explainer import Explainer

if TYPE_CHECKING:
    from explain.dialogue.chat import Chat

MAX_VISITS = 64


class NoModel(Exception):
    """This browser has yet to choose a model on the start page."""


class Visit:
    """One browser's model and dialogue. Every form that it posts must carry `token`."""

    def __init__(self, explainer: Explainer | None) -> None:
        self.token = secrets.token_urlsafe()
        self._explainer = explainer
        self._chat: Chat | None = None
        # Opening a step should not prove its root again.
        self.answer = lru_cache(64)(lambda goal: self.explainer.why(goal))

    @property
    def explainer(self) -> Explainer:
        if self._explainer is None:
            raise NoModel
        return self._explainer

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
                del self._known[next(iter(self._known))]
            self._known[key] = visit
            return key, visit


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
