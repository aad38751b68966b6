"""Read a recogniser's guesses: how sure they are, and whether they hold a listened-for word."""

import math
from collections.abc import Callable, Sequence

from referee.events import Look
from referee.words.sounds.likeness import difference, distance
from referee.words.text import tokens

SECOND_WEIGHT = 3.0  # a second look by the larger model counts for three
MOST_UNCERTAIN = 6.0
LONE_S = 1.3  # the longest that a word on its own lasts
CLEARLY = 0.5  # the chance of a guess that a look stands by
NEAR_MISS = 0.5  # share of its sounds within which a lone word may be the listened-for one
NEAR_CHANCE, NEAR_FALL = 0.6, 5.0  # of a near miss, and how fast that falls; set by judgement


def average(looks: Sequence[Look], worth: Callable[[str], float]) -> float:
    """The mean of `worth` over everything that may have been said."""
    total = weights = 0.0
    for look in looks:
        if mass := sum(guess.chance for guess in look.guesses):
            weight = SECOND_WEIGHT if look.second else 1.0
            total += weight * sum(g.chance * worth(g.text) for g in look.guesses) / mass
            weights += weight
    return total / weights if weights else 0.0


def uncertainty(looks: Sequence[Look]) -> float:
    """How unsure the last look was of each word. When high, it may have missed them altogether."""
    guesses = looks[-1].guesses if looks else ()
    if not guesses:
        return MOST_UNCERTAIN
    words = 1 + guesses[0].text.count(" ")
    return min(-math.log(sum(guess.chance for guess in guesses)) / math.sqrt(words), MOST_UNCERTAIN)


def is_blurred(look: Look) -> bool:
    """A word's length of speech that may have been nearly any word."""
    lone = look.span.end - look.span.start < LONE_S
    return lone and average([look], bool) > 0.5 and all(g.chance < CLEARLY for g in look.guesses)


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


def resemblance(word: str, text: str) -> float:
    """1 if the text holds the word, and less as its nearest words sound less like it."""
    if times_sounded(word, text):
        return 1.0
    length = len(tokens(word))
    near = [run for size in (length, length + 1) for run in runs(text, size)]
    apart = min((difference(word, run) for run in near), default=1.0)
    return NEAR_CHANCE * math.exp(-NEAR_FALL * apart) if apart <= NEAR_MISS else 0.0
