"""The one form that sound takes inside the referee: mono float samples at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def level_db(sound: Samples) -> float:
    """Mean power, in decibels below full scale."""
    return float(10 * np.log10(np.mean(np.square(sound)) + 1e-14)) if len(sound) else -140.0
