"""Text to samples, through a child process that may hang or die without harming the game."""

import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.audio import Samples

RENDER = (sys.executable, "-m", "referee.speaking.render")
PATIENCE_S = 6.0
COLD_START = 3  # times as long for the first line, while the engine loads on a busy machine
LOUDNESS = 0.5
# Speech engines read these as orders: [[phonemes]], <markup>, and control characters.
UNSPEAKABLE = re.compile(r"</?\w+>|[\[\]<>\x00-\x1f\x7f-\x9f]")


class VoiceError(Exception):
    pass


class Voice:
    def __init__(self, command: Sequence[str] = RENDER, patience_s: float = PATIENCE_S) -> None:
        self._command, self._patience_s = command, patience_s
        self._child: subprocess.Popen[str] | None = None
        self._started = False
        self.render = lru_cache(maxsize=100)(self._render)

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.wait()

    def _render(self, text: str, rate: int) -> Samples:
        try:
            with tempfile.TemporaryDirectory(prefix="referee-") as folder:
                path = Path(folder, "line.wav")
                self._ask(UNSPEAKABLE.sub(" ", text), path)
                with path.open("rb") as file:  # by its header: macOS writes AIFF under any name
                    sound, written_rate = soundfile.read(file, dtype="float32", always_2d=True)
        except (OSError, soundfile.LibsndfileError) as error:
            self.close()
            raise VoiceError(getattr(error, "strerror", None) or "it made no sound file") from error
        loud = np.flatnonzero(np.abs(sound[:, 0]) > 1e-3)
        if not len(loud):
            if re.search("[a-zA-Z]", text):
                raise VoiceError("the speech engine makes only silence")
            return np.zeros(0, np.float32)
        trimmed = sound[loud[0] : loud[-1] + 1, 0]
        spoken: Samples = soxr.resample(
            trimmed * (LOUDNESS / np.abs(trimmed).max()), written_rate, rate
        )
        return spoken

    def _ask(self, text: str, path: Path) -> None:
        if self._child is None or self._child.poll() is not None:
            self._child = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
            )
        child = self._child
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
            self.close()
            raise VoiceError(reply.strip() or "the speech engine stopped answering")
