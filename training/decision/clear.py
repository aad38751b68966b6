"""Typed rounds as if they were spoken and mostly heard well, with made-up chances and voices.

The recorded rounds are few, and have few kinds of talk. These teach that clear speech is read as
typed words are, and that unsure words may be any others. The spreads are the recorded rounds'.
"""

import random

from msgspec.structs import replace

from referee.events import Guess, Heard, Pass
from training.corpus import WrittenRound
from training.decision import typed
from training.decision.played import Played

SAME_VOICE, OTHER_VOICE, VOICE_SPREAD = 2.8, -2.8, 1.8  # log odds
GARBLED = 0.05  # the share of utterances whose words are in no guess


def spoken(one: WrittenRound, others: list[str], rng: random.Random) -> Played:
    """`others`: what an utterance may be misheard as."""
    played = typed.typed(one, False, rng, aloud=True)
    # One person may speak for every seat, and a laptop may lack the model for voices.
    other, heard = rng.choices((OTHER_VOICE, SAME_VOICE, None), (6, 2, 2))[0], list[Heard]()
    speakers = [line.player for line in one.lines if line.text]
    snr_db = rng.uniform(24, 50)
    for written, speaker in zip(played.heard, speakers, strict=True):
        like = tuple(
            (earlier.span.start, rng.gauss(SAME_VOICE if whose == speaker else other, VOICE_SPREAD))
            for earlier, whose in zip(heard, speakers, strict=False)
            if other
        )
        text, asks = written.text, written.text.endswith("?")
        chance = rng.uniform(0.6, 0.98) ** (len(text.split()) ** 0.5)
        if rng.random() < 2 * GARBLED:  # an unsure guess is right about half of the time
            chance = 10 ** rng.uniform(-2.5, -0.5)
            text = rng.choice((text, _garbled(text, others, rng)))
        text = text.rstrip("?") if rng.random() < 0.5 else text
        first, second = (
            Pass(written.span, (Guess(text, chance * rng.uniform(0.8, 1)),), second)
            for second in (False, True)
        )
        signs = {"snr_db": snr_db + rng.gauss(0, 2), "voiced": rng.uniform(0.7, 1)}
        signs["rising"] = rng.random() ** (0.3 if asks else 5)
        heard.append(replace(Heard(first, like_earlier=like, second_passes=(second,)), **signs))
    return replace(played, heard=heard)


def _garbled(text: str, others: list[str], rng: random.Random) -> str:
    words, other = text.split(), rng.choice(others).split()
    if words[2:] or rng.random() < 0.4:
        words[rng.randrange(len(words))] = rng.choice(other)
        return " ".join(words)
    return " ".join(other[: len(words) + rng.randint(0, 1)])
