"""What a line at the table is doing, from its wording alone: linear heads on the encoder.

It is shown no topic and no earlier answer, so it cannot know whether an answer is legal. It is
told which words are players' names. `training/lines` makes its weights.
"""

import json
import re
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from safetensors import safe_open

from referee import models
from referee.words import encoder
from referee.words.encoder import Marked, Vectors
from referee.words.people import named_by
from referee.words.text import plain, tokens

LONGEST_LINE = 50  # words; the end of a longer one is read
UNLIKELY = -3.0  # as a log chance
REMEMBERED = 512  # lines; each guess is read by several listeners
PAUSE = re.compile(r"((?:[?!…;:—]|[,.](?!\d)|(?<!\w)-|-(?!\w))+)")
# A name that people are called by: not a sentence's first word, and no part of a full name.
CAPITAL = re.compile(r"(?<=[a-z,] )[A-Z][a-z']+\b(?! [A-Z])|^[A-Z][a-z]+(?=,)")
ABBREVIATION = re.compile(r"\b(mrs?|dr|st|jr|[a-z])\.(?= ?\w)", re.IGNORECASE)


class Act(StrEnum):
    """A line may do several. training/lines/data/README.md says what each means."""

    # A turn, in each game. A run of words goes with each of these, and with a topic.
    CATEGORIES = "categories"
    RHYME = "rhyme"
    NAMES = "names"
    STORY = "story"
    TOPIC = "topic"
    # A player's name may go with each of these.
    DREW = "drew"
    PARTNER = "partner"
    NEXT = "next"
    BLAME = "blame"
    GIVE = "give"
    DRAW = "draw"
    GAVE_UP = "gave_up"
    FOUL = "foul"  # it calls one out or owns up to one, with a name or without
    CONFESS = "confess"
    DENY = "deny"
    PARDON = "pardon"
    ARGUE = "argue"
    BREAK = "break"
    RESUME = "resume"
    QUESTION = "question"


WITH_WORDS, WITH_NAME = tuple(Act)[:5], tuple(Act)[5:10]


class Part(IntEnum):
    """What a word is in a command."""

    NONE = 0
    PLAYER = 1
    OTHER = 2  # a second player
    TEXT = 3  # a topic, a word, an answer or a new name
    REPLACED = 4  # the Moose Rule that a new one replaces


class Word(NamedTuple):
    text: str
    pause: str = ""  # after it: none, a comma, a stop or a question mark
    player: str = ""  # whose name it is


Words = tuple[Word, ...]


@dataclass(frozen=True)
class LineScores:
    words: Words
    acts: dict[Act, float]  # log odds
    cards: dict[str, float]  # the chance of each, if it tells of one
    intents: dict[str, float]  # the same, if it is said to the referee
    parts: Vectors  # for each word, the chance of each `Part`
    _ends: Vectors  # for each word and act, its scores as the first and as the last of a run
    _names: Vectors

    def chance(self, act: Act) -> float:
        return float(1 / (1 + np.exp(-self.acts[act])))

    def runs(self, act: Act) -> dict[tuple[int, int], float]:
        """The log chance of each start and end of the answer or the topic, likeliest first."""
        first, last = self._ends[:, WITH_WORDS.index(act)].T
        starts, ends = np.triu_indices(len(self.words))
        scores = first[starts] + last[ends]
        scores -= np.logaddexp.reduce(scores)
        return {(int(starts[n]), int(ends[n]) + 1): float(scores[n]) for n in np.argsort(-scores)}

    def text(self, start: int, end: int | None) -> str:
        return " ".join(word.text for word in self.words[start:end])

    def topic_and_answer(
        self, turn: Act | None, with_topic: bool, fits: Callable[[str], bool] | None = None
    ) -> tuple[str, str]:
        """Either may be missing. An answer follows its topic: "Categories, fruit. Apple"."""
        stated = with_topic and self.acts[Act.TOPIC] > 0
        start, end = next(iter(self.runs(Act.TOPIC))) if stated else (0, 0)
        runs = self.runs(turn) if turn and self.acts[turn] > 0 else {}
        answers = (
            self.text(*run) for run, odds in runs.items() if run[0] >= end and odds > UNLIKELY
        )
        return self.text(start, end), next(filter(fits, answers), "")

    def players(self, act: Act) -> dict[str, float]:
        """For each player who is named, the log odds that the act is about them."""
        odds = zip(self.words, self._names[:, WITH_NAME.index(act)].tolist(), strict=True)
        return {word.player: one for word, one in sorted(odds, key=lambda x: x[1]) if word.player}


