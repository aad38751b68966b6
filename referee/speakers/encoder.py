"""The speaker encoder: a small x-vector network, trained by `training/voices/` on single words."""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from referee.audio import Samples
from referee.audio.mel import mel_power

WEIGHTS = Path(__file__).with_name("encoder.safetensors")
BANDS, SIZE = 64, 128
LAYERS = ((5, 2, 192), (3, 1, 192), (3, 1, 192), (1, 1, 384))  # frames seen, stride, channels
SHORTEST_FRAMES = 15  # of 10 ms
SPEECH_RANGE_DB = 20.0  # further below the loud frames is a pause, or the room
FLOOR = 1e-5  # of a frame's power: what is fainter differs from one microphone to the next


def mel(sound: Samples) -> Samples:
    return mel_power(sound, BANDS) if len(sound) else np.zeros((0, BANDS), np.float32)


def without_pauses(frames: Samples, range_db: float = SPEECH_RANGE_DB) -> Samples:
    power = frames.sum(axis=1)
    if len(frames) < SHORTEST_FRAMES or not 0 < power.max() < np.inf:
        return frames[:0]
    top = np.percentile(power[power > power.max() / 1000], 95)  # not the peak: it may be a knock
    loud = power > top * 10 ** (-range_db / 10)
    speech: Samples = frames[np.convolve(loud, np.ones(5), "same") > 0]
    return speech


def encode(speech: Samples) -> Samples:
    """A unit vector for these mel frames. Loudness is no part of it."""
    weights, rows = _weights(), np.log10(speech / speech.sum(axis=1).mean() + FLOOR) + 3
    for layer, (seen, stride, _) in enumerate(LAYERS):
        windows = np.lib.stride_tricks.sliding_window_view(rows, seen, axis=0)[::stride]
        rows = times(windows.reshape(len(windows), -1), weights[f"{layer}.weight"])
        rows = np.maximum(rows + weights[f"{layer}.bias"], 0)
    pooled = np.concatenate([rows.mean(axis=0), np.sqrt(rows.var(axis=0) + 1e-4)])
    return unit(times(pooled, weights["out.weight"]) + weights["out.bias"])


def unit(rows: Samples) -> Samples:
    scaled: Samples = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9)
    return scaled


def times(rows: Samples, matrix: Samples) -> Samples:
    """`rows @ matrix.T` on one thread. `@` would leave others spinning against the recogniser."""
    product: Samples = np.vecdot(np.ascontiguousarray(rows)[..., None, :], matrix)
    return product


@cache
def _weights() -> dict[str, Samples]:
    return {name: half.astype(np.float32) for name, half in load_file(WEIGHTS).items()}
