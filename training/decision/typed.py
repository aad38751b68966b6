"""Rounds as typed lines, at tables of every pace."""

import random

from referee.events import Guess, Heard, Pass, Span
from training.corpus import WrittenLine, WrittenRound
from training.decision import scripts
from training.decision.played import Played, Turn

LIMITS_S = {"echo": 3.0}  # else 15
AFTER_S = 7.0  # of silence after the last line, for a referee that waits


def turn(line: WrittenLine, start: float, end: float) -> Turn:
    foul, role = line.foul * (line.mark[0] == "!"), line.mark[1:] * (line.mark[0] == ">")
    answer = dict(line.tags).get("whole") or line.answer
    return Turn(
        line.player, line.text, round(start, 2), round(end, 2), foul, answer, role or "turn"
    )


def typed(
    one: WrittenRound, named: bool, rng: random.Random, step: float = 0.0, aloud: bool = False
) -> Played:
    """`step`: the seconds between lines. With none, a turn takes longer than a remark.

    A line takes no time, unless it is said `aloud`.
    """
    played = Played(one.game, one.players, [], one.topic, drawer=one.drawer)
    now, length, since = 0.0 if step else 0.5, 0.0, 0.0
    for line in one.lines:
        if line.mark == scripts.RETRY and not aloud:  # typed words are never asked for again
            continue
        if line.foul == "timeout":
            now = max(now, since + LIMITS_S.get(one.game, 15))
            played.turns.append(turn(line, now, now))
            played.turns[-1].grace = AFTER_S
            continue
        gap = line.gap or rng.uniform(*(0.3, 2.6) if line.is_turn else (0.2, 1.3))
        start = round(now + (step or gap + length * (one.game != "echo" and not aloud)), 2)
        length = 0.2 + 0.25 * len(line.text.split())
        now = start + aloud * length * (rng.uniform(1, 1.7) if aloud else 1)
        first = Pass(Span(start, now), (Guess(line.text, 1.0),))
        played.heard.append(Heard(first, line.player if named else None, typed=True))
        if line.is_turn:
            played.turns.append(turn(line, start - 0.05, now + 0.05))
            since = since if line.mark == scripts.PART else now
    played.end = now + AFTER_S
    return played
