"""When an answer that a list lacks is surely no member of the category.

That a list lacks a word proves nothing. The word must be well known as something else, and
nothing that it can mean may resemble the members.
"""

from collections.abc import Container
from functools import cache, lru_cache

from referee.words import lexicon
from referee.words.categories.catalogue import Home, built_in, homes
from referee.words.categories.meanings import is_ordinary_word, kinds
from referee.words.categories.members import Roster
from referee.words.categories.profiles import VAGUE, Profile, profile_of
from referee.words.categories.relations import related, with_included
from referee.words.frequency import zipf
from referee.words.inflection import bare_words
from referee.words.text import plain, word_set

WELL_COVERED = 12  # members; a shorter open list is only a sample
WELL_KNOWN_ZIPF = 3.3  # for a word that is in WordNet alone
PROTOTYPE_RANK = 40  # lists put the most often said first
EARLIEST_RANK = 10
USUAL_NAME_RANK = 300  # further down, first names are other words: France, Apple
MANY_KINDS = 4  # a word with this many kinds of sense may well have one more
OVERLAP_SHARE = 0.12  # of another list's first members
OVERLAP_LEAST = 3  # fewer may be puns: orange, date
OVERLAP_ALIKE = 2  # one may be a rare sense: a tuna is also a cactus

# Kinds of word that many categories use as terms of their own.
ABSTRACT = word_set("act attribute cognition communication entity event group relation state")
# Anything can be red, and any word can be a title. A list with no realm is the table's own.
NEVER_SURE = frozenset({"mixed", "titles", ""})
# Realms whose members are proper names, many of them also the name of something else.
NAMED = word_set("brands characters names people places titles")
GOODS = word_set("food drink clothes things vehicles")  # realms whose members have brands
# Realms whose members are too various for WordNet's kinds to rule a word out, but for these.
MAN_MADE = word_set("things buildings vehicles clothes arts games ideas")
NATURAL = word_set("mammal bird fish reptile insect animal plant tree flower fruit vegetable food")
EDIBLE = word_set("food drink")
GROWN = word_set("fruit vegetable seasoning plant tree")  # kinds that nobody manufactures
ORIGINS = word_set("nationalities holidays diets")  # a dish may be named after any of these
# Realms with no sharp border between them.
NEIGHBOURS = (
    word_set("food drink plants"),
    word_set("science nature"),
    word_set("sport games"),
    word_set("buildings places"),
    word_set("names people characters"),
)


def is_covered(roster: Roster) -> bool:
    """Whether the lists know the category well enough to refuse an answer."""
    written = sum(len(entry.members) for entry in roster.family.values())
    broad = written >= WELL_COVERED or any(entry.names for entry in roster.family.values())
    return bool(roster.entries) and all(
        entry.listing == "complete" or (broad and entry.realm not in NEVER_SURE)
        for entry in roster.entries
    )


def known_as(roster: Roster, answer: str, complete: bool) -> str:
    """What an unlisted answer is instead ("listed under fruit"); empty if it might belong."""
    if barred := _barring(roster, answer):
        return f"listed under {built_in()[barred[0].title].title}"
    if not is_covered(roster) or may_be_variety(roster, answer) or is_asked(roster, answer):
        return ""
    senses = kinds(answer)
    lists = _true_homes(answer, senses)
    common = bool(senses) and senses[0] not in VAGUE and _is_common(answer)
    if not lists and not common:
        return ""
    if not complete:
        rivals = [home for home in lists if _excludes(home, roster, senses)]
        if not rivals and (_might_belong(roster, lists, senses) or _might_name(roster, answer)):
            return ""
        lists = rivals or lists
    return f"listed under {built_in()[lists[0].title].title}" if lists else "a common word"


def may_be_variety(roster: Roster, answer: str) -> bool:
    """Whether the answer is of a sort after which members are named: kale for juices."""
    return _is_among(with_included(related("maybe", _titles(roster))), answer)


def is_asked(roster: Roster, answer: str) -> bool:
    """Whether the answer is of a sort that this topic leaves to the table."""
    return _is_among(with_included(related("asks", _titles(roster))), answer)


def _barring(roster: Roster, answer: str) -> list[Home]:
    """The answer's places in lists that each list of the topic refuses."""
    barred = [related("not", [title]) for title in _titles(roster)]
    return [home for home in homes(answer) if barred and all(home.title in one for one in barred)]


def _titles(roster: Roster) -> list[str]:
    return [plain(entry.title) for entry in roster.entries]


def _is_among(titles: Container[str], answer: str) -> bool:
    return any(home.title in titles and not _is_borrowed(home, answer) for home in homes(answer))


def _is_borrowed(home: Home, answer: str) -> bool:
    """Whether a list holds the word only in a side sense, as sports hold "hammer"."""
    senses = kinds(answer)
    side = bool(senses) and _own_profile(home.title).main not in senses
    return side and _realm(home) not in NAMED | EDIBLE | NEVER_SURE


def _might_name(roster: Roster, answer: str) -> bool:
    """Whether a name may stand for a member: a brand of the trade, a character or an origin."""
    realms = {entry.realm for entry in roster.entries}
    made = _profile(roster).main not in GROWN
    for home in homes(answer):
        if made and _realm(home) == "brands" and realms & _trades().get(home.title, set()):
            return True
        if _realm(home) == "characters" and "animals" in realms and not is_ordinary_word(answer):
            return True
        if _realm(home) == "names" and "characters" in realms and home.rank < USUAL_NAME_RANK:
            return True
        if made and realms & EDIBLE and (_realm(home) == "places" or home.title in ORIGINS):
            return True
    return False


