"""What a judge of words answers."""

from dataclasses import dataclass
from enum import StrEnum


class Fit(StrEnum):
    """The answer to a question about words. Whatever a table could argue about is UNSURE."""

    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Finding:
    """An answer, its reason, and the listed member or name behind it, as the lexicon spells it."""

    fit: Fit
    why: str
    match: str = ""