_read: OrderedDict[Words, LineScores] = OrderedDict()
_lock = Lock()  # the indexes are warmed up in another thread


@lru_cache(maxsize=REMEMBERED)
def words_of(text: str, names: tuple[str, ...] = ()) -> Words:
    found: list[Word] = []
    pieces = PAUSE.split(ABBREVIATION.sub(r"\1 ", text))
    capitals = {*map(plain, CAPITAL.findall(text))}
    for piece, signs in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        found += [Word(word, "", named_by(word, names, word in capitals)) for word in tokens(piece)]
        if found and signs:
            pause = "?" if "?" in signs else "," if signs == "," else "."
            found[-1] = found[-1]._replace(pause=max(pause, found[-1].pause))
    if found and found[-1].pause != "?":  # typists leave it out, and recognisers put it in
        found[-1] = found[-1]._replace(pause="")
    return tuple(found[-LONGEST_LINE:])


def marked(words: Iterable[Word]) -> list[Marked]:
    return [(word.text + word.pause, bool(word.player)) for word in words]


def read(text: str, names: Sequence[str] = ()) -> LineScores:
    return read_all([words_of(text, tuple(names))])[0]


def read_all(lines: Sequence[Words]) -> list[LineScores]:
    """Several at once cost less than each alone."""
    with _lock:
        new = [line for line in dict.fromkeys(lines) if line not in _read]
        for line, vectors in zip(
            new, encoder.encode([*map(marked, new)]) if new else (), strict=True
        ):
            _read[line] = _scores(line, *vectors)
        found = [_read[line] for line in lines]
        while len(_read) > REMEMBERED:
            _read.popitem(last=False)
        return found


@lru_cache(maxsize=20_000)
def embedding(text: str) -> Vectors:
    """Of length 1. A topic lies near its answers, and they near each other."""
    whole = encoder.encode([[(word, False) for word in plain(text).split()[:LONGEST_LINE]]])[0][0]
    return whole / np.float32(np.linalg.norm(whole))


def _scores(words: Words, whole: Vectors, each: Vectors) -> LineScores:
    weights, labels = _heads()

    def head(name: str, values: Vectors) -> Vectors:  # BLAS would leave threads spinning
        return np.asarray(
            np.einsum("...i,oi->...o", values, weights[name]) + weights[f"{name}_bias"]
        )

    cards, intents = (
        dict(zip(labels[name], _softmax(head(name, whole)).tolist(), strict=True))
        for name in ("cards", "intents")
    )
    acts = dict(zip(Act, head("acts", whole).tolist(), strict=True))
    ends = head("ends", each).reshape(len(words), len(WITH_WORDS), 2)
    parts = _softmax(head("parts", each))
    return LineScores(words, acts, cards, intents, parts, ends, head("names", each))


def _softmax(scores: Vectors) -> Vectors:
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)))


@cache
def _heads() -> tuple[dict[str, Vectors], dict[str, list[str]]]:
    with safe_open(models.adapter(models.SENTENCE_ENCODER), "numpy") as file:
        names = (name for name in file.keys() if name.startswith("heads."))  # noqa: SIM118
        weights = {name[6:]: file.get_tensor(name).astype(np.float32) for name in names}
        return weights, json.loads(file.metadata()["labels"])
