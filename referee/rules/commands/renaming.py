"""Changing the name of a seated player."""

from msgspec import Struct
from msgspec.structs import replace

from referee.events import Line, Renamed
from referee.game.state import LONGEST_NAME, Options
from referee.game.step import Step
from referee.rules.command import Order, Rule, command
from referee.terms import Verb
from referee.words.text import plain

# The fields of the state, and the facts of a line, that hold players. "Bob" may also be an answer.
NAMING = {
    *("name", "player", "partner", "holder", "stolen_by", "drawer", "drew_last", "suspect"),
    *("wins", "contestants", "voices", "accepted", "first", "master", "other", "speaker"),
    *("drawers", "evidence", "totals", "told", "asked"),
}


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
    _rename(table, old, new, set())
    step.out.append(Renamed(old, new))
    step.say("renamed", player=new, other=old)


def _rename(part: object, old: str, new: str, done: set[int], names: bool = False) -> object:
    """Mutable parts are changed in place, since a step may hold on to them."""
    if isinstance(part, str):
        return new if names and part == old else part
    if isinstance(part, list):
        return [_rename(one, old, new, done, names) for one in part]
    if isinstance(part, dict):
        return {
            _rename(key, old, new, done, names): _rename(one, old, new, done, key in NAMING)
            for key, one in part.items()
        }
    if isinstance(part, Line):
        return replace(part, facts=_rename(part.facts, old, new, done))
    if isinstance(part, Struct) and not isinstance(part, Options) and id(part) not in done:
        done.add(id(part))
        for name in () if part.__struct_config__.frozen else part.__struct_fields__:
            setattr(part, name, _rename(getattr(part, name), old, new, done, name in NAMING))
    return part
