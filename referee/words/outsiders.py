"""When an answer that a list lacks is surely no member of the category.

That a list lacks a word proves nothing. The word must be well known as something else, and
nothing that it can mean may resemble the members.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from referee.words import lexicon
from referee.words.catalogue import Home, built_in, homes
from referee.words.frequency import zipf
from referee.words.inflection import bare_words
from referee.words.meanings import PROPER, kinds
from referee.words.roster import Roster
from referee.words.text import plain, word_set

WELL_COVERED = 20  # members; a shorter open list is only a sample
WELL_KNOWN_ZIPF = 3.3  # for a word that is in WordNet alone
PROTOTYPE_RANK = 40  # lists put the most often said first
NATIVE_SHARE = 0.30  # of the members have a sense of this kind: the category is about it
BORROWED_SHARE = 0.05  # of the members are usually of this kind: colours borrow from fruit
BORROWED_LEAST = 2
PROFILE_MEMBERS = 400

# Anything can be red, and any word can be a title.
NEVER_SURE = word_set("mixed titles")
# Realms whose members are proper names, many of them also the name of something else.
NAMED = word_set("brands characters names people places titles")
# Kinds that say nothing about what a word names.
VAGUE = word_set("verb adjective adverb")


@dataclass(frozen=True)
class _Profile:
    """The kinds of thing that a category holds."""

    main: str
    native: frozenset[str]
    borrowed: frozenset[str]
    named: bool


def known_as(roster: Roster, answer: str) -> str:
    """What an unlisted answer is instead ("listed under fruit"); empty if it might belong."""
    if not roster.entries or not all(_can_refuse(roster, entry.title) for entry in roster.entries):
        return ""
    lists = [home for home in homes(answer) if _realm(home) != "mixed"]
    lists.sort(key=lambda home: (_realm(home) in NAMED, home.rank))
    senses = kinds(answer)
    if lists:
        what = f"listed under {built_in()[lists[0].title].title}"
    elif senses and senses[0] not in VAGUE and _is_common(answer):
        what = "well known as something else"
    else:
        return ""
    if all(entry.listing == "complete" for entry in roster.entries):
        return what
    profile = _profile(roster)
    rivals = [home for home in lists if _are_rivals(roster, home.title)]
    if rivals and (profile.main not in senses or _shares_kind(rivals[0], profile)):
        return f"listed under {built_in()[rivals[0].title].title}"
    return "" if _might_belong(roster, profile, lists, senses) else what


def _might_belong(
    roster: Roster, profile: _Profile, lists: list[Home], senses: tuple[str, ...]
) -> bool:
    realms = {entry.realm for entry in roster.entries}
    if any(_realm(home) in realms for home in lists):
        return True
    if profile.native.intersection(senses) or profile.borrowed.intersection(senses[:1]):
        return True
    if profile.named:
        # Any word may be a brand or a town. Only the first that come to mind elsewhere are safe.
        return not any(home.rank < PROTOTYPE_RANK for home in lists)
    # A word known only as a title or a brand may be anything: Jenga, Jacuzzi, Frozen.
    return not senses and all(_realm(home) in ("titles", "brands") for home in lists)


def _can_refuse(roster: Roster, title: str) -> bool:
    entry = roster.family[plain(title)]
    if entry.listing == "complete":
        return True
    written = sum(len(one.members) for one in roster.family.values())
    return entry.realm not in NEVER_SURE | {""} and (written >= WELL_COVERED or bool(entry.names))


def _is_common(answer: str) -> bool:
    return zipf(" ".join(bare_words(answer))) >= WELL_KNOWN_ZIPF


def _realm(home: Home) -> str:
    return built_in()[home.title].realm


def _shares_kind(rival: Home, profile: _Profile) -> bool:
    """Whether WordNet cannot tell the rival's members from ours, so that its vote is void."""
    usual = Counter(kind for forms in built_in()[rival.title].members for kind in kinds(forms[0]))
    return usual[profile.main] >= NATIVE_SHARE * len(built_in()[rival.title].members)


@lru_cache(maxsize=32)
def _profile(roster: Roster) -> _Profile:
    names = [one.name for one in roster.members if one.common][:PROFILE_MEMBERS]
    senses = [found for name in names if (found := kinds(name))]
    # "Apple pie" shows that a pie may be named by a fruit.
    modifiers = [words[0] for name in names if _ends_in_noun(words := bare_words(name), roster)]
    held = Counter(kind for found in senses for kind in found if kind not in VAGUE)
    usual = Counter(found[0] for found in (*senses, *map(kinds, modifiers)) if found)
    least = max(BORROWED_LEAST, BORROWED_SHARE * len(names))
    main = held.most_common(1)[0][0] if held else ""
    return _Profile(
        main,
        frozenset(kind for kind, count in held.items() if count >= NATIVE_SHARE * len(senses)),
        frozenset(kind for kind, count in usual.items() if count >= least),
        named=main.startswith(PROPER) or sum(name[0].isupper() for name in names) > len(names) / 2,
    )


def _ends_in_noun(words: list[str], roster: Roster) -> bool:
    return len(words) == 2 and words[1] in roster.nouns


def _are_rivals(roster: Roster, title: str) -> bool:
    return all(title in rivals().get(plain(entry.title), ()) for entry in roster.entries)


@cache
def rivals() -> dict[str, set[str]]:
    """For a title, the titles whose members cannot also be its own: no bird is a fish."""
    found: dict[str, set[str]] = {}
    for line in lexicon.read_lines(lexicon.BUILT_IN / "rivals.txt"):
        if line.key == "[":
            sides: list[list[str]] = []
            continue
        titles = [plain(names[0]) for names in lexicon.entries(line)]
        for title in titles:
            for other in (other for side in sides for other in side):
                found.setdefault(title, set()).add(other)
                found.setdefault(other, set()).add(title)
        sides.append(titles)
    return found
