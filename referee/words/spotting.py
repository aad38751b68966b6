"""Whether a text holds a word that is listened for."""

from referee.words.sounds.likeness import distance
from referee.words.text import tokens


def runs(text: str, length: int) -> list[str]:
    words = tokens(text)
    return [" ".join(words[start : start + length]) for start in range(len(words) - length + 1)]


def times_spelt(word: str, text: str) -> int:
    """By spelling, so that "know" is not "no"."""
    return runs(text, len(tokens(word))).count(" ".join(tokens(word)))


def times_sounded(word: str, text: str) -> int:
    """By sound, so that "mousse" is "moose", and "pine apple" is "pineapple"."""
    length = len(tokens(word))
    lengths = {max(1, length - 1), length, length + 1}
    return max(sum(distance(word, run) == 0 for run in runs(text, size)) for size in lengths)
