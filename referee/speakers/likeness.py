"""Are two embeddings of one voice? `training/voices/fit.py` fits the weights.

A small network weighs the angle between the voices with the spectrum, pitch and loudness, and has
learnt how little each means in short or noisy speech, or from another seat.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from referee.audio import Samples
from referee.speakers.embedding import Embedding
from referee.speakers.encoder import times, unit

WEIGHTS = Path(__file__).with_name("likeness.safetensors")
LIMIT = 7.0  # odds longer than about a thousand to one cannot be checked on the data
GROUPS = (4, 12)  # the spectrum's projected directions are weighed in groups, best first
Model = Mapping[str, Samples]


def log_odds(one: Embedding, others: Sequence[Embedding]) -> list[float]:
    """For each other: the log likelihood ratio of the same speaker against another at the table."""
    if not others:
        return []
    odds = weigh(_weights(), features(_weights(), one, others))
    return [round(float(each), 2) for each in odds]


def features(model: Model, one: Embedding, others: Sequence[Embedding]) -> Samples:
    """A row for each of the others."""
    everyone = [one, *others]
    voices = unit(np.array([each.voice for each in everyone]))
    spectra = times(np.array([each.spectrum for each in everyone]), model["projection"])
    pitch, level, snr, seconds, count, enrolled = np.array(
        [(e.pitch, e.level_db, e.snr_db, e.seconds, e.count, e.enrolled) for e in everyone]
    ).T
    snr, length = snr.clip(5, 40), np.log(seconds.clip(0.15, 4))
    step, known = np.abs(pitch[1:] - pitch[0]), ~np.isnan(level[1:])
    squares = np.split(np.square(spectra[1:] - spectra[0]), GROUPS, axis=1)
    columns = [
        np.vecdot(voices[1:], voices[0]),
        *(known * np.log(group.mean(axis=1) + 0.1) for group in squares),
        np.isnan(step),
        np.sqrt(np.nan_to_num(step, nan=3).clip(max=18)),
        np.nan_to_num(np.abs(level[1:] - level[0]), nan=4).clip(max=12),
        *(
            both(value[0], value[1:])
            for value in (snr, length)
            for both in (np.minimum, np.maximum)
        ),
        np.log(count[1:].clip(max=5)) * (1 - enrolled[1:]),
        enrolled[1:],
        known,
    ]
    return np.stack(columns, axis=1).astype(np.float32)


def weigh(model: Model, rows: Samples) -> Samples:
    hidden = np.tanh(times(rows, model["first"]) + model["first_bias"])
    odds: Samples = times(hidden, model["second"])[:, 0] + model["second_bias"]
    return odds.clip(-LIMIT, LIMIT)


@cache
def _weights() -> Model:
    return load_file(WEIGHTS)
