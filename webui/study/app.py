"""The pages of a study. A participant has one address, which shows the page that they are on."""

import hashlib
import secrets
import sqlite3
import threading
import time
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

from flask import Flask, Response, abort, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from prolog.errors import Error
from prolog.terms import predicate
from webui.access import LOCAL, Access
from webui.guards import guarded
from webui.markup import figure
from webui.study.design import SCALES, Design, Page
from webui.study.dialogue import Dialogue
from webui.study.store import Participant, Store

MAX_TURNS, MAX_LINE, MAX_FACTS, DIALOGUES_KEPT = 50, 500, 60, 200
COOKIE_SECONDS = 30 * 24 * 3600


def create_app(design: Design, database: Path, access: Access = LOCAL) -> Flask:
    study = Study(design, Store(database, design.title, design.digest, design.conditions))
    app = guarded(access, study.token)
    app.get("/")(study.show)
    for view in (study.consent, study.answer, study.ask):
        app.post(f"/{view.__name__}")(view)
    app.register_error_handler(HTTPException, study.problem)
    app.register_error_handler(sqlite3.OperationalError, study.unstored)
    app.register_error_handler(Error, lambda error: study.problem(ServiceUnavailable(str(error))))
    app.after_request(study.remember)
    app.jinja_env.globals.update(design=design, figure=figure, scales=SCALES)
    return app


class Study:
    """The views. The store holds all that matters: a dialogue can be replayed from it."""

    def __init__(self, design: Design, store: Store) -> None:
        self.design, self.store = design, store
        self._cookie = f"proofwalk-study-{design.digest[:12]}"  # The port may change on a restart.
        self._dialogues: dict[Participant, Dialogue] = {}
        self._talking: dict[int, threading.Lock] = defaultdict(threading.Lock)

    def show(self) -> str:
        who = self.store.find(self._digest("secret"))
        page = self._page(who) if who else None
        turns = self._talk(who, page).shown if who and page and page.explains else []
        return render_template(
            "study.html",
            token=self.token(),
            who=who,
            page=page,
            turns=turns,
            longest=MAX_LINE,
            may_ask=len(turns) <= MAX_TURNS,
            facts=self._facts(page.goal) if page and page.verdict else [],
        )

    def consent(self) -> ResponseReturnValue:
        if request.form.get("agree") != "yes":
            abort(400, "Tick the box if you want to take part.")
        self.store.enrol(self._digest("secret"))
        return redirect("/", 303)

    def answer(self) -> ResponseReturnValue:
        who, page = self._submitted()
        if page:
            answers = {}
            if page.verdict:
                given = _chosen("prediction", ["yes", "no"])
                answers["prediction"] = given, int(given == page.verdict)
            for name in page.scales:
                given = _chosen(name, [str(n + 1) for n in range(SCALES[name].points)])
                answers[name] = given, int(given)
            self.store.answer(who, page.goal, answers, page == self.design.pages[-1])
        return redirect("/", 303)

    def ask(self) -> ResponseReturnValue:
        who, page = self._submitted()
        line = request.form.get("line", "").strip()
        if page and not page.explains:
            abort(403, "No questions can be asked on this page.")
        if not 0 < len(line) <= MAX_LINE:
            abort(400, f"Type a question of at most {MAX_LINE} characters.")
        if page:
            self._talk(who, page, line, request.form.get("turn", 0, type=int))
        return redirect("/#line", 303)

    def token(self) -> str:
        """What a form must carry. It follows from the cookie, so it outlasts a restart."""
        return self._digest("token")

    def _digest(self, purpose: str) -> str:
        if "key" not in g:
            g.key = request.cookies.get(self._cookie) or secrets.token_urlsafe()
        return hashlib.sha256(f"{purpose} {g.key}".encode()).hexdigest()

    def remember(self, response: Response) -> Response:
        if "key" in g and g.key != request.cookies.get(self._cookie):
            response.set_cookie(self._cookie, g.key, COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    def _page(self, who: Participant) -> Page | None:
        return self.design.pages[who.page] if who.page < len(self.design.pages) else None

    def _submitted(self) -> tuple[Participant, Page | None]:
        """The sender and the page of their form, or no page if they have answered it before."""
        who = self.store.find(self._digest("secret"))
        if not who:
            abort(403, "Read the consent page first.")
        number = request.form.get("page", -1, type=int)
        if not 0 <= number <= who.page:
            abort(409, "That is not the page that you are on.")
        return who, self._page(who) if number == who.page else None

    def _talk(self, who: Participant, page: Page, line: str = "", turn: int = 0) -> Dialogue:
        """The dialogue, with `line` as a new turn unless it is the `turn` already stored."""
        started = time.time()
        with self._talking[who.id]:
            # It is put back only once it agrees with the store.
            dialogue, lines = self._dialogues.pop(who, None), self.store.lines(who, page.goal)
            if not dialogue:
                dialogue = Dialogue(self.design, self.design.conditions[who.condition], page.goal)
                if not lines:
                    self._log(who, page, dialogue, started)
                for said in lines[1:]:
                    dialogue.take(said)
            if line and lines[turn : turn + 1] != [line] and len(lines) <= MAX_TURNS:
                dialogue.take(line)
                self._log(who, page, dialogue, started)
            self._dialogues[who] = dialogue
            for oldest in list(self._dialogues)[:-DIALOGUES_KEPT]:
                self._dialogues.pop(oldest, None)
            return dialogue

    def _log(self, who: Participant, page: Page, dialogue: Dialogue, started: float) -> None:
        line, reply, allowed, _ = dialogue.shown[-1]
        self.store.log(
            participant=who.id,
            goal=page.goal,
            turn=len(dialogue.shown) - 1,
            said=line,
            activity=reply.act.value,
            allowed=allowed,
            reply=reply.text,
            started=started,
            ended=time.time(),
            **(asdict(reply.measures) if reply.measures else {}),
        )

    def _facts(self, goal: str) -> list[str]:
        """What is known of the things in a case to predict. It is the same in every condition."""
        if goal in self.design.descriptions:
            return []
        explainer = self.design.explainer
        term, things = explainer.knowledge.parse(goal), explainer.illustrator.things
        explainer.knowledge.fetch(term)
        facts = (fact for one in things.parts(term).things for fact in things.about((one,)))
        given = (fact for fact in facts if predicate(fact) not in explainer.model.task.targets)
        return [*dict.fromkeys(map(explainer.wording.sentence, given))][:MAX_FACTS]

    def unstored(self, error: sqlite3.OperationalError) -> ResponseReturnValue:
        current_app.logger.error("An answer was not stored: %s. Free some disk space.", error)
        text = "This was not stored: the server's disk may be full. Try again."
        return self.problem(ServiceUnavailable(text))

    def problem(self, error: HTTPException) -> ResponseReturnValue:
        return render_template("study.html", problem=error.description), error.code or 500


def _chosen(name: str, choices: list[str]) -> str:
    if request.form.get(name) not in choices:
        abort(400, "Answer every question on the page.")
    return request.form[name]
