"""Whether an answer fits a category."""

from dataclasses import dataclass

from referee.words import lexicon
from referee.words.categories.catalogue import catalogue, homes
from referee.words.categories.letters import has_initial
from referee.words.categories.meanings import kinds
from referee.words.categories.members import Member as Member
from referee.words.categories.members import Roster, roster
from referee.words.categories.outsiders import (
    NAMED,
    is_asked,
    is_byword,
    is_covered,
    known_as,
    may_be_variety,
)
from referee.words.categories.topics import find_topic, without_lead_in
from referee.words.finding import Finding, Fit
from referee.words.inflection import bare_words
from referee.words.text import plain, word_set

MAX_WORDS = 6  # more is a sentence, in which a member may only be mentioned
BROAD = 250  # members
# Words after a member that leave it the same kind of thing: "polar bear cub".
SAME_KIND = word_set("cub cubs pup puppy kitten chick calf foal slice slices")
# Words before a member that make it something else: "toy soldier", "not a cat".
OTHER_KIND = word_set("toy fake stuffed plastic rubber not no isnt and or without")


@dataclass(frozen=True)
class Category:
    """A category as the referee understood it. It sees answers remembered after it was found."""

    titles: tuple[str, ...]  # plain; two for "fruit and vegetables", none for "P words"
    exact: bool = True  # False if the table chose a narrowing of this list
    loose: bool = False  # the narrowing may admit answers unlike any in the list
    initial: str = ""  # the letter that every answer must start with
    foreign: bool = False  # narrowed to a country, most of whose answers the list will lack
    unqualified: bool = False  # "presidents": the list is of one sort only, however complete

    @property
    def title(self) -> str:
        """How the referee names the list aloud."""
        if not self.titles:
            return f"words that start with {' '.join(self.initial.upper())}"
        return " and ".join(entry.title for entry in roster(self.titles).entries)

    @property
    def complete(self) -> bool:
        """Whether the list holds every member there is."""
        entries = roster(self.titles).entries
        whole = all(entry.listing == "complete" for entry in entries)
        return bool(entries) and whole and not self.unqualified

    @property
    def covered(self) -> bool:
        """Whether the referee can refuse any answer by itself. If not, fit is the table's call.

        A narrowing by adjective or place ("red fruit") can still refuse. One by noun cannot.
        """
        return bool(self.initial) or _list_can_refuse(self)

    @property
    def members(self) -> tuple[Member, ...]:
        """The list's own members, then those of included lists, then those from packages."""
        return roster(self.titles).members

    def rank(self, member: Member) -> int:
        """How many members are likelier answers."""
        ranks = roster(self.titles).ranks
        return ranks.get(member, len(ranks))

    def member(self, answer: str) -> Member | None:
        """The member that an answer names, by lemma, alias, spacing, sound or variant spelling."""
        return _member(self.titles, answer)


@lexicon.cached("categories", size=256)
def find_category(spoken: str) -> Category | None:
    """The category that these words name, or the wider one that they narrow, or None."""
    topic = find_topic(spoken)
    return Category(*topic) if topic else None


@lexicon.cached("categories", "names", "pronunciations", size=4096)
def fits(category: Category | None, answer: str) -> Finding:
    """NO only if the category is well covered and the answer is well known as something else."""
    if category is None:
        return Finding(Fit.UNSURE, "there is no list for this category")
    if not plain(answer):
        return Finding(Fit.UNSURE, "no answer")
    return _fits_letter(category, answer) if category.initial else _fits_list(category, answer)


def is_doubtful(category: Category | None, answer: str) -> bool:
    """Whether an UNSURE answer is worth a question to the table. If not, they may challenge it."""
    if category is None:
        return False
    listed = roster(category.titles)
    if category.initial:
        return True
    if may_be_variety(listed, answer):
        return False
    if category.member(answer):
        return True
    if not category.covered:
        return category.exact and is_asked(listed, answer)
    if _is_compound(listed, answer):
        return False
    return not category.foreign or bool(homes(answer) or kinds(answer))


def _list_can_refuse(category: Category) -> bool:
    return not category.loose and is_covered(roster(category.titles))


def _fits_letter(category: Category, answer: str) -> Finding:
    letter = has_initial(answer, category.initial)
    if not category.titles:
        return letter
    listed = _fits_list(category, answer)
    if listed.fit is Fit.NO:
        return listed
    if letter.fit is Fit.YES:
        return listed if listed.match or _list_can_refuse(category) else letter
    # The recogniser may have misspelt a member, or a player shortened one.
    if listed.match and has_initial(listed.match, category.initial).fit is not Fit.NO:
        return Finding(Fit.UNSURE, letter.why, listed.match)
    return letter


