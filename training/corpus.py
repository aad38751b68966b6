"""Read written rounds and nights. lines/data/README.md gives the form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

LINE = re.compile(r"(?:\+([\d.]+) +)?([^>!:]+)(>|:|!\w+) *(.*)")
TAG = re.compile(r" *#([a-z]+)(?:=(\S+))?")
ANSWER, TOPIC = re.compile(r"\[(.*?)\]"), re.compile(r"\{(.*?)\}")
CARDS = {"rhyme_time": "rhyme", "name_game": "names", "story_time": "story"}
# Of the real dinner party's remarks: some to report on, some to fit on, and the rest to train on.
REPORT_REMARKS, FIT_REMARKS, TRAIN_REMARKS = slice(700), slice(700, 1300), slice(1300, None)


@dataclass(frozen=True)
class WrittenLine:
    player: str
    mark: str  # ">" for a turn, ":" for talk, "!reason" for a foul
    marked: str  # with its brackets and braces
    tags: tuple[tuple[str, str], ...] = ()  # each perhaps with a name
    gap: float | None = None

    @property
    def text(self) -> str:
        return re.sub(r"[][{}]", "", self.marked)

    @property
    def answer(self) -> str:
        return match[1] if (match := ANSWER.search(self.marked)) else ""

    @property
    def foul(self) -> str:
        return self.mark[1:]

    @property
    def is_turn(self) -> bool:
        return self.mark != ":"


@dataclass
class WrittenRound:
    """In a night, all from one draw to the next."""

    game: str
    topic: str
    players: list[str]
    lines: list[WrittenLine] = field(default_factory=list)
    drawer: str = ""
    due: list[tuple[str, str]] = field(default_factory=list)  # Penalty cards, with their reasons


@dataclass
class WrittenNight:
    players: list[str]
    banned: list[str] = field(default_factory=list)
    rounds: list[WrittenRound] = field(default_factory=list)


def rows(path: Path) -> Iterator[str]:
    stripped = map(str.strip, path.read_text("utf-8").splitlines())
    return (row for row in stripped if row and not row.startswith("#"))


def rounds(path: Path) -> list[WrittenRound]:
    found: list[WrittenRound] = []
    for row in rows(path):
        if row.startswith("=="):
            game, topic, players = map(str.strip, row[2:].split("|"))
            found.append(WrittenRound(game, topic, _listed(players)))
        else:
            found[-1].lines.append(_line(row, path))
    return found


def nights(path: Path) -> list[WrittenNight]:
    found: list[WrittenNight] = []
    for row in rows(path):
        key, _, values = row.partition(":")
        if key == "players":
            found.append(WrittenNight(_listed(values)))
        elif key == "banned":
            found[-1].banned = _listed(values)
        elif row.startswith("=="):
            drawn, penalties = row[2:].split("|")
            drawer, card = drawn.split()
            due = [(one.split()[0], one.split()[1]) for one in _listed(penalties)]
            game = CARDS.get(card, card.removesuffix("_master"))
            found[-1].rounds.append(WrittenRound(game, "", found[-1].players, [], drawer, due))
        else:
            found[-1].rounds[-1].lines.append(_line(row, path))
    return found


def topics(path: Path) -> dict[str, tuple[list[str], list[str]]]:
    """Each topic's answers, and those that a table would reject."""
    fields = (row.split("\t") for row in rows(path))
    return {one[0]: (_listed(f"{one[1]},{one[2]}"), _listed(one[3])) for one in fields}


def _listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _line(row: str, path: Path) -> WrittenLine:
    if not (match := LINE.fullmatch(row)):
        raise SystemExit(f"{path}: not a line of play: {row}")
    gap, player, mark, text = match.groups()
    return WrittenLine(
        player, mark, TAG.sub("", text), (*TAG.findall(text),), float(gap) if gap else None
    )
