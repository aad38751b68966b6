"""What a line that is not said to the referee tells of the night: a draw, and who drew.

Each is one choice among options, weighed like those of a round.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee.decide import search
from referee.decide.candidates import clipped
from referee.decide.features import WORD_S, under
from referee.decide.policy import WAIT_S
from referee.decide.search import Option
from referee.events import Heard, Verdict
from referee.game.activity import Features, log_share
from referee.game.state import Night, Table
from referee.terms import CardKey
from referee.words.line_model import WITH_WORDS, Act, LineScores

CARDS_TRIED = 3
SETTING_UP = 3  # lines after a draw
FADING = 0.75  # what is left of a line's evidence after the next one


class NightEvent(Enum):
    NOTHING = auto()
    DRAW = auto()
    REVISE = auto()  # it is the same draw, but another card
    PENALTY = auto()
    PARDON = auto()
    GIVE = auto()


class Choice(NamedTuple):
    event: NightEvent
    of: str = ""  # a card or a player


class Context(NamedTuple):
    """A line, at a table whose cards are known to the caller."""

    table: Table
    heard: Heard
    line: LineScores
    titled: frozenset[str]  # the cards whose names it holds
    phase: str  # none, choosing, playing, silent (a card that is scored by eye) or over
    addressed: bool = False

    @property
    def settings(self) -> tuple[str, ...]:
        return search.settings(self.heard.typed, self.heard.speaker)

    @property
    def night(self) -> Night:
        return self.table.night_now

    @property
    def speakers(self) -> dict[str, float]:
        """The chance of each by the voice, or nothing if it is no guide."""
        if self.heard.speaker or not self.heard.like_players:
            return {self.heard.speaker: 1.0} if self.heard.speaker else {}
        odds = {one: math.exp(self.heard.like_players.get(one, 0)) for one in self.table.present}
        return {one: odds[one] / sum(odds.values()) for one in odds}

    @property
    def named(self) -> set[str]:
        return {word.player for word in self.line.words} - {""}

    def about(self, act: Act, player: str) -> float:
        """The chance that the line does this to that player."""
        odds = self.line.players(act).get(player)
        return 0.0 if odds is None else self.line.chance(act) / (1 + math.exp(-odds))


def chances(options: Sequence[Option[Choice]], settings: tuple[str, ...]) -> dict[Choice, float]:
    """Likeliest first."""
    found = search.branches([1.0], options, search.weights(settings))
    return {branch.best.outcome: branch.chance for branch in found}


def draws(context: Context) -> list[Option[Choice]]:
    table, heard, line, night = context.table, context.heard, context.line, context.night
    pause = heard.span.start - night.spoke_at
    fresh, odds = FADING ** (2 * night.lines) * bool(table.card), clipped(line.acts[Act.DRAW])
    turn = table.card.value in WITH_WORDS and context.phase in ("playing", "choosing")
    speakers = context.speakers
    shared = {
        "wording": odds,
        "wording_for": max(odds, 0),
        "wording_against": min(odds + 4, 0),
        context.phase: 1.0,
        "fresh": fresh,
        "pause": math.tanh(max(pause, 0) / 4),
        "by_next": speakers.get(table.due_to_draw, 0.0),
        "by_drawer": speakers.get(table.drew_last or "", 0.0),
        "by_other": bool(speakers) - speakers.get(table.due_to_draw, 0.0),
        "a_turn": line.chance(Act(table.card)) if turn else 0.0,
        "a_topic": line.chance(Act.TOPIC),
        "a_call": line.chance(Act.FOUL),
        "asked": any(word.pause == "?" for word in line.words),
        "words": math.log(len(line.words)),
        "idle": math.tanh(night.lines / 30),
        "announced": night.announced,
        "faint": heard.faint,
        "scored": len(table.penalties) > night.penalties,
        "long_pause": pause > WAIT_S,
    }
    found = [Option(0, Choice(NightEvent.NOTHING), ())]
    for card in sorted(filter(None, line.cards), key=lambda one: -line.cards[one])[:CARDS_TRIED]:
        same = card == table.card
        own = {"card": log_share(line.cards[card]), "title": card in context.titled}
        begun = line.chance(Act(card)) if card in WITH_WORDS else 0.0
        own |= {
            "same": same,
            "same_fresh": same * fresh,
            f"same_{context.phase}": same,
            "begun": begun,
        }
        holder = table.masters[CardKey(card)].player if card in table.masters else None
        own |= {
            f"again_{card}": same,
            "in_play": bool(holder),
            "by_holder": speakers.get(holder or "", 0),
        }
        own["earlier_title"] = night.titled.get(card, 0.0)
        found.append(Option(0, Choice(NightEvent.DRAW, card), (under("draw", shared | own),)))
        if not same and table.card:
            unsure = {"unsure": 1 - night.card_chance}
            found.append(
                Option(
                    0, Choice(NightEvent.REVISE, card), (under("revise", shared | own | unsure),)
                )
            )
    return found


def tells_drawer(context: Context) -> bool:
    """A known voice says something of the drawer only in the lines that set the card up."""
    if context.heard.speaker:
        return context.night.lines < SETTING_UP
    return bool(context.speakers or context.named)


def drawers(context: Context, prior: dict[str, float], drawing: bool) -> list[Option[Choice]]:
    """Who drew. Draws go clockwise, and people name whoever has just drawn, answered or slipped."""
    table, line, night, speakers = context.table, context.line, context.night, context.speakers
    round_ = table.round or table.last_round
    answers = round_.answers if round_ and round_.card is table.card and not drawing else []
    early = night.lines < SETTING_UP and not answers
    moment = "drawing" if drawing else "early" if early else context.phase
    # A name inside an answer is nobody's address.
    aside = 1 - line.chance(Act(table.card)) if answers and table.card.value in WITH_WORDS else 1
    counted = bool(table.drew_last) and not (drawing or context.heard.speaker)
    foulers, found = _foulers(table) if counted else {}, []

    def facts(player: str) -> Features:
        acts = Act.DREW, Act.NEXT, Act.BLAME, Act.PARTNER
        named, speaks = aside * (player in context.named), speakers.get(player, 0.0)
        return {
            **{act.value: context.about(act, player) for act in acts},
            "named": named,
            "called": named * line.chance(Act.FOUL),
            "speaks": speaks,
            "chooses": speaks * max(line.chance(Act.TOPIC), line.chance(Act.PARTNER)),
            "named_alone": context.named == {player} and early and context.phase == "over",
            f"named_at_{table.card}": named * (not drawing),
            "told_before": night.told.get(player, 0.0) * drawing,
        }

    of, ways = {player: facts(player) for player in table.names}, _ways(context, prior, drawing)
    for drawer in table.present:
        seats = {"drawer": drawer, "next": table.after(drawer)}
        shift = table.seats_from(table.drew_last or drawer, drawer)
        if answers and round_ and counted:
            seats["last"] = table.moved(answers[-1].player, shift)
            seats["due"] = table.moved(round_.player, shift)
        features: dict[str, float] = {}
        for seat, player in seats.items():
            features |= under(f"drawer.{moment}.{seat}", of[player])
        fouled = (
            {f"drawer.fouler.{k}": chance * v for k, v in of[table.moved(one, shift)].items()}
            for one, chance in foulers.items()
        )
        evidence = features, *fouled
        found += [
            Option(0, Choice(NightEvent.DRAW, drawer), (way, *evidence)) for way in ways[drawer]
        ]
    return found


def _ways(context: Context, prior: dict[str, float], drawing: bool) -> dict[str, list[Features]]:
    """How each player may have drawn: in turn, out of turn, or after a missed or made-up draw."""
    table, night = context.table, context.night

    def chance_of(player: str) -> Features:
        return {"drawer.prior": math.log(prior.get(player, 0.0) + search.NEGLIGIBLE)}

    found = {player: [chance_of(player)] for player in table.present}
    if not drawing:
        return found
    anybody = {"first": not table.drew_last, "players": math.log(len(table.present) / 4)}
    since = {
        "perhaps": night.missed,
        "perhaps_odds": math.log(1 + 100 * night.missed),
        "pauses": math.tanh(night.pauses),
        "other_title": night.other_title,
        "cards": min(len(table.penalties) - night.penalties, 2),
        "unsure": 1 - night.card_chance,
        "idle": math.tanh(night.lines / 30),
    }
    missed, too_many = under("drawer.one_missed", since), under("drawer.one_too_many", since)
    for player, ways in found.items():
        ways.append(under("drawer.out_of_turn", anybody))
        if table.drew_last:
            ways.append({**chance_of(table.after(player, -1)), **missed})
            ways.append({**chance_of(table.after(player)), **too_many})
    return found


def _foulers(table: Table) -> dict[str, float]:
    """Whom the referee has just heard foul, by its own count of the seats."""
    fouls = [one for one in table.penalties[table.night_now.penalties :] if one.is_counted]
    fouls += [table.doubt.foul] if table.doubt and table.doubt.foul.ends_round else []
    if fouls and (player := fouls[-1].player or fouls[-1].suspect):
        return {player: 1.0}
    found: dict[str, float] = defaultdict(float)
    for one in table.round.hypotheses if table.round else ():
        fouled = [answer for answer in one.answers[-2:] if answer.verdict is not Verdict.OK]
        for answer in fouled[-1:]:
            found[answer.player] += one.chance
    return dict(sorted(found.items(), key=lambda one: -one[1])[:2])


def remember(night: Night, context: Context, drawn: float) -> None:
    """Of a line that was not taken for a draw. `drawn` is the chance that it was one."""
    told = {one: context.about(Act.NEXT, one) for one in context.table.present}
    night.told = faded(night.told, told)
    night.titled = faded(night.titled, dict.fromkeys(context.titled, 1.0))
    night.announced = round(context.line.chance(Act.NEXT), 2)
    night.missed = round(night.missed + (1 - night.missed) * (1 - FADING) * night.perhaps, 3)
    night.perhaps = round(max(FADING * night.perhaps, drawn), 3)
    night.pauses += (
        context.heard.span.start - night.spoke_at > WAIT_S and context.phase != "playing"
    )
    night.other_title |= bool(context.titled - {context.table.card})
    night.lines += 1
    typing = context.heard.typed * min(WORD_S * len(context.line.words), 1)
    night.spoke_at = context.heard.span.end + typing


def faded(old: Features, new: Features) -> dict[str, float]:
    merged = {name: max(FADING * old.get(name, 0), new.get(name, 0)) for name in {*old, *new}}
    return {name: round(float(merged[name]), 2) for name in sorted(merged) if merged[name] > 0.005}
