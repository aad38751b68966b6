"""What a player does on the page, and what they should see."""

from playwright.sync_api import expect


def cards(page, *held):
    expect(page.locator("#seats .held b")).to_have_text([*map(str, held)])


def seated(page, *names):
    expect(page.locator("#seats .name span")).to_have_text(names)


def click(page, *names, within="#app"):
    """The first button is on the page, and the others in the dialogs that follow."""
    for name in names:
        page.locator(within).get_by_role("button", name=name).first.click()
        within = "#dialog"


def write(page, words):
    page.locator("#dialog input").fill(words)
    page.locator("#dialog form button").click()
