"""The saved game: one JSON line for each decision, on disk before the decision is announced.

Each line holds the events that led to it and the whole table after it. Resuming reads the last
table and replays nothing, so a saved game does not change when the lexicons do.
"""

import os
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.events import Event, Hold, Ruling, Span
from referee.files import InputError, home
from referee.rules.table.state import Table

FORMAT = 1
_GAME_NUMBERS = count(1)  # two games of one night may begin within a second


class Entry(Struct):
    format: int
    events: list[Event]
    rulings: list[Ruling]
    table: Table


class _Versioned(Struct):
    format: int


def folder() -> Path:
    return home() / "games"


def latest() -> Path | None:
    saved = [path for path in folder().glob("*.jsonl") if path.stat().st_size]
    return max(saved, key=lambda path: path.stat().st_mtime_ns, default=None)


def read(path: Path) -> Iterator[Entry]:
    """A line torn by a crash or a full disk is skipped: it was never announced as saved."""
    with path.open("rb") as file:
        for line in file:
            try:
                version = msgspec.json.decode(line, type=_Versioned).format
                if version > FORMAT:
                    raise InputError(f"{path}: saved by a newer referee (format {version})")
                yield msgspec.json.decode(line, type=Entry)
            except (msgspec.DecodeError, UnicodeDecodeError):
                continue


def restore(path: Path) -> tuple[Table, list[Ruling]]:
    """The table as last saved, paused, and the night's rulings."""
    table, rulings = None, []
    try:
        for entry in read(path):
            table = entry.table
            rulings += entry.rulings
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    if table is None:
        raise InputError(f"{path}: holds no saved game")
    table.paused = True
    return table, rulings


class Journal:
    """The file is made at the first decision, so a false start hides no earlier game."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}-{next(_GAME_NUMBERS)}.jsonl"
        self.path = path or folder() / name
        self._events: list[Event] = []
        self._rulings: list[Ruling] = []

    def note(self, event: Event) -> None:
        """Keep an event that decided nothing, to be written with the next that does."""
        last = self._events[-1] if self._events else None
        if (
            isinstance(event, Hold)
            and isinstance(last, Hold)
            and last.deaf == event.deaf
            and event.span.start - last.span.end < 1e-3
        ):
            self._events[-1] = Hold(Span(last.span.start, event.span.end), event.deaf)
        else:
            self._events.append(event)

    def write(self, rulings: list[Ruling], table: Table) -> None:
        """Raises OSError. What could not be written goes out with the next line."""
        self._rulings += rulings
        line = msgspec.json.encode(Entry(FORMAT, self._events, self._rulings, table))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.write(b"\n" + line)  # the break comes first, in case the last line is torn
            file.flush()
            os.fsync(file.fileno())
        self._events, self._rulings = [], []
