"""Match plain words against a wording: a regular expression with slots.

PLAYER and OTHER stand for a name or a seat number, and TEXT for any words. A wording must fit all
of the words, so talk about the game fits none.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from referee.words.people import NAME_DIFFERENCE, player_in

SLOTS = {"PLAYER": "(?P<player>.+?)", "OTHER": "(?P<other>.+?)", "TEXT": "(?P<text>.+?)"}


def fits(
    wordings: Sequence[str],
    said: str,
    names: list[str],
    speaker: str | None = None,
    leeway: float = NAME_DIFFERENCE,
) -> Iterator[dict[str, str]]:
    """The slots of each wording that fits, if its people are at this table."""
    said = re.sub("^i'm (?=away|back|next|leaving|sitting|taking|going)", "i is ", said)
    for wording in wordings:
        if match := _pattern(wording).fullmatch(said):
            parts = {k.removesuffix("_too"): part for k, part in match.groupdict().items() if part}
            people = parts.keys() & {"player", "other"}
            found = {slot: player_in(parts[slot], names, speaker, leeway) or "" for slot in people}
            if all(found.values()):
                yield parts | found


def filled(wording: str, slot: str, pattern: str) -> str:
    """A slot may stand twice, on either side of a "|", but a group's name may not."""
    return wording.replace(slot, pattern, 1).replace(slot, pattern.replace(">", "_too>", 1), 1)


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    for slot, pattern in SLOTS.items():
        wording = filled(wording, slot, pattern)
    return re.compile(wording)
