"""A real server and Chromium."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect


@contextmanager
def served(*args):
    command = [sys.executable, "-m", "proofwalk", *args, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def latest(page):
    return page.locator("#turns > li").last


def ask(page, line):
    page.get_by_label("Your question").fill(line)
    page.keyboard.press("Enter")
    expect(latest(page).locator(".line")).to_contain_text(line)
