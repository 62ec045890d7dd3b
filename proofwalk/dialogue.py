"""The dialogue for Python: a chat whose corrections make a new model, and single queries."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.chat import Chat
from proofwalk.explain.dialogue.latest import Latest
from proofwalk.explain.dialogue.queries import (
    Ask,
    Cases,
    Composed,
    Condition,
    Operator,
    Outcome,
    Setting,
)
from proofwalk.explain.dialogue.reply import Reply
from proofwalk.explain.explainer import Explainer
from proofwalk.paths import check_for_model
from proofwalk.prolog.errors import Error

if TYPE_CHECKING:
    from proofwalk import Model

NOT_SAVED = "It is not saved: for that, start the chat with -o NEW.model, or use chat.model.save."


class Dialogue(Chat):
    """Each correction that is kept is saved to `output`, if there is one."""

    def __init__(self, model: "Model", output: str | Path | None) -> None:
        if output:
            check_for_model(Path(output))
        self._model, self._output = model._corrected(model.explainer), output
        super().__init__(Latest(model.explainer, self._save), kept=None)

    @property
    def model(self) -> "Model":
        """The model with the corrections kept so far. The one that began the chat is unchanged."""
        return self._model

    def _save(self, explainer: Explainer) -> str:
        self._model = self._model._corrected(explainer)
        if not self._output:
            return NOT_SAVED
        try:
            backup = self._model._save(Path(self._output))
        except Error as error:
            return f"It could not be saved. {error}"
        return f"Saved {self._output}. {backup or ''}".strip()


def answer(
    explainer: Explainer,
    ask: Iterable[str],
    where: Iterable[tuple[str, str, Any]],
    ids: Iterable[str | int],
    suppose: Iterable[tuple[str, str, Any]],
    by: str | None,
    columns: Iterable[str],
) -> Reply:
    """See `Model.query`. Raises an Error where a chat would reply that it is unclear."""
    target = explainer.model.schema.target
    labels = [name for name, _ in explainer.model.task.targets] + [target and target.heading]
    outcomes = {"predicted": Outcome.VERDICT} | dict.fromkeys(labels, Outcome.LABEL)
    conditions = tuple(
        Condition(
            outcomes.get(column, column),
            _one_of(get_args(Operator), op),
            frozenset(value) if isinstance(value, list | set | tuple) else value,
        )
        for column, op, value in where
    )
    query = Composed(
        tuple(Ask(_one_of(Ask, each)) for each in ask),
        Cases(conditions, tuple(_several(ids))),
        tuple(Setting(column, _one_of("=+-", op), value) for column, op, value in suppose),
        by=by,
        columns=tuple(_several(columns)),
    )
    reply = Chat(explainer).answer(query)
    if reply.act == Act.UNCLEAR:
        raise Error(reply.text)
    return reply


def _one_of(known: Iterable[str], given: str) -> Any:
    if given not in [*known]:
        raise Error(f"A query has no {given!r}. Choose from {', '.join(known)}.")
    return given


def _several(names: Iterable[Any]) -> Iterable[Any]:
    return [names] if isinstance(names, str | int) else names
