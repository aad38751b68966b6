"""What the sound says of which words were spoken. It knows nothing of the game."""

import math
from collections.abc import Callable, Sequence

from referee.events import Heard, Pass
from referee.game.activity import Features
from referee.words.sounds.likeness import distance
from referee.words.text import plain

UNGUESSED = 1e-5  # the odds, against its best guess, of words that a pass did not think of
PER_SOUND = 2.0  # log odds against each sound that words differ from a guess by
SECOND_WEIGHT = 3.0  # in an average, a pass by the larger model counts for three


def of_words(text: str, passes: Sequence[Pass]) -> Features:
    """How well each pass supports these plain words. No words stand for a noise."""
    return _support(
        passes,
        lambda guess: (
            distance(text, guess) if text and guess else 0.0 if text == guess else math.inf
        ),
    )


def of_unguessed(name: str, text: str, passes: Sequence[Pass]) -> Features:
    """Of words that the game suggests, but that no pass thought likely."""
    best = passes[-1].guesses[0]
    apart, sure = math.log(1 + distance(text, plain(best.text))), best.chance
    facts = {"": 1.0, ".apart": apart, ".sure": sure, ".sure_apart": sure * apart}
    return {name + key: value for key, value in facts.items()}


def of_word_inside(word: str, passes: Sequence[Pass]) -> Features:
    """How well each pass supports speech that holds the word."""

    def apart(guess: str) -> float:
        said, size = guess.split(), word.count(" ") + 1
        runs = (said[at : at + n] for n in (size - 1, size, size + 1) for at in range(len(said)))
        return min((distance(word, " ".join(run)) for run in runs if run), default=math.inf)

    return _support(passes, apart)


def of_speech(heard: Heard, passes: Sequence[Pass]) -> Features:
    """Whether it was a player at all, and whether the guesses are anything to go by."""
    if heard.typed:
        return {}
    return {
        "faint": heard.faint,
        "weak": weakness(heard),
        "unvoiced": 1 - heard.voiced,
        "length": math.log(heard.span.seconds + 0.1),
        "uncertain": uncertainty(passes),
        "noise": average(passes, lambda text: not text),
        "second": len(passes) > 1,
    }


def weakness(heard: Heard) -> float:
    """1 for speech 10 dB above the room, and towards 0 for louder."""
    return math.exp(1 - (heard.snr_db or math.inf) / 10)


def uncertainty(passes: Sequence[Pass]) -> float:
    """How unsure the last pass was of each word. When high, it may have missed them altogether."""
    guesses = passes[-1].guesses if passes else ()
    words = 1 + guesses[0].text.count(" ") if guesses else 1
    return -math.log(sum(guess.chance for guess in guesses) + UNGUESSED) / math.sqrt(words)


def average(passes: Sequence[Pass], worth: Callable[[str], float]) -> float:
    """The mean of `worth` over everything that may have been said."""
    total = weights = 0.0
    for one in passes:
        if mass := sum(guess.chance for guess in one.guesses):
            weight = SECOND_WEIGHT if one.second else 1.0
            total += weight * sum(g.chance * worth(g.text) for g in one.guesses) / mass
            weights += weight
    return total / weights if weights else 0.0


def _support(passes: Sequence[Pass], apart: Callable[[str], float]) -> Features:
    features = {}
    for one in passes:
        name = "second" if one.second else "first" if len(passes) > 1 else "alone"
        best = one.guesses[0].chance + 1e-30
        odds = [(guess.chance / best, apart(plain(guess.text))) for guess in one.guesses]
        same = math.log(UNGUESSED + sum(share for share, sounds in odds if not sounds))
        near = sum(share * math.exp(-PER_SOUND * sounds) for share, sounds in odds)
        features[f"{name}.same"], features[f"{name}.near"] = same, math.log(UNGUESSED + near)
        features[f"{name}.sure"] = features[f"{name}.near"] * best
        features["clear"] = best * math.exp(same)  # by the last pass
    return features
