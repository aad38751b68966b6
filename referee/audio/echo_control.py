"""Take the referee's own voice out of what the microphone hears.

How late that voice comes back is measured from every line: Bluetooth adds up to half a second, and
reports none of it. Only the two sounds are used, so a recording is judged as the game was.
"""

from collections import deque
from typing import Any

import numpy as np

from referee import optional
from referee.audio import PENDING, RATE, Samples

RINGS_ON_S = 0.25  # the room's echo
LEAST_DELAY_S, LONGEST_DELAY_S = 0.1, 1.0  # the least is allowed even where no echo is found
CANCELLER_REACH_S = 0.2  # for a later echo, the canceller is given the voice later too
SAME_DELAY_S = 0.04
MEASURE_EVERY_S = 0.3
KEPT_S = 2.0  # of sound to measure on: a second of voice, at the longest delay
VOICE_HZ = (200, 4000)
STANDS_OUT = 12.0  # standard deviations. Unrelated speech reaches 8, and an echo 20 or more


def best_lag(first: Samples, second: Samples, least: int, most: int) -> tuple[int, float]:
    """How many samples later `second` holds `first`, and by how many deviations that stands out.

    By cross-correlation with every pitch weighed alike, which a room and a codec leave sharp.
    """
    size = 2 ** (max(len(first), len(second)) + min(most, len(first))).bit_length()
    # Cut edges would agree with each other.
    one, other = (
        np.fft.rfft(each * np.minimum(1, 20 * np.hanning(len(each))), size)
        for each in (first, second)
    )
    cross, hertz = other * one.conj(), np.fft.rfftfreq(size, 1 / RATE)
    cross *= ((hertz > VOICE_HZ[0]) & (hertz < VOICE_HZ[1])) / (np.abs(cross) + 1e-12)
    match = np.roll(np.abs(np.fft.irfft(cross)), -least)[: most - least]
    best = int(match.argmax())
    around = match[max(0, best - RATE // 10) : best + RATE // 10]
    return best + least, float(match[best] / (np.sqrt(np.mean(around**2)) + 1e-12))


def delay_between(own: Samples, sound: Samples) -> float | None:
    lag, standing = best_lag(own, sound, 0, round(LONGEST_DELAY_S * RATE))
    return lag / RATE if standing > STANDS_OUT else None


class EchoControl:
    """The canceller distorts the players too, so it is used only while there is an echo."""

    def __init__(self) -> None:
        self.delay_s: float | None = None  # until the voice has been heard coming back
        self._canceller: Any = None
        if optional.has("pywebrtc_audio"):
            from pywebrtc_audio import EchoCanceller

            self._canceller = EchoCanceller(RATE, 1)
        self._kept: deque[tuple[Samples, Samples]] = deque()
        self._since_voice_s = self._since_first_s = np.inf
        self._since_measured_s = 0.0

    @property
    def active(self) -> bool:
        if self.delay_s is None and self._since_first_s < LONGEST_DELAY_S + MEASURE_EVERY_S:
            return True  # the first words may still be on their way
        return self._since_voice_s < max(self.delay_s or 0, LEAST_DELAY_S) + RINGS_ON_S

    def clean(self, sound: Samples, own: Samples) -> Samples:
        """Every block must pass through here, and all must be of one length."""
        step_s = len(sound) / RATE
        self._since_voice_s += step_s
        self._since_first_s += step_s
        if np.abs(own).max() > 2 * PENDING:
            if np.isinf(self._since_first_s):
                self._since_first_s = 0.0
            self._since_voice_s = 0.0
        self._kept.append((own, sound))
        if len(self._kept) * step_s > KEPT_S:
            self._kept.popleft()
        if self._since_voice_s < LONGEST_DELAY_S:
            self._measure(step_s)
        if not self.active:
            return sound
        if self._canceller is None:  # better deaf for a moment than ruling on its own words
            return np.zeros_like(sound)
        late = self._kept[max(0, len(self._kept) - 1 - round(self._held_back_s / step_s))][0]
        cleaned = self._canceller.process(np.ascontiguousarray(sound), np.ascontiguousarray(late))
        return np.asarray(cleaned, np.float32)

    @property
    def _held_back_s(self) -> float:
        delay_s = self.delay_s or 0.0
        return delay_s - LEAST_DELAY_S if delay_s > CANCELLER_REACH_S else 0.0

    def _measure(self, step_s: float) -> None:
        self._since_measured_s += step_s
        if self._since_measured_s < MEASURE_EVERY_S:
            return
        self._since_measured_s = 0.0
        own, sound = map(np.concatenate, zip(*self._kept, strict=True))
        found = delay_between(own, sound)
        if found is not None and (self.delay_s is None or abs(found - self.delay_s) > SAME_DELAY_S):
            self.delay_s = found
