"""What the table's talk says of who takes a card.

Each line leaves evidence against each player. It is weighed after every line, and once more when
the talk pauses, since a call that nobody has contested by then is seldom wrong.
"""

import math

from referee.decide.features import under
from referee.decide.night import Choice, Context, NightEvent, faded
from referee.decide.search import Option
from referee.events import Reason, Verdict
from referee.game.activity import Features, log_share
from referee.game.state import Foul, Night, Table
from referee.words.line_model import Act
from referee.words.text import plain

RECENT_S = 15.0  # by which the table has mostly finished with a card


def note(night: Night, context: Context) -> None:
    for player in context.table.present:
        found, total = _evidence(context, player), night.totals.get(player, {})
        night.evidence[player] = faded(night.evidence.get(player, {}), found)
        sums = {name: round(total.get(name, 0) + value, 2) for name, value in found.items()}
        night.totals[player] = {name: value for name, value in sums.items() if value}


def forget(night: Night, player: str) -> None:
    """The evidence has been spent on a card."""
    night.evidence.pop(player, None)
    night.totals.pop(player, None)


def calls(table: Table, phase: str, paused: bool) -> list[Option[Choice]]:
    night, found = table.night_now, [Option(0, Choice(NightEvent.NOTHING), ())]
    cards = table.penalties[night.penalties :]
    for player in table.present:
        lately, total = night.evidence.get(player, {}), night.totals.get(player, {})
        own = [one for one in cards if player in (one.player, one.holder)]
        blamed, owned = (min(total.get(name, 0), 1) for name in ("blamed", "confesses"))
        surest = max(lately.get("blamed", 0), lately.get("confesses", 0))
        suspect, agreed = _suspect(table, player), min(total.get("owned_by_named", 0) + owned, 1)
        facts = {
            **lately,
            **{f"total.{name}": math.tanh(value) for name, value in total.items()},
            **suspect,
            phase: 1.0,
            "players": math.log(len(table.present) / 4),
            "blame_odds": log_share(blamed),
            "confession_odds": log_share(owned),
            "either_odds": log_share(max(blamed, owned)),
            "latest_odds": log_share(surest),
            "heard_odds": log_share(suspect["heard"]),
            "both": blamed * agreed,
            "heard_and_told": suspect["heard"] * max(blamed, owned),
            f"told_{phase}": max(blamed, owned),
            f"told_at_{table.card}": max(blamed, owned),
            "setting_up": surest * (night.lines < 2),
            "has_card": bool(own),
            "has_card_and_told": bool(own) * max(blamed, owned),
            "recent_card": max((_recency(table, one.span.end) for one in own), default=0),
            "others_card": bool(cards) and not own,
            "rules_in_play": bool(table.moose_rules),
            "masters_in_play": bool(table.masters),
        }
        parts = under("call", facts), *[under("call_at_pause", facts)] * paused
        found.append(Option(0, Choice(NightEvent.PENALTY, player), parts))
    return found


def appeals(context: Context) -> list[Option[Choice]]:
    """Whether the line passes the last card on, or lets its holder off."""
    table, line, found = context.table, context.line, [Option(0, Choice(NightEvent.NOTHING), ())]
    cards = table.penalties[context.night.penalties :]
    if not cards or not (holder := cards[-1].holder):
        return found
    recent = _recency(table, cards[-1].span.end)
    for player in {*line.players(Act.GIVE)}.intersection(table.present) - {holder}:
        given = context.about(Act.GIVE, player)
        facts = {"odds": log_share(given), "sure": given, "recent": recent}
        facts |= {"blamed": context.about(Act.BLAME, player), "denied": line.chance(Act.DENY)}
        parts = under("give", facts), _miscounted(context, cards[-1], player)
        found.append(Option(0, Choice(NightEvent.GIVE, player), parts))
    acts = Act.PARDON, Act.DENY, Act.FOUL, Act.ARGUE
    facts = {act.value: log_share(line.chance(act)) for act in acts}
    facts |= {"sure": line.chance(Act.PARDON), "recent": recent}
    facts |= {"bomb": cards[-1].reason is Reason.BOMB, "named": holder in context.named}
    return [*found, Option(0, Choice(NightEvent.PARDON, holder), (under("pardon", facts),))]


