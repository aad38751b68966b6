"""Play written nights to the referee, and note its options about each line and which are true."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from referee.decide import night, search
from referee.decide.night import Choice, Deed, Scene
from referee.decide.search import Option
from referee.events import Guess, Heard, Pass, Span, Tick
from referee.game.state import Options, Table
from referee.rules.cards import deck
from referee.rules.listeners import night as listener
from referee.rules.listeners.phrases import names_the_referee
from referee.rules.referee import Referee
from training import corpus
from training.corpus import TOPIC, Line, Night, Round
from training.decision.lattice import Step
from training.decision.scripts import DATA, PLAYERS
from training.lines.examples import CLAUSE

CUT_S = 0.31  # between the parts of a line
LINGERS = 4  # lines, for which a verdict is still in the air


def written(remarks: list[str]) -> Iterator[tuple[Night, bool]]:
    """Each with whether its voices are known. Some are only talk, or have some between cards."""
    rng, mentions = random.Random(0), [*corpus.rows(DATA / "mentions.txt")]

    def talk(players: list[str], count: int) -> list[Line]:
        start = rng.randrange(len(remarks))
        return [Line(rng.choice(players), ":", one) for one in remarks[start : start + count]]

    def aside(players: list[str]) -> list[Line]:
        mention = rng.choice(mentions).replace("{}", rng.choice(deck.drawable()).title)
        asides = talk(players, 8), [Line(rng.choice(players), ":", mention)], []
        return rng.choices(asides, (4, 6, 90))[0]

    for one in _nights():
        for named in True, False:
            rounds, cut = [], rng.choice((0, 0, 0.4))
            for round_ in one.rounds:
                lines = [part for line in round_.lines for part in _cut(line, rng.random() < cut)]
                rounds.append(replace(round_, lines=lines + aside(one.players)))
            yield replace(one, rounds=rounds), named
    for number in range(6):
        yield Night(PLAYERS[:4], [], [Round("", "", [], talk(PLAYERS[:4], 120))]), bool(number % 2)


def spoken_rounds() -> Iterator[Round]:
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
        yield Round(
            one.game, "".join(topics[-1:]), players, lines, "" if opening.answer else one.drawer
        )


def follow(one: Night, named: bool, rng: random.Random) -> Iterator[Step]:
    table = Table.set_for(Options(players=one.players, banned=one.banned))
    table.voices, referee, now = one.players * named, Referee(table, typed=True), 1.0
    for round_ in one.rounds:
        now += rng.uniform(0, 7)  # to take a card and turn the next
        drawn, held = referee.table.drawn, len(referee.table.penalties)
        for place, line in enumerate(round_.lines):
            now += line.gap or rng.uniform(0.4, 1.6)
            if not line.text:
                now += 10
                continue
            heard = Heard(
                Pass(Span(now, now), (Guess(line.text, 1.0),)),
                line.player if named else None,
                typed=True,
            )
            referee.step(Tick(now))
            if scene := listener.scene_of(referee.listening(heard), names_the_referee(line.text)):
                noticed = referee.table.drawn > drawn
                for options, true in _choices(scene, round_, place, noticed, held):
                    if any(marks := [option.outcome in true for option in options]):
                        yield Step(search.settings(heard), options, marks, [-1] * len(marks), True)
            referee.step(heard)
            now += min(0.25 * len(line.text.split()), rng.uniform(1, 3))
        for foul in referee.table.penalties[:-3]:  # nobody is out, since the writers play on
            foul.holder = None


def _choices(
    scene: Scene, round_: Round, place: int, noticed: bool, held: int
) -> Iterator[tuple[list[Option[Choice]], set[Choice]]]:
    table, line, nothing = scene.table, round_.lines[place], Choice(Deed.NOTHING)
    tells = ("draw", "") in line.tags
    goes_on = round_.lines[place + 1 :][:1] and round_.lines[place + 1].gap == CUT_S
    true = {nothing} if not tells or goes_on or (noticed and table.card == round_.game) else set()
    if round_.game and not (noticed and table.card == round_.game):
        true.add(Choice(Deed.REVISE if noticed else Deed.DRAW, round_.game))
    yield night.draws(scene), true
    if (drawing := tells and not noticed) or (noticed and night.tells_drawer(scene)):
        # Also with no idea who drew, since the referee is seldom lost enough to learn from.
        flat = dict.fromkeys(table.present, 1 / len(table.present))
        for prior in [listener.prior(table, drawing)] + [flat] * (place % 2 == 0):
            yield night.drawers(scene, prior, drawing), {Choice(Deed.DRAW, round_.drawer)}
    if not (tells or line.foul or goes_on):
        yield night.verdicts(scene), _verdicts(table, round_, place, held)


def _verdicts(table: Table, round_: Round, place: int, held: int) -> set[Choice]:
    due, given = (
        Counter(player for player, _ in round_.due),
        Counter(one.holder for one in table.penalties[held:]),
    )
    lately, later = round_.lines[max(place - LINGERS, 0) : place + 1], round_.lines[place + 1 :]
    owed = {player for player in due - given if any(_is_about(line, player) for line in lately)}
    if given - due and any(tag in ("pardon", "give") for line in lately for tag, _ in line.tags):
        passed = {Choice(Deed.GIVE, player) for player in owed}
        return passed or {Choice(Deed.PARDON, player or "") for player in given - due}
    if owed:
        return {Choice(Deed.PENALTY, player) for player in owed}
    # A card that is later passed on was rightly given.
    passed_on = any(tag == "give" for line in later for tag, _ in line.tags)
    first = {
        player
        for player in table.present
        if passed_on and any(_is_about(line, player) for line in lately)
    }
    return {Choice(Deed.NOTHING), *(Choice(Deed.PENALTY, player) for player in first - {*given})}


def _is_about(line: Line, player: str) -> bool:
    own = line.player == player and bool(line.foul or ("confess", "") in line.tags)
    return own or bool({("blame", player), ("give", player), ("foul", "")} & {*line.tags})


def _cut(line: Line, cut: bool) -> list[Line]:
    """As a pause would. Both parts keep the tags."""
    first, *rest = CLAUSE.split(line.marked, 1) if cut and not line.is_turn else [line.marked]
    return [replace(line, marked=first), *(replace(line, marked=one, gap=CUT_S) for one in rest)]


def _nights() -> list[Night]:
    return [one for path in sorted(DATA.glob("*.night")) for one in corpus.nights(path)]
