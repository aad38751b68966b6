"""Seat recorded speakers at made-up tables, and sketch each thing that they say.

The speakers are split into folds, and a table is drawn from one fold.
"""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import scipy.ndimage
import scipy.signal
import soundfile
import soxr

from referee.audio import RATE, Samples, level_db
from referee.hearing.segmenter import FRAME, LEAD_FRAMES, RANGE_DB, TAIL_FRAMES
from referee.hearing.speakers import pitch, sketch, voice_prints

FOLDS = 4
SHARES = {"learners": 0.4, "commands": 0.27, "studio": 0.27, "digits": 0.06}  # of the tables
SPEEDS = (0.88, 0.94, 1.0, 1.06, 1.13)  # each makes another speaker of a recorded one
SAYINGS = 6  # of each player
Speakers = dict[str, list[Path]]


@dataclass(frozen=True)
class Table:
    fold: int
    source: str
    room: str
    seats: list[int]  # of each utterance
    sketches: list[sketch.Sketch]


def speakers(speech: Path, synthetic: list[Path]) -> dict[str, Speakers]:
    found: dict[str, Speakers] = defaultdict(lambda: defaultdict(list))
    for listing in (speech / "clips.tsv", *(speech / "learners").glob("*.tsv")):
        for row in csv.DictReader(listing.read_text("utf-8").splitlines(), delimiter="\t"):
            path = listing.parent / row["path"]
            top = path.relative_to(speech).parts[0]
            source = {"learners": "learners", "speech_commands": "commands"}.get(top, "studio")
            found[source][row["speaker"]].append(path)
    for source, folders in (("digits", (speech / "voices").iterdir()), ("studio", synthetic)):
        found[source] |= {folder.name: sorted(folder.glob("*.flac")) for folder in folders}
    return {
        source: {name: clips for name, clips in sorted(some.items()) if len(clips) >= 3}
        for source, some in found.items()
    }


@cache
def read(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32")
    return soxr.resample(sound, rate, RATE)


def loud_part(sound: Samples, range_db: float) -> tuple[int, int]:
    power = scipy.ndimage.uniform_filter1d(sound**2, 320)
    first, last = np.flatnonzero(power > power.max() * 10 ** (-range_db / 10))[[0, -1]]
    return int(first), int(last)


def saying(clip: Path, rng: random.Random) -> Samples:
    """Most turns are a word, so a sentence is often cut down to the length of one."""
    first, last = loud_part(sound := read(clip), 25)
    sound = sound[max(0, first - 800) : last + 1600]
    length = int(RATE * (rng.uniform(0.35, 0.9) if rng.random() < 0.65 else rng.uniform(1, 2.5)))
    if len(sound) < max(length, 1.2 * RATE) + 1:
        return sound
    starts = [rng.randrange(len(sound) - length) for _ in range(2)]
    part = max((sound[start : start + length] for start in starts), key=level_db)
    return part * scipy.signal.windows.tukey(length, 0.15).astype(np.float32)


def moved(echo: Samples, rng: random.Random) -> Samples:
    """The same room from a little way off: the direct sound stays, and the echoes change."""
    signs = np.repeat(rng.choices([-1, 1], k=len(echo) // 80 + 1), 80)[: len(echo)]
    signs[: np.abs(echo).argmax() + 48] = 1
    return echo * signs.astype(np.float32)


def heard(
    dry: Samples, echo: Samples, gain_db: float, noise: Samples, rng: random.Random
) -> Samples:
    """Across the room, and cut about as the segmenter would."""
    lead = LEAD_FRAMES * FRAME
    wet = np.pad(scipy.signal.fftconvolve(dry, echo), (lead, lead))
    first, last = loud_part(wet, 25)
    wet *= 10 ** ((gain_db - level_db(wet[first:last])) / 20)
    first, last = loud_part(wet, min(RANGE_DB, gain_db - level_db(noise[: 5 * RATE]) + 2))
    wet = wet[max(0, first - lead) : last + TAIL_FRAMES * FRAME]
    start = rng.randrange(len(noise) - len(wet))
    return (wet + noise[start : start + len(wet)]).astype(np.float32)


def tables(speech: Path, synthetic: list[Path], count: int, seed: int) -> Iterator[Table]:
    def sounds(pattern: str) -> list[Samples]:
        return [read(path) for path in sorted(speech.glob(pattern))]

    everyone, rng = speakers(speech, synthetic), random.Random(seed)
    offices, homes = sounds("rooms/*.flac"), sounds("home/rooms/*.flac")
    babble, backgrounds = np.concatenate(sounds("noise/babble*")), sounds("home/backgrounds/*")
    for number in range(count):
        fold, (source,) = number % FOLDS, rng.choices([*SHARES], [*SHARES.values()])
        names = [*everyone[source]][fold::FOLDS]
        # Where speakers are few, one at another speed is the next player, as a sibling might be.
        speeds = rng.choice([SPEEDS[::2], SPEEDS[1::2]]) if len(names) < 8 else [rng.choice(SPEEDS)]
        cast = [(name, speed) for name in names for speed in speeds]
        cast = rng.sample(cast, min(4, len(cast)))
        room = rng.choices(["quiet", "table", "party", "home"], [1, 3, 2, 3])[0]
        below_db = {"quiet": 40, "table": 25, "party": 15, "home": 22}[room] + rng.uniform(-3, 3)
        home, echoes = rng.choice(homes), rng.sample(offices, len(cast))
        noise = rng.choice(backgrounds) if room == "home" else babble
        noise = noise * 10 ** ((-26 - below_db - level_db(noise)) / 20)
        restless = rng.random() < 0.5  # these players lean about, and raise their voices
        seats, sketches = [], []
        for seat, (name, speed) in enumerate(cast):
            echo, seat_db = moved(home, rng) if room == "home" else echoes[seat], rng.uniform(-4, 4)
            clips = everyone[source][name]
            for clip in rng.sample(clips, min(SAYINGS, len(clips))):
                lively = speed * (1 + rng.gauss(0, 0.015 * restless))
                dry = soxr.resample(saying(clip, rng), RATE * lively, RATE)
                gain_db = -26 + seat_db + rng.gauss(0, 3.5 if restless else 1.5)
                sound = heard(dry, moved(echo, rng) if restless else echo, gain_db, noise, rng)
                if (prints := voice_prints.of_utterance(sound)) is not None:
                    seats.append(seat)
                    sketches.append(sketch.of(sound, prints, pitch.track(sound)))
        yield Table(fold, source, room, seats, sketches)
