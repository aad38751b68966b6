"""No process of a night uses the network, or keeps anything that the table did not ask it to."""

import os
import re
import shutil
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from bench import utterances
from running import ROOT
from test_aloud import TABLE
from virtual_room import PATIENCE_S, Referee
from watching import Watcher

from referee import models
from referee.speech import choice

DATA = ".local/share/moose-referee"
KEPT = ["games/GAME.jsonl", "last-table.toml", "tonight.json"]
# A real sound server would need a connection, and the watcher allows none.
SOUND_CARD = """
import pathlib, sys, threading, time
import numpy
from fake_card import FakeCard

card = sys.modules[__name__] = FakeCard()
speech = pathlib.Path(__file__).with_name("speech.npy")

def keep_time():
    while True:
        time.sleep(0.02)
        if speech.exists() and not len(card.voice):
            card.voice = numpy.load(speech)
        card.advance()

threading.Thread(target=keep_time, daemon=True).start()
"""


@pytest.fixture
def watcher(tmp_path):
    if not shutil.which("strace"):
        give_up = pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip
        give_up("no strace: install it")
    with closing(Watcher(tmp_path)) as watcher:
        yield watcher


def test_a_night_with_the_default_voice_sends_nothing_and_keeps_only_the_game(watcher, tmp_path):
    choice.fetch(choice.DEFAULT)
    (tmp_path / "sounddevice.py").write_text(SOUND_CARD)
    folders = os.pathsep.join(map(str, (tmp_path, Path(__file__).parent, ROOT)))
    watcher.env |= {"PYTHONPATH": folders, "REFEREE_MODELS": models.cache(), "REFEREE_THREADS": "1"}

    referee = Referee(watcher, *TABLE, "--second-model=none", "--explain")
    for command in ("categories fruit", "answer hammer", "overrule", "categories animals"):
        referee.type(command)
    referee.expect("say", "Overruled")
    np.save(tmp_path / "draft.npy", np.pad(utterances("categories-repeat")[0], (0, 20_000)))
    (tmp_path / "draft.npy").rename(tmp_path / "speech.npy")
    referee.expect("heard")
    os.killpg(referee.process.pid, signal.SIGINT)  # strace itself ignores it
    assert referee.finish() == 0, referee.errors

    (voice,) = watcher.calls(r"^execve.*referee\.speech\.render")
    assert choice.DEFAULT in voice and watcher.calls(r"^open.*line\.wav.*O_CREAT")
    kept = [re.sub(r"games/[\d-]+", "games/GAME", name) for name in watcher.kept]
    found = {"network": watcher.network, "elsewhere": watcher.written_elsewhere, "kept": kept}
    assert found == {"network": [], "elsewhere": [], "kept": [f"{DATA}/{name}" for name in KEPT]}


def test_the_watcher_sees_what_a_child_that_is_not_python_does(watcher, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        script = f"(echo >$HOME/id; echo >{tmp_path}/id; echo >/dev/tcp/127.0.0.1/{port}) && true"
        assert watcher.start("bash", "-c", script).wait(PATIENCE_S) != 0
    (call,) = watcher.network
    assert f"htons({port})" in call and "ENETUNREACH" in call
    assert (watcher.kept, watcher.written_elsewhere) == (["id"], [str(tmp_path / "id")])
