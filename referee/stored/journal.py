"""The saved game: one JSON line for each decision, on disk before the decision is announced.

Each line holds the events that led to it, and either the whole table after it or the changes to
the table of the line before. In format 1 it was always the whole table. Resuming replays no
event, so a saved game does not change when the lexicons do.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, filterfalse
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from referee.events import Event, Hold, Ruling, Span
from referee.files import InputError, home
from referee.game.state import Table
from referee.stored import changes
from referee.stored.unsaved import without_working_memory

FORMAT = 2
WHOLE_EVERY = 10  # times its own size; so a damaged line spoils few others, for a tenth more room
LOCK_WAIT_S = 0.3  # another referee may only be looking whether the game is in use
_GAME_NUMBERS = count(1)  # two games of one night may begin within a second


class Entry(Struct):
    format: int
    events: list[Event]
    rulings: list[Ruling]
    table: Table


class _Line(Struct, omit_defaults=True):
    format: int
    number: int = 0  # of lines since the last whole table
    events: list[Event] = []
    rulings: list[Ruling] = []
    table: dict[str, Any] | None = None
    changes: list[list[Any]] | None = None


class _Versioned(Struct):
    format: int


class _Ending(_Versioned):
    table: Table


class NewerFormat(InputError):
    pass


def folder() -> Path:
    return home() / "games"


def unfinished() -> list[Path]:
    """The games that can be carried on, newest first, without those being played now."""
    found = []
    for path in filterfalse(_was_played_out, _newest_first()):
        with suppress(InputError):
            if not restore(path)[0].finished and not _in_use(path):
                found.append(path)
    return found


def latest() -> Path | None:
    """The newest unfinished game. One in which nothing has happened hides no other."""
    false_start = None
    for path in filterfalse(_was_played_out, _newest_first()):
        try:
            table, rulings = restore(path)
        except NewerFormat:
            raise
        except InputError:
            continue
        if not table.finished:
            if rulings or table.penalties or table.drawn:
                return path
            false_start = false_start or path
    return false_start


def read(path: Path) -> Iterator[Entry]:
    for line, table in _lines(path):
        yield Entry(line.format, line.events, line.rulings, _as_table(table, path))


def restore(path: Path) -> tuple[Table, list[Ruling]]:
    """The table as last saved, paused, and the game's rulings."""
    last, rulings = None, []
    try:
        for line, table in _lines(path):
            last = table
            rulings += line.rulings
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    if last is None:
        raise InputError(f"{path}: holds no saved game")
    restored = _as_table(last, path)
    restored.paused = True
    return restored, rulings


class Journal:
    """The file is made at the first decision. One referee at a time may write it."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}-{next(_GAME_NUMBERS)}.jsonl"
        self.path = path or folder() / name
        self._lock = _lock_for(self.path)
        self._events: list[Event] = []
        self._rulings: list[Ruling] = []
        self._due: bytes | None = None  # the table that is yet to be written
        self._written: dict[str, Any] | None = None
        self._number = self._bytes_since_whole = 0

    def claim(self) -> None:
        """Before a saved game is read to be carried on."""
        with suppress(OSError):  # a full disk is reported in play
            try:
                self._take_lock()
            except Timeout:
                raise InputError(f"{self.path}: another referee is playing this game") from None

    def release(self) -> None:
        """The last line is a whole table, so that damage to an earlier one costs no card."""
        if self._number and self._written and self._due is None:
            with suppress(OSError):
                self._append(msgspec.json.encode(_Line(FORMAT, table=self._written)))
            self._written = None
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                os.remove(self._lock.lock_file)

    def note(self, event: Event) -> None:
        """Keep an event, to be written with the next line."""
        last = self._events[-1] if self._events else None
        if (
            isinstance(event, Hold)
            and isinstance(last, Hold)
            and last.deaf == event.deaf
            and event.span.start - last.span.end < 1e-3
        ):
            self._events[-1] = Hold(Span(last.span.start, event.span.end), event.deaf)
        else:
            self._events.append(without_working_memory(event))

    def write(self, rulings: list[Ruling], table: Table) -> None:
        """Raises OSError. What could not be written goes out with the next line, or `flush`."""
        self._rulings += rulings
        self._due = msgspec.json.encode(without_working_memory(table))
        self.flush()

    def flush(self) -> None:
        if self._due is None:
            return
        table, line = msgspec.json.decode(self._due), _Line(FORMAT, 0, self._events, self._rulings)
        before, self._written = self._written, None  # after a failure, nothing builds on the file
        whole = self._bytes_since_whole > WHOLE_EVERY * len(self._due) or not self.path.exists()
        if before is None or whole:
            line.table = table
        else:
            line.number, line.changes = self._number + 1, list(changes.between(before, table))
        self._append(data := msgspec.json.encode(line))
        self._events, self._rulings, self._due, self._written = [], [], None, table
        self._number = line.number
        self._bytes_since_whole = self._bytes_since_whole + len(data) if line.number else 0

    def _take_lock(self) -> None:
        if not self._lock.is_locked:
            self._lock.acquire(LOCK_WAIT_S)

    def _append(self, line: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._take_lock()
        size = self.path.stat().st_size if self.path.exists() else 0
        try:
            with self.path.open("ab") as file:
                file.write(b"\n" + line)  # the break comes first, in case the last line is torn
                file.flush()
                os.fsync(file.fileno())
        except BaseException:  # Ctrl-C too: the line is written again, and must not count twice
            with suppress(OSError):
                os.truncate(self.path, size)
            raise


def _lines(path: Path) -> Iterator[tuple[_Line, Any]]:
    """Each line with its table, which the next alters. A torn line was never announced as saved."""
    table, number = None, 0
    with path.open("rb") as file:
        for text in file:
            try:
                version = msgspec.json.decode(text, type=_Versioned).format
                if version > FORMAT:
                    raise NewerFormat(f"{path}: saved by a newer referee (format {version})")
                line = msgspec.json.decode(text, type=_Line)
                if line.table is not None:
                    msgspec.convert(line.table, Table)
                    table = line.table
                elif table is not None and line.number == number + 1:
                    table = changes.applied(table, line.changes or [])
                else:
                    continue
            except (msgspec.DecodeError, ValueError, LookupError, TypeError, RecursionError):
                number = -2 if text.strip() else number  # what builds on it is lost with it
                continue
            number = line.number
            yield line, table


def _was_played_out(path: Path) -> bool:
    """By the last line alone, so that years of finished games do not slow the start."""
    with suppress(OSError, msgspec.DecodeError, ValueError, LookupError, RecursionError):
        last = msgspec.json.decode(path.read_bytes().rpartition(b"\n")[2], type=_Ending)
        return last.format <= FORMAT and last.table.finished
    return False


def _as_table(saved: Any, path: Path) -> Table:
    try:
        return msgspec.convert(saved, Table)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: the saved game is damaged ({error})") from error


def _newest_first() -> list[Path]:
    found = []
    for path in folder().glob("*.jsonl"):
        with suppress(OSError):
            found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def _lock_for(path: Path) -> FileLock:
    """The system holds it for the process, so a crash leaves no lock."""
    return FileLock(
        home() / "locks" / f"{Path(os.path.realpath(path)).stem}.lock", thread_local=False
    )


def _in_use(path: Path) -> bool:
    lock = _lock_for(path)
    try:
        if os.path.exists(lock.lock_file):
            lock.acquire(blocking=False)
            lock.release()
    except OSError as error:
        return isinstance(error, Timeout)
    return False
