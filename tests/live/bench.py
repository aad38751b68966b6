"""The live loop on a fake card and a fake clock, in lockstep with the test: fast and repeatable."""

import threading
from concurrent.futures import Future
from pathlib import Path

import numpy as np
import soundfile
from virtual_room import PATIENCE_S

from referee.app.live import Live
from referee.app.session import Said, Session
from referee.app.typed import understand
from referee.audio import RATE
from referee.devices.microphone import BLOCK_S, Microphone
from referee.game.state import Table
from referee.recognition.engines import Engines
from referee.recognition.transcriber import Transcriber
from referee.speakers.voices import Voices
from referee.speech.playback import Playback
from referee.storage import setup
from referee.storage.journal import Journal
from referee.storage.recorder import Recorder

FIXTURES = Path(__file__).parents[2] / "audio_fixtures"
PLAYERS = ["Ann", "Bob", "Cleo"]


def utterances(fixture):
    return [speech for speech, _ in with_pauses(fixture)]


def with_pauses(fixture, gap_s=0.95):
    """A fixture's speech, cut at each gap of this length, with the pause after each part."""
    sound, _ = soundfile.read(FIXTURES / f"{fixture}.wav", dtype="float32")
    loud = np.flatnonzero(np.abs(sound) > 0.01)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > gap_s * RATE) + 1)
    nexts = [*(run[0] for run in runs[1:]), len(sound)]
    return [
        (sound[run[0] - RATE // 10 : run[-1] + RATE // 10], (start - run[-1]) / RATE)
        for run, start in zip(runs, nexts, strict=True)
    ]


class Clock:
    """In place of `time`. As on Linux and macOS, sleep shows on the wall clock alone."""

    awake_s = asleep_s = 0.0

    def monotonic(self):
        return self.awake_s

    def time(self):
        return 1e9 + self.awake_s + self.asleep_s

    def sleep(self, seconds):
        pass


class Hummer:
    """A voice that hums for half a second, whatever the line."""

    name, model = "system", None

    def __init__(self, name=None):
        pass

    def render(self, text, rate):
        return (0.2 * np.sin(2 * np.pi * 200 * np.arange(rate // 2) / rate)).astype(np.float32)

    def close(self):
        pass


class NoWords:
    """A recogniser for tests in which every answer is typed."""

    def guess(self, sound, hint, rivals=()):
        return ()

    def unknown_words(self, words):
        return []


class Bench:
    def __init__(self, card, clock, voice=None, engines=None, record=None, **options):
        self.card, self.clock, self.said = card, clock, []
        chosen, voices = setup.build({"players": PLAYERS, **options}), Voices()
        self.session = session = Session(Table.set_for(chosen.options), journal=Journal())
        session.transcriber = Transcriber(
            engines or Engines(NoWords()), voices, session.expectation, True
        )
        session.subscribers.append(lambda one: isinstance(one, Said) and self.said.append(one))
        self.playback = Playback(voice or Hummer())
        microphone = Microphone(None, self.playback)
        self._read, microphone.read = microphone.read, self._read_when_told
        recorder = record and Recorder(record, chosen, voices)
        self.live = Live(session, session.transcriber, microphone, self.playback, recorder)
        self.waits_for_the_voice = True
        self._go, self._idle = threading.Semaphore(0), threading.Semaphore(0)
        self._ended = Future()
        threading.Thread(target=self._run, daemon=True).start()
        self._await_the_loop()

    @property
    def table(self):
        return self.session.table

    @property
    def keys(self):
        return [line.key for line in self.said]

    @property
    def rulings(self):
        return [(one.player, one.verdict.value, one.heard) for one in self.session.rulings]

    @property
    def penalties(self):
        return [(foul.player, foul.reason.value) for foul in self.table.penalties]

    def step(self):
        while self.waits_for_the_voice and self.playback._todo.unfinished_tasks:
            threading.Event().wait(0.002)
        self.card.advance()
        self.clock.awake_s += BLOCK_S if self.card.plugged_in and self.card.stream else 0.5
        if not self._ended.done():
            self._go.release()
            self._await_the_loop()

    def wait(self, seconds):
        until = self.clock.awake_s + seconds
        while self.clock.awake_s < until:
            self.step()

    def until(self, condition, seconds=60):
        until = self.clock.awake_s + seconds
        while not condition():
            assert self.clock.awake_s < until, (self.said, self.rulings)
            self.step()

    def until_listening(self):
        self.until(lambda: self.said and not self.playback.busy)
        self.wait(0.6)

    def type(self, command):
        self.live.submit(understand(command, self.table.names))
        self.step()
        self.until_listening()

    def say(self, sound):
        self.card.voice = sound
        self.wait(len(sound) / RATE + 0.7)

    def stop(self):
        self.live.stop()
        self.playback.close()
        self._go.release()
        self._ended.result(PATIENCE_S)

    def _read_when_told(self):
        self._idle.release()
        self._go.acquire()
        return self._read()

    def _await_the_loop(self):
        assert self._idle.acquire(timeout=PATIENCE_S), "the loop is stuck"
        if self._ended.done():
            self._ended.result()

    def _run(self):
        try:
            self._ended.set_result(self.live.run(self.session.open))
        except Exception as error:
            self._ended.set_exception(error)
        self._idle.release()
