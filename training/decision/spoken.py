"""Recordings of rounds to fit on, in voices, words and rooms that the report does not use.

    python -m training.decision.spoken SPEECH OUT [--rounds 400] [--written 80] [--room noisy]

Single words are real people's. Names, stories and table talk are synthetic speech.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
import scipy.signal
import soundfile
import soxr

from referee.words.categories.lookup import find_category, fits
from referee.words.categories.meanings import is_thing
from referee.words.finding import Fit
from referee.words.names.famous import all_names
from training.corpus import WrittenRound
from training.decision import scripts, typed
from training.decision.played import Played
from training.recogniser import voices
from training.recogniser.rooms import Rooms, level, packed, trimmed
from training.recogniser.split import (
    FIT,
    KOKORO,
    REPORT,
    file_part,
    read_tsv,
    recording_part,
    speaker_part,
    word_part,
)
from training.recogniser.voices import RATE, Sound

TOPICS = (
    "animals, foods, parts of the body, jobs, clothes, colors, numbers, fruit, vegetables, birds, "
    "furniture, tools, vehicles, drinks, sports, buildings, musical instruments, insects, weather"
)
Voice = Callable[[str], Sound]


class Conditions(NamedTuple):
    below_db: tuple[int, ...]  # how far the background lies below the players
    real: float  # the share of rounds with a real room's echo
    mishaps: float  # the share of turns with a false start; likewise a television, and a rush
    remarks: float = 0.0  # the share of turns with a scrap of real talk before them


ROOMS = {
    "usual": Conditions((40, 40, 32, 25, 25, 22, 18, 15), 0.3, 0.025),
    "noisy": Conditions((40, 32, 25, 22, 22, 20, 18, 15, 15, 13), 0.5, 0.06),
    "chatty": Conditions((40, 40, 32, 25, 25, 22, 22, 18), 0.6, 0.08, 0.3),
}


class Bank:
    def __init__(self, speech: Path, rng: random.Random) -> None:
        self.rng, self.speech = rng, speech
        self.words: dict[str, dict[str, Sound]] = defaultdict(dict)  # by speaker
        self.remarks: dict[str, Sound] = {}
        for row in read_tsv(speech / "clips.tsv"):
            many = row["speaker"] != "art4apps"
            ours = row["speaker"] != "wycherley" and (
                not many or speaker_part(row["speaker"]) == FIT
            )
            if row["kind"] == "word" and ours and (many or word_part(row["text"]) == FIT):
                self.words[row["speaker"]][row["text"]] = self._read(speech / row["path"])
        for row, sound in packed(speech):
            if recording_part(row["speaker"], row["text"]) == FIT and " " not in row["text"]:
                self.words[row["speaker"]][row["text"]] = sound
        self.noises = self._every("noise/laugh*", "noise/cough*", "home/clatter/*")
        self.backgrounds = self._every(
            "home/backgrounds/*", "noise/babble*", "noise/babble*", "noise/party*"
        )
        self.echoes = self._every("home/rooms/*.flac")
        radio = self._read(next(speech.glob("home/backgrounds/radio*")))
        self.readers = sorted(speech.glob("learners/*.ogg"))
        self.radio = radio
        talk = self._every("home/remarks/*") * 5 + np.array_split(radio, len(radio) // (3 * RATE))
        talk += [self._read(path) for path in rng.sample(self.readers, 60)]
        self.remarks = {f"(remark {number})": sound for number, sound in enumerate(talk)}
        self.rooms = Rooms(speech, talk, np.random.default_rng(0))

    def broadcast(self) -> Sound:
        """A few seconds of a stranger's talk, cut off at both ends."""
        source = self.rng.choice((self.radio, self._read(self.rng.choice(self.readers))))
        start = self.rng.randrange(max(len(source) - 2 * RATE, 1))
        return source[start : start + int(self.rng.uniform(2, 6) * RATE)]

    def scrap(self) -> Sound:
        """A word or a few of real talk, which a recogniser seldom makes out."""
        source = self.rng.choice((self.broadcast(), self.rng.choice([*self.remarks.values()])))
        start = self.rng.randrange(max(len(source) - RATE, 1))
        part = source[start : start + int(self.rng.uniform(0.3, 1.3) ** 2 * RATE) + RATE // 4]
        return np.asarray(part * scipy.signal.windows.tukey(len(part), 0.2), np.float32)

    def topics(self, words: set[str]) -> scripts.Topics:
        found = {}
        for topic in TOPICS.split(", "):
            category = find_category(topic)
            assert category
            good = [
                w
                for w in sorted(words)
                if (m := category.member(w)) and m.common and fits(category, w).fit is Fit.YES
            ]
            bad = [w for w in sorted(words) if is_thing(w) and not category.member(w)]
            found |= {topic: (good, bad)} if len(good) > 3 else {}
        return found

    def real(self, speaker: str) -> Voice:
        """Where they did not record a word, somebody else did."""

        def say(text: str) -> Sound:
            others = [words[text] for words in self.words.values() if text in words]
            return self.words[speaker].get(text, self.rng.choice(others))

        return say

    def synthetic(self, name: str) -> Voice:
        return partial(self._synthesise, name)

    @cache  # noqa: B019
    def _synthesise(self, name: str, text: str) -> Sound:
        text = text[0].upper() + text[1:] + "." * (text[-1] not in ".?!")
        if name in voices.PIPER:
            return voices.piper(text, self.rng, name)
        return voices.kokoro(
            text, np.load(self.speech / f"kokoro/{name}.npy"), name[0] == "b", 1.05
        )

    def _every(self, *patterns: str) -> list[Sound]:
        paths = [path for pattern in patterns for path in sorted(self.speech.glob(pattern))]
        return [self._read(path) for path in paths if file_part(path) != REPORT]

    @staticmethod
    def _read(path: Path) -> Sound:
        return np.asarray(soundfile.read(path, dtype="float32")[0])


def record(
    one: WrittenRound, cast: list[Voice], solo: bool, bank: Bank, room: Conditions
) -> tuple[Sound, Played]:
    """`solo`: one person speaks for every seat, near the microphone."""
    rng, played = bank.rng, Played(one.game, one.players, [], one.topic)
    below_db = rng.uniform(35, 55) if solo else rng.choice(room.below_db)
    real_room = rng.random() < room.real
    seats = {
        player: (
            voice,
            rng.choice(bank.echoes) if real_room else bank.rooms.echo(),
            rng.uniform(0.93, 1.07),
            10 ** rng.uniform(-0.2, 0.2),
        )
        for player, voice in zip(one.players, cast, strict=False)
    }
    if solo:
        seats = dict.fromkeys(one.players, (cast[0], np.ones(1), 1.0, 1.0))
    seats["television"] = cast[0], bank.rooms.echo(), 1.0, 10 ** rng.uniform(-0.7, -0.1)
    track, now, since = np.zeros(RATE * 300, np.float32), 0.6, 0.6

    def play(player: str, sound: Sound, gap: float, gain: float = 1.0) -> float:
        nonlocal now
        _, echo, speed, loudness = seats[player]
        sound = trimmed(soxr.resample(sound, RATE * speed, RATE), 40)
        wet, start = scipy.signal.fftconvolve(sound, echo), now + gap
        wet *= 0.05 * gain * loudness / level(wet[: len(sound)])
        track[int(start * RATE) :][: len(wet)] += wet
        # Some clips open with a breath or with silence.
        lead = np.argmax(np.abs(sound) > np.abs(sound).max() / 10) / RATE
        now = start + float(lead) + len(trimmed(sound, 25)) / RATE
        return float(start + lead)

    for line in one.lines:
        if line.foul == "timeout":
            now = max(now, since + typed.LIMITS_S.get(one.game, 15))
            played.turns.append(typed.turn(line, now, now))
            continue
        gap = line.gap or rng.uniform(*(0.3, 2.4) if line.is_turn else (0.1, 1.3))
        if not line.gap and rng.random() < 0.04 + 0.012 * max(40 - below_db, 0):
            play(rng.choice(one.players), rng.choice(bank.noises)[: 3 * RATE], 0.3, 0.7)
        if room.remarks and line.is_turn and not line.gap and rng.random() < room.remarks:
            play(rng.choice(one.players), bank.scrap(), rng.uniform(0.3, 1), rng.uniform(0.5, 1.2))
        listing = line.is_turn and played.turns and one.game != "echo" and not line.gap
        if listing and now < since + 3 and rng.random() < room.mishaps:
            play("television", bank.broadcast(), 0.5)
        elif listing and now == since and rng.random() < room.mishaps / 2:
            gap = rng.uniform(-0.15, 0.2)  # over the end of the last answer
        sound = (
            bank.remarks[line.text]
            if line.text in bank.remarks
            else seats[line.player][0](line.text)
        )
        if (
            line.mark == ">"
            and one.game != "echo"
            and len(trimmed(sound)) > 0.55 * RATE
            and rng.random() < room.mishaps
        ):
            begun = trimmed(sound)[: int(len(trimmed(sound)) * rng.uniform(0.35, 0.65))][:RATE]
            play(line.player, begun * np.linspace(len(begun) / 320, 0, len(begun)).clip(max=1), gap)
            gap = rng.uniform(0.3, 0.8)  # a false start, which counts as talk
        soft = rng.random() < (0.02 if line.is_turn else 0.25)
        start = play(
            line.player, sound, gap, rng.uniform(0.15, 0.6) if soft else rng.uniform(0.8, 1.3)
        )
        if line.is_turn:
            played.turns.append(typed.turn(line, start, now))
            since = since if line.mark == scripts.PART else now
    length = int((now + 4) * RATE)
    noise = np.resize(np.roll(rng.choice(bank.backgrounds), rng.randrange(10**6)), length)
    noise = scipy.signal.fftconvolve(noise, bank.rooms.echo())[:length]
    return track[:length] + noise * 0.05 / level(noise) * 10 ** (-below_db / 20), played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rounds", type=int, default=400, help="terse ones")
    parser.add_argument("--written", type=int, default=80, help="rounds with table talk")
    parser.add_argument("--room", choices=ROOMS, default="usual")
    args = parser.parse_args()
    rng, room = random.Random([*ROOMS].index(args.room)), ROOMS[args.room]
    bank = Bank(args.speech, rng)
    writer, words = (
        scripts.Writer(rng, list(bank.remarks)),
        {w for some in bank.words.values() for w in some},
    )
    topics, families = bank.topics(words), scripts.rhyme_families(words)
    speakers, sizes = list(bank.words), [len(some) ** 0.7 for some in bank.words.values()]
    shared = sorted(w for w in words if sum(w in some for some in bank.words.values()) > 3)
    names = [name.full for name in all_names() if name.full.count(" ") == 1 and name.full.isascii()]
    names = rng.sample(
        [name for name in names if {w[0] for w in name.split()} <= set("BCDHJMS")], 90
    )
    makers = {
        lambda: writer.listing("categories", topics, False): 30,
        lambda: writer.listing("rhyme", families, False): 28,
        lambda: writer.names(names, False): 11,
        lambda: writer.story(False): 11,
        lambda: writer.echo(
            rng.choice(shared), rng.sample(sorted(words), 8) + rng.sample(list(bank.remarks), 2)
        ): 17,
        lambda: writer.conversation(topics): 3,
    }
    terse = [make() for make in rng.choices(list(makers), list(makers.values()), k=args.rounds)]
    written = rng.sample([one for one in scripts.written() if one.lines[0].answer], args.written)
    (args.out / "rounds").mkdir(parents=True, exist_ok=True)
    truth = {}
    for number, one in enumerate([*terse, *written]):
        seats = len(one.players)
        if number >= len(terse) or one.game in ("names", "story"):
            natural = rng.sample(KOKORO[FIT], 3 if number >= len(terse) else 1)
            cast = [*map(bank.synthetic, rng.sample([*natural, *voices.TRAINED_PIPER * 3], seats))]
        else:
            cast = [*map(bank.real, rng.choices(speakers, sizes, k=seats))]
        solo = number < len(terse) and args.room == "usual" and rng.random() < 0.25
        sound, played = record(one, cast, solo, bank, room)
        name = f"{one.game}-{number:03}"
        soundfile.write(args.out / "rounds" / f"{name}.wav", sound.clip(-1, 1), RATE)
        truth[name] = played
    (args.out / "truth.json").write_bytes(msgspec.json.encode(truth))


if __name__ == "__main__":
    main()
