"""Changing the name of a seated player."""

from referee.game import people
from referee.game.command import Order, Rule, command
from referee.game.state import LONGEST_NAME
from referee.game.step import Step
from referee.terms import Verb
from referee.words.text import plain


@command(
    Verb.RENAME,
    ("rename PLAYER (to|as) TEXT", "change PLAYER name to TEXT", "PLAYER is now called TEXT"),
    ("rename Bob to Rob",),
    Rule.NEEDS_PLAYER | Rule.AFTER_THE_GAME | Rule.NAMES_SOMEONE | Rule.NEEDS_TEXT | Rule.COSTLY,
    {
        "renamed": "{other} is now {player}.",
        "cannot_rename": "I can't use that name: it is taken, or has no letters.",
    },
)
def rename(step: Step, order: Order) -> None:
    table, old, new = step.table, order.player, " ".join(order.command.text.split())[:LONGEST_NAME]
    if not plain(new) or plain(new) in (plain(name) for name in table.names if name != old):
        step.say("cannot_rename")
        return
    names, taken = {table.seat(old).id: new}, [new, *table.names_by_id.values()]
    for seat in table.left:  # their cards and their voice stay their own
        if plain(seat.name) == plain(new):
            names[seat.id] = people.unused(f"{seat.name} (left)", taken)
    people.rename(table, names)
    step.say("renamed", player=new, other=old)
