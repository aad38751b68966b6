"""A sound card in place of `sounddevice`, which moves on only when a test tells it to."""

from collections import deque
from types import SimpleNamespace

import numpy as np


class PortAudioError(Exception):
    pass


class FakeCard:
    PortAudioError = PortAudioError

    def __init__(self, rates=(16_000,), channels=(1, 2), speakers=True):
        self.rates, self.channels, self.speakers = rates, channels, speakers
        self.plugged_in, self.muted, self.overflowing = True, False, False
        self.echo = lambda played: 0.5 * played  # what the loudspeaker adds to the microphone
        self.delay = 3  # blocks between loudspeaker and microphone
        self.stream, self.opened, self.played = None, 0, []
        self.voice = np.zeros(0, np.float32)  # what a player is still to say
        self._noise = np.random.default_rng(0)

    def advance(self):
        """One block, if the device is there."""
        stream = self.stream
        if not (self.plugged_in and stream):
            return
        frames = stream.blocksize
        said, self.voice = self.voice[:frames], self.voice[frames:]
        heard = np.pad(said, (0, frames - len(said))) + self._noise.normal(0, 0.001, frames)
        heard = (heard + self._on_its_way.popleft()) * (not self.muted)
        heard = np.tile(heard[:, None], stream.channels).astype(np.float32)
        out = np.zeros((frames, 1), np.float32)
        status = SimpleNamespace(input_overflow=self.overflowing)
        stream.callback(heard, *[out] * stream.duplex, frames, None, status)
        self.played.append(out[:, 0])
        self._on_its_way.append(self.echo(out[:, 0]))

    def query_devices(self, device=None, kind=None):
        found = {"name": "Fake USB", "default_samplerate": self.rates[0], "max_input_channels": 2}
        if kind is None:
            return [found] * self.plugged_in
        if not self.plugged_in:
            raise PortAudioError("Error querying device -1")
        if device not in (None, 0, "USB"):
            raise ValueError(f"No input device matching {device!r}")
        return found

    def Stream(self, channels, **settings):
        if not self.speakers:
            raise PortAudioError("Error querying device -1")
        return self.InputStream(channels[0], duplex=True, **settings)

    def InputStream(self, channels, samplerate, duplex=False, **settings):
        if samplerate not in self.rates or channels not in self.channels:
            raise PortAudioError("Invalid sample rate or number of channels")
        stream = SimpleNamespace(channels=channels, duplex=duplex, **settings)
        stream.start = lambda: self._use(stream)
        stream.abort = stream.close = lambda ignore_errors: self._use(None)
        self.opened += 1
        return stream

    def _use(self, stream):
        self.stream = stream
        self._on_its_way = deque([0.0] * self.delay)

    def _terminate(self):
        self.stream = None

    def _initialize(self):
        pass
