"""Sound out with no microphone: the referee's lines, over a recording if there is one."""

import time
from collections import deque
from typing import Any

import numpy as np
import soxr

from referee.audio import RATE, Samples
from referee.devices.microphone import BLOCK_S, STALLED_S, latency_s
from referee.devices.sound_cards import sound_system
from referee.devices.wake_lock import WakeLock
from referee.files import InputError
from referee.speech.playback import Playback
from referee.speech.voice import Voice


class Loudspeaker:
    """Raises `InputError` if there is none."""

    def __init__(self, voice: Voice) -> None:
        system = sound_system()
        self._blocks: deque[Samples] = deque(maxlen=round(2 / BLOCK_S))
        self._rest: Samples = np.zeros(0, np.float32)
        self._pulled_at = time.monotonic()
        try:
            found = system.query_devices(kind="output")
            rate, latency = int(found["default_samplerate"]), latency_s(found, "output")
            latency = max(latency, 4 * BLOCK_S)
            self._stream = system.OutputStream(
                rate, round(rate * BLOCK_S), channels=1, latency=latency, callback=self._fill
            )
            self.playback = Playback(voice)
            self.playback.rate = rate
            self._stream.start()
        except (ValueError, system.PortAudioError) as error:
            raise InputError("no loudspeaker could be opened") from error
        self._resampler = soxr.ResampleStream(RATE, rate, 1, dtype="float32", quality="LQ")
        self._awake = WakeLock()
        voice.make_ready()

    @property
    def speaking(self) -> bool:
        """Never for a device that has gone, which would be waited for without end."""
        return self.playback.busy and time.monotonic() - self._pulled_at < STALLED_S

    def add(self, sound: Samples) -> None:
        self._blocks.append(self._resampler.resample_chunk(np.ascontiguousarray(sound, np.float32)))

    def close(self) -> None:
        self._stream.abort(ignore_errors=True)
        self._stream.close(ignore_errors=True)
        self.playback.close()
        self._awake.close()

    def _fill(self, out: Samples, frames: int, *_: Any) -> None:
        self._pulled_at = time.monotonic()
        while len(self._rest) < frames and self._blocks:
            self._rest = np.concatenate([self._rest, self._blocks.popleft()])
        part, self._rest = self._rest[:frames], self._rest[frames:]
        out[:, 0] = self.playback.pull(frames)[0]
        out[: len(part), 0] += part
