"""A round as the referee heard it, beside what really happened."""

import gzip
from pathlib import Path

import msgspec
from msgspec import Struct

from referee.events import Heard


class Turn(Struct, omit_defaults=True):
    """As in a folder's truth.json. A timeout has no text, and starts at its deadline."""

    player: str
    text: str
    start: float
    end: float
    foul: str = ""
    answer: str = ""  # the words of it that are the answer, if they are known
    role: str = "turn"  # or part, again, retry, cue or stray, of which the scores know nothing
    grace: float = 0.5  # seconds by which a timeout may come late


class Played(Struct, omit_defaults=True):
    game: str
    players: list[str]
    turns: list[Turn]
    topic: str | None = ""
    heard: list[Heard] = []  # each with the second pass that it would be given
    end: float = 0.0
    drawer: str = ""  # in a night, where either they or the next player may begin
    deaf_at: float | None = None  # sound was lost then
    weight: float = 1.0  # in the fit


def load(path: Path) -> list[Played]:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=list[Played])


def save(path: Path, rounds: list[Played]) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(rounds), mtime=0))
