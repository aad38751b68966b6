"""A player is a seat's `id`. The rules go by names, so a new name must reach all of the state."""

from collections.abc import Collection, Mapping
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from referee.events import Renamed
from referee.game.state import Options, Table
from referee.words.text import plain

# The fields of the state, and the facts of a line, that hold players. "Bob" may also be an answer.
NAMING = {
    *("name", "player", "partner", "holder", "stolen_by", "drawer", "drew_last", "suspect"),
    *("wins", "contestants", "voices", "accepted", "first", "master", "other", "speaker"),
    *("drawers", "evidence", "totals", "told", "asked", "to_draw", "like_players"),
    *("players", "children", "ticked", "roll_called"),
}


def unused(name: str, taken: Collection[str]) -> str:
    """The name, or else "Bob 2", "Bob 3" and so on."""
    spoken = {*map(plain, taken)}
    numbered = (f"{name} {number}" for number in count(2))
    return next(one for one in chain([name], numbered) if plain(one) not in spoken)


def rename(table: Table, names: Mapping[str, str]) -> None:
    """Give these players, by id, these names, all at once."""
    if changes := {one.old: one.new for one in renamings(table.names_by_id, names)}:
        _renamed(table, changes, set())


def renamings(before: Mapping[str, str], now: Mapping[str, str]) -> list[Renamed]:
    """Between two lists of names by id. A name is given up before another player takes it."""
    found = [Renamed(old, now[one]) for one, old in before.items() if now.get(one, old) != old]
    return sorted(found, key=lambda one: one.new in before.values())


def _renamed(part: object, new: dict[str, str], done: set[int], names: bool = False) -> object:
    """Mutable parts are changed in place, since a step may hold on to them."""
    if isinstance(part, str):
        return new.get(part, part) if names else part
    if isinstance(part, list):
        return [_renamed(one, new, done, names) for one in part]
    if isinstance(part, dict):
        return {
            _renamed(key, new, done, names): _renamed(one, new, done, key in NAMING)
            for key, one in part.items()
        }
    if not isinstance(part, Struct) or id(part) in done:
        return part
    fields = {
        name: _renamed(getattr(part, name), new, done, name in NAMING)
        for name in part.__struct_fields__
    }
    if part.__struct_config__.frozen or isinstance(part, Options):  # which its caller may reuse
        return replace(part, **fields)
    done.add(id(part))
    for name, value in fields.items():
        setattr(part, name, value)
    return part
