"""A dialogue whose corrections make a new model."""

from pathlib import Path
from typing import TYPE_CHECKING

import proofwalk
from explain.dialogue.chat import Chat
from explain.dialogue.latest import Latest
from explain.explainer import Explainer
from prolog.errors import Error
from proofwalk.paths import check_for_model

if TYPE_CHECKING:
    from proofwalk import Model

NOT_SAVED = "It is not saved: for that, start the chat with -o NEW.model, or use chat.model.save."


class Dialogue(Chat):
    """Each correction that is kept is saved to `output`, if there is one."""

    def __init__(self, explainer: Explainer, output: str | Path | None) -> None:
        if output:
            check_for_model(Path(output))
        self._output = output
        super().__init__(Latest(explainer, self._save), kept=None)

    @property
    def model(self) -> "Model":
        """The model with the corrections kept so far. The one that began the chat is unchanged."""
        return proofwalk.Model(self.latest.explainer)

    def _save(self, explainer: Explainer) -> str:
        if not self._output:
            return NOT_SAVED
        try:
            proofwalk.Model(explainer).save(self._output)
        except Error as error:
            return f"It could not be saved. {error}"
        return f"Saved {self._output}."
