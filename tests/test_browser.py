"""`proofwalk demo` in real Chromium."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

BOBBY = "tracks_down(bobby, dandelion)"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def address():
    command = [sys.executable, "-m", "proofwalk", "demo", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        yield demo.stdout.readline().strip()
        demo.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)), None)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, address):
    """A page that must log no error, such as a breach of the security policy, and stay local."""
    faults = []
    with browser.new_page(base_url=address) as page:
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        yield page
    assert faults == []


def step(page, goal):
    return page.locator(".claim").filter(has=page.get_by_text(goal, exact=True))


def open_everything(page):
    while (closed := page.locator(".tree details:not([open]) > summary")).count():
        closed.first.click()
        expect(page.locator("details[open] > .more")).to_have_count(0)


def test_from_a_rule_through_an_example_down_to_the_facts(page):
    page.goto("/")
    page.locator(".rule-card", has_text="plant").get_by_role("link").click()
    page.get_by_role("link", name="Bobby tracks down").filter(has_text="dandelion").click()
    expect(page.locator(".fact")).to_have_count(0)
    open_everything(page)
    assert sorted(page.locator(".fact code").all_inner_texts()) == [
        "is_a(bobby,rabbit)",
        "is_a(dandelion,flower)",
        "is_a(flower,plant)",
        "is_a(rabbit,herbivore)",
    ]
    expect(step(page, "is_a(bobby,rabbit)")).to_contain_text("Bobby is a rabbit")
    expect(step(page, "is_a(bobby,rabbit)")).to_contain_text("task.b:")


def test_open_steps_survive_the_switch_to_pictures_and_a_reload(page):
    page.goto("/")
    page.get_by_label("Goal to ask about").fill(BOBBY)
    page.keyboard.press("Enter")
    step(page, "is(bobby,herbivore)").click()
    fact = step(page, "is_a(bobby,rabbit)")
    expect(fact).to_be_visible()
    page.get_by_role("link", name="Pictures").click()
    expect(fact.get_by_role("img", name="Bobby is a rabbit")).to_be_visible()
    step(page, "is(dandelion,plant)").click()
    expect(step(page, "is_a(dandelion,flower)").locator("svg image")).to_have_count(2)
    page.reload()
    expect(page.locator(".fact svg")).to_have_count(4)
    page.get_by_role("link", name="Text", exact=True).click()
    expect(page.locator(".tree svg")).to_have_count(0)
    expect(fact).to_be_visible()


def test_arrow_keys_walk_the_tree(page):
    page.goto(f"/why?goal={BOBBY}")
    step(page, "tracks_down(bobby,dandelion)").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#step-0 .fact").first).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#step-0 .fact").first).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    expect(step(page, "tracks_down(bobby,dandelion)")).to_be_focused()


def test_steps_open_without_script(browser, address):
    with browser.new_page(base_url=address, java_script_enabled=False) as page:
        page.goto(f"/why?goal={BOBBY}")
        step(page, "is(bobby,herbivore)").click()
        page.get_by_role("link", name="Show the reasons").click()
        expect(step(page, "is_a(bobby,rabbit)")).to_be_visible()


def test_a_step_that_fails_to_load_says_so(browser, address):
    with browser.new_page(base_url=address) as page:
        page.goto(f"/why?goal={BOBBY}")
        page.route("**/why/reasons?*", lambda route: route.abort())
        step(page, "is(bobby,herbivore)").click()
        page.get_by_role("link", name="The reasons did not load").click()
        expect(step(page, "is_a(bobby,rabbit)")).to_be_visible()


@pytest.mark.parametrize(
    "path", ["/", "/examples", f"/why?goal={BOBBY}&view=pictures&open=0&open=1"]
)
def test_pages_fit_a_phone_in_the_dark(page, path):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(path)
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 27)")
