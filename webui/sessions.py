"""What the server remembers of each browser, in memory only."""

import secrets
import threading
from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Response, after_this_request, current_app, g, request

from explain.dialogue.chat import Chat
from explain.dialogue.latest import Latest
from explain.explainer import Explainer
from webui.preview import Draft
from webui.start_job import Job

MAX_VISITS, MAX_SHARING = 64, 1000  # One with a model of its own costs a process.
NOT_SAVED = "It is not saved yet: download the model to keep it."
T = TypeVar("T")


class NoModel(Exception):
    """This browser has yet to choose a model on the start page."""


class Served(Latest):
    """A model on the pages. `on_disk` has the lists of corrections that some file holds.

    Once it is corrected it joins the `corrected`, and so outlasts the visits that use it.
    """

    def __init__(self, explainer: Explainer, read_only: bool, corrected: set["Served"]) -> None:
        def keep(_: Explainer) -> str:
            corrected.add(self)
            return NOT_SAVED

        super().__init__(explainer, None if read_only else keep)
        self.on_disk = [explainer.model.contents.corrections]
        self._kept = lru_cache(512)(lambda lookup, *args: lookup(*args))

    def kept(self, lookup: Callable[..., T], *args: Hashable) -> T:
        """`lookup(explainer, *args)`, once for all readers: opening a step proves nothing again."""
        found: T = self._kept(lookup, self.explainer, *args)
        return found


class Visit:
    """One browser's model and dialogue. Every form that it posts must carry `token`."""

    def __init__(self, shared: Served | None, serve: Callable[[Explainer], Served]) -> None:
        self.token = secrets.token_urlsafe()
        self.job: Job | None = None
        self.draft: Draft | None = None
        self.choices: dict[str, str] = {}
        self.served, self._serve = shared, serve
        self._chat: Chat | None = None

    def use(self, explainer: Explainer | None) -> None:
        """Turn to a model of this browser's own, with a fresh dialogue."""
        if self.served:
            self.explainer.model.worker.close()
        self.served, self._chat = self._serve(explainer) if explainer else None, None

    @property
    def latest(self) -> Served:
        if self.served is None:
            raise NoModel
        return self.served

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
        self.corrected: set[Served] = set()
        self._serve = partial(Served, read_only=read_only, corrected=self.corrected)
        self._shared = self._serve(explainer) if explainer else None
        self._known: dict[str, Visit] = {}
        self._lock = threading.Lock()

    def find(self, key: str) -> tuple[str, Visit]:
        """The visit of `key`; if there is none, a new one under a new key."""
        with self._lock:
            visit = self._known.pop(key, None)
            if visit is None:
                key, visit = secrets.token_urlsafe(), Visit(self._shared, self._serve)
            if len(self._known) >= (MAX_SHARING if self._shared else MAX_VISITS):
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
