"""Corrections in the dialogue and on the page, and who may make them."""

import subprocess
import sys
from itertools import product

import pytest
from playwright.sync_api import expect

import proofwalk
from proofwalk.cli import EXAMPLES
from proofwalk.explain.dialogue.parsing import moves
from proofwalk.explain.dialogue.parsing.linking import link
from proofwalk.explain.language.messages.corrections import CHANGED
from proofwalk.webui.access import Access
from proofwalk.webui.app import create_app
from support.browsing import ask, latest, served

SENTENCE = "colour has nothing to do with it"
TWEETY = "that's wrong, Argo doesn't track down Tweety"
MODES = """:- modeh(1, bites(+pet)).
:- modeb(1, colour(+pet, #colour)).
:- modeb(1, hungry(+pet)).
:- modeb(1, wild(+pet)).
:- modeb(1, weight(+pet, -number)).
"""


@pytest.fixture(scope="module")
def shortcut(tmp_path_factory):
    """Hungry, wild pets bite. In training exactly those are red; in the test, half of each kind."""
    folder, facts, files = tmp_path_factory.mktemp("pets"), [], {}
    kinds = [(1, 1), (1, 1), (1, 1), (1, 0), (0, 1), (0, 0)]
    for number, (stem, turn, (hungry, wild)) in enumerate(
        product(("pets", "new"), range(4), kinds)
    ):
        pet, bites = f"p{number}", hungry and wild
        red = bites if stem == "pets" else turn % 2
        facts += [f"colour({pet}, {'red' if red else 'blue'}).", f"weight({pet}, {turn + 1})."]
        facts += [f"hungry({pet})."] * hungry + [f"wild({pet})."] * wild
        files.setdefault(f"{stem}.{'f' if bites else 'n'}", []).append(f"bites({pet}).")
    for name, lines in (files | {"pets.b": [MODES, *sorted(facts)]}).items():
        (folder / name).write_text("\n".join(lines) + "\n")
    with proofwalk.learn(folder / "pets.b", test=folder / "new") as model:
        assert (model.train.accuracy, model.test.accuracy) == (1, 0.5)
        model.save(folder / "pets.model")
    return str(folder / "pets.model")


def understood(model, opening, line):
    chat = model.chat()
    chat.ask(opening)
    query = moves.read(model.explainer, link(model.explainer, line), chat._state.context)
    return "; ".join(
        f"{one.kind} {one.subject.replace(' ', '')}{' there' * bool(one.rule)}"
        for one in (query.corrections if query else ())
    )


CAT = "add is_a(samson,cat); remove is_a(samson,dog)"
NOT_TWEETY = "negative tracks_down(argo,tweety)"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (TWEETY, NOT_TWEETY),
        ("no, he doesn't", NOT_TWEETY),
        ("this example is mislabelled", NOT_TWEETY),
        ("Bobby should track down Argo", "positive tracks_down(bobby,argo)"),
        ("Samson is a cat, not a dog", CAT),
        ("Samson is actually a cat", CAT),
        ("Samson isn't a dog, he's a cat", "remove is_a(samson,dog); add is_a(samson,cat)"),
        ("fur is irrelevant", "forbid has/2"),
        ("don't use has in rule 2", "forbid has/2 there"),
        ("it also has to be a mammal", "require is(A,mammal) there"),
        ("Tweety must also have feathers", "require has(B,feathers) there"),
        ("rule 1 should also require fur", "require has(A,fur) there"),
        ("Argo tracks down Tweety", ""),
        ("you should be a dog", ""),
        ("why should Argo track down Tweety", ""),
    ],
)
def test_words_become_corrections(beings, line, meant):
    assert understood(beings, "why does Argo track down Tweety", line) == meant


