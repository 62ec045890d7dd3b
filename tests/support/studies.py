"""Writing a study and filling in its forms."""

import re
import shutil

from proofwalk.webui.study.store import reading
from support import ROOT

MANUAL = (ROOT / "docs/studies.md").read_text(encoding="utf-8")
STUDY = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


def write(folder, model, text=STUDY):
    shutil.copy(model, folder / "beings.model")
    (folder / "study.toml").write_text(text)
    return folder / "study.toml"


def rows(file, query):
    with reading(file.with_suffix(".sqlite")) as database:
        return [tuple(row) for row in database.execute(query)]


def filled(page, pick=-1):
    """The page's hidden fields, and one choice for each of its questions."""
    form = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))
    radios = re.findall(r'type="radio" name="(\w+)" value="(\w+)"', page)
    choices = {name: [value for one, value in radios if one == name] for name, _ in radios}
    return form, {name: values[pick % len(values)] for name, values in choices.items()}
