"""One reader's dialogue with a model, a turn at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock

from proofwalk.explain.dialogue import aif, speech
from proofwalk.explain.dialogue.citing import cited
from proofwalk.explain.dialogue.latest import Latest
from proofwalk.explain.dialogue.moves import Act, Context, Reply, Request
from proofwalk.explain.dialogue.protocol import PROTOCOL
from proofwalk.explain.dialogue.replies import (
    agenda,
    amending,
    claims,
    kinds,
    manners,
    showing,
    supposing,
)
from proofwalk.explain.dialogue.speech import HELP, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.language import english
from proofwalk.ilp.files.atomic import atomic_write
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import variables

TURNS_KEPT = 200
ABOUT_NO_GOAL = (Act.HELP, Act.END, Act.UNCLEAR)


def _rehearse(state: State) -> None:
    """Draw one proof unseen, so that the model's first question waits for no index."""
    if "understander" not in vars(state.actual):
        state.actual.understander.understand("help", state.context)
        for _, request in speech.openers(state.explainer)[1:]:
            with suppress(Error, RecursionError):
                showing.picture(state, request)


class Chat:
    """A dialogue. `opening` greets the reader, and `turns` are the latest lines and replies.

    Only a model that is given as a `Latest` can be corrected.
    """

    def __init__(self, model: Explainer | Latest, kept: int | None = TURNS_KEPT) -> None:
        self.latest = model if isinstance(model, Latest) else Latest(model)
        explainer = self.latest.explainer
        self._state = state = State(self.latest, explainer)
        self._turns: deque[tuple[str, Reply]] = deque(maxlen=kept)
        self._lock = Lock()
        _rehearse(State(self.latest, explainer))
        greeting = f"This model has {english.count(len(explainer.rules), 'rule')}. Ask me about it."
        self.opening = self._reply(
            Request(Act.HELP), Speech(greeting, [*speech.openers(state.explainer), HELP])
        )

    @property
    def turns(self) -> list[tuple[str, Reply]]:
        with self._lock:
            return list(self._turns)

    @property
    def is_behind(self) -> bool:
        """Whether someone else has corrected the model, and the reader has yet to be told."""
        return self._state.actual is not self.latest.explainer

    def ask(self, line: str) -> Reply:
        """The reply to `line`, whatever it holds."""
        state = self._state

        def respond() -> tuple[str, Reply]:
            before = state.explainer
            request = state.offers.get(line.strip()) or supposing.ends(state, line)
            request = amending.decision(state, line) or request
            is_english = not request and "(" not in line
            request = request or self._understand(line, state.context)
            request = supposing.settle(state, state.offers.get(request.chosen, request), line)
            if request.in_words:
                state.pictures = False
            if is_english := is_english and not request.chosen:
                request = kinds.transitive(state.explainer, request)
            said = kinds.chain(state, request) if is_english else None
            said = said or PROTOCOL[request.act].handler(state, request)
            said = supposing.remarked(state, before, request, said)
            if request.taken:
                said = replace(said, text=f"I take that as: {request.taken}\n{said.text}")
            return line, self._reply(request, said)

        return self._turn(line, respond)

    def visit(self, root: str, path: Sequence[int] = ()) -> Reply:
        """The reply for the step at `path` in the proof of `root`, as if it had been asked for."""
        state = self._state

        def respond() -> tuple[str, Reply]:
            explainer, before, request = state.actual, state.explainer, Request(Act.WHY)
            supposing.settle(state, Request(Act.WHETHER), "")
            said = claims.visit(state, explainer.knowledge.goal(root), path)
            steps = state.focus.steps
            line = speech.why(explainer, steps[-1].term if steps else state.focus.claim or "")[0]
            if steps and steps[-1].kind == "absent" and steps[-1].rule:
                line = f"Why does rule {steps[-1].rule} not apply?"
            return line, self._reply(request, supposing.remarked(state, before, request, said))

        return self._turn(root, respond)

    def export(self, path: str | Path) -> None:
        """Write the dialogue so far, with all that the reader typed, as AIF JSON."""
        if not str(path).lower().endswith(aif.SUFFIX):
            raise Error(f"End the file's name with {aif.SUFFIX}.", str(path))
        with atomic_write(Path(path)) as file:
            file.write(aif.document(self.turns))

    def _understand(self, line: str, context: Context) -> Request:
        return self._state.actual.understander.understand(line, context)

    def _turn(self, line: str, respond: Callable[[], tuple[str, Reply]]) -> Reply:
        with self._lock:
            state, behind = self._state, self.is_behind
            if behind:
                with suppress(Error):  # The claim may rest on a name that has gone.
                    state.turn_to(self.latest.explainer)
            focus = state.focus
            try:
                line, reply = respond()
                reply = replace(reply, stance=aif.stance(state, reply), cited=cited(state, reply))
            except (Error, RecursionError) as error:
                state.focus = focus
                doubt = str(error) if isinstance(error, Error) else "That is nested too deeply."
                request = Request(Act.UNCLEAR, doubt=doubt)
                reply = self._reply(request, manners.unclear(state, request))
            if behind:
                reply = replace(reply, text=f"{amending.CHANGED}\n{reply.text}")
            self._turns.append((line, reply))
            return reply

    def _reply(self, request: Request, said: Speech) -> Reply:
        state, act = self._state, said.act or request.act
        explainer, focus = state.explainer, state.focus
        offered = request.act == Act.WHY_NOT and not focus.steps and focus.claim in state.made
        if request.act in (Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN) and not offered:
            state.asked = Act.WHY if request.act == Act.DRILL_DOWN else request.act
        if not state.explainer.change:
            state.answered.add((act, focus.claim))
        state.offers = dict(agenda.choices(state, act, said))
        reply = Reply(act, None, said.text, choices=tuple(state.offers), explainer=explainer)
        if focus.answer and focus.steps:
            reply = replace(reply, root=focus.answer.goal, path=focus.path)
        if act in (*ABOUT_NO_GOAL, Act.CORRECT, Act.REVIEW):
            return reply
        tree = None if focus.topic else focus.answer and focus.answer.tree
        is_list = (
            tree and not focus.steps and variables(focus.claim or "") and tree.text != said.text
        )
        if tree and not is_list and tree.remark not in reply.text:
            reply = replace(reply, text=f"{reply.text}\n{tree.remark}")
        if request.act != Act.PICTURE or not said.drawing:
            state.aside = said if said.drawing else None
        goal = None if focus.topic else focus.goal
        if goal is not None:
            asked = focus.steps[-1].asked if focus.steps and goal == focus.goal else goal
            reply = replace(reply, goal=explainer.knowledge.text(asked))
        if state.pictures is False or act in (Act.ACCEPT, Act.REJECT):
            return reply
        drawing = said.drawing or (showing.drawn(state) if state.pictures else None)
        if drawing:
            pictures = [node.picture for node in drawing.nodes]
        elif focus.topic and focus.topic.thing is not None:
            pictures = [explainer.illustrator.picture(focus.topic.thing)]
        else:
            pictures = [] if goal is None else [*explainer.illustrator.pictures(goal)]
        return replace(reply, drawing=drawing, pictures=(*dict.fromkeys(filter(None, pictures)),))
