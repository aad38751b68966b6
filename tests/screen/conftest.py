import os
import shutil
import sys

import pytest
from screen_rig import PATIENCE_S, Program, TypedGame
from screen_states import LAPTOP

from referee.screen import Screen

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync"]  # fmt: skip


@pytest.fixture
def screen():
    screen = Screen(0)
    yield screen
    screen.close()


@pytest.fixture
def game(screen):
    """Starts a typed game on the screen; keywords are set-up keys."""
    return lambda **options: TypedGame(screen, **options)


@pytest.fixture
def program():
    """Starts `referee` in a process of its own."""
    started = []

    def start(*arguments, **options):
        started.append(Program(*arguments, **options))
        return started[-1]

    yield start
    for one in started:
        one.kill()


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    if not (path := next(found, None)):
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)(
            "no browser: install chromium"
        )
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_S * 1000)  # only a failing test waits this long
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(browser):
    """A tab that must raise no error, break no policy, and ask nothing of another machine."""
    page, troubles = browser.new_page(viewport=LAPTOP), []
    page.set_default_timeout(PATIENCE_S * 1000)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda note: "Content Security" in note.text and troubles.append(note.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or troubles.append(sent.url))
    yield page
    page.close()
    assert not troubles