def test_a_condition_may_have_a_limit(shortcut):
    with proofwalk.load(shortcut) as model:
        chat = model.chat()
        assert "hungry(A)" in chat.ask("it also has to be hungry").text
        assert ">=1" in chat.ask("it must also have a weight of at least 1").text.replace(" ", "")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A server saves its corrections in the current folder."""
    monkeypatch.chdir(tmp_path)


def test_keep_clash_list_and_undo(beings):
    chat, goal = beings.chat(), "tracks_down(argo, tweety)"
    assert chat.ask("it also has to be a mammal").text == "Which rule do you mean?"
    preview = chat.ask(TWEETY)
    assert (preview.act, preview.choices[:2]) == ("correct", ("Keep it", "Discard it"))
    assert chat.model.predict(goal) == "yes"
    assert "not saved" in chat.ask("yes").text
    assert (chat.model.predict(goal), beings.predict(goal)) == ("no", "yes")
    assert "contradict" in chat.ask("Argo should track down Tweety").text
    chat.ask("Samson is a cat, not a dog")
    assert chat.ask("no").text.startswith("Discarded.")
    assert chat.ask("list my corrections").text.splitlines()[1:] == [
        "1. The verdict is that Argo does not track down Tweety."
    ]
    chat.ask("undo the first correction")
    chat.ask("what are the rules?")
    assert chat.ask("ok").text.startswith("Good.")
    chat.ask("keep it")
    assert chat.model.predict(goal) == "yes"


def test_one_sentence_removes_a_shortcut(shortcut, tmp_path):
    command = [sys.executable, "-m", "proofwalk", "chat", shortcut, "-o", tmp_path / "new.model"]
    said = subprocess.run(command, input=f"{SENTENCE}\nyes\n", capture_output=True, text=True)
    assert "(50.0%) before, 24 of 24 right (100.0%) after" in said.stdout
    with proofwalk.load(tmp_path / "new.model") as model:
        assert model.test.accuracy == 1
        assert SENTENCE not in repr(model.explainer.model.record)


def test_one_sentence_removes_a_shortcut_in_chromium(shortcut, browser, tmp_path):
    with served("serve", shortcut) as url, browser.new_page() as page, browser.new_page() as other:
        page.goto(url)
        other.goto(url)
        expect(page.locator(".scores").last).to_contain_text("50")
        ask(page, SENTENCE)
        page.get_by_role("button", name="Keep it").click()
        expect(page.locator(".scores").last).to_contain_text("100", timeout=20_000)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the corrected model").click()
        download.value.save_as(tmp_path / "new.model")
        expect(other.locator("#news")).to_be_visible(timeout=20_000)
        page.get_by_role("button", name="Undo correction 1").click()
        page.get_by_role("button", name="Keep it").click()
        expect(page.locator(".corrections")).to_have_count(0, timeout=20_000)
        expect(latest(page)).to_contain_text("Kept.")
    with proofwalk.load(tmp_path / "new.model") as model:
        assert model.test.accuracy == 1


def say(client, line):
    form = {"token": client.get("/chat.json").json["token"], "line": line}
    return client.post("/chat.json", data=form).json["text"]


def test_a_stale_preview_is_shown_again(beings):
    app = create_app(beings.explainer)
    ann, bob = app.test_client(), app.test_client()
    say(ann, TWEETY)
    say(bob, "Samson is a cat, not a dog")
    say(ann, "keep it")
    assert say(bob, "keep it").startswith(f"{CHANGED}\nNot kept yet")
    assert len(bob.get("/corrections.json").json["corrections"]) == 1
    assert say(bob, "keep it").startswith("Kept.")
    assert len(ann.get("/corrections.json").json["corrections"]) == 3
    assert say(ann, "what are the rules").startswith(CHANGED)


@pytest.mark.parametrize("writable", [False, True])
def test_a_model_served_beyond_this_machine_is_read_only(beings, writable):
    """The test client opens no socket."""
    access = Access("0.0.0.0", writable)
    client = create_app(beings.explainer, access).test_client()
    assert ("read-only" in say(client, TWEETY)) != writable
    assert client.get("/download").status_code == (200 if writable else 403)
    for host, status in (("127.0.0.2:80", 200), ("[::1]:80", 200), ("rebound.test", 400)):
        assert client.get("/rules.json", headers={"Host": host}).status_code == status
    client = create_app(EXAMPLES, access).test_client()
    page = client.get("/start").text
    assert ('type="file"' in page) == writable
    token = page.split('name="token" value="')[1].split('"')[0]
    assert client.post("/start/upload", data={"token": token}).status_code == (
        400 if writable else 403
    )
