"""All the rounds that are fitted on, and how much each kind counts."""

import random
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from referee.events import Heard
from referee.words.names.famous import all_names
from referee.words.text import plain
from training.corpus import WrittenRound
from training.decision import clear, lattice, nights, played, scripts, typed
from training.decision.played import Played

TIDY_WEIGHT = 3.0  # of a recorded round without its mishaps, since most rounds at a table have none
ROOM_WEIGHTS = {"noisy": 2.0, "chatty": 1.0}  # much talk teaches that a stray word is no foul
TERSE_WEIGHT = 2.0  # of a round of bare answers, which is how a newcomer tries the referee
CLEAR_SHARE = 0.4  # of the written rounds, that are also taken as spoken


def every(remarks: list[str], terse: int) -> Iterator[Played]:
    """The forms of a round stay together, so that its lines are read once."""
    rng = random.Random(0)
    writer = scripts.Writer(rng, remarks)
    others = [line.text for one in scripts.written() for line in one.lines if line.text]

    def forms(one: WrittenRound, *named: bool, terse: bool = False) -> Iterator[Played]:
        # Testers seldom time their scripts, whose lines are then a second apart. At a slow table,
        # a silence says little.
        steps = (0, 0, 1, 1, 1, 2, 3, 3, 4.5) if terse else (0, 0, 0, 0, 0, 0, 1, 1, 2, 3)
        for known in named:
            step = 0 if one.game == "echo" else rng.choice(steps)
            yield _with_losses(typed.typed(_noticed_or_not(one, writer), known, rng, step), rng)
        if rng.random() < CLEAR_SHARE:
            yield clear.spoken(writer.with_mishaps(_noticed_or_not(one, writer)), others, rng)

    for one in scripts.written():
        yield from forms(one, True, False)
        if rng.random() < 0.6:
            yield from forms(writer.amid_remarks(one, 0.35), rng.random() < 0.2)
    for one in nights.spoken_rounds():
        yield from forms(one, rng.random() < 0.35)
    for one in _terse(writer, terse):
        for each in forms(one, rng.random() < 0.25, terse=True):
            yield replace(each, weight=TERSE_WEIGHT)
    for recorded in played.load(scripts.DATA / "spoken.json.gz"):
        yield recorded
        yield replace(lattice.tidied(recorded), weight=TIDY_WEIGHT)
    for room, weight in ROOM_WEIGHTS.items():
        for recorded in played.load(scripts.DATA / f"{room}.json.gz"):
            yield replace(recorded, weight=weight)


def _terse(writer: scripts.Writer, count: int) -> Iterator[WrittenRound]:
    rng, open_topics, rhymes = writer.rng, scripts.open_topics(), scripts.common_rhymes()
    listed = scripts.listed_topics(rng)
    names = [name.full for name in all_names() if name.full.count(" ") == 1 and name.full.isascii()]
    said = Counter(word for one in writer.remarks for word in {*plain(one).split()})
    everyday = sorted(word for word, count in said.items() if 5 < count < 40 and word[3:])
    words = [sorted(rhymes)] * 5 + [everyday]
    makers = {
        lambda: writer.listing("categories", open_topics, True): 32,
        lambda: writer.listing("categories", listed, True): 26,
        lambda: writer.listing("rhyme", rhymes, True): 16,
        lambda: writer.names(rng.sample(names, 300), True): 10,
        lambda: writer.story(True): 15,
        lambda: writer.echo(rng.choice(rng.choice(words)), writer.remarks): 20,
        lambda: writer.conversation(listed | open_topics): 3,
    }
    return (make() for make in rng.choices(list(makers), list(makers.values()), k=count))


def _noticed_or_not(one: WrittenRound, writer: scripts.Writer) -> WrittenRound:
    return writer.played_on(one) if writer.rng.random() < 0.3 else one


def _with_losses(one: Played, rng: random.Random) -> Played:
    """Now and then sound is lost, perhaps with a turn in it."""
    if rng.random() < 0.05 and len(one.heard) > 2:
        place = rng.randrange(1, len(one.heard) - 1)
        one.deaf_at = one.heard[place].span.start - 0.1
        del one.heard[place : place + rng.randint(0, 1)]
    elif one.game == "echo" and rng.random() < 0.3 and (echoes := _echoes(one)):
        one.heard.remove(lost := rng.choice(echoes))
        one.deaf_at = lost.span.start
    return one


def _echoes(one: Played) -> list[Heard]:
    ends = [turn.end for turn in one.turns if turn.role == "turn" and turn.text]
    return [heard for heard in one.heard if any(abs(heard.span.end - end) < 0.1 for end in ends)]
