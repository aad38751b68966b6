"""Saved games of format 2, most of whose lines hold only the changes since the line before.

A whole table comes at the start, at the end and now and then. It takes one to open the game.
"""

from contextlib import suppress
from typing import Any

from referee.game.state import Table

LONGEST_GAP = 1000  # penalties; a place further on than that is itself damaged
Change = list[Any]  # [place, value] sets; [place] deletes a key, or cuts a list off there


def apply_changes(table: dict[str, Any], changes: list[Change]) -> None:
    """What builds on a lost line is skipped. A lost penalty leaves None, so the rest keep place."""
    for change in changes:
        with suppress(LookupError, TypeError, ValueError):
            (*parents, last), *value = change
            holder: Any = table
            for key in parents:
                holder = holder[key]
            if parents == ["penalties"] and last - len(holder) <= LONGEST_GAP:
                holder += [None] * (last - len(holder))
            if isinstance(holder, list):
                holder[last : last + 1 if value else None] = value
            elif value:
                [holder[last]] = value
            else:
                del holder[last]


def hangs_together(table: Table) -> bool:
    """It may not, if a lost line changed who sits at the table."""
    due = [table.drawer, *(one.player for one in (table.round, *table.masters.values()) if one)]
    return len({*table.names}) == len(table.names) and {*due} <= {*table.names}
