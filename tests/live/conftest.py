import os
import shutil
import signal
import sys

import pytest
from bench import Bench, Clock
from fake_card import FakeCard
from virtual_room import TOOLS, Room

from referee.recognition import engines


@pytest.fixture
def room(home):
    if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
        give_up = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
        give_up(f"no {missing[0]}: install pulseaudio, pulseaudio-utils and libasound2-plugins")
    # A shell starts background jobs with Ctrl-C ignored, and the referee would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # likewise under nohup
    room = Room()
    try:
        room.start_server()
        yield room
    finally:
        room.close()


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", card := FakeCard())
    return card


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in ("app.live", "devices.microphone", "speech.playback"):
        monkeypatch.setattr(f"referee.{module}.time", clock)
    return clock


@pytest.fixture
def bench(card, clock):
    """Starts a game on the fake card; keywords are set-up keys or `Bench`'s own."""
    started = []

    def start(**options):
        started.append(Bench(card, clock, **options))
        return started[-1]

    yield start
    for one in started:
        one.stop()


@pytest.fixture(scope="session")
def whisper():
    return engines.load("whisper", None, "none")
