"""Speakers to train on. `people/`, `gcompris/` and `voices/` are left for score.py."""

import csv
import io
import random
import subprocess
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.audio import RATE, Samples

HELD_OUT = 5  # one speaker in so many is kept from the encoder, to fit the odds on
SPEEDS = (0.87, 0.93, 1.0, 1.07, 1.15)  # each makes another speaker of a recorded one
# The tests' players, f3 and m3, are not among them.
ESPEAK = "f1 f2 f4 f5 m1 m2 m4 m5 m6 m7 m8 Andy Annie aunty belinda linda steph klatt"
Speakers = dict[str, list[Samples]]


@cache
def read(path: Path) -> Samples:
    sound, rate = soundfile.read(path, dtype="float32")
    return soxr.resample(sound, rate, RATE)


@cache
def sounds(speech: Path, *patterns: str) -> list[Samples]:
    return [read(path) for pattern in patterns for path in sorted(speech.glob(pattern))]


def rows(listing: Path) -> list[dict[str, str]]:
    return [*csv.DictReader(listing.read_text("utf-8").splitlines(), delimiter="\t")]


def speakers(speech: Path, held_out: bool) -> dict[str, Speakers]:
    """Each corpus's speakers: those that the encoder learns, or those that it never meets."""
    found: dict[str, Speakers] = defaultdict(lambda: defaultdict(list))
    for folder in (speech, speech / "learners", speech / "training"):
        for row in rows(folder / "clips.tsv"):
            path, name = folder / row["path"], row["speaker"]
            corpus = (
                path.name.split("-")[0] if "start" in row else path.relative_to(speech).parts[0]
            )
            if corpus.startswith(("gcompris", "robotutor")):  # RoboTutor's are not labelled
                continue
            name = name.removeprefix("commands_")[-8:] if "commands" in corpus else name
            if held_out == (corpus != "synthetic" and zlib.crc32(name.encode()) % HELD_OUT == 0):
                clip = read(path)[int(row.get("start", 0)) : int(row.get("stop", 0)) or None]
                found[corpus.removeprefix("speech_")][name].append(clip)
    if not held_out:
        texts = [row["text"] for row in rows(speech / "learners" / "clips.tsv")]
        for name in ESPEAK.split():
            found["espeak"][name] = [espeak(name, ", ".join(random.Random(name).sample(texts, 12)))]
    return {
        corpus: {name: clips for name, clips in some.items() if sum(map(len, clips)) >= 2 * RATE}
        for corpus, some in found.items()
    }


def espeak(variant: str, text: str) -> Samples:
    command = ["espeak-ng", "-v", f"en-us+{variant}", "--stdout", text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    sound, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return soxr.resample(sound, rate, RATE)


def not_speech(speech: Path) -> list[list[Samples]]:
    """A list for each kind of sound that must be like no player."""
    kinds = "noise/laugh*", "noise/cough*", "home/clatter/*", "noise/[hp]*", "home/backgrounds/d*"
    hiss = np.random.default_rng(0).normal(0, 0.1, 5 * RATE).astype(np.float32)
    return [*(sounds(speech, kind) for kind in kinds), [hiss]]


def moved(echo: Samples, rng: random.Random) -> Samples:
    """The same room from a little way off: the direct sound stays, and the echoes change."""
    signs = np.repeat(rng.choices([-1, 1], k=len(echo) // 80 + 1), 80)[: len(echo)]
    signs[: np.abs(echo).argmax() + 48] = 1
    return echo * signs.astype(np.float32)
