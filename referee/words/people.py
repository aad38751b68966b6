"""Which player some words mean: a name, a seat number, or "me"."""

import re
from functools import lru_cache
from itertools import chain

from referee.words.frequency import zipf
from referee.words.sounds.likeness import difference
from referee.words.text import plain, word_set

NAME_DIFFERENCE = 0.34  # share of its sounds by which a name in a command may be misheard
OTHER_INITIAL = 1.4  # how much further off a name is that starts differently: Zed is not Dev
BARE_NAME_DIFFERENCE = 0.1  # without "referee" before it, "cod" must not pass for Bob
CLEAR_LEAD = 0.1  # over the next most alike name
EVERYDAY_ZIPF = 5.0  # such a word is no nickname: "So, ..." does not call Sophie
SEATS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
SEATS_MISHEARD = {"won": "one", "to": "two", "too": "two", "for": "four", "ate": "eight"}
PET_NAME = re.compile(r"(\w)\1(?:y|ie)$")  # "Daddy", "Bobby"
MYSELF = word_set("me i my myself i'm")
# Short words lie near short names: "penalty on..." is not a penalty for Ann.
NOT_NAMES = word_set("""
    a the on in at to for of it is he she we you they him her them that this then than when what
    who am are not no now one all any can had has have bomb card man ban add
""")


def player_in(
    text: str, names: list[str], speaker: str | None = None, leeway: float = NAME_DIFFERENCE
) -> str | None:
    whole = plain(text)
    said = whole.removesuffix("'s")
    if exact := [name for name in names if plain(name) in (whole, said)]:
        return exact[0]
    if said in MYSELF:
        return speaker
    seat = re.sub(r"^(?:(?:seat|player|number) )+", "", said)
    seat = SEATS_MISHEARD.get(seat, seat) if seat != said else seat
    if seat in SEATS:
        return dict(zip(SEATS, names, strict=False)).get(seat)
    if not said or NOT_NAMES.intersection(said.split()):
        return None
    best, second, *_ = sorted((_apart(said, name), name) for name in names)
    return best[1] if best[0] <= leeway and second[0] - best[0] > CLEAR_LEAD else None


@lru_cache(maxsize=5_000)
def named_by(word: str, names: tuple[str, ...], capital: bool = False) -> str:
    """The player whose name, or first name, this word of a line is or sounds just like."""
    said = word.removesuffix("'s")
    forms = word, said, PET_NAME.sub(r"\1", said)
    exact = (name for name in names if plain(name).partition(" ")[0] in forms)
    alike = (name for name in names if _apart(said, name) <= BARE_NAME_DIFFERENCE)
    short = (name for name in names if capital and _is_short_for(said, plain(name)))
    return next(exact, "") or ("" if said in NOT_NAMES else next(chain(alike, short), ""))


def _is_short_for(said: str, name: str) -> bool:
    """Either way round: "Han" for Hannah, and "Walter" for Walt."""
    longer = said.startswith(name) and len(said) <= 1.5 * len(name)
    return (longer or name.startswith(said)) and zipf(said) < EVERYDAY_ZIPF


def _apart(said: str, name: str) -> float:
    """Mary Jane also answers to Mary. A name is never misheard as more than one word more."""
    words = plain(name).split()
    if said.count(" ") > len(words):
        return 1.0
    apart = min(difference(said, form) for form in (" ".join(words), *words[:1]))
    return apart if plain(name).startswith(said[0]) else apart * OTHER_INITIAL
