"""Text to samples, through a child process that may hang or die without harming the game."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.audio import Samples
from referee.speech import choice

RENDER = (sys.executable, "-m", "referee.speech.render")
PATIENCE_S = 6.0
COLD_START = 3  # times as long for the first line, while the engine loads on a busy machine
LOUDNESS = 0.5
SILENT, TRIMMED = 1e-3, 0.02  # of full scale; of the line's peak, for the breath at its ends
MARGIN_S = 0.03  # kept beyond that, for soft consonants
# Speech engines read these as orders: [[phonemes]], <markup>, and control characters.
UNSPEAKABLE = re.compile(r"</?\w+>|[\[\]<>\x00-\x1f\x7f-\x9f]")


class VoiceError(Exception):
    pass


class Voice:
    """The chosen voice. If a natural one is not fetched or fails, the system's takes over."""

    def __init__(
        self, command: Sequence[str] = (), patience_s: float = PATIENCE_S, name: str | None = None
    ) -> None:
        self.name = choice.SYSTEM if command else choice.chosen(name)
        self.model = choice.model(self.name)
        self.trouble = ""  # why the natural voice was given up
        self._command, self._patience_s = command or RENDER, patience_s
        self._child: subprocess.Popen[str] | None = None
        self._started = self._closed = False
        self.render = lru_cache(maxsize=32)(self._render_somehow)

    def make_ready(self) -> None:
        """Before the first line: fetch the voice if need be, and let it load meanwhile."""
        choice.fetch_if_possible(self.name)
        self.model = choice.model(self.name)
        if not self._closed:
            with suppress(OSError):
                self._running()

    def close(self) -> None:
        self._closed = True
        self._end_child()

    def _end_child(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.wait()

    def _render_somehow(self, text: str, rate: int) -> Samples:
        try:
            return self._render(text, rate)
        except VoiceError as error:
            if self.model is None or self._closed:
                raise
            self._end_child()
            self.model, self.trouble, self._started = None, str(error), False
            return self._render(text, rate)

    def _render(self, text: str, rate: int) -> Samples:
        try:
            with tempfile.TemporaryDirectory(
                prefix="referee-", ignore_cleanup_errors=True
            ) as folder:
                path = Path(folder, "line.wav")
                self._ask(UNSPEAKABLE.sub(" ", text), path)
                with path.open("rb") as file:  # by its header: macOS writes AIFF under any name
                    sound, written_rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (OSError, soundfile.LibsndfileError) as error:
            self._end_child()
            raise VoiceError(getattr(error, "strerror", None) or "it made no sound file") from error
        size = np.abs(sound[:, 0])
        loud = np.flatnonzero(size > max(SILENT, TRIMMED * size.max(initial=0)))
        if not len(loud):
            if re.search("[a-zA-Z]", text):
                raise VoiceError("the speech engine makes only silence")
            return np.zeros(0, np.float32)
        margin = round(MARGIN_S * written_rate)
        trimmed = sound[max(0, loud[0] - margin) : loud[-1] + 1 + margin, 0]
        spoken: Samples = soxr.resample(
            trimmed * (LOUDNESS / np.abs(trimmed).max()), written_rate, rate
        )
        return spoken

    def _running(self) -> subprocess.Popen[str]:
        if self._child is None or self._child.poll() is not None:
            self._child = subprocess.Popen(
                [*self._command, str(self.model)] if self.model else self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,  # or Ctrl-C would end it, and look like a broken voice
            )
        return self._child

    def _ask(self, text: str, path: Path) -> None:
        child = self._running()
        assert child.stdin and child.stdout
        patience_s, self._started = self._patience_s * (1 if self._started else COLD_START), True
        watchdog = threading.Timer(patience_s, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            print(json.dumps([text, str(path)]), file=child.stdin, flush=True)
            reply = child.stdout.readline()
        finally:
            watchdog.cancel()
        if reply != "\n":
            self._end_child()
            raise VoiceError(reply.strip() or "the speech engine stopped answering")
