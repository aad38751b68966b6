"""Are two sketches of one voice? `scripts/fit_likeness.py` fits the numbers in likeness.npz.

Timbre is projected onto the directions in which neighbours at a table differ most, against how
one person varies. A small network then weighs the distances there with pitch and loudness, and
learns how little they mean in short or noisy speech.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from referee.audio import Samples
from referee.hearing.speakers.sketch import Sketch
from referee.hearing.speakers.voice_encoder import times

FITTED = Path(__file__).with_name("likeness.npz")
LIMIT = 7.0  # odds longer than about a thousand to one cannot be checked on the data
BANDS = (4, 12, 28)  # the projected directions are weighed in groups, best first
Model = Mapping[str, Samples]


def log_odds(one: Sketch, others: Sequence[Sketch]) -> list[float]:
    """For each other: the log likelihood ratio of the same speaker against another at the table."""
    if not others:
        return []
    return [round(float(odds), 2) for odds in weigh(_fitted(), clues(_fitted(), one, others))]


def clues(model: Model, one: Sketch, others: Sequence[Sketch]) -> Samples:
    """A row for each of the others."""
    everyone = [one, *others]
    timbres = np.array([each.timbre for each in everyone])
    places = times(timbres - model["centre"], model["projection"])
    here, there = places[0], places[1:]
    pitch, level, snr, seconds, count = np.array(
        [(s.pitch, s.level_db, s.snr_db, s.seconds, s.count) for s in everyone]
    ).T
    snr, length = snr.clip(5, 40), np.log(seconds.clip(0.15, 3))
    step = np.abs(pitch[1:] - pitch[0])
    sizes = np.linalg.norm(places, axis=1) + 1e-6
    squares = np.split(np.square(there - here), BANDS, axis=1)
    columns = [
        *(np.log(band.mean(axis=1) + 0.1) for band in squares),
        (there * here).sum(axis=1) / (sizes[0] * sizes[1:]),
        np.log(sizes[0] * sizes[1:]),
        np.isnan(step),
        np.sqrt(np.nan_to_num(step, nan=3).clip(max=18)),
        np.abs(level[1:] - level[0]).clip(max=12),
        *(
            both(value[0], value[1:])
            for value in (snr, length)
            for both in (np.minimum, np.maximum)
        ),
        np.log(count[1:].clip(max=5)),
    ]
    return np.stack(columns, axis=1).astype(np.float32)


def weigh(model: Model, rows: Samples) -> Samples:
    hidden = np.tanh(times(rows, model["first"]) + model["first_bias"])
    odds: Samples = times(hidden, model["second"])[:, 0] + model["second_bias"]
    return odds.clip(-LIMIT, LIMIT)


@cache
def _fitted() -> Model:
    with np.load(FITTED) as file:
        return dict(file)
