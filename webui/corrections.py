"""What a corrected model adds to the pages: its list of corrections, its version and its file."""

import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, send_file
from flask.typing import ResponseReturnValue

from explain.dialogue.replies.amending import CHANGED, worded
from ilp import modelfile
from webui.access import require_writable
from webui.sessions import current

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
    name = re.sub(r"[^\w -]", "_", explainer.name)
    return send_file(data, "application/zip", as_attachment=True, download_name=f"{name}.model")
