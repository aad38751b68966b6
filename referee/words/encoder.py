"""The sentence encoder: all-MiniLM-L6-v2 with the referee's adapter, through CTranslate2."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee import models
from referee.files import InputError

Vectors = NDArray[np.float32]
Marked = tuple[str, bool]  # a word with its punctuation, and whether it is a player's name
MOST_PIECES = 8  # of a word; the model takes 512 in a line


class Pieces:
    """Cuts words into the encoder's pieces. Training uses it too."""

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._ends = [self._tokenizer.token_to_id(end) or 0 for end in ("[CLS]", "[SEP]")]
        self._of_word = lru_cache(maxsize=20_000)(self._cut)

    def of(self, words: Sequence[Marked]) -> tuple[list[int], list[int], list[int]]:
        """The pieces, their types, and the place at which each word starts."""
        pieces, types, starts = self._ends[:1], [0], []
        for word, is_name in words:
            starts.append(len(pieces))
            pieces += self._of_word(word)
            types += [int(is_name)] * (len(pieces) - len(types))
        return [*pieces, self._ends[1]], [*types, 0], starts

    def _cut(self, word: str) -> list[int]:
        padded = self._tokenizer.encode(word, add_special_tokens=False).ids
        return [piece for piece in padded if piece][:MOST_PIECES]


def encode(lines: Sequence[Sequence[Marked]]) -> list[tuple[Vectors, Vectors]]:
    """For each line, a vector of the whole and one of each word."""
    model, cutter = load()
    pieces, types, starts = zip(*map(cutter.of, lines), strict=True)
    hidden = np.array(model.forward_batch([*pieces], token_type_ids=[*types]).last_hidden_state)
    rows = zip(hidden, pieces, starts, strict=True)
    return [(row[: len(some)].mean(axis=0), row[first]) for row, some, first in rows]


@cache
def load() -> tuple[Any, Pieces]:
    """Fetches the model the first time ever."""
    import ctranslate2

    folder = models.sentence_encoder()
    try:
        return ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1), Pieces(
            folder
        )
    except Exception as error:  # both libraries raise bare exceptions
        raise InputError(
            f"{folder}: damaged; delete it and run `referee fetch` ({error})"
        ) from error
