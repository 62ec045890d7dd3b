import pytest

from proofwalk.cli import EXAMPLES
from proofwalk.webui.app import create_app
from support.uploads import Reader


@pytest.fixture
def tab(browser):
    """A phone-sized page that must log no error, such as a breach of the security policy."""
    faults = []
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def reader():
    reader = Reader(create_app(EXAMPLES))
    yield reader
    reader.post("cancel")
    reader.visit.use(None)
