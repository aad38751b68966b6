"""What a voice says of whose turn an utterance was, under one account of the round."""

import math
from dataclasses import dataclass
from statistics import fmean

from referee.events import Heard
from referee.rules.table.state import Account, Answer

# Set by judgement, and checked as docs/voices.md says. Likenesses are log odds.
TELL = 0.89  # that voices tell at all: not with twins, a bad microphone, or one person testing
MOST_LIKENESS = 6.0  # what any voice may count for
KNOWN_VOICE = 5.0  # of a voice from the roll call
MORE_SAMPLES = 1.5  # the most that several samples of a voice count for, over one
SAME_WORDS = 1.5  # by which any two voices are more alike when they say the same thing
CHANGED = 0.08  # the chance that a player sounds like somebody else: laughing, or leaning away
AT_ONCE_S = 1.0  # in which a player goes on after their own answer
AGAIN, ANOTHER = 1.0, 0.06  # the odds that they do, with the same answer or another, against a turn
HARD_UPON_S, PLAINLY_SAME = 0.6, 2.5  # for another; else it is the next player, who sounds alike


@dataclass(frozen=True)
class Voice:
    odds: dict[str, float]  # how much likelier it is from each player than from just anybody
    trust: float  # the chance that the odds mean anything
    afterthought: float = 0.0  # the odds that it is only the last player, going on


def of(heard: Heard, account: Account, present: list[str], repeated: Answer | None) -> Voice:
    """`repeated`: an earlier answer in the same words."""
    if heard.speaker and heard.typed:
        return Voice({heard.speaker: len(present)}, 1.0)
    like, trust = dict(heard.like_earlier), account.voices_tell
    last = account.answers[-1] if account.answers else None
    again, anew = bool(repeated and last and repeated.span == last.span), 1.0
    if repeated and (same := like.get(repeated.span.start)) is not None:
        if again:  # one turn, said twice
            anew = 2 / (1 + math.exp(min(max(same, 0), MOST_LIKENESS)))
        else:
            like[repeated.span.start] = same - SAME_WORDS
    if heard.speaker:
        scores, trust = {one: KNOWN_VOICE * (one == heard.speaker) for one in present}, 1.0
    else:
        scores = {one: _likeness(heard, like, account, one) for one in present}
        # It can be only one player's. If it is like others' too, they all sound alike.
        alike = sum(max(score, 0) for score in sorted(scores.values())[:-1])
        trust /= trust + (1 - trust) * math.exp(alike)
    odds = {one: CHANGED + (1 - CHANGED) * math.exp(score) for one, score in scores.items()}
    odds = {one: odds[one] / fmean(odds.values()) for one in odds}
    going_on = 0.0
    if last and last.legal and heard.span.start - last.span.end < AT_ONCE_S:
        hard_upon = heard.span.start - last.span.end < HARD_UPON_S
        another = ANOTHER * (hard_upon and scores.get(last.player, 0) > PLAINLY_SAME)
        going_on = trust * max(odds.get(last.player, 0) - 1, 0) * (AGAIN if again else another)
    return Voice({one: anew * odds[one] for one in odds}, trust, going_on)


def _likeness(heard: Heard, like: dict[float, float], account: Account, player: str) -> float:
    theirs = (one.span.start for one in account.answers if one.player == player)
    samples = [like[start] for start in theirs if start in like]
    samples += [heard.like_players[player]] if player in heard.like_players else []
    score = fmean(samples) * min(math.sqrt(len(samples)), MORE_SAMPLES) if samples else 0.0
    return min(score, MOST_LIKENESS)
