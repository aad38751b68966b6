"""From a file or a stream to utterances. Sound has one form here: mono floats at 16 kHz."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]
METER_FALL_DB = 40.0  # a second
PENDING = np.float32(2**-15)  # the least 16-bit step: "a line is about to be spoken"


@dataclass(frozen=True)
class Block:
    """A little sound from the microphone, and what the referee was saying meanwhile."""

    sound: Samples
    own: Samples | None = None
    lost: bool = False  # the device gave nothing, and this silence stands in


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def level_db(sound: Samples) -> float:
    """Mean power, in decibels below full scale."""
    return float(10 * np.log10(np.mean(np.square(sound)) + 1e-14)) if len(sound) else -140.0


def meter_db(shown_db: float, sound: Samples) -> float:
    """A level meter rises at once, and falls slowly."""
    return max(level_db(sound), shown_db - METER_FALL_DB * len(sound) / RATE)
