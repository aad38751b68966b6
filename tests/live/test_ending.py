"""`referee play` as a process: changing the table, and the ways in which a night ends."""

import json
import os
import signal
import sys
import threading
import tomllib
import urllib.error
import urllib.request
from contextlib import suppress

import pytest
from test_aloud import QUICK_START, TABLE
from virtual_room import PATIENCE_S, Referee, wait_for

from referee.speech import choice
from referee.storage import journal


def post(url, route, body):
    """Whether the screen took the order."""
    address, _, token = url.partition("#")
    request = urllib.request.Request(address + route, json.dumps(body).encode(), {"X-Token": token})
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request).close()
    except urllib.error.HTTPError as error:
        assert error.code == 409, error.read()
        return False
    return True


def expected(path):
    return [one["player"] for one in tomllib.loads(path.read_text())["expect"]]


def test_a_changed_table_loses_neither_game_and_the_exit_is_silent(room, tmp_path):
    """With the voice that a table gets."""
    choice.fetch(choice.DEFAULT)
    room.env |= {"REFEREE_VOICE": ""}
    referee = Referee(room, *TABLE, *QUICK_START, "--record", tmp_path / "night.wav")
    url = referee.all("ready")[0]["url"]
    referee.type("penalty Bob")
    referee.expect("ruling")
    assert post(url, "table", {})
    referee.expect("setup")
    wait_for(lambda: post(url, "start", {"players": ["Dev", "Zoë"]}), lambda: "the set-up page")
    referee.expect("ready")
    referee.type("penalty Zoë")
    referee.expect("ruling")
    referee.type("roll call")
    referee.expect("say", "Roll call")
    assert post(url, "close", {})
    assert (referee.finish(), referee.errors) == (0, "")
    assert [table.cards for table in journal.unfinished().values()] == [
        {"Dev": 0, "Zoë": 1},
        {"Ann": 0, "Bob": 1, "Cleo": 0},
    ]
    assert [expected(tmp_path / f"{name}.toml") for name in ("night", "night-2")] == [
        ["Bob"],
        ["Zoë"],
    ]


def test_a_hang_up_saves_everything_and_restores_the_terminal(room, tmp_path):
    termios = pytest.importorskip("termios")
    keyboard, terminal = os.openpty()
    before, shown = termios.tcgetattr(terminal), bytearray()

    def watch():
        with suppress(OSError):
            while data := os.read(keyboard, 4096):
                shown.extend(data)

    threading.Thread(target=watch, daemon=True).start()
    process = room.start(
        sys.executable, "-m", "referee", "play", "--no-browser", "--port=0", *TABLE, *QUICK_START,
        "--record", tmp_path / "night.wav", stdin=terminal, stdout=terminal, stderr=terminal,
    )  # fmt: skip
    wait_for(lambda: b"draws" in shown, lambda: shown)
    os.write(keyboard, b"pBob\n")
    wait_for(lambda: b"PENALTY" in shown, lambda: shown)
    process.send_signal(signal.SIGHUP)
    assert process.wait(PATIENCE_S) == 0
    assert termios.tcgetattr(terminal) == before
    assert expected(tmp_path / "night.toml") == ["Bob"]
    assert journal.restore(journal.latest())[0].cards["Bob"] == 1
    os.close(terminal)
