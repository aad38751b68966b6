"""What one utterance shows of the voice that said it, and of the seat that it came from."""

from dataclasses import dataclass

import numpy as np

from referee.audio import Samples
from referee.hearing.mel import mel_power
from referee.hearing.speakers import pitch, voice_encoder, voice_prints

SPECTRUM_WEIGHT = 0.015  # a decibel then varies within one voice about as a print's numbers do
SIZE = voice_prints.SIZE + 2 * voice_encoder.BANDS


@dataclass(frozen=True)
class Sketch:
    """Of one utterance, or the mean of `count` of them."""

    timbre: Samples  # the encoder's print, then the long-term spectrum in two ways
    pitch: float  # semitones; not a number if none was found
    level_db: float
    snr_db: float
    seconds: float
    count: int = 1


def of(sound: Samples, prints: Samples, semitones: Samples) -> Sketch:
    """`prints` and `semitones` are the sound's own, which other questions need too."""
    mel = mel_power(sound, voice_encoder.BANDS)
    speech = voice_prints.without_pauses(mel)
    level = speech.sum(axis=1).mean()
    shares = speech / level + 1e-7
    spectra = np.stack([np.log10(shares).mean(axis=0), np.log10(shares.mean(axis=0))])
    spectra = 10 * SPECTRUM_WEIGHT * (spectra - spectra.mean(axis=1, keepdims=True))
    room = np.percentile(mel.sum(axis=1), 10) + level * 1e-5  # an utterance comes with some lead
    return Sketch(
        timbre=np.concatenate([prints.mean(axis=0) / voice_prints.SCALE, *spectra], dtype="f4"),
        pitch=float(np.median(semitones)) if len(semitones) >= pitch.FEWEST_FRAMES else np.nan,
        level_db=float(10 * np.log10(level)),
        snr_db=float(10 * np.log10(level / room)),
        seconds=len(speech) / 100,
    )


def mean(sketches: list[Sketch]) -> Sketch:
    weights = np.sqrt([min(one.seconds, 2.0) for one in sketches])  # more speech, less chance
    pitches = [one.pitch for one in sketches if not np.isnan(one.pitch)]
    return Sketch(
        timbre=np.average([one.timbre for one in sketches], axis=0, weights=weights).astype("f4"),
        pitch=float(np.median(pitches)) if pitches else np.nan,
        level_db=float(np.median([one.level_db for one in sketches])),
        snr_db=float(np.mean([one.snr_db for one in sketches])),
        seconds=float(np.mean([one.seconds for one in sketches])),
        count=len(sketches),
    )