def _fits_list(category: Category, answer: str) -> Finding:
    said, listed, title = plain(answer), roster(category.titles), category.title
    member = category.member(answer) or _modified(listed, category, answer)
    if member:
        return _judge_member(category, member)
    if _mentions_member(listed, category, answer):
        return Finding(Fit.UNSURE, f"{said} is not listed under {title}, but something like it is")
    if not category.loose and (instead := known_as(listed, answer, category.complete)):
        return Finding(Fit.NO, f"{said} is {instead}, and not listed under {title}")
    return Finding(Fit.UNSURE, f"{said} is not listed under {title}")


def remember(category_title: str, answer: str) -> bool:
    """Keep an answer that the table accepted, in the user's folder. False if nothing was new."""
    category, entry = find_category(category_title), lexicon.as_entry(answer)
    heading = _heading(category_title)
    if not heading or not plain(entry) or fits(category, answer).fit is Fit.YES:
        return False
    if category and category.initial and has_initial(answer, category.initial).fit is not Fit.YES:
        return False  # the table let a letter pass, which says nothing about any list
    # Which half it belongs to is unknown, so a pair becomes a list of its own.
    pair = category.titles if category and len(category.titles) > 1 else ()
    lexicon.append_remembered("categories", heading, entry, includes=pair)
    return True


def forget(category_title: str, answer: str) -> None:
    """Take back what `remember` kept. No other file of the user's is touched."""
    lexicon.remove_remembered("categories", _heading(category_title), lexicon.as_entry(answer))


def _heading(category_title: str) -> str:
    category = find_category(category_title)
    return category.title if category else without_lead_in(category_title)


@lexicon.cached("categories", "names", "pronunciations", size=4096)
def _member(titles: tuple[str, ...], answer: str) -> Member | None:
    return roster(titles).find(answer)


def _judge_member(category: Category, member: Member) -> Finding:
    name, title = member.name, category.title
    if member.arguable:
        return Finding(Fit.UNSURE, f"whether {name} belongs under {title} is arguable", name)
    rest = "" if category.exact else "; the rest is for the table to judge"
    return Finding(Fit.YES, f"{name} is listed under {title}{rest}", name)


def _modified(listed: Roster, category: Category, answer: str) -> Member | None:
    """The member inside a longer answer: "green apple", "Ford Mustang", "Paris, France"."""
    words = bare_words(answer)
    if not 1 < len(words) <= MAX_WORDS or OTHER_KIND.intersection(words):
        return None
    realms = {entry.realm for entry in listed.entries}
    elsewhere = {catalogue()[home.title].realm for home in homes(answer)} - {"mixed"}
    spare = listed.nouns | SAME_KIND | {"of", "the"}
    named = category.complete or bool(realms & NAMED)
    for size in range(len(words) - 1, 0, -1):
        for start in range(len(words) - size, -1, -1):
            member = listed.spelt(" ".join(words[start : start + size]))
            before, after = set(words[:start]) - spare, set(words[start + size :]) - spare
            if member is None:
                continue
            if not before and not after:
                return member
            if "places" in realms and not before and _is_region(words[start + size :]):
                return member
            if "brands" in realms and not before and not kinds(answer):
                return member
            # New Mexico is no country, and a hot dog no animal.
            if not after and not named and _keeps_its_kind(answer, member, realms, elsewhere):
                return member
    return None


def _is_region(words: list[str]) -> bool:
    return any(home.title in ("countries", "us states") for home in homes(" ".join(words)))


def _keeps_its_kind(answer: str, member: Member, realms: set[str], elsewhere: set[str]) -> bool:
    if not member.common or (elsewhere and not elsewhere & realms):
        return False
    return not kinds(answer) or kinds(answer)[0] in kinds(member.name)


def _mentions_member(listed: Roster, category: Category, answer: str) -> bool:
    """Whether an answer holds a member or is part of one, so that the table may mean that one."""
    words = bare_words(answer)
    if category.complete and homes(answer) and len(words) > 1:
        return False
    if listed.nouns.issuperset(words):
        return True
    # "Lemon" is short for a shark among sharks, but "banana" for no slug among all animals.
    broad = len(listed.members) > BROAD and not any(e.realm in NAMED for e in listed.entries)
    if listed.words.issuperset(words) and not (broad and is_byword(answer)):
        return True
    if not category.complete and listed.has_lookalike(answer):
        return True
    if _is_compound(listed, answer):
        return True
    return len(words) > 1 and not homes(answer) and any(map(listed.spelt, words))


def _is_compound(listed: Roster, answer: str) -> bool:
    """Whether the answer and the topic make a known word: "tree" for houses."""
    return any(kinds(f"{answer} {noun}") or homes(f"{answer} {noun}") for noun in listed.heads)
