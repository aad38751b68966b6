"""The saved game: one JSON line for each decision, on disk before the decision is announced.

Resuming replays no event, so a saved game does not change when the lexicons do.
"""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from itertools import count, filterfalse
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from referee.events import Event, Hold, Ruling, Span
from referee.files import InputError, home
from referee.game.state import Table
from referee.storage import entries
from referee.storage.unsaved import without_working_memory

LOCK_WAIT_S = 0.3  # another referee may only be looking whether the game is in use
_GAME_NUMBERS = count(1)  # two games of one night may begin within a second


class Damage(StrEnum):
    """Each is also the key of the line that tells the table.

    A damaged line loses its rulings, but not its cards. The last line loses its whole decision.
    """

    MENDED = "save_mended"  # a later line has the score
    INCOMPLETE = "save_incomplete"


def folder() -> Path:
    return home() / "games"


def unfinished() -> dict[Path, Table]:
    """The games that can be carried on, newest first, without those being played now."""
    found = {}
    for path in filterfalse(_was_played_out, _newest_first()):
        with suppress(InputError):
            if not (table := restore(path)[0]).finished and not _in_use(path):
                found[path] = table
    return found


def latest(unreadable: Callable[[InputError], None] = lambda _: None) -> Path | None:
    """The newest unfinished game. One in which nothing has happened hides no other."""
    false_start = None
    for path in filterfalse(_was_played_out, _newest_first()):
        try:
            table, rulings = restore(path)
        except entries.NewerFormat:
            raise
        except InputError as error:
            unreadable(error)
            continue
        if not table.finished:
            if rulings or table.penalties or table.drawn:
                return path
            false_start = false_start or path
    return false_start


def restore(path: Path) -> tuple[Table, list[Ruling]]:
    """The table as last saved, paused, and the game's rulings."""
    return _read(path)[:2]


def _read(path: Path) -> tuple[Table, list[Ruling], Damage | None]:
    table, rulings, damage = None, [], None
    try:
        with path.open("rb") as file:
            for entry in entries.decode(file):
                if entry is None:
                    damage = Damage.INCOMPLETE
                    continue
                table = entry.table
                rulings += entry.rulings
                if damage and entry.intact:
                    damage = Damage.MENDED
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    except entries.NewerFormat as error:
        raise entries.NewerFormat(f"{path}: {error}") from None
    if table is None:
        raise InputError(f"{path}: holds no saved game, or is too damaged to be read")
    table.paused = True
    return table, rulings, damage


class Journal:
    """The file is made at the first decision. One referee at a time may write it."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}-{next(_GAME_NUMBERS)}.jsonl"
        self.path = path or folder() / name
        self.damage: Damage | None = None  # that was found on resuming
        self._lock = _lock_for(self.path)
        self._events: list[Event] = []
        self._rulings: list[Ruling] = []
        self._due: entries.Plain | None = None  # the table that is yet to be written
        self._last: tuple[int, list[entries.Plain]] | None = None  # a line's number and penalties

    def resume(self) -> tuple[Table, list[Ruling]]:
        """Claim a saved game and restore it, to be carried on."""
        self.claim()
        table, rulings, self.damage = _read(self.path)
        return table, rulings

    def claim(self) -> None:
        with suppress(OSError):  # a full disk is reported in play
            try:
                self._take_lock()
            except Timeout:
                raise InputError(f"{self.path}: another referee is playing this game") from None

    def release(self) -> None:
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
        self._due = msgspec.to_builtins(without_working_memory(table))
        self.flush()

    def flush(self) -> None:
        if self._due is None:
            return
        last, self._last = self._last, None  # after a failure, nothing builds on the file
        number, before = last if last and self.path.exists() else (-1, [])
        self._append(entries.encode(number + 1, self._events, self._rulings, self._due, before))
        self._last = number + 1, self._due["penalties"]
        self._events, self._rulings, self._due = [], [], None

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


def _was_played_out(path: Path) -> bool:
    """By the last line alone, so that years of finished games do not slow the start."""
    with suppress(OSError, entries.NewerFormat):
        last = path.read_bytes().rpartition(b"\n")[2]
        return any(entry and entry.table.finished for entry in entries.decode([last]))
    return False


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
