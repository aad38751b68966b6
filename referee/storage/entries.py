"""The lines of a saved game, each of which can be read whatever has become of the others.

A line holds the whole table, but of the penalties that the line before also had, only how many
each player holds. So the file grows in step with the game, and every line has the true score.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from referee.events import Event, Line, Reason, Ruling, Span
from referee.files import InputError
from referee.game.state import Foul, Table
from referee.storage.changes import Change, apply_changes, hangs_together

FORMAT = 3
Plain = dict[str, Any]  # as JSON has it


class Entry(Struct):
    """One decision, and the table after it."""

    format: int
    events: list[Event]
    rulings: list[Ruling]
    table: Table
    intact: bool  # a line of format 2 may rest on a damaged one


class NewerFormat(InputError):
    pass


class _Line(Struct):
    format: int
    number: int = 0  # of lines since one that rests on no other
    events: list[Event] = []
    rulings: list[Ruling] = []
    kept: dict[str, int] = {}
    table: Plain | None = None
    changes: list[Change] | None = None  # format 2


def encode(
    number: int, events: list[Event], rulings: list[Ruling], table: Plain, before: list[Plain]
) -> bytes:
    """`before`: the penalties of the line before."""
    now = table["penalties"]
    pairs = enumerate(zip(before, now, strict=False))
    same = next((place for place, (old, new) in pairs if old != new), min(len(before), len(now)))
    line = {
        "format": FORMAT,
        "number": number,
        "events": events,
        "rulings": rulings,
        "kept": Counter(foul["holder"] or "" for foul in now[:same]),
        "table": table | {"penalties": now[same:]},
    }
    return msgspec.json.encode(line | {"check": _checksum(line)})


def decode(lines: Iterable[bytes]) -> Iterator[Entry | None]:
    """None where a line is damaged or missing. Raises NewerFormat.

    A line of format 1 holds a whole table. An older game goes on in the same file, in format 3.
    """
    saved: Plain = {}
    number, penalties, intact = 0, list[Foul](), True
    for text in filter(bytes.strip, lines):
        try:
            line = _checked(text)
            if line.number not in (0, number + 1):
                intact = False
                yield None
            number = line.number
            if line.changes is None:
                saved, intact = line.table or {}, True
            apply_changes(saved, line.changes or [])
            table = msgspec.convert(
                saved | {"penalties": [*filter(None, saved["penalties"])]}, Table
            )
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError):
            intact = False
            yield None
            continue
        if intact or hangs_together(table):
            table.penalties = penalties = _carried_over(penalties, line.kept) + table.penalties
            yield Entry(line.format, line.events, line.rulings, table, intact)


def _checksum(line: Plain) -> int:
    return zlib.crc32(msgspec.json.encode(line))


def _checked(text: bytes) -> _Line:
    line = msgspec.json.decode(text, type=Plain)
    if line["format"] > FORMAT:
        raise NewerFormat(f"saved by a newer referee (format {line['format']})")
    if (line["format"] == FORMAT or "check" in line) and line.pop("check") != _checksum(line):
        raise ValueError("altered")
    return msgspec.convert(line, _Line)


def _carried_over(earlier: list[Foul], kept: dict[str, int]) -> list[Foul]:
    """Each player's first so many. One whose line is damaged comes back without its reason."""
    owed, found = Counter(kept), []
    for foul in earlier:
        if owed[foul.holder or ""]:
            owed[foul.holder or ""] -= 1
            found.append(foul)
    why, when = Line("called"), Span(0.0, 0.0)
    return found + [Foul(name, Reason.CALLED, why, when, holder=name) for name in owed.elements()]
