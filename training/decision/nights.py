"""Play written nights to the referee, and note its options about each line and which are true."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

from referee.cards import deck
from referee.commands.parser.wake_word import names_the_referee
from referee.decide import night, verdicts
from referee.decide.night import Choice, Context, NightEvent
from referee.decide.search import Option
from referee.events import Guess, Heard, Pass, Span, Tick
from referee.game.state import Options, Table
from referee.rules.listeners import night as listener
from referee.rules.referee import Referee
from training import corpus
from training.corpus import TOPIC, WrittenLine, WrittenNight, WrittenRound
from training.decision.lattice import Frame
from training.decision.scripts import DATA, PLAYERS
from training.lines.examples import CLAUSE

CUT_S = 0.31  # between the parts of a line
DRAW_S = 0.5, 9.0  # to take a card and turn the next
CURT = 0.25  # the share of draws that lose their small talk
UNHEARD = 0.05  # the share of draws whose telling the recogniser loses
SETTING_UP = {"draw", "drew", "partner"}
IDLE_LINES = 600
IDLE_WEIGHT = 3.0  # of talk with no game in it, since there is little of it to fit on


class Moment(NamedTuple):
    round: WrittenRound
    place: int  # of the line
    began: float  # the round


def written(remarks: list[str]) -> Iterator[tuple[WrittenNight, bool]]:
    """Each with whether its voices are known. Some are only talk, or have some between cards."""
    rng, mentions = random.Random(0), [*corpus.rows(DATA / "mentions.txt")]

    def talk(players: list[str], count: int) -> list[WrittenLine]:
        start = rng.randrange(len(remarks))
        return [
            WrittenLine(rng.choice(players), ":", one) for one in remarks[start : start + count]
        ]

    def aside(players: list[str]) -> list[WrittenLine]:
        mention = rng.choice(mentions).replace("{}", rng.choice(deck.drawable()).title)
        asides = (
            talk(players, 35),
            talk(players, 8),
            [WrittenLine(rng.choice(players), ":", mention)],
            [],
        )
        return rng.choices(asides, (1.5, 3, 6, 90))[0]

    for one in _nights():
        for named in True, False:
            rounds = [WrittenRound("", "", [], talk(one.players, rng.choice((1, 3, 30))))]
            cut = rng.choice((0, 0, 0.4))
            for round_ in (_curt(each) if rng.random() < CURT else each for each in one.rounds):
                unheard = rng.random() < UNHEARD and not any(x.is_turn for x in round_.lines)
                kept = [x for x in round_.lines if not (unheard and ("draw", "") in x.tags)]
                lines = [part for line in kept for part in _cut(line, rng.random() < cut)]
                rounds.append(replace(round_, lines=lines + aside(one.players)))
            yield replace(one, rounds=rounds), named
    for named in True, False:
        lines = [
            WrittenLine(rng.choice(PLAYERS[:4]), ":", one, gap=rng.uniform(0.3, 5))
            for one in remarks
        ]
        yield WrittenNight(PLAYERS[:4], [], [WrittenRound("", "", [], lines[:IDLE_LINES])]), named


def _curt(round_: WrittenRound) -> WrittenRound:
    """As a table of few words has it: each card is called once, and nobody replies."""
    owed, lines = [player for player, _ in round_.due], list[WrittenLine]()
    if any(tag in ("pardon", "give") for line in round_.lines for tag, _ in line.tags):
        return round_
    for line in round_.lines:
        tags = dict(line.tags)
        blamed = tags.get("blame", line.player if "confess" in tags else None)
        if blamed in owed or line.is_turn or "{" in line.marked or {*tags} & SETTING_UP:
            lines.append(line)
            owed = [player for player in owed if player != blamed]
    told = "draw" in {tag for line in lines for tag, _ in line.tags}
    return replace(round_, lines=lines) if told and not owed else round_


def spoken_rounds() -> Iterator[WrittenRound]:
    """From when the topic is settled. The first seat is the one that the referee would call on."""
    for one in (round_ for each in _nights() for round_ in each.rounds):
        told = [
            n for n, line in enumerate(one.lines) if "{" in line.marked or ("draw", "") in line.tags
        ]
        first = next((n for n, line in enumerate(one.lines) if line.is_turn), None)
        topics = TOPIC.findall(" ".join(line.marked for line in one.lines))
        chooses = one.game in ("categories", "rhyme")
        if first is None or not told or told[-1] > first or chooses != bool(topics):
            continue
        opening, *lines = one.lines[told[-1] :]
        seat = one.players.index(one.drawer) + (chooses and not opening.answer)
        if opening.answer:
            lines.insert(0, replace(opening, marked=f"[{opening.answer}]"))
        players = [*one.players[seat:], *one.players[:seat]]
        yield WrittenRound(
            one.game, "".join(topics[-1:]), players, lines, "" if opening.answer else one.drawer
        )


def follow(one: WrittenNight, named: bool, rng: random.Random) -> list[Frame]:
    table = Table.set_for(Options(players=one.players, banned=one.banned))
    table.voices, referee, now = one.players * named, Referee(table, typed=True), 1.0
    steps, settings = list[Frame](), ("all", *["known"] * named)
    calls = verdicts.calls
    latest = called = Moment(one.rounds[0], 0, now)

    def add(options: list[Option[Choice]], true: set[Choice]) -> None:
        if any(marks := [option.outcome in true for option in options]) and options[1:]:
            steps.append(Frame(settings, options, marks, [-1] * len(marks), True))

    def noted_calls(table: Table, phase: str, paused: bool) -> list[Option[Choice]]:
        """They are weighed in the middle of a step, so they cannot be worked out before it."""
        nonlocal called
        called = called if paused else latest  # the pause may come with the next draw
        options, lines = calls(table, phase, paused), called.round.lines
        # Or it would learn to give cards with none in play.
        if not called.round.game or any(("draw", "") in line.tags for line in lines):
            add(options, _calls(table, called, paused))
        return options

    with patch.object(verdicts, "calls", noted_calls):
        for round_ in one.rounds:
            drawn, began = referee.table.drawn, now
            for place, line in enumerate(round_.lines):
                now += line.gap or rng.uniform(0.4, 1.6)
                referee.step(Tick(now := now + 10 * (not line.text)))
                if not line.text:
                    continue
                latest = Moment(round_, place, began)
                first = Pass(Span(now, now), (Guess(line.text, 1.0),))
                heard = Heard(first, line.player if named else None, typed=True)
                addressed = names_the_referee(line.text)
                if context := listener.context_of(referee.listening(heard), addressed):
                    noticed = referee.table.drawn > drawn
                    for options, true in _choices(context, latest, noticed):
                        add(options, true)
                referee.step(heard)
                now += min(0.25 * len(line.text.split()), rng.uniform(1, 3))
            referee.step(Tick(now := now + rng.uniform(*DRAW_S)))
            for foul in referee.table.penalties[:-3]:  # nobody is out, since the writers play on
                foul.holder = None
    return steps


def _choices(
    context: Context, moment: Moment, noticed: bool
) -> Iterator[tuple[list[Option[Choice]], set[Choice]]]:
    round_, place, _ = moment
    table, line, nothing = context.table, round_.lines[place], Choice(NightEvent.NOTHING)
    tells = ("draw", "") in line.tags
    goes_on = round_.lines[place + 1 :][:1] and round_.lines[place + 1].gap == CUT_S
    true = {nothing} if not tells or goes_on or (noticed and table.card == round_.game) else set()
    if round_.game and not (noticed and table.card == round_.game):
        true.add(Choice(NightEvent.REVISE if noticed else NightEvent.DRAW, round_.game))
    yield night.draws(context), true
    if (drawing := tells and not noticed) or (noticed and night.tells_drawer(context)):
        # Also with no idea who drew, since the referee is seldom lost enough to learn from.
        flat = dict.fromkeys(table.present, 1 / len(table.present))
        for prior in [listener.prior(table, drawing)] + [flat] * (place % 2 == 0):
            yield night.drawers(context, prior, drawing), {Choice(NightEvent.DRAW, round_.drawer)}
    owed, spare = _balance(table, moment)
    appeal = spare and any(tag in ("pardon", "give") for tag, _ in line.tags)
    passed = {Choice(NightEvent.GIVE, player) for player in owed}
    pardoned = {Choice(NightEvent.PARDON, player) for player in spare}
    miscounted = spare and not table.voices and table.penalties[-1].is_counted
    moved = {one for one in passed if miscounted and _is_about(line, one.of)}
    yield verdicts.appeals(context), (passed or pardoned) if appeal else moved or {nothing}


def _balance(table: Table, moment: Moment) -> tuple[set[str], set[str]]:
    """Who is still owed a card of this draw, and who has one too many."""
    due = Counter(player for player, _ in moment.round.due)
    given = Counter(one.holder for one in table.penalties if one.span.start > moment.began)
    del given[None]
    return {*due - given}, {*given - due}


def _calls(table: Table, moment: Moment, paused: bool) -> set[Choice]:
    """A card is owed from the first line about it. One that is still to come is not wrong."""
    round_, place, _ = moment
    past, later = round_.lines[: place + 1], round_.lines[place + 1 :]
    owed, spare = _balance(table, moment)
    told = {one for one in table.present if any(_is_about(line, one) for line in past)}
    now = owed if paused and not later else owed & told
    # A card that is later passed on was rightly given.
    passed_on = not spare and any(tag == "give" for line in later for tag, _ in line.tags)
    right = {Choice(NightEvent.PENALTY, one) for one in now | (told if passed_on else set())}
    return right if now and not passed_on else {Choice(NightEvent.NOTHING), *right}


def _is_about(line: WrittenLine, player: str) -> bool:
    own = line.player == player and bool(line.foul or ("confess", "") in line.tags)
    return own or bool({("blame", player), ("give", player), ("foul", "")} & {*line.tags})


def _cut(line: WrittenLine, cut: bool) -> list[WrittenLine]:
    """As a pause would. Both parts keep the tags."""
    first, *rest = CLAUSE.split(line.marked, 1) if cut and not line.is_turn else [line.marked]
    return [replace(line, marked=first), *(replace(line, marked=one, gap=CUT_S) for one in rest)]


def _nights() -> list[WrittenNight]:
    return [one for path in sorted(DATA.glob("*.night")) for one in corpus.nights(path)]
