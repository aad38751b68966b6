"""Match plain words against a wording: a sentence template with slots.

`(a|b)` is one of those, and `[a|b]` perhaps one. PLAYER and OTHER stand for a name or a seat
number, and TEXT for the command's own words. WORD and ANYTHING are passed over, and `<slot:...>`
keeps what it fits. A wording must fit all of the words, so talk about the game fits none.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from referee.words.people import NAME_DIFFERENCE, player_in

SLOTS = {"PLAYER": "<player:ANYTHING>", "OTHER": "<other:ANYTHING>", "TEXT": "<text:ANYTHING>"}
# A space is wherever words part, since what stands beside it may be left out.
SIGNS = {" ": "(?: |(?<= )|^|$)", "(": "(?:", "[": "(?:", "]": ")?", ">": ")"}
SIGNS |= {"WORD": r"\S+", "ANYTHING": r"\S.*?"}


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
            parts = {k.partition("_")[0]: part for k, part in match.groupdict().items() if part}
            people = parts.keys() & {"player", "other"}
            found = {slot: player_in(parts[slot], names, speaker, leeway) or "" for slot in people}
            if all(found.values()):
                yield parts | found


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    def translated(
        sign: re.Match[str],
    ) -> str:  # a slot may stand twice, but a group's name may not
        return f"(?P<{sign[1]}_{sign.start()}>" if sign[1] else SIGNS[sign[0]]

    wording = re.sub("|".join(SLOTS), lambda slot: SLOTS[slot[0]], wording)
    return re.compile(re.sub(r"<(\w+):|[][( >]|WORD|ANYTHING", translated, wording))
