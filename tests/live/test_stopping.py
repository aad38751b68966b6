"""A signal at an awkward moment, a stall, and a stream that PortAudio gives up."""

import os
import signal
import subprocess
import sys
import threading

import pytest
from bench import Hummer, NoWords
from running import referee, run
from test_faults import SCORE, assert_play_goes_on, mid_countdown  # noqa: F401
from virtual_room import PATIENCE_S

from referee.cli import play, stopping
from referee.devices.microphone import Microphone
from referee.recognition.engines import Engines
from referee.speech.playback import Playback
from referee.storage import journal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
LOCK = threading.Lock()


def in_a_finaliser(number):
    class Garbage:
        def __del__(self):
            signal.raise_signal(number)

    Garbage()


def with_a_lock_just_taken(number):
    LOCK.acquire()
    signal.raise_signal(number)
    LOCK.release()


def several_times(number):
    for _ in range(3):
        signal.raise_signal(number)


@pytest.mark.parametrize(
    ("name", "send"),
    [("SIGHUP", in_a_finaliser), ("SIGINT", with_a_lock_just_taken), ("SIGTERM", several_times)],
)
def test_a_signal_ends_the_game_after_a_whole_step(card, monkeypatch, name, send):
    number, read, late_blocks = getattr(signal, name), Microphone.read, []

    def next_block(microphone):
        late_blocks.extend([None] * len(marked))
        assert len(late_blocks) < 50, "the signal was lost"
        card.advance()
        return read(microphone)

    def mark(playback, ruling):
        marked.append(ruling)
        send(number)

    def attach(live, *_):
        live.on_ready.append(lambda: live.submit(play.understand("penalty Bob", ["Ann", "Bob"])))
        live.session.subscribers.append(lambda one: told.append(getattr(one, "key", "")))

    marked, told = [], []
    monkeypatch.setattr(Microphone, "read", next_block)
    monkeypatch.setattr(Playback, "mark", mark)
    monkeypatch.setattr(play, "Voice", Hummer)
    monkeypatch.setattr(play, "_load_models", lambda *_: Engines(NoWords()))
    monkeypatch.setattr(play, "_warm_up", lambda *_, **__: None)
    monkeypatch.setattr(play, "_attach_terminal", attach)
    monkeypatch.setattr(stopping, "faulthandler", NoDeadline, raising=False)
    before = signal.signal(number, signal.default_int_handler)  # a shell may have it ignored
    try:
        outcome = referee("play", "--players", "Ann,Bob", "--no-browser", "--port=0")
    finally:
        signal.signal(number, before)
    assert not LOCK.locked()
    assert outcome.status == 0 and "--resume" in outcome.err
    assert "penalty" in told
    assert journal.restore(journal.latest())[0].cards == {"Ann": 0, "Bob": 1}


class NoDeadline:
    """It would end the tests' own process."""

    @staticmethod
    def dump_traceback_later(*_, **__):
        pass


def test_a_clean_up_that_never_ends_is_cut_short():
    program = """
import signal, threading
from referee.cli import stopping
stopping.PATIENCE_S = 0.1
with stopping.StopSignals().handled() as signals:
    signals.ask(lambda: print("asked", flush=True))
    signal.raise_signal(signal.SIGTERM)
    threading.Event().wait()
"""
    outcome = run(sys.executable, "-c", program)
    assert (outcome.status, outcome.out, outcome.err) == (1, "asked\n", "")


def test_the_sound_libraries_print_nothing_when_the_server_dies(room):
    program = """
import sys
from referee.devices.microphone import Microphone
from referee.speech.playback import Playback
microphone = Microphone(None, Playback(None))
while not len(microphone.read().sound):
    pass
print(flush=True)
while not microphone.read().lost:
    pass
microphone.close()
print("lost", file=sys.stderr)
"""
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    process = room.start(sys.executable, "-c", program, text=True, **pipes)
    assert process.stdout.readline() == os.linesep
    room.kill_server()
    assert process.communicate(timeout=PATIENCE_S)[1] == "lost\n"


def test_a_stream_that_is_given_up_is_opened_again_without_a_word(mid_countdown, card):  # noqa: F811
    game = mid_countdown()
    said, card.stream.active = len(game.said), False
    game.step()
    assert card.opened == 2
    game.wait(2)
    assert game.keys[said:] == []
    assert_play_goes_on(game)


@pytest.mark.parametrize(("seconds", "paused"), [(11, False), (600, True)])
def test_a_stall_is_not_taken_for_sleep(mid_countdown, card, clock, seconds, paused):  # noqa: F811
    game = mid_countdown()
    said, card.plugged_in = len(game.said), False  # the callback has stood still too
    clock.awake_s += seconds
    game.step()
    card.plugged_in = True
    game.wait(13)
    assert (game.keys[said], game.table.paused) == ("stalled", paused)
    assert "microphone_lost" not in game.keys
    assert game.penalties == SCORE
