"""Are banned words pinned on the right player? Four real voices and a stranger, across a table.

    python benchmarks/voices.py SPEECH [--seed 0] [--voices-only]

SPEECH holds voices/SPEAKER/DIGIT_TAKE.flac (the Free Spoken Digit Dataset at 16 kHz), impulse
responses in rooms/, and babble*, laugh* and cough* in noise/. Five tables ban two digits each.
No take serves for both enrolment and play, and no banned digit is in any enrolment.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from referee.audio import RATE, Samples, level_db
from referee.game.state import DoubtKind
from referee.game.step import DOUBT_S
from referee.hearing.segmenter import Segmenter
from referee.hearing.speakers.voices import Voices
from referee.judging import Judge

DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
PLAYERS, STRANGER = ["Ann", "Bob", "Cleo", "Dev"], "stranger"
ENROLMENT_TAKES, GAME_TAKES, BANNED_TAKES = (0, 1, 2), (3, 4), (2, 3, 4)
SPEECH_DB, SEAT_DB, BABBLE_DB = -26.0, 4.0, 25.0  # the level, its spread, and the talk below it
LAUGHS = 0.12  # the chance of a laugh or a cough before a word
SLACK_S = 0.3  # between a word's true span and the span that is heard
CONDITIONS = {
    "own seat": "enrolled from the seat they play in",
    "one seat": "everyone in the same place, so the room gives no hint",
    "moved": "enrolled from another seat",
    "clean": "enrolled without echo or background talk",
}


@dataclass(frozen=True)
class Word:
    speaker: str
    text: str
    start: float
    end: float

    def overlaps(self, start: float, end: float) -> bool:
        return start < self.end + SLACK_S and end > self.start - SLACK_S


@dataclass(frozen=True)
class Night:
    banned: list[str]
    samples: dict[str, str]
    sound: Samples
    words: list[Word]


def read(folder: Path, *patterns: str) -> list[Samples]:
    paths = [path for pattern in patterns for path in sorted(folder.glob(pattern))]
    if not paths:
        raise SystemExit(f"{folder}: holds no {patterns[0]}")
    return [soundfile.read(path, dtype="float32")[0] for path in paths]


class Tape:
    """A recording under construction."""

    def __init__(self) -> None:
        self.now = 2.0
        self._parts: list[tuple[int, Samples]] = []

    def play(self, sound: Samples, echo: Samples, gain_db: float, pause_s: float) -> float:
        """Add a sound at `now` and a pause after it. Returns when the sound ends."""
        power = np.convolve(sound**2, np.ones(320), "same")
        first, last = np.flatnonzero(power > power.max() * 10**-2.5)[[0, -1]]
        lead = min(first, RATE // 8)
        dry = sound[first - lead : last + RATE // 5]
        size = 1 << (len(dry) + len(echo)).bit_length()
        wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(echo, size))[: len(dry) + len(echo)]
        gain_db += SPEECH_DB - level_db(wet[lead : lead + last - first].astype(np.float32))
        self._parts.append((int(self.now * RATE) - lead, (wet * 10 ** (gain_db / 20)).astype("f4")))
        end = self.now + float(last - first) / RATE
        self.now = end + pause_s
        return end

    def mix(self, babble: Samples, below_db: float) -> Samples:
        sound = np.resize(babble, int((self.now + 3) * RATE))
        sound *= 10 ** ((SPEECH_DB - below_db - level_db(sound)) / 20)
        for start, part in self._parts:
            sound[start : start + len(part)] += part[: len(sound) - start]
        return np.clip(sound, -1, 1)


def nights(speech: Path, seed: int, condition: str, scratch: Path) -> Iterator[Night]:
    rng = random.Random(seed)
    rooms, laughs = read(speech, "rooms/*.flac"), read(speech, "noise/laugh*", "noise/cough*")
    babble = np.concatenate(read(speech, "noise/babble*"))
    everyone, digits = sorted((speech / "voices").iterdir()), rng.sample(DIGITS, len(DIGITS))
    for banned in (digits[n : n + 2] for n in range(0, len(digits), 2)):
        names = [*PLAYERS, STRANGER]
        folders = dict(zip(names, rng.sample(everyone, len(names)), strict=True))
        *places, spare = rng.sample(rooms, len(names) + 1)
        seats = dict(zip(names, places, strict=True))
        if condition == "one seat":
            seats = dict.fromkeys(names, spare)
        gains = {name: rng.uniform(-SEAT_DB, SEAT_DB) for name in names}
        allowed = [digit for digit in DIGITS if digit not in banned]

        samples = {name: str(scratch / f"{name}.wav") for name in PLAYERS}
        for name in PLAYERS:
            tape = Tape()
            echo = {"moved": spare, "clean": np.ones(1, np.float32)}.get(condition, seats[name])
            for take in ENROLMENT_TAKES:
                for digit in allowed:
                    tape.play(clip(folders[name], digit, take), echo, gains[name], rng.random() / 4)
            talk = np.roll(babble, rng.randrange(len(babble)))
            below_db = 60 if condition == "clean" else BABBLE_DB
            soundfile.write(samples[name], tape.mix(talk, below_db), RATE)

        script = [(name, d, take) for name in names for d in banned for take in BANNED_TAKES]
        script += [(name, d, take) for name in PLAYERS for d in allowed for take in GAME_TAKES]
        script += [(STRANGER, digit, GAME_TAKES[0]) for digit in allowed]
        tape, words = Tape(), []
        for name, digit, take in rng.sample(script, len(script)):
            if rng.random() < LAUGHS:
                start = tape.now
                end = tape.play(rng.choice(laughs), seats[rng.choice(names)], -3, 0.8)
                words.append(Word("", "", start, end))
            # Wait for "Who said that?" to lapse, or the next digit might pass for a seat number.
            start, pause_s = (
                tape.now,
                rng.uniform(0.7, 2.2) + DOUBT_S[DoubtKind.WHO] * (digit in banned),
            )
            end = tape.play(clip(folders[name], digit, take), seats[name], gains[name], pause_s)
            words.append(Word(name, digit, start, end))
        yield Night(banned, samples, tape.mix(babble, BABBLE_DB), words)


def clip(folder: Path, digit: str, take: int) -> Samples:
    return read(folder, f"{DIGITS.index(digit)}_{take}.flac")[0]


def kind(word: Word, night: Night) -> str:
    if not word.text:
        return "laughs and coughs"
    whose = "the stranger's" if word.speaker == STRANGER else "players'"
    return f"{whose} {'banned' if word.text in night.banned else 'other'} words"


def identified(night: Night) -> Iterator[tuple[Word, str]]:
    voices, segmenter = Voices(), Segmenter()
    voices.enrol_from_files(night.samples)
    segments = [*segmenter.feed(night.sound), *segmenter.flush()]
    for word in night.words:
        named = {voices.identify(s.sound) for s in segments if word.overlaps(s.start, s.end)}
        wrong = named - {None, word.speaker}
        yield word, "wrong player" if wrong else "right player" if named - {None} else "nobody"


def judged(night: Night, judge: Judge, scratch: Path) -> Iterator[tuple[Word, str]]:
    soundfile.write(scratch / "game.wav", night.sound, RATE)
    rulings = judge.file(
        scratch / "game.wav",
        players=PLAYERS,
        banned=night.banned,
        voices=night.samples,
        mode="fewest",  # so that nobody is eliminated
    ).rulings
    for word in night.words:
        own = [ruling for ruling in rulings if word.overlaps(ruling.start, ruling.end)]
        penalised = {ruling.player for ruling in own if ruling.verdict == "penalty"}
        if not penalised:
            yield word, "asked about" if own else "no ruling"
        elif word.text in night.banned and penalised == {word.speaker}:
            yield word, "right penalty"
        else:
            yield word, "wrong penalty"
    for ruling in rulings:
        expected = any(word.overlaps(ruling.start, ruling.end) for word in night.words)
        if ruling.verdict == "penalty" and not expected:
            yield Word("", "", ruling.start, ruling.end), "wrong penalty, on background talk"


def report(tallies: dict[str, Counter[str]]) -> None:
    for label, tally in sorted(tallies.items()):
        total = tally.total()
        shares = (f"{what} {n} ({n / total:.0%})" for what, n in tally.most_common())
        print(f"  {total:4} {label}: {', '.join(shares)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--voices-only", action="store_true", help="no recogniser; all conditions")
    args = parser.parse_args()
    judge = Judge()
    with tempfile.TemporaryDirectory() as folder:
        for condition in CONDITIONS if args.voices_only else ["own seat"]:
            print(f"{condition}: {CONDITIONS[condition]}", flush=True)
            tallies: dict[str, Counter[str]] = {}
            by_word: dict[str, Counter[str]] = {}
            for night in nights(args.speech, args.seed, condition, Path(folder)):
                play = identified(night) if args.voices_only else judged(night, judge, Path(folder))
                for word, outcome in play:
                    tallies.setdefault(kind(word, night), Counter())[outcome] += 1
                    if word.text in night.banned and word.speaker != STRANGER:
                        by_word.setdefault(f"times {word.text!r}", Counter())[outcome] += 1
            report(tallies)
            if not args.voices_only:
                report(by_word)


if __name__ == "__main__":
    main()
