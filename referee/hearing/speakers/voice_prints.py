"""Turn speech into prints: a row of numbers for each word-sized piece.

A banned word is half a second long, so a voice is learnt from pieces of that size too.
"""

from dataclasses import dataclass

import numpy as np
import soxr

from referee.audio import RATE, Samples
from referee.hearing.mel import mel_power
from referee.hearing.speakers import voice_encoder

SIZE = 2 * voice_encoder.WIDTH
SCALE = 1000  # prints are whole numbers, so that a saved voice is exactly the voice in memory
TIMBRE_WEIGHT = 1.5  # makes the two halves of a print vary about equally within one voice
SPEECH_RANGE_DB = 20.0  # further below the loud frames is a pause, or the room
SHORTEST_FRAMES = 15  # of 10 ms
PIECE_FRAMES, STEP_FRAMES = 45, 25
LONGEST_WORD_FRAMES = 90  # anything longer is heard in pieces, since it may be two people
MOST_PIECES = 8  # of one utterance; bounds the time that a monologue takes
ECHO_S, ECHO_GAIN, MURMUR_GAIN = 0.4, 0.7, 0.06  # an ordinary living room
MURMUR_HZ = 270  # background noise falls away above this, as talk does
RIVAL_SPEEDS = (0.87, 1.15)  # pitch and formants about two semitones off: somebody else


@dataclass(frozen=True)
class Voice:
    """What is known of one voice. Each field has a row for each piece."""

    heard: Samples
    echoed: Samples  # the same speech in a made-up room, to show what a room may change
    lower: Samples  # made-up people who sound nearly the same, and stand in for strangers
    higher: Samples

    @property
    def parts(self) -> tuple[Samples, ...]:
        return self.heard, self.echoed, self.lower, self.higher


def of_sample(sound: Samples) -> Voice | None:
    """None if there is not a word's worth of sound."""
    if len(mel := _speech(sound)) < SHORTEST_FRAMES:
        return None
    count = max(1, 1 + round((len(mel) - PIECE_FRAMES) / STEP_FRAMES))
    rivals = (_speech(soxr.resample(sound, RATE * speed, RATE)) for speed in RIVAL_SPEEDS)
    return Voice(
        _prints(mel, count),
        _prints(_speech(_echoed(sound)), count),
        *(_prints(rival, (count + 2) // 3) for rival in rivals),  # only their mean is used
    )


def of_utterance(sound: Samples) -> Samples | None:
    """None if there is not a word's worth of sound."""
    if len(mel := _speech(sound)) < SHORTEST_FRAMES:
        return None
    if len(mel) <= LONGEST_WORD_FRAMES:
        return _prints(mel, 1, len(mel))
    return _prints(mel, min(len(mel) // PIECE_FRAMES, MOST_PIECES))


def _speech(sound: Samples) -> Samples:
    mel = mel_power(sound, voice_encoder.BANDS) if len(sound) else np.zeros((0, 0), np.float32)
    return without_pauses(mel)


def without_pauses(mel: Samples) -> Samples:
    power = mel.sum(axis=1)
    if len(mel) < SHORTEST_FRAMES or not 0 < power.max() < np.inf:
        return mel[:0]
    top = np.percentile(power[power > power.max() / 1000], 95)  # not the peak: it may be a knock
    loud = power > top * 10 ** (-SPEECH_RANGE_DB / 10)
    speech: Samples = mel[np.convolve(loud, np.ones(5), "same") > 0]
    return speech


def _prints(mel: Samples, count: int, frames: int = PIECE_FRAMES) -> Samples:
    starts = np.linspace(0, max(0, len(mel) - frames), count).astype(int)
    pieces = np.stack([mel[start : start + frames] for start in starts], axis=1)
    pieces /= pieces.sum(axis=2).mean(axis=0)[:, None] + 1e-20  # loudness is no part of a voice
    timbre, embeddings = voice_encoder.encode(pieces)
    # The network was trained to answer after 1.6 s. On one word, its answers along the way are
    # steadier than its last one, and its first layer keeps detail that the later ones drop.
    identity = np.einsum("t,tpw->pw", np.arange(len(pieces), dtype=np.float32), embeddings)
    identity /= np.linalg.norm(identity, axis=1, keepdims=True) + 1e-9
    prints: Samples = np.rint(SCALE * np.hstack([identity, TIMBRE_WEIGHT * timbre.mean(axis=0)]))
    return prints


def _echoed(sound: Samples) -> Samples:
    random = np.random.default_rng(len(sound))  # the same sample always gives the same voice
    length = round(ECHO_S * RATE)
    echo = random.normal(size=length) * np.logspace(0, -3, length)
    echo *= ECHO_GAIN / np.sqrt(np.sum(echo**2))
    echo[0] = 1
    size = 1 << (len(sound) + length).bit_length()
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(echo, size))[: len(sound)]
    slope = np.hypot(MURMUR_HZ, np.fft.rfftfreq(size, 1 / RATE))
    murmur = np.fft.irfft(np.fft.rfft(random.normal(size=size)) / slope)[: len(sound)]
    echoed: Samples = (wet + murmur * MURMUR_GAIN * wet.std() / murmur.std()).astype(np.float32)
    return echoed
