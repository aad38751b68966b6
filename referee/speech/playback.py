"""Queue the referee's lines and sounds for an audio stream that stays open."""

import queue
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np
import soxr
from numpy.typing import NDArray

from referee.audio import RATE, Samples
from referee.events import Ruling, Verdict
from referee.speech.voice import Voice, VoiceError

SENTENCE_GAP_S = 0.15
RETRY_VOICE_S = 30.0  # a broken voice is left alone this long, so that it holds up no clock
CLOSING_S = 2.0  # for a line that is being rendered to delete its file, before the program ends
MOST_PREPARED = 200  # sentences; about 25 MB
# Pitch in hertz, seconds, loudness. The tick is too short to be taken for speech.
TICK = ((1760, 0.05, 0.06),)
GONG = ((392, 0.11, 0.3), (262, 0.18, 0.3))
BEEP = ((880, 0.06, 0.12),)
Tune = tuple[tuple[int, float, float], ...]


def tones(tune: Tune, rate: int) -> Samples:
    notes = []
    for hertz, seconds, loudness in tune:
        clock = np.arange(int(seconds * rate)) / rate
        notes.append(loudness * np.sin(2 * np.pi * hertz * clock) * np.hanning(len(clock)))
    return np.concatenate(notes).astype(np.float32)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!]) (?=\S+ |\S{3})", text)


class Playback:
    """Lines are rendered on a thread of their own, a sentence at a time, and played in order."""

    def __init__(self, voice: Voice) -> None:
        self.rate = 48_000
        self.on_failure: Callable[[str], None] = lambda cause: None
        self._voice = voice
        self._todo: queue.Queue[str | Samples | None] = queue.Queue()
        self._ahead: deque[str] = deque()
        self._prepared: dict[tuple[str, int], NDArray[np.float16]] = {}
        self._spoken: deque[Samples] = deque()
        self._chimes: deque[Samples] = deque()
        self._failed_at: float | None = None
        self._closed = False
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    @property
    def busy(self) -> bool:
        return bool(self._todo.unfinished_tasks or self._spoken)

    def say(self, text: str) -> None:
        for sentence in sentences(text):
            self._todo.put(sentence)

    def play(self, sound: Samples) -> None:
        """A replay, in line with the speech."""
        self._todo.put(sound)

    def chime(self, tune: Tune) -> None:
        """At once, over anything else, and without stopping a clock."""
        self._chimes.append(tones(tune, self.rate))

    def mark(self, ruling: Ruling) -> None:
        if tune := {Verdict.OK: TICK, Verdict.PENALTY: GONG}.get(ruling.verdict):
            self.chime(tune)

    def prepare(self, texts: Iterable[str]) -> None:
        """The lines that must come quickly are rendered while there is nothing else to do.

        Only the first sentence of each: the rest is rendered while that one is spoken.
        """
        firsts = dict.fromkeys(sentences(text)[0] for text in texts)
        self._ahead.extend(one for one in firsts if (one, self.rate) not in self._prepared)

    def hush(self) -> None:
        with suppress(queue.Empty):  # the lines that wait for the voice go too
            while not self._closed:
                self._todo.get_nowait()
                self._todo.task_done()
        self._spoken.clear()
        self._chimes.clear()

    def pull(self, frames: int) -> tuple[Samples, Samples]:
        """For the audio callback: all that is to be played, and the spoken part of it."""
        spoken = _take(self._spoken, frames)
        return spoken + _take(self._chimes, frames), spoken

    def close(self) -> None:
        self._closed, self.on_failure = True, lambda cause: None
        self._todo.put(None)
        self._voice.close()
        self._worker.join(CLOSING_S)

    def _work(self) -> None:
        while True:
            try:
                item = self._todo.get(timeout=0.02 if self._ahead else 0.5)
            except queue.Empty:
                if self._ahead:
                    self._prepare(self._ahead.popleft())
                continue
            if item is None:
                return
            if isinstance(item, str):
                sound = self._render(item)
            else:
                sound = soxr.resample(item * (0.5 / max(np.abs(item).max(), 1e-6)), RATE, self.rate)
            if len(sound):
                self._spoken.append(np.pad(sound, (0, int(SENTENCE_GAP_S * self.rate))))
            self._todo.task_done()

    def _prepare(self, sentence: str) -> None:
        key = sentence, self.rate
        if len(sound := self._render(sentence)) and key[1] == self.rate:
            self._prepared[key] = sound.astype(np.float16)
        if len(self._prepared) > MOST_PREPARED:
            del self._prepared[next(iter(self._prepared))]

    def _render(self, sentence: str) -> Samples:
        if (prepared := self._prepared.get((sentence, self.rate))) is not None:
            return prepared.astype(np.float32)
        due = self._failed_at is None or time.monotonic() - self._failed_at > RETRY_VOICE_S
        if due and not self._closed:
            try:
                sound = self._voice.render(sentence, self.rate)
            except VoiceError as error:
                if self._failed_at is None:
                    self.on_failure(str(error))
                self._failed_at = time.monotonic()
            else:
                self._failed_at = None
                return sound
        return np.zeros(0, np.float32)


def _take(sounds: deque[Samples], frames: int) -> Samples:
    taken, filled = np.zeros(frames, np.float32), 0
    while filled < frames:
        try:
            sound = sounds.popleft()
        except IndexError:
            break
        part = sound[: frames - filled]
        taken[filled : filled + len(part)] = part
        filled += len(part)
        if len(part) < len(sound):
            sounds.appendleft(sound[len(part) :])
    return taken
