"""The night's tally on disk, so that it outlasts a restart but not the night."""

import time
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.files import InputError, home, write_atomically
from referee.game.tally import Tally

FORMAT = 1
NIGHT_ENDS_S = 6 * 3600  # after a game last began or ended: longer than a dinner, less than a sleep


class _Versioned(Struct):
    format: int


class _Saved(_Versioned):
    tally: Tally


class NewerTally(InputError):
    pass


def load(players: list[str]) -> Tally:
    """A new one, unless any of these players has played tonight. Raises InputError."""
    path = _path()
    try:
        if not path.exists() or time.time() - path.stat().st_mtime > NIGHT_ENDS_S:
            return Tally()
        text = path.read_bytes()
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise NewerTally(f"{path}: saved by a newer referee")
        tally = msgspec.json.decode(text, type=_Saved).tally
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: damaged ({error})") from error
    return tally if tally.knows_any(players) else Tally()


def save(tally: Tally) -> None:
    """Raises InputError."""
    write_atomically(_path(), msgspec.json.encode(_Saved(FORMAT, tally)))


def _path() -> Path:
    return home() / "tonight.json"
