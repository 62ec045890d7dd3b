"""What a corrected model adds to the pages: its list of corrections, its version and its file."""

import io

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from proofwalk.explain.dialogue.correction_words import worded
from proofwalk.explain.language.messages.corrections import CHANGED
from proofwalk.ilp.model import modelfile
from proofwalk.webui.access import require_writable
from proofwalk.webui.sessions import current
from proofwalk.webui.tabs import OutOfDate

corrections = Blueprint("corrections", __name__)
corrections.app_context_processor(lambda: {"CHANGED": CHANGED})


@corrections.app_template_global()
def kept_corrections() -> list[str]:
    explainer = current().explainer
    return [worded(explainer, one) for one in explainer.model.record.corrections]


@corrections.get("/corrections.json")
def listed() -> ResponseReturnValue:
    return {"version": current().latest.version, "corrections": kept_corrections()}


@corrections.get("/download")
def download() -> ResponseReturnValue:
    require_writable()
    served = current().latest
    if request.args.get("model", served.key) != served.key:
        raise OutOfDate
    modelfile.write(served.explainer.model.record, data := io.BytesIO())
    data.seek(0)
    name = f"{served.stem}.model"
    return send_file(data, "application/zip", as_attachment=True, download_name=name)