@cache
def _trades() -> dict[str, set[str]]:
    """For a list of brands, the realms of the goods that take it."""
    found: dict[str, set[str]] = {"brands": set(GOODS)}
    for title, entry in built_in().items():
        for brands in related("takes", [title]) + related("maybe", [title]):
            found.setdefault(brands, set()).update(GOODS & {entry.realm})
    return found


def _true_homes(answer: str, senses: tuple[str, ...]) -> list[Home]:
    """The lists that say what a word is, the most telling first. Toys only borrow "tractor"."""
    lists = [home for home in homes(answer) if _realm(home) != "mixed"]
    own = [home for home in lists if _own_profile(home.title).main in senses]
    if any(_realm(home) not in NAMED for home in own):
        lists = own + [home for home in lists if home not in own and _realm(home) in NAMED]
    return sorted(lists, key=lambda home: (_realm(home) in NAMED, home not in own, home.rank))


def _might_belong(roster: Roster, lists: list[Home], senses: tuple[str, ...]) -> bool:
    profile, realms = _profile(roster), {entry.realm for entry in roster.entries}
    if any(_realm(home) in realms or _overlaps(roster, home.title, senses) for home in lists):
        return True
    if profile.native.intersection(senses) or profile.usual.intersection(senses[:1]):
        return True
    if not lists:
        unbounded = profile.named or bool(realms & MAN_MADE) and senses[0] not in NATURAL
        return unbounded or len(senses) >= MANY_KINDS or senses[0] in ABSTRACT
    if not _says_what_it_is(lists, senses):
        return True
    first_to_mind = _comes_first_to_mind(lists, senses)
    if _realm(lists[0]) in NAMED:
        # Names are shared freely: Mercedes is a car and a girl, Jordan a country and a shoe.
        return profile.named or not first_to_mind or _realm(lists[0]) == "titles"
    # Any word may be a brand or a town. Only those that first come to mind elsewhere are safe.
    nearby = {realm for group in NEIGHBOURS if group & realms for realm in group}
    open_ended = profile.named or profile.borrows or _realm(lists[0]) in nearby
    return (open_ended or len(senses) >= MANY_KINDS) and not first_to_mind


def _comes_first_to_mind(lists: list[Home], senses: tuple[str, ...]) -> bool:
    """In a short list every member ranks high, and a word of many senses is easily borrowed."""
    if len(senses) >= MANY_KINDS:
        return lists[0].rank < EARLIEST_RANK
    size = len(built_in()[lists[0].title].members)
    return lists[0].rank < max(EARLIEST_RANK, min(PROTOTYPE_RANK, size // 2))


def _says_what_it_is(lists: list[Home], senses: tuple[str, ...]) -> bool:
    """That salads list "wedge" and drugs "speed" says little about words of so many meanings."""
    usual = any(_own_profile(home.title).main in senses[:2] for home in lists)
    return usual or len(senses) < MANY_KINDS - 1


def _overlaps(roster: Roster, title: str, senses: tuple[str, ...]) -> bool:
    """Whether so many of another list's members belong here that one more like them might.

    Salads hold tuna and chicken, which makes no animal of a carrot.
    """
    shared = _shared(roster, title)
    first = min(PROTOTYPE_RANK, len(built_in()[title].members))
    if len(shared) < max(OVERLAP_SHARE * first, OVERLAP_LEAST):
        return False
    telling = set(senses) - VAGUE
    alike = sum(not telling.isdisjoint(kinds(name) or senses) for name in shared)
    return not telling or alike >= OVERLAP_ALIKE


@lru_cache(maxsize=1024)
def _shared(roster: Roster, title: str) -> list[str]:
    own = {member for member in roster.own if member.common}
    names = (forms[0] for forms in built_in()[title].members[:PROTOTYPE_RANK])
    return [name for name in names if roster.spelt(name) in own]


def is_byword(answer: str) -> bool:
    """Whether a word is among the very first examples of the kind that it usually names."""
    senses = kinds(answer)
    lists = _true_homes(answer, senses)
    own = bool(lists) and _own_profile(lists[0].title).main in senses
    return own and lists[0].rank < EARLIEST_RANK and len(senses) < MANY_KINDS


def _excludes(home: Home, roster: Roster, senses: tuple[str, ...]) -> bool:
    """Whether being in this list rules a word out, with no sense of it speaking against that."""
    if not all(home.title in rivals().get(plain(entry.title), ()) for entry in roster.entries):
        return False
    main = _profile(roster).main
    return main not in senses or main in _own_profile(home.title).native or _realm(home) == "brands"


def _is_common(answer: str) -> bool:
    words = bare_words(answer)
    return len(words) == 1 and zipf(words[0]) >= WELL_KNOWN_ZIPF


def _realm(home: Home) -> str:
    return built_in()[home.title].realm


@lru_cache(maxsize=32)
def _profile(roster: Roster) -> Profile:
    return profile_of([member.name for member in roster.own if member.common], roster.nouns)


@cache
def _own_profile(title: str) -> Profile:
    return profile_of([forms[0] for forms in built_in()[title].members[:PROTOTYPE_RANK]])


@cache
def rivals() -> dict[str, set[str]]:
    """For a title, the titles whose members cannot also be its own: no bird is a fish."""
    found: dict[str, set[str]] = {}
    earlier: list[str] = []
    for line in lexicon.read_lines(lexicon.BUILT_IN / "rivals.txt"):
        if line.key == "[":
            earlier = []
            continue
        titles = [plain(names[0]) for names in lexicon.entries(line)]
        for title in titles:
            found.setdefault(title, set()).update(earlier)
        for title in earlier:
            found[title].update(titles)
        earlier += titles
    return found
