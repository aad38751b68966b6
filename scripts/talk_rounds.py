"""Read rounds of table talk. docs/table-talk.md gives the form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LINE = re.compile(r"(?:\+([\d.]+) +)?([^>!:]+)(>|:|!\w+) *(.*?)(?: *#(\w+))?")


@dataclass(frozen=True)
class Line:
    player: str
    mark: str  # ">" for a turn, ":" for talk, "!reason" for a foul
    text: str  # in rounds for training, with brackets round the answer
    tag: str = ""
    gap: float | None = None


@dataclass
class TalkRound:
    game: str
    topic: str
    players: list[str]
    lines: list[Line] = field(default_factory=list)


def rows(path: Path) -> Iterator[str]:
    stripped = map(str.strip, path.read_text("utf-8").splitlines())
    return (row for row in stripped if row and not row.startswith("#"))


def read(path: Path) -> list[TalkRound]:
    rounds: list[TalkRound] = []
    for row in rows(path):
        if row.startswith("=="):
            game, topic, players = map(str.strip, row[2:].split("|"))
            rounds.append(TalkRound(game, topic, players.replace(",", " ").split()))
        elif match := LINE.fullmatch(row):
            gap, player, mark, text, tag = match.groups()
            rounds[-1].lines.append(
                Line(player, mark, text, tag or "", float(gap) if gap else None)
            )
        else:
            raise SystemExit(f"{path}: not a line of a round: {row}")
    return rounds
