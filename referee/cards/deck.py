"""The deck: each card by its key, and the referee's own shuffle."""

import random
from functools import cache
from importlib import import_module

from referee.cards.card import Card
from referee.cards.master import MasterCard
from referee.game.activity import Activity
from referee.game.state import Round, Table
from referee.game.step import Step
from referee.terms import DECK, CardKey


@cache
def card(key: CardKey) -> Card:
    """The one `Card` class in the file of that name."""
    module = import_module(f"{__package__}.{key}")
    (kind,) = (
        one
        for one in vars(module).values()
        if isinstance(one, type) and issubclass(one, Card) and one.__module__ == module.__name__
    )
    return kind(key)


@cache
def every() -> tuple[Card, ...]:
    return tuple(card(key) for key in CardKey if key)


def drawable() -> list[Card]:
    return [one for one in every() if one.key.copies]


@cache
def masters() -> tuple[MasterCard, ...]:
    return tuple(one for one in every() if isinstance(one, MasterCard))


def hushed(table: Table) -> bool:
    """Whether a player owes a word that the referee must not talk over."""
    return any(card.hushes and (one := table.master(card.key)) and one.clock for card in masters())


def activity_of(table: Table, round_: Round | None) -> Activity | None:
    """None unless the round is a spoken one."""
    activity = card(round_.card).activity if round_ else None
    return activity(round_, table.options, table.taught) if activity and round_ else None


def restart_turn(step: Step, round_: Round) -> None:
    """The same player's, on a full clock."""
    card(round_.card).give_turn(step, round_, round_.player, step.table.now)


def awaits_loser(table: Table) -> bool:
    return table.round is not None and card(table.round.card).one_loser


def needs_its_drawer(table: Table) -> bool:
    """Whether to ask who drew. After a card that is scored by eye, a name says who lost."""
    return table.night_now.lost and not card(table.card).by_eye


def phase(table: Table) -> str:
    """Of the card that is face up. A silent one is scored by eye."""
    if not table.card:
        return "none"
    if card(table.card).awaits_choice(table):
        return "choosing"
    if not table.round:
        return "over"
    return "playing" if card(table.round.card).activity else "silent"


def top_card(seed: int, drawn: int) -> CardKey:
    """The next card of the referee's own deck, which is shuffled anew each time through."""
    passes, place = divmod(drawn, len(DECK))
    return random.Random(f"{seed}/{passes}").sample(DECK, len(DECK))[place]
