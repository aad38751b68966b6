"""Each state of the page in play, at a small and at a full table.

`python tests/screen/screen_states.py FOLDER` saves a screenshot of each.
"""

import shutil
import sys
from contextlib import closing
from pathlib import Path

from screen_rig import TypedGame

from referee.events import Command, Guess, Heard, Pass, Span
from referee.screen import Screen
from referee.terms import CardKey, Verb

LAPTOP = {"width": 1366, "height": 768}
TABLES = {
    3: ["Ann", "Bob", "Cleo"],
    12: ["Ann", "Bob", "Cleo", "Dev", "Esme", "Christopher", "Gus", "Hannah", "Ivan", "Jo",
         "Kwame", "Maximiliana Featherstonehaugh"],
}  # fmt: skip
RULES = {"banned": ["yes or no"], "rules": ["No pointing at anybody with a finger"]}
FRUIT = ["apple", "banana", "kiwi", "mango", "cherry", "peach", "plum", "lemon", "pear", "melon",
         "orange", "fig", "lime", "papaya"]  # fmt: skip
MASTERS = [
    Command(Verb.DRAW, "Ann", card=CardKey.MOOSE),
    Command(Verb.DRAW, "Bob", "pickle", CardKey.ECHO, "Cleo"),
    Command(Verb.DRAW, "Cleo", card=CardKey.COPY_CAT, other="Ann"),
    Command(Verb.DRAW, "Ann", card=CardKey.QUESTION),
    Command(Verb.DRAW, "Bob", card=CardKey.THUMB),
]
IN_ROUND = [*MASTERS, "referee categories fruit", *FRUIT[:2], "oh that is a good one", FRUIT[2]]
# It may have been an answer, but the referee was speaking.
UNSURE = Heard(Pass(Span(9, 10), (Guess("table", 1.0),)), overlapped=True, typed=True)
OVER = ["referee bomb", "referee categories fruit", *FRUIT[:3], "apple", "referee game over"]

# What is said or ordered, and then the buttons that are clicked.
STATES = {
    "first card": ([], []),
    "which card": ([], ["Pick the card"]),
    "choosing": (["referee rhyme time"], []),
    "round": (IN_ROUND, []),
    "unsure": ([*IN_ROUND, UNSURE, "fig"], []),
    "break": ([*IN_ROUND, "hang on, I need to get a drink"], []),
    "typing": (IN_ROUND, ["Type the answer"]),
    "names": ([*MASTERS, "referee name game", "Selena Gomez"], []),
    "story": ([*MASTERS, "referee story time", "once", "once upon"], []),
    "botched": ([*MASTERS, "referee story time", "once", "once upon", "once under a"], []),
    "repeat": ([*MASTERS, "referee categories fruit", *FRUIT, "mango"], []),
    "challenge": ([*IN_ROUND, "referee challenge"], []),
    "who": ([*MASTERS, "oh yes"], []),
    "antlers": ([*MASTERS, "referee Ann said yes"], []),
    "action": ([*MASTERS, "referee slap jack"], []),
    "what for": ([*MASTERS, "referee slap jack"], ["Penalty to Cleo"]),
    "pair": (["referee rock paper scissors"], []),
    "match": (["referee rock paper scissors Bob and Cleo", "referee Bob won"], []),
    "echo": (["referee echo master"], []),
    "copy": ([*MASTERS, Command(Verb.COPY)], []),
    "roll call": (["referee roll call", "my day was long"], []),
    "paused": ([*IN_ROUND, "referee Bob is away", "referee pause"], []),
    "players": (["referee give Cleo more time"], ["Players"]),
    "rule": ([], ["No saying “yes” or “no”"]),
    "late": (["referee penalty Bob"] * 6 + ["referee Cleo is away", "referee bomb"], []),
    "rulings": (OVER[:-1], ["Rulings"]),
    "more": ([], ["More"]),
    "results": ([*OVER, Command(Verb.PLAY_AGAIN), "referee bomb", *OVER], []),
}
DRAWN = """async wanted => {
    const { state } = await import("/state.js");
    while (`${state.view?.state}` !== `${wanted}`) await new Promise(requestAnimationFrame);
}"""


def show(page, screen, players, state):
    """The page must be open."""
    events, clicks = STATES[state]
    page.keyboard.press("Escape")
    table = TypedGame(screen, TABLES[players], **RULES)
    table.play(*events)
    screen.publish("view", table.view | {"state": [state, players]})
    page.evaluate(DRAWN, [state, players])
    for name in clicks:
        page.get_by_role("button", name=name).first.click()


def save_screenshots(folder, only):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, closing(Screen(0)) as screen:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=LAPTOP, reduced_motion="reduce")
        page.on("pageerror", print)
        page.goto(screen.url)
        for state in only or STATES:
            for players in TABLES:
                show(page, screen, players, state)
                page.screenshot(path=folder / f"{state.replace(' ', '-')}-{players}.png")


if __name__ == "__main__":
    save_screenshots(Path(sys.argv[1]), sys.argv[2:])