def _miscounted(context: Context, card: Foul, player: str) -> Features:
    """Whether the table blames this player for a foul that the referee placed by the turn order."""
    table, blamed = context.table, context.about(Act.BLAME, player)
    if not card.is_counted or table.voices or not card.holder:
        return {}
    neighbours = table.after(card.holder), table.after(card.holder, -1)
    facts = {
        "blamed": blamed,
        "blame_odds": log_share(blamed),
        "call": context.line.chance(Act.FOUL),
        "recent": _recency(table, card.span.end) ** 3,
        "neighbour": player in neighbours,
        "quotes": bool(card.heard) and plain(card.heard) in context.line.text(0, None),
        "holder_named": card.holder in context.named,
        "holder_blamed": context.night.totals.get(card.holder, {}).get("blamed", 0.0),
    }
    return under("give.miscounted", facts)


def _evidence(context: Context, player: str) -> Features:
    """What this line alone holds against the player."""
    line, speakers, named = context.line, context.speakers, context.named
    owns_up, calls, own = line.chance(Act.CONFESS), line.chance(Act.FOUL), speakers.get(player, 0)
    suspect, before = _suspect(context.table, player), context.night.evidence.get(player, {})
    suspect |= {"named": before.get("named", 0.0), "blamed": before.get("blamed", 0.0)}
    blamed = context.about(Act.BLAME, player)
    return {
        "blamed": blamed,
        "blamed_in_question": blamed * any(word.pause == "?" for word in line.words),
        "blamed_to_referee": blamed * context.addressed,
        "given": context.about(Act.GIVE, player),
        "named": player in named,
        "named_in_call": (player in named) * calls / max(len(named), 1),
        "confesses": owns_up * own,
        "gives_up": line.chance(Act.GAVE_UP) * own,
        "denies": line.chance(Act.DENY) * (own if speakers else suspect["blamed"]),
        "answers_blame": own * suspect["blamed"] * (1 - line.chance(Act.DENY)),
        "answers_call": own * before.get("any_call", 0.0) * (1 - calls),
        "pardoned": line.chance(Act.PARDON),
        "card_named_again": suspect["doubted"] * (context.table.card in context.titled),
        "argued": line.chance(Act.ARGUE),
        "calls": max(calls - owns_up, 0) * own,
        "any_call": calls,
        "other_blamed": max((context.about(Act.BLAME, one) for one in named - {player}), default=0),
        **{f"call_on_{name}": calls * value * (not named) for name, value in suspect.items()},
        **{f"owned_by_{name}": owns_up * value * (not speakers) for name, value in suspect.items()},
    }


def _suspect(table: Table, player: str) -> dict[str, float]:
    """Why a call that names nobody may be about this player."""
    round_, doubt = table.round, table.doubt
    found = {"heard": 0.0, "last": 0.0, "due": 0.0}
    for one in round_.hypotheses if round_ else ():
        mine = [answer for answer in one.answers[-2:] if answer.player == player]
        chance = one.chance * table.in_step
        found["heard"] += chance * any(answer.verdict is not Verdict.OK for answer in mine)
        found["last"] += chance * (bool(mine) and mine[-1] is one.answers[-1])
        found["due"] += chance * (one.player == player)
    found["doubted"] = bool(doubt and player in (doubt.foul.player, doubt.foul.suspect))
    found["bombed"] = bool(doubt and doubt.foul.reason is Reason.BOMB) * found["doubted"]
    found["unknown"] = bool(doubt and not doubt.foul.player)
    found["partner"] = any(one.partner == player for one in table.masters.values())
    found["drawer"] = table.night_now.drawers.get(player, 0.0)
    return found


def _recency(table: Table, then: float) -> float:
    return math.exp(-max(table.now - then, 0) / RECENT_S)
