"""The difference between two JSON documents, as the places at which to set or to delete.

It compares by position and stops at whatever is equal, so it costs little on a long game.
Unlike JSON Patch, it keeps the order of keys: an answer's chances are likeliest first.
"""

from collections.abc import Iterable, Iterator
from typing import Any

Place = list[str | int]  # the keys and indexes that lead from the root
Change = list[Any]  # [place, value] sets; [place] deletes a key, or cuts a list off there


def between(old: Any, new: Any, place: Place | None = None) -> Iterator[Change]:
    place = place or []
    if old == new and not isinstance(new, dict):
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        yield from ([[*place, key]] for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                yield from between(old[key], value, [*place, key])
            else:
                yield [[*place, key], value]
    elif isinstance(old, list) and isinstance(new, list) and _worth_entering(old, new):
        if len(new) < len(old):
            yield [[*place, len(new)]]
        for index, value in enumerate(new):
            if index >= len(old):
                yield [[*place, index], value]
            elif old[index] != value:
                yield from between(old[index], value, [*place, index])
    else:
        yield [place, new]


def applied(document: Any, changes: Iterable[Change]) -> Any:
    """Alters `document`. Raises LookupError, TypeError or ValueError if they do not fit it."""
    root = {"": document}
    for place, *value in changes:
        keys: list[Any] = ["", *place]
        *parents, last = keys
        holder: Any = root
        for key in parents:
            holder = holder[key]
        if isinstance(holder, list):
            holder[last : last + 1 if value else None] = value
        elif value:
            [holder[last]] = value
        else:
            del holder[last]
    return root[""]


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    return list(new) == [key for key in old if key in new] + [key for key in new if key not in old]


def _worth_entering(old: list[Any], new: list[Any]) -> bool:
    """A list of numbers or words that has shifted is shorter when given whole."""
    return bool(new) and (isinstance(new[0], dict | list) or new[: len(old)] == old)
