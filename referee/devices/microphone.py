"""The sound card: one stream for listening and speaking, kept open at the device's own rate."""

import queue
import time
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
import soxr

from referee.audio import PENDING, RATE, Block, Samples, silence
from referee.devices.channels import Mixer
from referee.devices.sound_cards import (
    Device,
    find_microphone,
    host_api,
    loudspeaker_beside,
    sound_system,
)
from referee.devices.sound_cards import NoMicrophone as NoMicrophone
from referee.devices.wake_lock import WakeLock

BLOCK_S = 0.02
DOZE_S = 0.08  # waking for every block of a silent room costs more than hearing it
STALLED_S = 1.5  # without a callback: the device is gone, though nothing has said so
LONGEST_WAIT_S = 0.5  # for a block. If one took longer, this program stood still, not the device
REOPEN_EVERY_S = 1.0
LONGEST_BACKLOG_S = 30.0  # beyond this, sound is dropped rather than kept
PLUG_IN_CHANNELS = 32  # ALSA's plug-ins claim this many inputs or more, and mix to what is asked


class Output(Protocol):
    """What is played through the same stream."""

    rate: int

    @property
    def busy(self) -> bool: ...

    def pull(self, frames: int) -> tuple[Samples, Samples]: ...


class Microphone:
    """The laptop stays awake from the first `read` until `close`."""

    def __init__(self, device: str | None, output: Output) -> None:
        self._device = device or None
        self._output = output
        self._queue: queue.SimpleQueue[tuple[Samples, Samples, bool, bool]] = queue.SimpleQueue()
        self._stream: Any = None
        self._awake: WakeLock | None = None
        self.dozing = self._dropped = False
        self._unheard_s = self._read_at = self._opened_at = self._called_at = 0.0
        self.name, self.rate, self.can_speak, self.lost = "", 0, False, False
        self._open()

    @property
    def backlog_s(self) -> float:
        return self._queue.qsize() * BLOCK_S

    def read(self) -> Block:
        """The next sound. While the device is lost, silence that is marked as such."""
        self._awake = self._awake or WakeLock()
        if self.dozing and self._queue.empty():
            time.sleep(DOZE_S)
        try:
            sound, own, busy, dropped = self._queue.get(timeout=0.1)
        except queue.Empty:
            return self._watch()
        self.lost, self._unheard_s, self._read_at = False, 0.0, time.monotonic()
        both = self._resampler.resample_chunk(np.stack([self._mixer.mix(sound), own], axis=1))
        both = np.round(np.clip(both, -1, 1 - PENDING) / PENDING) * PENDING  # as a WAV will hold it
        own = np.where(both[:, 1] == 0, PENDING, both[:, 1]) if busy else both[:, 1]
        return Block(both[:, 0], own, lost=dropped)

    def close(self) -> None:
        self._stop()
        if self._awake:
            self._awake.close()

    def _stop(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.abort(ignore_errors=True)
            stream.close(ignore_errors=True)

    def _watch(self) -> Block:
        now = time.monotonic()
        self._unheard_s += min(now - self._read_at, LONGEST_WAIT_S)
        self.lost, self._read_at = self._unheard_s > STALLED_S, now
        # On a busy machine PortAudio gives a stream up, though the device is still there.
        ended = not (self._stream and self._stream.active)
        if (self.lost or ended) and now - self._opened_at > REOPEN_EVERY_S:
            self._opened_at = now
            self._stop()
            self._dropped = True
            with suppress(Exception):  # still gone; each driver fails in its own way
                system = sound_system()
                with suppress(system.PortAudioError):
                    system._terminate()  # the only way to make PortAudio list devices anew
                system._initialize()
                self._open()
        return Block(silence(0.1 if self.lost else 0), lost=self.lost)

    def _open(self) -> None:
        system, found = sound_system(), find_microphone(self._device)
        native, failure = int(found["default_samplerate"]), None
        speaker, inputs = loudspeaker_beside(found), found["max_input_channels"]
        if inputs >= PLUG_IN_CHANNELS and host_api(found) == "ALSA":
            inputs = 2
        rates = [native, int(speaker["default_samplerate"]), 48_000, 44_100] if speaker else []
        for rate, output in (*((rate, speaker) for rate in dict.fromkeys(rates)), (native, None)):
            for channels in dict.fromkeys((inputs, min(2, inputs), 1)):
                try:
                    self._start(found, output, rate, channels)
                except system.PortAudioError as error:
                    self._stop()
                    failure = error
                    continue
                self.name, self.rate, self.can_speak = found["name"], rate, output is not None
                self._output.rate = rate
                if self._device and self._device.isdecimal():  # replugging changes the numbers
                    self._device = f"{self.name}, {host_api(found)}"
                return
        raise NoMicrophone(f"the microphone {found['name']!r} cannot be opened ({failure})")

    def _start(self, found: Device, speaker: Device | None, rate: int, channels: int) -> None:
        system, duplex = sound_system(), speaker is not None

        def listen(heard: Samples, frames: int, _: object, status: Any) -> Samples:
            played, spoken = self._output.pull(frames)
            was, self._called_at = self._called_at, time.time()  # the clock that counts sleep
            self._dropped |= bool(status.input_overflow) or self._called_at - was > STALLED_S
            self._dropped |= self.backlog_s > LONGEST_BACKLOG_S
            if self.backlog_s <= LONGEST_BACKLOG_S:
                self._queue.put((heard.copy(), spoken * duplex, self._output.busy, self._dropped))
                self._dropped = False
            return played

        def listen_and_play(heard: Samples, out: Samples, *rest: Any) -> None:
            out[:] = listen(heard, *rest)[:, None]

        common = {"samplerate": rate, "blocksize": round(rate * BLOCK_S)}
        self._mixer = Mixer(channels)
        while not self._queue.empty():  # from an attempt in another format
            self._queue.get()
        self._resampler = soxr.ResampleStream(rate, RATE, 2, dtype="float32", quality="LQ")
        self._read_at = self._opened_at = time.monotonic()
        if speaker:
            self._stream = system.Stream(
                device=(found["index"], speaker["index"]),
                latency=(latency_s(found, "input"), latency_s(speaker, "output")),
                channels=(channels, min(2, speaker["max_output_channels"])),
                callback=listen_and_play,
                **common,
            )
        else:
            self._stream = system.InputStream(
                device=found["index"],
                latency=latency_s(found, "input"),
                channels=channels,
                callback=listen,
                **common,
            )
        self._called_at = time.time()
        self._stream.start()


def latency_s(device: Device, way: str) -> float:
    """No less than the device's own safe figure: an overflow is lost sound."""
    return max(2 * BLOCK_S, float(device[f"default_high_{way}_latency"]))
