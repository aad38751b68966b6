"""Seat recorded speakers at made-up tables, for a roll call and a few turns."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import scipy.ndimage
import scipy.signal
import soxr

from referee.audio import RATE, Samples, level_db
from referee.audio.segmenter import FRAME, LEAD_FRAMES, RANGE_DB, TAIL_FRAMES
from training.voices import speech

SEATS, SAYINGS = 4, 6
ROLL_CALL_S, PHRASE_S = 12, 3
LEVEL_DB = -26
BELOW_DB = {"quiet": 40, "table": 25, "party": 15, "home": 22}  # the background, under the players


@dataclass
class SpeakerSet:
    """Each list of sounds is one player's."""

    roll_call: list[list[Samples]] = field(default_factory=list)
    elsewhere: list[list[Samples]] = field(default_factory=list)  # the same, in another room
    turns: list[list[Samples]] = field(default_factory=list)
    noises: list[Samples] = field(default_factory=list)


class Room:
    def __init__(self, folder: Path, rng: random.Random) -> None:
        kind = rng.choices([*BELOW_DB], [1, 3, 2, 3])[0]
        if kind == "home":
            echo = rng.choice(speech.sounds(folder, "home/rooms/*.flac"))
            self._echoes = [speech.moved(echo, rng) for _ in range(SEATS)]
            noise = rng.choice(speech.sounds(folder, "home/backgrounds/*"))
        else:
            self._echoes = rng.sample(speech.sounds(folder, "rooms/*.flac"), SEATS)
            noise = np.concatenate(speech.sounds(folder, "noise/babble*"))
        self._noise_db = LEVEL_DB - BELOW_DB[kind] + rng.uniform(-3, 3)
        self._noise = noise * 10 ** ((self._noise_db - level_db(noise)) / 20)
        self._gains_db = [LEVEL_DB + rng.uniform(-4, 4) for _ in range(SEATS)]
        self._restless = rng.random() < 0.5  # these players lean about, and raise their voices
        self._rng = rng

    def heard(self, seat: int, dry: Samples, speed: float = 1.0) -> Samples:
        """Across the room, and cut about as the segmenter would."""
        rng, lead, echo = self._rng, LEAD_FRAMES * FRAME, self._echoes[seat]
        gain_db = self._gains_db[seat] + rng.gauss(0, 3.5 if self._restless else 1.5)
        if self._restless:
            echo, speed = speech.moved(echo, rng), speed * rng.gauss(1, 0.015)
        dry = soxr.resample(dry, RATE * speed, RATE, "MQ")
        wet = np.pad(scipy.signal.fftconvolve(dry, echo), (lead, lead))
        first, last = loud_part(wet, 25)
        wet *= 10 ** ((gain_db - level_db(wet[first:last])) / 20)
        first, last = loud_part(wet, np.clip(gain_db - self._noise_db + 2, 1, RANGE_DB))
        wet = wet[max(0, first - lead) : last + TAIL_FRAMES * FRAME]
        start = rng.randrange(len(self._noise) - len(wet))
        return (wet + self._noise[start : start + len(wet)]).astype(np.float32)


def loud_part(sound: Samples, range_db: float) -> tuple[int, int]:
    power = scipy.ndimage.uniform_filter1d(sound**2, 320)
    first, last = np.flatnonzero(power > power.max() * 10 ** (-range_db / 10))[[0, -1]]
    return int(first), int(last)


def trimmed(sound: Samples) -> Samples:
    first, last = loud_part(sound, 25)
    return sound[max(0, first - 800) : last + 1600]


def saying(clip: Samples, rng: random.Random) -> Samples:
    """Most turns are a word, so a sentence is often cut down to the length of one."""
    sound = trimmed(clip)
    length = int(RATE * (rng.uniform(0.35, 0.9) if rng.random() < 0.65 else rng.uniform(1, 2.5)))
    if len(sound) < max(length, 1.2 * RATE) + 1:
        return sound
    starts = [rng.randrange(len(sound) - length) for _ in range(2)]
    part = max((sound[start : start + length] for start in starts), key=level_db)
    return part * scipy.signal.windows.tukey(length, 0.15).astype(np.float32)


def phrases(clips: list[Samples]) -> list[Samples]:
    talk = np.concatenate([trimmed(clip) for clip in clips[:24]])[: ROLL_CALL_S * RATE]
    return np.array_split(talk, -(-len(talk) // (PHRASE_S * RATE)))


def tables(
    folder: Path, corpora: list[speech.Speakers], count: int, speeds: tuple[float, ...]
) -> Iterator[SpeakerSet]:
    """A table is of one corpus, whose speakers are alike. No clip is in both roll call and play."""
    rng, noises = random.Random(0), speech.not_speech(folder)
    for number in range(count):
        everyone = [clips for clips in corpora[number % len(corpora)].values() if len(clips) > 3]
        table, room, other_room = SpeakerSet(), Room(folder, rng), Room(folder, rng)
        speed = rng.choice(speeds)
        for seat, clips in enumerate(rng.sample(everyone, min(SEATS, len(everyone)))):
            clips = rng.sample(clips, len(clips))
            said = min(SAYINGS, len(clips) // 2)
            table.turns.append([room.heard(seat, saying(one, rng), speed) for one in clips[:said]])
            talk = phrases(clips[said:])
            table.roll_call.append([room.heard(seat, one, speed) for one in talk])
            table.elsewhere.append([other_room.heard(seat, one, speed) for one in talk])
            table.noises.append(room.heard(seat, saying(rng.choice(rng.choice(noises)), rng)))
        yield table
