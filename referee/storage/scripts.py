"""Typed scripts: one utterance a line, as `[seconds] [Name:] words`."""

import difflib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from referee.events import Heard, Pass, Span, Tick
from referee.files import InputError
from referee.words.text import plain, visible

TIME = re.compile(r"[\[(]?(-?\d+(?:[.,]\d*)?|[.,]\d+)(?: ?s)?[\])]?(?:\s+|$)", re.IGNORECASE)
NOT_TEXT = re.compile(r"[\ud800-\udfff]")
MISSPELT_NAME = 0.7  # likeness to a player's name at which words before a colon were meant as one
SPEAKER = re.compile(r"([^:]{1,40}):\s*")
NUMBERED = re.compile(r" ?#\d[^#]{0,100}")
LONGEST_LINE = 2_000  # characters
LATEST_S = 1e7
MOST_LINES = 200_000  # twelve hours of talk are about 20,000
LINE_END = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
MOST_LABELS = 100  # a table's players, and the latest of those who joined or were renamed

# The name that some words would bring to a table of these players, if any.
NewName = Callable[[str, list[str]], str | None]


def parse(
    text: str,
    players: list[str],
    source: Path | str = "script",
    new_name: NewName = lambda said, names: None,
) -> Iterator[Heard | Tick]:
    """Lazily, so a bad line raises only when it is reached."""
    lines = LINE_END.split(text.rstrip(), MOST_LINES)
    if len(lines) > MOST_LINES:
        raise InputError(f"{source}: longer than the limit of {MOST_LINES:,} lines")
    labels, now, empty = SpeakerLabels(players), 0.0, True
    for number, written in enumerate(lines, 1):
        where = f"{source}, line {number}"
        if not (line := labels.without_comment(written := visible(written)).strip()):
            continue
        if len(line) > LONGEST_LINE:
            raise InputError(f"{where}: longer than the limit of {LONGEST_LINE} characters")
        if NOT_TEXT.search(line):
            raise InputError(f"{where}: not valid Unicode")
        time = None if labels.exact(line) else TIME.match(line)
        at = float(time[1].replace(",", ".")) if time else now + 1
        if not now <= at <= LATEST_S:
            problem = f"is earlier than {now:g}, the time so far" if at < now else "is too large"
            raise InputError(
                f"{where}: the time {at:g} {problem}; a leading number is always the time"
            )
        speaker, said = labels.split(line[time.end() :] if time else line, where)
        if newcomer := _newcomer(said, written.strip().removeprefix(line), labels, new_name):
            said, name = newcomer
            others = [one for one in labels.names[len(players) :] if one != name]
            labels = SpeakerLabels([*players, *[*others, name][len(players) - MOST_LABELS :]])
        now, empty = at, False
        first = Pass.certain(Span(now, now), said)
        yield Heard(first, speaker, typed=True) if said else Tick(now)
    if empty:
        raise InputError(f"{source}: the script is empty")


class SpeakerLabels:
    """A name is a label whatever it holds: "Kid #2", "50 Cent", "Dr: No"."""

    def __init__(self, players: list[str]) -> None:
        self.names = players
        self._players = sorted(players, key=len, reverse=True)
        self._by_plain = {plain(name): name for name in players}
        spelt = [r"\s+".join(map(re.escape, visible(name).split())) for name in self._players]
        self._label = re.compile(rf"(?i)(?:({')|('.join(spelt)}))\s*:\s*")
        # A name that starts with the sign could be the start of a comment, unless it is a label.
        signed = (one + r"\s*:" * one.startswith(r"\#") for one in spelt if "#" in one)
        self._sign = re.compile("(?i)" + "|".join([*signed, "(#)"]))

    def without_comment(self, line: str) -> str:
        return line[: next((one.start() for one in self._sign.finditer(line) if one[1]), None)]

    def exact(self, line: str) -> re.Match[str] | None:
        return self._label.match(line)

    def split(self, line: str, where: str) -> tuple[str | None, str]:
        """The speaker, if the line names one, and what was said."""
        if (label := self.exact(line)) and label.lastindex:
            return self._players[label.lastindex - 1], line[label.end() :]
        label = SPEAKER.match(line)
        if label and plain(label[1]) in self._by_plain:
            return self._by_plain[plain(label[1])], line[label.end() :]
        if label and _meant_as_name(label[1], self._by_plain):
            advice = "; write times in seconds, as in 65.5" if label[1][0].isdigit() else ""
            players = ", ".join(self._by_plain.values())
            raise InputError(f"{where}: {label[1]!r} is not one of the players ({players}){advice}")
        return None, line


def _newcomer(
    said: str, rest: str, labels: SpeakerLabels, new_name: NewName
) -> tuple[str, str] | None:
    """The words and the new name in them. What looks like a comment may go on: "Kid #2 joins"."""
    goes_on = NUMBERED.match(rest)
    for words in [(said + goes_on[0]).rstrip(), said] if goes_on else [said]:
        name = new_name(words, labels.names)
        if name and (words == said or "#" in name):
            return words, name
    return None


def _meant_as_name(label: str, names: dict[str, str]) -> bool:
    """A colon may also be part of what was said: "referee: pause", "my answer is: kiwi"."""
    if plain(label).partition(" ")[0] in ("ref", "referee"):
        return False
    if " " not in label.strip() or label[0].isdigit():  # a time in a form that is not understood
        return True
    return bool(difflib.get_close_matches(plain(label), names, 1, MISSPELT_NAME))
