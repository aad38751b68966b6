"""What a line that is not said to the referee tells of the night: a draw, the drawer, a verdict.

Each of the three is one choice among options, weighed like those of a round.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from referee.decide import search
from referee.decide.candidates import clipped
from referee.decide.features import WORD_S, under
from referee.decide.search import Option
from referee.events import Heard, Reason, Verdict
from referee.game.activity import Features, log_share
from referee.game.state import Night, Table
from referee.terms import CardKey
from referee.words.line_model import WITH_WORDS, Act, LineScores

CARDS_TRIED = 3
SETTING_UP = 3  # lines after a draw
MIX_UP = 0.005  # the chance that a given player draws out of turn
FADING = 0.75  # what is left of a line's evidence after the next one
RECENT_S = 15.0  # by which the table has mostly finished with a draw or a card


class Deed(Enum):
    NOTHING = auto()
    DRAW = auto()
    REVISE = auto()  # it is the same draw, but another card
    PENALTY = auto()
    PARDON = auto()
    GIVE = auto()


class Choice(NamedTuple):
    deed: Deed
    of: str = ""  # a card or a player


class Scene(NamedTuple):
    """A line, at a table whose cards are known to the caller."""

    table: Table
    heard: Heard
    line: LineScores
    titled: frozenset[str]  # the cards whose names it holds
    phase: str  # none, choosing, playing, silent (a card that is scored by eye) or over
    addressed: bool = False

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

    def about(self, act: Act, player: str) -> float:
        """The chance that the line does this to that player."""
        odds = self.line.players(act).get(player)
        return 0.0 if odds is None else self.line.chance(act) / (1 + math.exp(-odds))


def chances(options: Sequence[Option[Choice]], heard: Heard) -> dict[Choice, float]:
    """Likeliest first."""
    found = search.branches([1.0], options, search.weights(search.settings(heard)))
    return {branch.best.outcome: branch.chance for branch in found}


def draws(scene: Scene) -> list[Option[Choice]]:
    table, heard, line, night = scene.table, scene.heard, scene.line, scene.night
    pause = heard.span.start - night.spoke_at
    fresh, odds = FADING ** (2 * night.lines) * bool(table.card), clipped(line.acts[Act.DRAW])
    turn = table.card.value in WITH_WORDS and scene.phase in ("playing", "choosing")
    speakers = scene.speakers
    shared = {
        "wording": odds,
        "wording_for": max(odds, 0),
        "wording_against": min(odds + 4, 0),
        scene.phase: 1.0,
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
    }
    found = [Option(0, Choice(Deed.NOTHING), ())]
    for card in sorted(filter(None, line.cards), key=lambda one: -line.cards[one])[:CARDS_TRIED]:
        same = card == table.card
        own = {"card": log_share(line.cards[card]), "title": card in scene.titled}
        begun = line.chance(Act(card)) if card in WITH_WORDS else 0.0
        own |= {
            "same": same,
            "same_fresh": same * fresh,
            f"same_{scene.phase}": same,
            "begun": begun,
        }
        holder = table.masters[CardKey(card)].player if card in table.masters else None
        own |= {
            f"again_{card}": same,
            "in_play": bool(holder),
            "by_holder": speakers.get(holder or "", 0),
        }
        own["earlier_title"] = night.titled.get(card, 0.0)
        found.append(Option(0, Choice(Deed.DRAW, card), (under("draw", shared | own),)))
        if not same and table.card:
            unsure = {"unsure": 1 - night.card_chance}
            found.append(
                Option(0, Choice(Deed.REVISE, card), (under("revise", shared | own | unsure),))
            )
    return found


def tells_drawer(scene: Scene) -> bool:
    """A known voice says something of the drawer only in the lines that set the card up."""
    if scene.heard.speaker:
        return scene.night.lines < SETTING_UP
    return bool(scene.speakers) or any(word.player for word in scene.line.words)


def drawers(scene: Scene, prior: dict[str, float], drawing: bool) -> list[Option[Choice]]:
    """Who drew. Draws go clockwise, and people name whoever has just drawn, answered or slipped."""
    table, line, night, speakers = scene.table, scene.line, scene.night, scene.speakers
    named, round_ = {word.player for word in line.words} - {""}, table.round or table.last_round
    answers = round_.answers if round_ and round_.card is table.card and not drawing else []
    moment = (
        "drawing"
        if drawing
        else "early"
        if night.lines < SETTING_UP and not answers
        else scene.phase
    )
    found = []
    for drawer in table.present:
        seats = {"drawer": drawer, "next": table.after(drawer)}
        if answers and round_ and table.drew_last and not scene.heard.speaker:
            shift = table.seats_from(table.drew_last, drawer)
            seats |= {
                "last": table.moved(answers[-1].player, shift),
                "due": table.moved(round_.player, shift),
            }
        features = {
            "drawer.prior": math.log(
                prior.get(drawer, 0.0) + (MIX_UP if drawing else search.NEGLIGIBLE)
            )
        }
        for seat, player in seats.items():
            facts = {
                act.value: scene.about(act, player)
                for act in (Act.DREW, Act.NEXT, Act.BLAME, Act.PARTNER)
            }
            facts |= {"named": player in named, "speaks": speakers.get(player, 0.0)}
            facts["chooses"] = facts["speaks"] * max(
                line.chance(Act.TOPIC), line.chance(Act.PARTNER)
            )
            facts["named_alone"] = named == {player} and moment == "early" and scene.phase == "over"
            facts["told_before"] = night.told.get(player, 0.0) * drawing
            features |= {f"drawer.{moment}.{seat}.{name}": value for name, value in facts.items()}
        found.append(Option(0, Choice(Deed.DRAW, drawer), (features,)))
    return found


def evidence(scene: Scene) -> dict[str, Features]:
    """What this line alone holds against each player."""
    line, speakers, night = scene.line, scene.speakers, scene.night
    named = {word.player for word in line.words} - {""}
    owns_up, calls = line.chance(Act.CONFESS), line.chance(Act.FOUL)
    found: dict[str, Features] = {}
    for player in scene.table.present:
        suspect, before = _suspect(scene.table, player), night.evidence.get(player, {})
        if not speakers:
            suspect["named"] = before.get("named", 0.0)
        own = speakers.get(player, 0.0)
        found[player] = {
            "blamed": scene.about(Act.BLAME, player),
            "given": scene.about(Act.GIVE, player),
            "named": player in named,
            "named_in_call": (player in named) * calls / max(len(named), 1),
            "confesses": owns_up * own,
            "gives_up": line.chance(Act.GAVE_UP) * own,
            "denies": line.chance(Act.DENY) * (own if speakers else 0.5),
            "pardoned": line.chance(Act.PARDON),
            "card_named_again": suspect["doubted"] * (scene.table.card in scene.titled),
            "argued": line.chance(Act.ARGUE),
            "calls": max(calls - owns_up, 0) * own,
            "other_blamed": max(
                (scene.about(Act.BLAME, one) for one in named - {player}), default=0
            ),
            **{f"call_on_{name}": calls * value * (not named) for name, value in suspect.items()},
            **{
                f"owned_by_{name}": owns_up * value * (not speakers)
                for name, value in suspect.items()
            },
        }
    return found


def verdicts(scene: Scene) -> list[Option[Choice]]:
    table, line, night = scene.table, scene.line, scene.night
    cards, now = table.penalties[night.penalties :], scene.heard.span.start
    found = [Option(0, Choice(Deed.NOTHING), ())]
    for player, against in evidence(scene).items():
        before = night.evidence.get(player, {})
        recent = max(
            (_recency(now, one.span.end) for one in cards if player in (one.player, one.holder)),
            default=0.0,
        )
        blamed, has_card = (
            max(against["blamed"], before.get("blamed", 0)),
            any(player in (one.player, one.holder) for one in cards),
        )
        owned = max(against["confesses"], before.get("confesses", 0))
        facts = {
            **against,
            **{f"before.{name}": value for name, value in before.items()},
            **_suspect(table, player),
            scene.phase: 1.0,
            "blame_odds": log_share(blamed),
            "confession_odds": log_share(owned),
            "either_odds": log_share(max(blamed, owned)),
            "both": blamed * max(owned, line.chance(Act.CONFESS)),
            "blamed_twice": against["blamed"] * before.get("blamed", 0),
            "blamed_by_eye": blamed * (scene.phase == "silent"),
            "has_card": has_card,
            "has_card_and_blamed": has_card * max(blamed, owned),
            "recent_card": recent,
            "others_card": bool(cards) and not has_card,
            "rules_in_play": bool(table.moose_rules),
            "asked": any(word.pause == "?" for word in line.words),
            "addressed": scene.addressed * against["blamed"],
        }
        found.append(Option(0, Choice(Deed.PENALTY, player), (under("call", facts),)))
        if cards and player != cards[-1].holder and player in line.players(Act.GIVE):
            facts = {"odds": log_share(scene.about(Act.GIVE, player)), "blamed": against["blamed"]}
            facts |= {"recent": _recency(now, cards[-1].span.end), "denied": line.chance(Act.DENY)}
            facts["sure"] = scene.about(Act.GIVE, player)
            found.append(Option(0, Choice(Deed.GIVE, player), (under("give", facts),)))
    if cards and (holder := cards[-1].holder):
        facts = {
            act.value: log_share(line.chance(act))
            for act in (Act.PARDON, Act.DENY, Act.FOUL, Act.ARGUE)
        }
        facts |= {"sure": line.chance(Act.PARDON), "recent": _recency(now, cards[-1].span.end)}
        facts |= {
            "bomb": cards[-1].reason is Reason.BOMB,
            "named": holder in line.players(Act.GIVE),
        }
        found.append(Option(0, Choice(Deed.PARDON, holder), (under("pardon", facts),)))
    return found


def remember(night: Night, scene: Scene, against: dict[str, Features], drawn: float) -> None:
    def faded(old: Features, new: Features) -> dict[str, float]:
        merged = {name: max(FADING * old.get(name, 0), new.get(name, 0)) for name in {*old, *new}}
        return {
            name: round(float(merged[name]), 2) for name in sorted(merged) if round(merged[name], 2)
        }

    night.evidence = {one: faded(night.evidence.get(one, {}), against[one]) for one in against}
    night.told = faded(night.told, {one: scene.about(Act.NEXT, one) for one in against})
    night.titled = faded(night.titled, dict.fromkeys(scene.titled, 1.0))
    night.announced = round(scene.line.chance(Act.NEXT), 2)
    night.missed = round(night.missed + (1 - night.missed) * (1 - FADING) * night.perhaps, 3)
    night.perhaps = round(max(FADING * night.perhaps, drawn), 3)
    night.lines += 1
    night.spoke_at = scene.heard.span.end + scene.heard.typed * min(
        WORD_S * len(scene.line.words), 1
    )


def _suspect(table: Table, player: str) -> dict[str, float]:
    """Why a call that names nobody may be about this player."""
    round_, doubt = table.round, table.doubt
    found = {"heard": 0.0, "last": 0.0, "due": 0.0}
    for one in round_.hypotheses if round_ else ():
        mine = [answer for answer in one.answers[-2:] if answer.player == player]
        found["heard"] += one.chance * any(answer.verdict is not Verdict.OK for answer in mine)
        found["last"] += one.chance * (bool(mine) and mine[-1] is one.answers[-1])
        found["due"] += one.chance * (one.player == player)
    found["doubted"] = bool(doubt and player in (doubt.foul.player, doubt.foul.suspect))
    found["bombed"] = bool(doubt and doubt.foul.reason is Reason.BOMB) * found["doubted"]
    found["unknown"] = bool(doubt and not doubt.foul.player)
    found["partner"] = any(one.partner == player for one in table.masters.values())
    found["drawer"] = player == table.drew_last
    return found


def _recency(now: float, then: float) -> float:
    return math.exp(-max(now - then, 0) / RECENT_S)
