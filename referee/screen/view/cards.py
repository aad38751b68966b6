"""The cards in play, each as its own file says that it should be shown."""

from typing import Any

from msgspec import to_builtins

from referee.cards import deck, moose_rules, roll_call
from referee.cards.showing import Button, Prompt
from referee.events import Command
from referee.game.state import DoubtKind, MooseRule, Round, Table
from referee.terms import CardKey, Verb


def face(key: CardKey) -> dict[str, Any] | None:
    if not key:
        return None
    card = deck.card(key)
    return {"key": key, "title": card.title, "kind": card.kind, "icon": card.icon}


def on_stage(table: Table) -> CardKey:
    """The round's card, or else that of a Master whose clock runs, or else the one face up."""
    if table.round:
        return table.round.card
    timed = (card for card in deck.masters() if (one := table.master(card.key)) and one.clock)
    return next((card.key for card in timed if card.clock_label), table.card)


def prompt(table: Table, key: CardKey) -> Any:
    if table.short_of_players:
        return to_builtins(Prompt("Waiting for players", "", "Click whoever is back"))
    return to_builtins(deck.card(key).prompt(table)) if key else None


def moose_rule(rule: MooseRule) -> dict[str, Any]:
    """`heard` is whether the referee listens for it, and `words` for what."""
    words = moose_rules.words_of(rule)
    return {"text": rule.text, "heard": bool(words), "words": words}


def masters(table: Table) -> list[dict[str, Any]]:
    return [
        {**(face(card.key) or {}), "player": one.player, **card.shown(one)}
        | {"buttons": to_builtins(card.buttons(table))}
        for card in deck.masters()
        if (one := table.master(card.key))
    ]


def penalties(table: Table, player: str) -> Any:
    """All that a Penalty card for this player may be for. With several, the page asks."""
    doubt, plain = table.doubt, Command(Verb.PENALTY, player)
    asked = []
    if doubt and doubt.foul.player in (None, player) and doubt.kind is not DoubtKind.ANTLERS:
        asked = [Button("The foul in question", plain)]
    if doubt and doubt.foul.player is None:
        return to_builtins(asked)
    in_play = [deck.card(table.round.card)] if table.round else []
    in_play += [card for card in deck.masters() if table.master(card.key)]
    for_cards = [one for card in in_play for one in card.penalty_buttons(table, player)]
    # A bare "penalty" confirms a foul that was held back, but may also settle what is in play.
    confirms = moose_rules.uncalled(table, player) and not (doubt or table.round or table.clocks)
    other = plain if confirms else Command(Verb.ANOTHER_PENALTY, player)
    antlers = moose_rules.is_moose_master(table, player)
    label = "Something else" if antlers else "A Moose Rule, or something else"
    return to_builtins([*asked, *for_cards, Button(label, other)])


def round_of(table: Table, round_: Round) -> dict[str, Any]:
    activity = deck.activity_of(table, round_)
    calling = deck.card(round_.card).kind == "voices"
    return {
        "player": round_.player,
        "sure": round(round_.sure, 2),
        "or_else": next(
            (one.player for one in round_.hypotheses if one.player != round_.player), None
        ),
        "direction": round_.direction,
        "spoken": activity is not None,
        "choosing": bool(activity and activity.awaits_topic),
        "topic": round_.topic,
        "letter": activity.letter if activity else "",
        "answers": len(round_.answers),
        "throws": {name: round_.wins.count(name) for name in round_.contestants if not calling},
        "learnt": min(1.0, round_.spoken_s / roll_call.ENOUGH_S) if calling else None,
    }
