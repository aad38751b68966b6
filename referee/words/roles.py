"""What a line at the table is doing, from its wording: a small learned network, run in numpy.

It is told which words a list vouches for or were said before, and not what they are, so it has
learnt how people put things rather than any topic. `scripts/train_roles.py` makes the weights.
"""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from referee.words.categories.meanings import kinds
from referee.words.frequency import zipf
from referee.words.text import tokens

LONGEST_LINE = 60  # words; the end of a longer one is read
LONGEST_SPAN = 9  # lengths from this many words on count alike
FUNCTION_ZIPF = 5.4  # a word this common is known by name even where a list has it
PAUSE = re.compile(r"((?:[?!…;:—]|[,.](?!\d)|(?<!\w)-|-(?!\w))+)")
ABBREVIATION = re.compile(r"\b(mrs?|dr|st|jr|[a-z])\.(?= ?\w)", re.IGNORECASE)
Features = tuple[tuple[str, ...], ...]  # the names of each word's


class Role(StrEnum):
    TURN = "turn"  # or, while a topic is awaited, its statement
    TALK = "talk"
    GAVE_UP = "gave_up"
    BREAK = "break"  # asks the table to stop for a while
    RESUME = "resume"
    ARGUE = "argue"
    CALL = "foul"  # calls out a foul, or owns up to one


class Word(NamedTuple):
    text: str
    pause: str  # after it: none, a comma, a stop or a question mark


class Roles(NamedTuple):
    chances: dict[Role, float]
    spans: list[tuple[int, int, float]]  # where the answer lies, if it is a turn; likeliest first


def words_of(text: str) -> list[Word]:
    found: list[Word] = []
    pieces = PAUSE.split(ABBREVIATION.sub(r"\1 ", text))
    for piece, signs in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        found += [Word(word, "") for word in tokens(piece)]
        if found and signs:
            pause = "?" if "?" in signs else "," if signs == "," else "."
            found[-1] = Word(found[-1].text, max(pause, found[-1].pause))
    if found and found[-1].pause != "?":  # typists leave it out, and recognisers put it in
        found[-1] = Word(found[-1].text, "")
    return found[-LONGEST_LINE:]


def features(words: Sequence[Word], marks: Sequence[set[str]], scene: Sequence[str]) -> Features:
    """`marks` are what the round knows of each word, and `scene` what it knows of the line."""
    rows = []
    for place, (word, marked) in enumerate(zip(words, marks, strict=True)):
        row = [*_traits(word.text), *sorted(marked), *scene, f"length={min(len(words), 8)}"]
        if not marked - {"mentioned"} or zipf(word.text) >= FUNCTION_ZIPF:
            row.append(f"word={word.text}")
        row += [f"pause={word.pause}"] * bool(word.pause)
        row += ["first"] * (place == 0) + ["last"] * (place == len(words) - 1)
        row += ["twice"] * (sum(other.text == word.text for other in words) > 1)
        rows.append(tuple(row))
    return tuple(rows)


@lru_cache(maxsize=256)
def read(rows: Features, expected: int = 0) -> Roles:
    """`expected` is how many words the answer should have, where that is known."""
    index, nets = _model()
    ids = [[index[name] for name in row if name in index] for row in rows]
    outputs = [_run(net, ids, expected) for net in nets]
    roles, spans = (np.mean(part, axis=0) for part in zip(*outputs, strict=True))
    best = (divmod(int(place), len(rows)) for place in np.argsort(-spans, axis=None)[:6])
    found = [(start, end + 1, float(spans[start, end])) for start, end in best if start <= end]
    return Roles(dict(zip(Role, map(float, roles), strict=True)), found)


def length_classes(count: int, expected: int) -> Any:
    """For each start and end, the index of its length among the learned ones."""
    lengths = np.arange(count)[None] - np.arange(count)[:, None] + 1
    if expected:
        return LONGEST_SPAN + 3 + np.clip(lengths - expected, -2, 2)
    return np.clip(lengths, 0, LONGEST_SPAN)


@lru_cache(maxsize=5_000)
def _traits(word: str) -> tuple[str, ...]:
    kind = "".join(kinds(word)[:1])
    return f"zipf={round(zipf(word) * 1.5)}", f"kind={kind}", f"end={word[-3:]}", f"end={word[-1]}"


def _run(net: dict[str, Any], ids: list[list[int]], expected: int) -> tuple[Any, Any]:
    def layer(name: str, values: Any) -> Any:  # einsum, since BLAS would leave threads spinning
        return np.einsum("...i,oi->...o", values, net[f"{name}.weight"]) + net[f"{name}.bias"]

    def near(name: str, values: Any) -> Any:
        padded = np.pad(values, ((1, 1), (0, 0)))
        return np.maximum(layer(name, np.hstack([padded[:-2], values, padded[2:]])), 0)

    hidden = near("first", np.array([net["embedding.weight"][row].sum(axis=0) for row in ids]))
    hidden = hidden + near("second", hidden)
    whole = np.concatenate([hidden.max(axis=0), hidden.mean(axis=0)])
    hidden = hidden + near("third", hidden + layer("context", whole))
    whole = np.concatenate([hidden.max(axis=0), hidden.mean(axis=0)])
    start, end, inside = layer("span", hidden).T
    total = np.cumsum(inside)
    scores = (start - total + inside)[:, None] + end + total
    scores += net["lengths"][length_classes(len(ids), expected)]
    scores[np.tril_indices(len(ids), -1)] = -np.inf
    return _softmax(layer("role", np.maximum(layer("line", whole), 0))), _softmax(scores)


def _softmax(scores: Any) -> Any:
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


@cache
def _model() -> tuple[dict[str, int], list[dict[str, Any]]]:
    with (files(__package__) / "roles.npz").open("rb") as file, np.load(file) as stored:
        index = {str(name): number for number, name in enumerate(stored["features"])}
        weights = {name: stored[name].astype(np.float32) for name in stored if name != "features"}
    count = len(weights["lengths"])
    return index, [{name: every[n] for name, every in weights.items()} for n in range(count)]
