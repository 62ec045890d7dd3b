"""What a corrected model adds to the pages: its list of corrections, its version and its file."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from explain.dialogue.replies.amending import CHANGED, worded
from explain.explainer import Explainer
from ilp import modelfile
from prolog.errors import Error
from webui.access import require_writable
from webui.sessions import Served, current

corrections = Blueprint("corrections", __name__)
corrections.app_context_processor(lambda: {"CHANGED": CHANGED})


@corrections.app_template_global()
def kept_corrections() -> list[str]:
    explainer = current().explainer
    return [worded(explainer, one) for one in explainer.model.contents.corrections]


@corrections.get("/corrections.json")
def listed() -> ResponseReturnValue:
    return {"version": current().latest.version, "corrections": kept_corrections()}


@corrections.get("/download")
def download() -> ResponseReturnValue:
    require_writable()
    explainer = current().explainer
    with TemporaryDirectory() as folder:
        modelfile.save(explainer.model.contents, path := Path(folder, "model"))
        data = io.BytesIO(path.read_bytes())
    current().latest.on_disk.append(explainer.model.contents.corrections)
    name = f"{_stem(explainer)}.model"
    return send_file(data, "application/zip", as_attachment=True, download_name=name)


def rescue(models: Iterable[Served]) -> Iterator[str]:
    """Saves each model whose corrections would end with the server, and says where."""
    for served in models:
        contents, stem = served.explainer.model.contents, _stem(served.explainer)
        if contents.corrections not in served.on_disk:
            paths = (Path(f"{stem}.corrected{n if n > 1 else ''}.model") for n in count(1))
            try:
                modelfile.save(contents, path := next(one for one in paths if not one.exists()))
                yield f"Saved the corrected model as {path}. It holds the task's data."
            except Error as error:
                lost = (worded(served.explainer, one) for one in contents.corrections)
                yield "\n- ".join([f"{error}\nThese corrections are not saved:", *lost])


def _stem(explainer: Explainer) -> str:
    return re.sub(r"[^\w -]", "_", explainer.name)
