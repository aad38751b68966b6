"""A sound card in place of `sounddevice`, which moves on only when a test tells it to.

Its device lists and refusals follow sounddevice 0.5 and PortAudio 19.7.
"""

from collections import deque
from types import SimpleNamespace

import numpy as np

ALSA, MME, WASAPI = "ALSA", "MME", "Windows WASAPI"
# Each host API's low and high default latency, in seconds.
LATENCIES = {
    ALSA: (0.009, 0.035), "Core Audio": (0.01, 0.02), MME: (0.09, 0.18),
    "Windows DirectSound": (0.12, 0.24), WASAPI: (0.003, 0.01), "Windows WDM-KS": (0.01, 0.085),
}  # fmt: skip
ARRAY, YETI = "Microphone Array (Realtek(R) Audio)", "Microphone (Yeti Stereo Microphone)"
SPEAKERS = "Speakers (Realtek(R) Audio)"
# A name, a host API, inputs and outputs. In each API, the first of a kind is its default.
WINDOWS = [
    *((name[:31], MME, 2, 0) for name in ("Microsoft Sound Mapper - Input", ARRAY, YETI)),
    *((name[:31], MME, 0, 2) for name in ("Microsoft Sound Mapper - Output", SPEAKERS)),
    *((name, "Windows DirectSound", 2, 0) for name in (ARRAY, YETI)),
    (SPEAKERS, "Windows DirectSound", 0, 2),
    (SPEAKERS, WASAPI, 0, 2), (ARRAY, WASAPI, 2, 0), (YETI, WASAPI, 2, 0),
    ("Microphone Array (Realtek HD Audio Mic input)", "Windows WDM-KS", 2, 0),
]  # fmt: skip
MACOS = [
    ("MacBook Air Microphone", "Core Audio", 1, 0),
    ("MacBook Air Speakers", "Core Audio", 0, 2),
    ("Scarlett 4i4 USB", "Core Audio", 4, 4),
]


class PortAudioError(Exception):
    pass


class FakeCard:
    PortAudioError = PortAudioError

    def __init__(self, rates=(16_000,), channels=(1, 2), speakers=True):
        self.rates, self.channels, self.speakers = rates, channels, speakers
        self.devices = [("Fake USB", ALSA, 2, 0), ("Fake speakers", ALSA, 0, 2)]
        self.plugged_in, self.muted, self.overflowing = True, False, False
        self.echo = lambda played: 0.5 * played  # what the loudspeaker adds to the microphone
        self.delay = 3  # blocks between loudspeaker and microphone
        self.wiring = None  # how much of the room each input gets; all of it, unless set
        self.stream, self.opened, self.played = None, 0, []
        self.voice = np.zeros(0, np.float32)  # what a player is still to say
        self._noise = np.random.default_rng(0)

    def advance(self):
        """One block, if the device is there."""
        stream = self.stream
        if not (self.plugged_in and stream and stream.active):
            return
        frames = stream.blocksize
        said, self.voice = self.voice[:frames], self.voice[frames:]
        heard = np.pad(said, (0, frames - len(said))) + self._noise.normal(0, 0.001, frames)
        heard = (heard + self._on_its_way.popleft()) * (not self.muted)
        heard = np.tile(heard[:, None], stream.channels)
        if self.wiring:
            hiss = self._noise.normal(0, 0.0003, heard.shape)
            heard = heard * self.wiring[: stream.channels] + hiss
        out = np.zeros((frames, stream.outputs), np.float32)
        status = SimpleNamespace(input_overflow=self.overflowing or stream.hurried)
        stream.callback(heard.astype(np.float32), *[out] * bool(out.size), frames, None, status)
        self.played.append(out[:, 0] if out.size else np.zeros(frames, np.float32))
        self._on_its_way.append(self.echo(self.played[-1]))

    def stall(self, blocks):
        """The loudspeaker stops for so long, and then goes on where it was."""
        self._on_its_way.extendleft([0] * blocks)

    def query_devices(self, device=None, kind=None):
        listed = [
            {
                "name": name, "index": index, "hostapi": self._apis.index(api),
                "max_input_channels": inputs, "max_output_channels": outputs,
                "default_samplerate": float(self.rates[0]),
                **{
                    f"default_{pace}_{way}_latency": seconds
                    for pace, seconds in zip(("low", "high"), LATENCIES[api], strict=True)
                    for way in ("input", "output")
                },
            }
            for index, (name, api, inputs, outputs) in enumerate(self._present)
        ]  # fmt: skip
        if device is None and kind is None:
            return listed
        device = self.query_hostapis(0)[f"default_{kind}_device"] if device is None else device
        if not 0 <= device < len(listed):
            raise PortAudioError(f"Error querying device {device}")
        return listed[device]

    def query_hostapis(self, index):
        own = [(n, one) for n, one in enumerate(self._present) if one[1] == self._apis[index]]
        return {
            "name": self._apis[index],
            "devices": [number for number, _ in own],
            "default_input_device": next((number for number, one in own if one[2]), -1),
            "default_output_device": next((number for number, one in own if one[3]), -1),
        }

    def Stream(self, device, channels, latency, **settings):
        heard, played = (
            self.query_devices(device[0], "input"),
            self.query_devices(device[1], "output"),
        )
        if heard["hostapi"] != played["hostapi"]:
            raise PortAudioError("Illegal combination of I/O devices")
        if channels[1] > played["max_output_channels"]:
            raise PortAudioError("Invalid number of channels")
        return self.InputStream(device[0], channels[0], latency[0], outputs=channels[1], **settings)

    def InputStream(self, device, channels, latency, samplerate, outputs=0, **settings):
        found = self.query_devices(device, "input")
        if samplerate not in self.rates:
            raise PortAudioError("Invalid sample rate")
        if channels not in self.channels or channels > found["max_input_channels"]:
            raise PortAudioError("Invalid number of channels")
        stream = SimpleNamespace(device=found, channels=channels, outputs=outputs, **settings)
        stream.active = True
        stream.hurried = latency < found["default_low_input_latency"]
        stream.start = lambda: self._use(stream)
        stream.abort = stream.close = lambda ignore_errors: self._use(None)
        self.opened += 1
        return stream

    @property
    def _apis(self):
        return list(dict.fromkeys(api for _, api, *_ in self.devices))

    @property
    def _present(self):
        return [one for one in self.devices if (self.plugged_in if one[2] else self.speakers)]

    def _use(self, stream):
        self.stream = stream
        self._on_its_way = deque([0.0] * self.delay)

    def _terminate(self):
        self.stream = None

    def _initialize(self):
        pass
