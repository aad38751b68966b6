"""Batches to train on: sounds at a table, with their texts and prompts such as the rules give."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pronouncing
import soundfile
from wordfreq import zipf_frequency

from training.recogniser.rooms import Rooms, packed, read, trimmed
from training.recogniser.say import PLAYERS
from training.recogniser.split import TRAIN, learner_part, may_train_on, read_tsv, recording_part
from training.recogniser.voices import RATE, Sound

# The share of batches. A `syllable` is a real word of one, where a consonant tells rhymes apart.
SHARES = {
    "syllable": 24,
    "narrator": 14,
    "reader": 22,
    "phrase": 6,
    "learner": 8,
    "word": 5,
    "talk": 8,
    "name": 6,
    "command": 3,
    "story": 2,
    "pair": 2,
}
CAPTIONS = {"noise/laugh*": "(laughs)", "noise/cough*": "(coughs)", "home/clatter/*": "(thud)"}
NOISE_SHARE, DIN_SHARE = 0.06, 0.015  # of the short sounds
UNCHANGED = {"learner": 0.7, "reader": 0.4, "syllable": 0.2, "narrator": 0.2}  # of the voices
NEIGHBOURS = 150  # a batch is of like lengths, so that little of it is padding
TOPICS = ("Animals", "Things in a house", "Foods", "Places", "Sports", "Brands", "Famous people")
ASKS = re.compile(r"(what|who|why|how|where|is|are|do|does|did|can|could|would|will) (?!a |not )")


class TrainingClip(NamedTuple):
    sound: Sound
    prompt: str
    text: str
    punctuated: bool = True  # False where the transcript has no marks, so they go unmarked


def _learners(speech: Path) -> list[TrainingClip]:
    found = []
    for row in read_tsv(speech / "learners/clips.tsv"):
        if learner_part(row["speaker"]) == TRAIN and may_train_on(row["text"], speech):
            sound = soundfile.read(speech / "learners" / row["path"], dtype="float32")[0]
            text = re.sub(r"\bi\b", "I", row["text"].capitalize())
            mark = "?" if ASKS.match(row["text"]) else "."
            found.append(TrainingClip(trimmed(sound, 27), "", text + mark, False))
    return found


def _recordings(speech: Path) -> Iterator[tuple[str, TrainingClip]]:
    for row, sound in packed(speech):
        speaker, text = row["speaker"], row["text"]
        if recording_part(speaker, text) != TRAIN or not may_train_on(text, speech):
            continue
        phones = pronouncing.phones_for_word(text)
        if not phones and " " not in text:  # a spelling that no player would need
            continue
        if phones and pronouncing.syllable_count(phones[0]) == 1:
            kind = "syllable"
        elif text.count(" ") > 2 or speaker.endswith("stories"):
            kind = "phrase"
        else:
            kind = "narrator" if speaker.startswith("robotutor") else "reader"
        written = re.sub(r"\bi\b", "I", text.capitalize())
        yield kind, TrainingClip(trimmed(sound), "", f"{written}.", kind != "phrase")


class TrainingClips:
    def __init__(self, speech: Path, said: Path, seed: int) -> None:
        self._rng = random.Random(seed)
        self._clips: dict[str, list[TrainingClip]] = defaultdict(list, learner=_learners(speech))
        for kind, clip in _recordings(speech):
            self._clips[kind].append(clip)
        for index in sorted(said.glob("*/clips.tsv")):
            name = index.parent.name
            for row in read_tsv(index):
                sound = trimmed(soundfile.read(index.parent / row["path"], dtype="float32")[0])
                # A synthetic voice sounds the same with an exclamation mark as without.
                text = re.sub(r"\?[?!]+", "?", row["text"])
                clip = TrainingClip(sound, "", re.sub(r"[!…]+|\.{2,}", ".", text))
                self._clips[name.split("-")[1]].append(clip)
        words = self._clips["syllable"] + self._clips["narrator"]
        for first, second in (self._rng.sample(words, 2) for _ in range(500)):
            gap = np.zeros(self._rng.randrange(RATE // 5), np.float32)
            sound = np.concatenate([first.sound, gap, second.sound])
            self._clips["pair"].append(TrainingClip(sound, "", f"{first.text} {second.text}"))
        for clips in self._clips.values():
            clips.sort(key=lambda clip: len(clip.sound))
        self._noises = [(read(speech, pattern), caption) for pattern, caption in CAPTIONS.items()]
        talk = [clip.sound for clip in self._clips["learner"] + self._clips["phrase"]]
        self._rooms = Rooms(speech, talk, np.random.default_rng(seed))

    def batch(self, seconds: float) -> list[TrainingClip]:
        rng, kinds = self._rng, [kind for kind in SHARES if self._clips[kind]]
        kind = rng.choices(kinds, [SHARES[kind] for kind in kinds])[0]
        middle = rng.randrange(len(self._clips[kind]))
        near = self._clips[kind][max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]
        length = len(self._clips[kind][middle].sound)
        prompted, batch = rng.random() < 0.7, []
        for clip in rng.sample(
            near, min(len(near), max(2, round(seconds / (length / RATE + 0.7))))
        ):
            if length < 2 * RATE and rng.random() < DIN_SHARE:
                batch.append(TrainingClip(self._rooms.noise(length + RATE // 3), "", "(noise)"))
                continue
            if length < 2 * RATE and rng.random() < NOISE_SHARE:
                clip = self._noise(length)
            real = rng.random() < UNCHANGED.get(kind, 0)
            sound = self._rooms.place(clip.sound if real else self._rooms.voice(clip.sound))
            batch.append(clip._replace(sound=sound, prompt=self._prompt(clip.text) * prompted))
        return batch

    def _noise(self, length: int) -> TrainingClip:
        sounds, caption = self._rng.choices(self._noises, [3, 1, 3])[0]
        sound = trimmed(self._rng.choice(sounds))
        start = self._rng.randrange(max(1, len(sound) - length)) * (caption == "(laughs)")
        return TrainingClip(sound[start : start + length], "", caption)

    def _prompt(self, text: str) -> str:
        rng = self._rng
        if rng.random() < 0.1:
            players = ", ".join(rng.sample(PLAYERS.split(), 2))
            return f"A game of Moose Master, with {players} and the referee."
        word = text if rng.random() < 0.7 else rng.choice(self._clips["syllable"]).text
        rhymes = [r for r in pronouncing.rhymes(word.lower()[:-1]) if zipf_frequency(r, "en") > 3]
        if rhymes and rng.random() < 0.6:
            return f"Rhymes with {rng.choice(rhymes)}:"
        return f"{rng.choice(TOPICS)}:"
