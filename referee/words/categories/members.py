"""All the members of one category, and finding an answer among them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.words import lexicon
from referee.words.categories.catalogue import Forms, Listing, catalogue, homes
from referee.words.categories.meanings import kinds
from referee.words.categories.relations import related, with_included
from referee.words.frequency import zipf
from referee.words.inflection import american, bare_words, gerunds, key, keys, singulars
from referee.words.names.name_lists import listings
from referee.words.names.name_parts import core
from referee.words.sounds.pronunciation import Phones, pronunciations, unstressed
from referee.words.text import plain, word_set

MISSPELLING_ZIPF = 2.8  # a commoner word is meant as it is written
EVERYDAY_ZIPF = 4.2  # a commoner word owes the rest to its other meanings
LETTERS_PER_SLIP = 6  # one wrong letter makes a short word another word
LOOKALIKE_LETTERS = 7  # for each letter by which a real word may be a slip for a member
SOUND_INDEX_MEMBERS = 2500  # pronouncing more than this would hold up a turn
ACTIVITIES = word_set("sport games arts ideas mixed")  # realms in which "swim" means "swimming"


@dataclass(frozen=True)
class Member:
    """One answer to a category. It is not `common` if only a package vouches for it."""

    name: str
    aliases: tuple[str, ...] = ()
    arguable: bool = False
    common: bool = True


class Roster:
    """The members of one or more titles, with those of the lists that they include."""

    def __init__(self, titles: tuple[str, ...]) -> None:
        self.entries = [catalogue()[title] for title in titles if title in catalogue()]
        # What the table accepted for a pair of lists is filed under their joint title.
        self.family = with_included((*titles, " and ".join(titles)))
        taken = with_included(related("takes", self.family))
        self.taken = {title: entry for title, entry in taken.items() if title not in self.family}
        self._by_key: dict[str, Member] = {}
        members = []
        for forms, arguable, common in self._listed():
            spellings = [key(form) for form in forms]
            member = self._by_key.get(spellings[0])
            if member is None and not common:  # else WordNet's "bean" would overrule "beans"
                member = self.spelt(forms[0])
            if member is None:
                member = Member(forms[0], forms[1:], arguable, common)
                members.append(member)
            for spelling in spellings:
                self._by_key.setdefault(spelling, member)
        self.own = tuple(members)  # what the topic is about; brands would blur its profile
        for forms in (forms for entry in self.taken.values() for forms in entry.members):
            self._take(forms, members)
        self.members = tuple(members)

    def _take(self, forms: Forms, members: list[Member]) -> None:
        """Add a member of a list that the topic takes. It overrules "arguable" and WordNet."""
        member = known = self._by_key.get(key(forms[0]))
        if member is None or member.arguable or not member.common:
            member = Member(forms[0], forms[1:])
            members.append(member)
        for spelling in map(key, forms):
            if self._by_key.get(spelling) in (None, known):
                self._by_key[spelling] = member

    def _listed(self) -> Iterator[tuple[Forms, bool, bool]]:
        """Forms, whether arguable and whether common. The first to list a word decides."""
        included = [entry for entry in self.family.values() if entry not in self.entries]
        accepted = {key(forms[0]) for entry in self.family.values() for forms in entry.added}
        for entry in self.entries:
            yield from ((forms, False, True) for forms in entry.members)
        for entry in self.entries:
            yield from ((forms, key(forms[0]) not in accepted, True) for forms in entry.arguable)
        for entry in included:
            yield from ((forms, False, True) for forms in entry.members)
        for entry in self.family.values():
            yield from ((forms, False, True) for forms in (*entry.added, *_famous(entry)))
        for entry in included:
            yield from ((forms, True, True) for forms in entry.arguable)
        for entry in self.family.values():
            yield from ((forms, False, False) for forms in entry.derived)

    def find(self, answer: str) -> Member | None:
        """The member that an answer names, by lemma, alias, sound or variant spelling."""
        return (
            self.spelt(answer)
            or self._completed(answer)
            or self._sounding(answer)
            or self._misspelt(answer)
        )

    def spelt(self, answer: str) -> Member | None:
        """The member listed under this spelling, in the singular or the plural."""
        return next((self._by_key[one] for one in keys(answer) if one in self._by_key), None)

    def has_lookalike(self, answer: str) -> bool:
        """Whether a long answer is spelt so like a member that it may be a slip for it."""
        return self._closest(key(answer), slips=len(key(answer)) // LOOKALIKE_LETTERS) is not None

    @cached_property
    def ranks(self) -> dict[Member, int]:
        """From 0 for the likeliest answer: an everyday word, early in whichever list holds it."""
        odds: dict[Member, float] = {}
        for entry in (*self.family.values(), *self.taken.values()):
            for place, forms in enumerate(entry.members):
                member = self._by_key[key(forms[0])]
                usual = min(zipf(member.name), EVERYDAY_ZIPF) - member.name.count(" ")
                odds[member] = max(odds.get(member, -math.inf), usual - math.log(place + 10))
        return {member: rank for rank, member in enumerate(sorted(odds, key=lambda m: -odds[m]))}

    @cached_property
    def nouns(self) -> frozenset[str]:
        """What the members are called in general: "tree" for trees."""
        names = [name for entry in self.entries for name in (entry.title, *entry.called)]
        words = {word for name in names for word in bare_words(name) if len(word) > 2}
        return frozenset(words.union(*map(singulars, words)))

    @cached_property
    def heads(self) -> list[str]:
        """The last word of each title and each name of one word, in the singular too."""
        lasts = [word for entry in self.entries for word in bare_words(entry.title)[-1:]]
        lasts += [plain(one) for entry in self.entries for one in entry.called if one.isalpha()]
        return [form for word in lasts for form in (*singulars(word), word)]

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word that occurs in a member."""
        forms = (form for one in self.own if one.common for form in (one.name, *one.aliases))
        return frozenset(word for form in forms for word in bare_words(form))

    def _completed(self, answer: str) -> Member | None:
        """The member of which the obvious part was left unsaid: "Erie" for Lake Erie."""
        words = bare_words(answer)
        if not words or not self.entries:
            return None
        spelling = "".join(words)
        tries = [one for noun in self.heads for one in (spelling + noun, noun + spelling)]
        # A dog is no dogfish: the part left out must be a word of its own.
        found = [one for one in map(self._by_key.get, tries) if one and " " in one.name]
        if self.entries[0].realm in ACTIVITIES:
            found += filter(None, map(self._by_key.get, gerunds(spelling)))
        return found[0] if found else self._short_forms.get(american(" ".join(words)))

    @cached_property
    def _short_forms(self) -> dict[str, Member]:
        """American spellings of British members, and the surnames of people."""
        found: dict[str, Member | None] = {}
        people = any(entry.realm == "people" for entry in self.entries)
        for member in self.members[:SOUND_INDEX_MEMBERS]:
            if people and member.name[0].isupper() and len(words := core(member.name)) > 1:
                found[words[-1]] = None if words[-1] in found else member  # which Roosevelt?
            elif member.name.islower():
                found[american(plain(member.name))] = member
        return {spelling: member for spelling, member in found.items() if member}

    def _sounding(self, answer: str) -> Member | None:
        """A recogniser cannot tell "pair" from "pear"."""
        words = bare_words(answer)
        for last in (*words[-1:], *singulars("".join(words[-1:]))[:1]):
            for phones in pronunciations(" ".join([*words[:-1], last]))[:1]:
                if member := self._by_sound.get(unstressed(phones)):
                    return member
        return None

    @cached_property
    def _by_sound(self) -> dict[Phones, Member]:
        found: dict[Phones, Member] = {}
        for member in self.members[:SOUND_INDEX_MEMBERS]:
            for form in (member.name, *member.aliases) if member.common else ():
                for phones in pronunciations(form):
                    found.setdefault(unstressed(phones), member)
        return found

    def _misspelt(self, answer: str) -> Member | None:
        slips = min(len(key(answer)) // LETTERS_PER_SLIP, 2)
        if not slips or homes(answer) or kinds(answer):
            return None
        if all(zipf(word) >= MISSPELLING_ZIPF for word in bare_words(answer)):
            return None
        return self._closest(key(answer), slips)

    def _closest(self, spelling: str, slips: int) -> Member | None:
        close = process.extractOne(
            spelling, self._by_key.keys(), scorer=OSA.distance, score_cutoff=slips
        )
        return self._by_key[close[0]] if close and close[0][:1] == spelling[:1] else None


@lexicon.cached("categories", "names", "pronunciations", size=32)
def roster(titles: tuple[str, ...]) -> Roster:
    """The roster of these plain titles taken together."""
    return Roster(titles)


def _famous(entry: Listing) -> list[Forms]:
    if not entry.names:
        return []
    groups = set(entry.names)
    return [one.name.forms for one in listings() if groups & {"all", one.file, one.heading}]
