"""What speech shows of the voice that said it, and of the seat that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from referee.audio import Samples
from referee.speakers import encoder, pitch

SPECTRUM_SIZE = 2 * encoder.BANDS
LONGEST_FRAMES = 800  # of one utterance; bounds the time that a monologue takes


@dataclass(frozen=True)
class Embedding:
    """Of one utterance, or the mean of `count` of them."""

    voice: Samples  # from the encoder
    spectrum: Samples  # long-term, in decibels: much of it is the room's
    pitch: float  # semitones; not a number if none was found
    level_db: float  # not a number if neither it nor the spectrum is known
    snr_db: float
    seconds: float  # in all
    count: int = 1
    enrolled: bool = False  # it outlasts the night, so it may be from another seat or room


def embed(sound: Samples) -> Embedding | None:
    """None if there is not a word's worth of sound."""
    mel = encoder.mel(sound)
    if len(speech := encoder.without_pauses(mel)) < encoder.SHORTEST_FRAMES:
        return None
    level, semitones = speech.sum(axis=1).mean(), pitch.track(sound)
    shares = speech / level + 1e-7
    spectra = 10 * np.stack([np.log10(shares).mean(axis=0), np.log10(shares.mean(axis=0))])
    room = np.percentile(mel.sum(axis=1), 10) + level * 1e-5  # an utterance comes with some lead
    return Embedding(
        voice=encoder.encode(speech[:LONGEST_FRAMES]),
        spectrum=(spectra - spectra.mean(axis=1, keepdims=True)).ravel(),
        pitch=float(np.median(semitones)) if len(semitones) >= pitch.FEWEST_FRAMES else np.nan,
        level_db=float(10 * np.log10(level)),
        snr_db=float(10 * np.log10(level / room)),
        seconds=len(speech) / 100,
    )


def mean(some: Sequence[Embedding], enrolled: bool = False) -> Embedding:
    weights = np.sqrt([one.seconds for one in some])  # more speech, less chance
    pitches = [one.pitch for one in some if not np.isnan(one.pitch)]
    return Embedding(
        voice=np.average([one.voice for one in some], axis=0, weights=weights).astype("f4"),
        spectrum=np.average([one.spectrum for one in some], axis=0, weights=weights).astype("f4"),
        pitch=float(np.median(pitches)) if pitches else np.nan,
        level_db=float(np.median([one.level_db for one in some])),
        snr_db=float(np.mean([one.snr_db for one in some])),
        seconds=seconds(some),
        count=len(some),
        enrolled=enrolled,
    )


def seconds(some: Sequence[Embedding]) -> float:
    return sum(one.seconds for one in some)
