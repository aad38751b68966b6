"""Typed rounds as if they were spoken and heard well, with made-up chances and voices.

The recorded rounds are few, and have few kinds of talk. These teach that clear speech is read as
typed words are. The spreads are those of correctly heard turns in the recorded rounds.
"""

import random

from msgspec.structs import replace

from referee.events import Guess, Heard, Pass, Span
from training.corpus import Round
from training.decision import typed
from training.decision.played import Played

SAME_VOICE, OTHER_VOICE, VOICE_SPREAD = 2.8, -2.8, 1.8  # log odds


def spoken(one: Round, rng: random.Random) -> Played:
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
        first, second = (_pass(written.span, written.text, rng, second) for second in (False, True))
        signs = {"snr_db": snr_db + rng.gauss(0, 2), "voiced": rng.uniform(0.7, 1)}
        heard.append(replace(Heard(first, like_earlier=like, second_passes=(second,)), **signs))
    return replace(played, heard=heard)


def _pass(span: Span, text: str, rng: random.Random, second: bool) -> Pass:
    chance = rng.uniform(0.6, 0.98) ** (len(text.split()) ** 0.5)
    return Pass(span, (Guess(text, chance),), second)
