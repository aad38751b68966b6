"""Each state of the page in play, at a small and at a full table, on a laptop and on a phone.

`python tests/screen/screen_states.py FOLDER` saves a screenshot of each.
"""

import shutil
import sys
from contextlib import closing
from itertools import product
from pathlib import Path

from msgspec.structs import replace
from screen_rig import TypedGame

from referee.events import Command, Guess, Heard, Pass, Span, Tick
from referee.screen import Screen
from referee.terms import CardKey, Verb

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
TABLES = {
    3: ["Ann", "Bob", "Cleo"],
    12: ["Ann", "Bob", "Cleo", "Dev", "Esme", "Christopher", "Gus", "Hannah", "Ivan", "Jo",
         "Kwame", "Mo"],
    "long": ["Maximiliana Featherstonehaugh", "Bartholomew Cumberbatch", "Wilhelmina Montgomery",
             "Oluwadamilola Adeyemi-Whitcombe", "Christopher Alexander", "Anastasia Konstantinova",
             "Grandma Marguerite from Wolverhampton Rd", "Venkatanarasimharajuvaripeta",
             "Guillermo Hernández", "Mary-Elizabeth O'Shaughnessy", "Muhammad Abdurrahman",
             "Wolfeschlegelsteinhausenbergerdorff"],
}  # fmt: skip
RULES = {"banned": ["yes or no"], "rules": ["No pointing at anybody with a finger"]}
FRUIT = ["apple", "banana", "kiwi", "mango", "cherry", "peach", "plum", "lemon", "pear", "melon",
         "orange", "fig", "lime", "papaya"]  # fmt: skip
MASTERS = [
    Command(Verb.DRAW, "Ann", card=CardKey.MOOSE),
    Command(Verb.DRAW, "Bob", "pickle", CardKey.ECHO, "Cleo"),
    Command(Verb.DRAW, "Cleo", "clap twice", CardKey.COPY_CAT, "Ann"),
    Command(Verb.DRAW, "Ann", card=CardKey.QUESTION),
    Command(Verb.DRAW, "Bob", card=CardKey.THUMB),
]
IN_ROUND = [*MASTERS, "referee categories fruit", *FRUIT[:2], "oh that is a good one", FRUIT[2]]
# It may have been an answer, but the referee was speaking.
UNSURE = Heard(Pass(Span(9, 10), (Guess("table", 1.0),)), overlapped=True, typed=True)
LONG_TALK = Heard(Pass(Span(3, 14), (Guess("my day was long", 1.0),)), typed=True)
ROLL_CALL = ["referee roll call", LONG_TALK, Command(Verb.SKIP)]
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
    "repeat": ([*MASTERS, "referee categories fruit", *FRUIT, "mango", Tick(28)], []),
    "challenge": ([*IN_ROUND, "referee challenge"], []),
    "who": ([*MASTERS, "oh yes"], []),
    "antlers": ([*MASTERS, "referee Ann said yes"], []),
    "action": ([*MASTERS, "referee slap jack"], []),
    "what for": ([*MASTERS, "referee slap jack"], ["Penalty to "]),
    "pair": (["referee rock paper scissors"], []),
    "match": (["referee rock paper scissors Bob and Cleo", "referee Bob won"], []),
    "echo": (["referee echo master"], []),
    "copy": ([*MASTERS, Command(Verb.COPY)], []),
    "echo word": ([Command(Verb.DRAW, card=CardKey.ECHO, other="Cleo")], []),
    "caught": ([*MASTERS, Command(Verb.PENALTY, "Cleo", card=CardKey.ECHO)], []),
    "pass on": ([*MASTERS, "referee bomb"], ["Pass on"]),
    "words": (MASTERS, ["Type words"]),
    "whole round": ([*IN_ROUND, *FRUIT[3:]], ["All lines"]),
    "roll call": ([*ROLL_CALL, "my day was long"], []),
    "waiting": (["referee Bob is away", "referee Cleo is away"], []),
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


def at_this_table(event, seats):
    """The states are written for Ann, Bob and Cleo."""
    if isinstance(event, Command):
        return replace(event, player=seats.get(event.player), other=seats.get(event.other))
    if isinstance(event, str):
        return " ".join(seats.get(word, word) for word in event.split())
    return event


def show(page, screen, players, state):
    """The page must be open."""
    events, clicks = STATES[state]
    page.keyboard.press("Escape")
    names = TABLES[players]
    seats = dict(zip(TABLES[3], names, strict=False))
    table = TypedGame(screen, names, **RULES)
    table.play(*(at_this_table(event, seats) for event in events))
    screen.publish("view", table.view | {"state": [state, players]})
    page.evaluate(DRAWN, [state, players])
    for name in clicks:
        page.get_by_role("button", name=name).first.click()
        page.locator("#round:empty").wait_for(state="detached")


def save_screenshots(folder, only):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, closing(Screen(0)) as screen:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=LAPTOP, reduced_motion="reduce")
        page.on("pageerror", print)
        page.goto(screen.url)
        for size, players, state in product((LAPTOP, PHONE), TABLES, only or STATES):
            page.set_viewport_size(size)
            show(page, screen, players, state)
            name = f"{state.replace(' ', '-')}-{players}-{size['width']}.png"
            page.screenshot(path=folder / name, full_page=not STATES[state][1])


if __name__ == "__main__":
    save_screenshots(Path(sys.argv[1]), sys.argv[2:])
