"""The sound card: one stream for listening and speaking, kept open at the device's own rate."""

import ctypes
import queue
import time
from contextlib import suppress
from typing import Any, Protocol

import numpy as np
import soxr

from referee.audio import PENDING, RATE, Block, Samples, silence
from referee.files import InputError

BLOCK_S = 0.02
DOZE_S = 0.08  # waking for every block of a silent room costs more than hearing it
STALLED_S = 1.5  # without a callback: the device is gone, though nothing has said so
REOPEN_EVERY_S = 1.0
LONGEST_BACKLOG_S = 30.0  # beyond this, sound is dropped rather than kept


class Output(Protocol):
    """What is played through the same stream."""

    rate: int

    @property
    def busy(self) -> bool: ...

    def pull(self, frames: int) -> tuple[Samples, Samples]: ...


class NoMicrophone(InputError):
    pass


def _hush_alsa() -> None:
    """ALSA prints a line for every underrun, straight through the terminal's panel."""
    with suppress(OSError, AttributeError):  # not Linux
        alsa = ctypes.CDLL("libasound.so.2")
        # Any harmless C function will do; one in Python would wait for the interpreter's lock.
        alsa.snd_lib_error_set_handler(alsa.snd_asoundlib_version)


def sound_system() -> Any:
    try:
        import sounddevice  # needs PortAudio, which `judge` and `check` can do without
    except OSError as error:
        raise NoMicrophone(
            "PortAudio is missing; install libportaudio2 (Debian, Ubuntu) or portaudio (others)"
        ) from error
    except Exception as error:  # it connects to the sound server while being imported
        raise NoMicrophone(f"the sound system does not answer ({error})") from error
    _hush_alsa()
    return sounddevice


def microphones() -> list[str]:
    return [one["name"] for one in sound_system().query_devices() if one["max_input_channels"]]


class Microphone:
    def __init__(self, device: str | None, output: Output) -> None:
        self._device = int(device) if device and device.isdigit() else device
        self._output = output
        self._queue: queue.SimpleQueue[tuple[Samples, Samples, bool, bool]] = queue.SimpleQueue()
        self._stream: Any = None
        self.dozing = self._dropped = False
        self._heard_at = self._opened_at = self._called_at = 0.0
        self.name, self.rate, self.can_speak, self.lost = "", 0, False, False
        self._open()

    @property
    def backlog_s(self) -> float:
        return self._queue.qsize() * BLOCK_S

    def read(self) -> Block:
        """The next sound. While the device is lost, silence that is marked as such."""
        if self.dozing and self._queue.empty():
            time.sleep(DOZE_S)
        try:
            sound, own, busy, dropped = self._queue.get(timeout=0.1)
        except queue.Empty:
            return self._watch()
        self.lost, self._heard_at = False, time.monotonic()
        both = self._resampler.resample_chunk(np.stack([sound, own], axis=1))
        both = np.round(np.clip(both, -1, 1 - PENDING) / PENDING) * PENDING  # as a WAV will hold it
        own = np.where(both[:, 1] == 0, PENDING, both[:, 1]) if busy else both[:, 1]
        return Block(both[:, 0], own, lost=dropped)

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.abort(ignore_errors=True)
            stream.close(ignore_errors=True)

    def _watch(self) -> Block:
        now = time.monotonic()
        self.lost |= now - self._heard_at > STALLED_S
        if self.lost and now - self._opened_at > REOPEN_EVERY_S:
            self._opened_at = now
            self.close()
            with suppress(Exception):  # still gone; each driver fails in its own way
                system = sound_system()
                with suppress(system.PortAudioError):
                    system._terminate()  # the only way to make PortAudio list devices anew
                system._initialize()
                self._open()
        return Block(silence(0.1 if self.lost else 0), lost=self.lost)

    def _open(self) -> None:
        system = sound_system()
        try:
            found = system.query_devices(self._device, "input")
        except (ValueError, system.PortAudioError) as error:
            if self._device is not None:
                known = "; ".join(microphones()) or "none"
                raise InputError(
                    f"no one microphone is {self._device!r}; there are: {known}"
                ) from error
            raise NoMicrophone("no microphone was found") from error
        native, failure = int(found["default_samplerate"]), None
        attempts = [(rate, True) for rate in dict.fromkeys((native, 48_000, 44_100))]
        for rate, duplex in (*attempts, (native, False)):
            for channels in dict.fromkeys((1, min(2, found["max_input_channels"]))):
                try:
                    self._start(system, rate, channels, duplex)
                except system.PortAudioError as error:
                    self.close()
                    failure = error
                    continue
                self.name, self.rate, self.can_speak = found["name"], rate, duplex
                self._output.rate = rate
                return
        raise NoMicrophone(f"the microphone {found['name']!r} cannot be opened ({failure})")

    def _start(self, system: Any, rate: int, channels: int, duplex: bool) -> None:
        def listen(heard: Samples, frames: int, _: object, status: Any) -> Samples:
            played, spoken = self._output.pull(frames)
            was, self._called_at = self._called_at, time.time()  # the clock that counts sleep
            self._dropped |= bool(status.input_overflow) or self._called_at - was > STALLED_S
            self._dropped |= self.backlog_s > LONGEST_BACKLOG_S
            if self.backlog_s <= LONGEST_BACKLOG_S:
                self._queue.put(
                    (heard.mean(axis=1), spoken * duplex, self._output.busy, self._dropped)
                )
                self._dropped = False
            return played

        def listen_and_play(heard: Samples, out: Samples, *rest: Any) -> None:
            out[:, 0] = listen(heard, *rest)

        common = {"samplerate": rate, "blocksize": round(rate * BLOCK_S), "latency": 2 * BLOCK_S}
        self._resampler = soxr.ResampleStream(rate, RATE, 2, dtype="float32", quality="LQ")
        self._heard_at = self._opened_at = time.monotonic()
        if duplex:
            self._stream = system.Stream(
                device=(self._device, None),
                channels=(channels, 1),
                callback=listen_and_play,
                **common,
            )
        else:
            self._stream = system.InputStream(
                device=self._device, channels=channels, callback=listen, **common
            )
        self._called_at = time.time()
        self._stream.start()
