"""Mel spectrograms, on the Slaney scale that Whisper was trained on."""

from functools import cache

import numpy as np

from referee.audio import RATE, Samples

WINDOW = 400
HOP = 160
_LINEAR_HZ = 200 / 3  # per mel, up to 1 kHz
_LOG_STEP = np.log(6.4) / 27  # per mel, above it


@cache
def _filters(bands: int) -> Samples:
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / _LOG_STEP, bands + 2)
    edges = np.where(mels < 15, mels * _LINEAR_HZ, 1000 * np.exp(_LOG_STEP * (mels - 15)))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    rows = [
        np.interp(hertz, edges[band : band + 3], [0, 2 / (edges[band + 2] - edges[band]), 0])
        for band in range(bands)
    ]
    return np.array(rows, np.float32)


def mel_power(sound: Samples, bands: int) -> Samples:
    """One row for each 10 ms."""
    padded = np.pad(sound, WINDOW // 2)
    frames = np.lib.stride_tricks.sliding_window_view(padded, WINDOW)[::HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1])) ** 2
    # einsum, not BLAS, whose threads would spin and take cores from the recogniser
    mel: Samples = np.einsum("tf,bf->tb", power.astype(np.float32), _filters(bands))
    return mel
