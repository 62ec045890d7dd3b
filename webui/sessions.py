"""What the server remembers of each browser, in memory only."""

import secrets
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from flask import after_this_request, current_app, g

from proofwalk.explain.explainer import Explainer
from proofwalk.webui import login
from proofwalk.webui.preview import Draft
from proofwalk.webui.served import Served
from proofwalk.webui.start_job import Job
from proofwalk.webui.tabs import TabbedChat

MAX_VISITS, MAX_SHARING = 64, 1000  # One with a model of its own costs a process.
DRAFTS_KEPT = 4


class NoModel(Exception):
    """This browser has yet to choose a model on the start page."""


class Visit:
    """One browser's model and dialogue. Every form that it posts must carry `token`.

    `drafts` are its latest uploads of data, which other tabs may still show, and `draft` is the one
    that the start page shows now.
    """

    def __init__(self, shared: Served | None, serve: Callable[[Explainer], Served]) -> None:
        self.token = secrets.token_urlsafe()
        self.job: Job | None = None
        self.draft: Draft | None = None
        self.drafts: dict[str, Draft] = {}
        self.served, self._serve = shared, serve
        self.files: list[Path] = []  # They hold the corrections to its earlier models.
        self.origin: object = None  # The upload and choices that the model was learned from.
        self._chat: TabbedChat | None = None
        self._lock = threading.Lock()

    def show(self, draft: Draft | None) -> None:
        self.draft = draft
        if draft:
            others = [one for one in self.drafts.values() if one is not draft]
            self.drafts = {one.key: one for one in [*others, draft][-DRAFTS_KEPT:]}

    def use(self, explainer: Explainer | None, origin: object = None) -> None:
        """Turn to a model of this browser's own, with a fresh dialogue."""
        if self.served:
            self.explainer.model.worker.close()
            self.files += filter(None, [self.served.path])
        self.served, self._chat = self._serve(explainer) if explainer else None, None
        self.origin = origin

    @property
    def latest(self) -> Served:
        if self.served is None:
            raise NoModel
        return self.served

    @property
    def explainer(self) -> Explainer:
        return self.latest.explainer

    @property
    def worth(self) -> tuple[bool, bool, bool]:
        """What forgetting this visit would lose: corrections, a model, a dialogue."""
        return (
            bool(self.job and self.served and self.served.failure),
            bool(self.job or self.draft),
            self._chat is not None,
        )

    @property
    def chat(self) -> TabbedChat:
        with self._lock:
            self._chat = self._chat or TabbedChat(self.latest)
            return self._chat


class Visits:
    """The visits by their cookies, the longest unseen first."""

    def __init__(self, explainer: Explainer | None, read_only: bool) -> None:
        self._serve = partial(Served, folder=None if read_only else Path())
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
        given = login.cookie("proofwalk")
        key, g.visit = current_app.extensions["visits"].find(given or "")
        if key != given:
            after_this_request(lambda response: login.set_cookie(response, "proofwalk", key))
    visit: Visit = g.visit
    return visit
