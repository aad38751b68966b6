"""Typed scripts: one utterance a line, as `[seconds] [Name:] words`."""

import difflib
import re
from pathlib import Path

from referee.events import Guess, Heard, Look, Span, Tick
from referee.files import InputError
from referee.words.text import plain

TIME = re.compile(r"[\[(]?(-?\d+(?:[.,]\d*)?|[.,]\d+)(?: ?s)?[\])]?(?:\s+|$)", re.IGNORECASE)
# Colour codes, byte order marks and zero-width spaces come along with pasted text.
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\u200b\x1a]")
MISSPELT_NAME = 0.7  # likeness to a player's name at which words before a colon were meant as one
SPEAKER = re.compile(r"([^:]{1,40}):\s*")
LONGEST_LINE = 2_000  # characters
LATEST_S = 1e7


def parse(text: str, players: list[str], source: Path | str = "script") -> list[Heard | Tick]:
    by_name = {plain(name): name for name in players}
    events: list[Heard | Tick] = []
    now = 0.0
    for number, written in enumerate(INVISIBLE.sub("", text).splitlines(), 1):
        line, where = written.partition("#")[0].strip(), f"{source}, line {number}"
        if not line:
            continue
        if len(line) > LONGEST_LINE:
            raise InputError(f"{where}: longer than the limit of {LONGEST_LINE} characters")
        time = TIME.match(line)
        at = float(time[1].replace(",", ".")) if time else now + 1
        if not now <= at <= LATEST_S:
            problem = f"is earlier than {now:g}, the time so far" if at < now else "is too large"
            raise InputError(
                f"{where}: the time {at:g} {problem}; a leading number is always the time"
            )
        now, line = at, line[time.end() :] if time else line
        label, speaker = SPEAKER.match(line), None
        if label and plain(label[1]) in by_name:
            speaker, line = by_name[plain(label[1])], line[label.end() :]
        elif label and _meant_as_name(label[1], by_name):
            advice = "; write times in seconds, as in 65.5" if label[1][0].isdigit() else ""
            raise InputError(
                f"{where}: {label[1]!r} is not one of the players ({', '.join(players)}){advice}"
            )
        look = Look(Span(now, now), (Guess(line, 1.0),))
        events.append(Heard(look, speaker, typed=True) if line else Tick(now))
    if not events:
        raise InputError(f"{source}: the script is empty")
    return events


def _meant_as_name(label: str, names: dict[str, str]) -> bool:
    """A colon may also be part of what was said: "referee: pause", "my answer is: kiwi"."""
    if plain(label).partition(" ")[0] in ("ref", "referee"):
        return False
    if " " not in label.strip() or label[0].isdigit():  # a time in a form that is not understood
        return True
    return bool(difflib.get_close_matches(plain(label), names, 1, MISSPELT_NAME))
