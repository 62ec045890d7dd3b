"""A dialogue whose corrections make a new model."""

from pathlib import Path
from typing import TYPE_CHECKING

from proofwalk.explain.dialogue.chat import Chat
from proofwalk.explain.dialogue.latest import Latest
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
