"""What a sentence asks of the referee: a small learned network, run in numpy.

It gives the chance of each intent, of each card, and of the part that each word plays. It is told
where the players' names stand, and not what they are. `scripts/train_intents.py` makes the weights.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

CONTRACTION = re.compile(r"(.+?)(n't|'s|'m|'re|'ve|'ll|'d)")
PAUSES = ("", ",", ".", "?")
UNKNOWN = 0  # the row of a word that has no vector
SHARPNESS = 1.15  # scales the scores, so that the chances are honest on wordings never trained on


class Mark(IntEnum):
    NONE = 0
    NAME = 1  # of a player
    LIKE_A_NAME = 2  # in sound


class Part(IntEnum):
    NONE = 0
    PLAYER = 1
    OTHER = 2  # a second player
    TEXT = 3  # a topic, a word, an answer or a new name
    REPLACED = 4  # the Moose Rule that a new one replaces


class Token(NamedTuple):
    text: str
    pause: str = ""  # after it
    mark: Mark = Mark.NONE


class Intents(NamedTuple):
    chances: dict[str, float]  # by the headings of scripts/commands
    cards: dict[str, float]
    parts: Any  # for each token, the chance of each `Part`


def pieces(word: str) -> list[str]:
    """ "Didn't" is "did" and "n't", so that every denial and possessive looks alike."""
    return list(match.groups()) if (match := CONTRACTION.fullmatch(word)) else [word]


def joined(tokens: Sequence[Token]) -> str:
    return re.sub(r" (?=n't|')", "", " ".join(token.text for token in tokens))


def numbered(tokens: Sequence[Token], rows: dict[str, int], core: int) -> list[tuple[int, ...]]:
    """A name keeps its vector only if it is among the `core` words of commands, as Skip is."""
    found: list[tuple[int, ...]] = []
    for text, pause, mark in tokens:
        row = rows.get(text, UNKNOWN)
        found.append(
            (UNKNOWN if mark is Mark.NAME and row > core else row, PAUSES.index(pause), mark)
        )
    return found


@lru_cache(maxsize=256)
def read(tokens: tuple[Token, ...]) -> Intents:
    rows, net = _model()

    def layer(name: str, values: Any) -> Any:  # einsum, since BLAS would leave threads spinning
        return np.einsum("...i,oi->...o", values, net[f"{name}.weight"]) + net[f"{name}.bias"]

    def near(name: str, values: Any) -> Any:
        padded = np.pad(values, ((1, 1), (0, 0)))
        return np.maximum(layer(name, np.hstack([padded[:-2], values, padded[2:]])), 0)

    def whole(values: Any) -> Any:
        return np.concatenate([values.max(axis=0), values.mean(axis=0)])

    words, pauses, marks = np.array(numbered(tokens, rows, int(net["core"]))).T
    given = net["vectors"][words] + net["pauses.weight"][pauses] + net["marks.weight"][marks]
    hidden = near("first", given)
    hidden = hidden + near("second", hidden)
    hidden = hidden + near("third", hidden + layer("context", whole(hidden)))
    sentence = np.maximum(layer("sentence", whole(hidden)), 0)
    # One half reads phrases, and the other the words in any order, which new phrasing upsets less.
    in_order = layer("in_order", sentence)
    any_order = layer("any_order", whole(np.maximum(layer("word", given), 0)))
    scores = SHARPNESS * (net["share"] * in_order + (1 - net["share"]) * any_order)
    intents, cards = (
        dict(zip(net[name].tolist(), _softmax(some).tolist(), strict=True))
        for name, some in zip(
            ("intents", "cards"), np.split(scores, [len(net["intents"])]), strict=True
        )
    )
    parts = layer("part", np.maximum(layer("own", hidden) + layer("given", sentence), 0))
    return Intents(intents, cards, _softmax(parts))


def _softmax(scores: Any) -> Any:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


@cache
def _model() -> tuple[dict[str, int], dict[str, Any]]:
    with (files(__package__) / "intents.npz").open("rb") as file, np.load(file) as stored:
        net = dict(stored)
    for name in [name for name in net if f"{name}.step" in net]:  # stored as whole steps
        net[name] = net[name] * net[f"{name}.step"]
    words = net["words"].tobytes().decode().split()
    return {word: row for row, word in enumerate(words, start=1)}, net
