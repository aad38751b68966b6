"""Rounds as typed lines, at tables of every pace."""

import random
from collections.abc import Iterable, Iterator

from referee.events import Guess, Heard, Pass, Span
from referee.words.names.famous import all_names
from training.corpus import Line, Round
from training.decision import scripts
from training.decision.played import Played, Turn

LIMITS_S = {"echo": 3.0}  # else 15
AFTER_S = 7.0  # of silence after the last line, for a referee that waits


def turn(line: Line, start: float, end: float) -> Turn:
    foul, role = line.foul * (line.mark[0] == "!"), line.mark[1:] * (line.mark[0] == ">")
    answer = dict(line.tags).get("whole") or line.answer
    return Turn(
        line.player, line.text, round(start, 2), round(end, 2), foul, answer, role or "turn"
    )


def typed(one: Round, named: bool, rng: random.Random, step: float = 0.0) -> Played:
    """`step`: the seconds between lines. With none, a turn takes longer than a remark."""
    played, now, length, since = (
        Played(one.game, one.players, [], one.topic, drawer=one.drawer),
        0.5,
        0.0,
        0.0,
    )
    for line in one.lines:
        if line.foul == "timeout":
            now = max(now, since + LIMITS_S.get(one.game, 15))
            played.turns.append(turn(line, now, now))
            played.turns[-1].grace = AFTER_S
            continue
        gap = line.gap or rng.uniform(*(0.3, 2.6) if line.is_turn else (0.2, 1.3))
        now = round(now + (step or gap + length * (one.game != "echo")), 2)
        length = 0.2 + 0.25 * len(line.text.split())
        first = Pass(Span(now, now), (Guess(line.text, 1.0),))
        played.heard.append(Heard(first, line.player if named else None, typed=True))
        if line.is_turn:
            played.turns.append(turn(line, now - 0.05, now + 0.05))
            since = since if line.mark == scripts.PART else now
    played.end = now + AFTER_S
    return played


def _echoes(one: Played) -> list[Heard]:
    ends = [turn.end for turn in one.turns if turn.role == "turn" and turn.text]
    return [heard for heard in one.heard if any(abs(heard.span.end - end) < 0.1 for end in ends)]


def rounds(
    of_nights: Iterable[Round], remarks: list[str], count: int, seed: int = 0
) -> Iterator[Played]:
    """The written rounds in several forms, and `count` terse ones."""
    rng = random.Random(seed)
    writer = scripts.Writer(rng, remarks)

    def played(one: Round, named: bool, terse: bool = False) -> Played:
        # Testers seldom time their scripts, whose lines are then a second apart.
        step = (
            rng.choice((0, 1, 1, 1, 2, 3) if terse else (0, 0, 0, 0, 1, 1, 2, 3))
            if one.game != "echo"
            else 0
        )
        found = typed(writer.played_on(one) if rng.random() < 0.3 else one, named, rng, step)
        if rng.random() < 0.05 and len(found.heard) > 2:  # sound is lost, perhaps with a turn in it
            place = rng.randrange(1, len(found.heard) - 1)
            found.deaf_at = found.heard[place].span.start - 0.1
            del found.heard[place : place + rng.randint(0, 1)]
        elif one.game == "echo" and rng.random() < 0.3 and (echoes := _echoes(found)):
            found.heard.remove(lost := rng.choice(echoes))
            found.deaf_at = lost.span.start
        return found

    for one in scripts.written():
        yield played(one, True)
        yield played(one, False)
        if rng.random() < 0.6:
            yield played(writer.amid_remarks(one, 0.35), rng.random() < 0.2)
    for one in of_nights:
        yield played(one, rng.random() < 0.35)
    open_topics, listed, rhymes = (
        scripts.open_topics(),
        scripts.listed_topics(rng),
        scripts.common_rhymes(),
    )
    names = [name.full for name in all_names() if name.full.count(" ") == 1 and name.full.isascii()]
    makers = {
        lambda: writer.listing("categories", open_topics, True): 32,
        lambda: writer.listing("categories", listed, True): 26,
        lambda: writer.listing("rhyme", rhymes, True): 16,
        lambda: writer.names(rng.sample(names, 300), True): 10,
        lambda: writer.story(True): 12,
        lambda: writer.echo(rng.choice(sorted(rhymes)), remarks): 9,
        lambda: writer.conversation(listed | open_topics): 3,
    }
    for make in rng.choices(list(makers), list(makers.values()), k=count):
        yield played(make(), rng.random() < 0.25, terse=True)
