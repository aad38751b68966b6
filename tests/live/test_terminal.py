"""The keys, and the panel under the transcript."""

import os
import sys

import pytest
from bench import PLAYERS
from virtual_room import wait_for

from referee.app.typed import understand
from referee.cli.keys import HELP, KEYS, Keys
from referee.cli.terminal import score_line, turn_line
from referee.events import Command
from referee.terms import CardKey, Verb


@pytest.fixture
def keys():
    orders = []
    keys = Keys(
        on_line=lambda typed: orders.append(understand(typed, PLAYERS)),
        on_pause=lambda: orders.append("pause"),
        on_quit=lambda: orders.append("quit"),
    )
    keys.orders = orders
    return keys


PRESSED = {
    "o": Command(Verb.OVERRULE),
    "c": Command(Verb.CHALLENGE),
    "u": Command(Verb.UNDO),
    "s": Command(Verb.SCORE),
    "h": Command(Verb.HELP),
    "r": Command(Verb.REPLAY),
    "y": Command(Verb.COUNTS),
    "n": Command(Verb.REJECT),
    "d": Command(Verb.DRAW),
    "k": Command(Verb.SKIP),
    "m": Command(Verb.COPY),
    "v": Command(Verb.ROLL_CALL),
    "E\n": Command(Verb.GAME_OVER),
    "p2\n": Command(Verb.PENALTY, "Bob"),
    "gcleo\n": Command(Verb.GIVE, "Cleo"),
    "t1\n": Command(Verb.NEXT, "Ann"),
    "aBob\n": Command(Verb.AWAY, "Bob"),
    "b2\r": Command(Verb.BACK, "Bob"),
    "xno\n": Command(Verb.BAN, text="no"),
    "zno\n": Command(Verb.ALLOW, text="no"),
    "wbomb\n": Command(Verb.DRAW, card=CardKey.BOMB),
    "wcategories animals\n": Command(Verb.DRAW, text="animals", card=CardKey.CATEGORIES),
    "/tigerr\x7f\n": Command(Verb.ANSWER, text="tiger"),
    ":referee, undo\n": Command(Verb.UNDO),
    " ": "pause",
    "q": "quit",
}


@pytest.mark.parametrize("pressed", PRESSED)
def test_what_keys_order(keys, pressed):
    for key in pressed:
        keys.press(key)
    assert keys.orders == [PRESSED[pressed]]


@pytest.mark.parametrize("pressed", ["E", "E\x1b\n", "p2\x1b\n", "?", ":\n"])
def test_what_orders_nothing(keys, pressed):
    for key in f"{pressed}\x1bq":
        keys.press(key)
    assert keys.orders == ["quit"]


def test_every_key_is_in_the_help_which_fits_a_narrow_terminal():
    assert set(KEYS) <= set(HELP.split())
    assert max(map(len, HELP.splitlines())) < 80


def test_a_terminal_gives_single_keys_ignores_arrows_and_is_restored(keys, monkeypatch):
    termios = pytest.importorskip("termios")
    keyboard, terminal = os.openpty()  # both stay open, for the thread that goes on reading
    monkeypatch.setattr(sys, "stdin", os.fdopen(terminal, closefd=False))
    before = termios.tcgetattr(terminal)
    with keys.listening():
        os.write(keyboard, b"pBo\x1b[Db\x1bOP\n\x1b[15~u")
        wait_for(lambda: len(keys.orders) == 2, lambda: keys.orders)
    assert keys.orders == [Command(Verb.PENALTY, "Bob"), Command(Verb.UNDO)]
    assert termios.tcgetattr(terminal) == before


def test_the_panel_shows_the_turn_the_clocks_and_the_score(bench):
    game = bench()
    assert turn_line(game.table) == "Ann draws"
    game.until_listening()
    for command in ("bomb", "copy cat for Cleo", "name game", "answer Selena Gomez", "Ann is away"):
        game.type(command)
    game.type("countdown")
    title, letter, turn, clock, copying = turn_line(game.table).split(" · ")
    assert (title, letter, turn) == ("Name Game", "letter G", "Bob's turn")
    assert clock in ("14 s", "15 s") and copying.startswith("Cleo copies 2.")
    assert score_line(game.table) == "1. Ann 1 (not playing) · 2. Bob 0 · 3. Cleo 0"


@pytest.mark.parametrize("name", ["Bo 👨‍👩‍👧", "می‌نا", "Zoë"])
def test_a_name_typed_at_the_keyboard_is_kept(keys, name):
    for key in f":{name} joins\n":
        keys.press(key)
    assert keys.orders == [Command(Verb.JOIN, text=name)]
