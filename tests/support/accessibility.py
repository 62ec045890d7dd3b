"""axe-core's findings on a page."""

from axe_playwright_python.sync_playwright import Axe


def violations(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    return Axe().run(page).response["violations"]
