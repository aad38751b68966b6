"""Who was named in Name Game, and how the name is spelt, which decides the next letter."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from referee.words import lexicon
from referee.words.categories.catalogue import first_names_listed
from referee.words.categories.meanings import PROPER, is_ordinary_word, kinds, kinds_as_spelt
from referee.words.categories.profiles import VAGUE
from referee.words.finding import Finding, Fit
from referee.words.frequency import zipf
from referee.words.names.name_lists import Name as Name
from referee.words.names.name_lists import listings, nicknames
from referee.words.names.name_parts import (
    LINKS,
    PARTICLES,
    SUFFIXES,
    TITLES,
    closing_letters,
    core,
    opening_letters,
    parts,
)
from referee.words.sounds.pronunciation import in_dictionary, pronunciations
from referee.words.text import plain, tokens, word_set

CANDIDATE_SPELLING = 68  # rapidfuzz ratio; loose, because every candidate is then checked by sound
ACCEPTED = "accepted by the table"  # the heading of remembered names
CANDIDATES = 8
MAX_WORDS = 8
COMMON_SURNAME_ZIPF = 3.7  # William Smith is anybody, whereas Thomas Hanks is Tom
WORDLIKE_ZIPF = 5.4  # a first name this common is mostly used as a word: will, may
MISSPELLING_ZIPF = 2.8  # a commoner word is a name of its own, not a slip for another
LETTERS_PER_SLIP = 6  # one wrong letter makes a short name somebody else's
TALK = word_set("""
    i you he she it we they me him her us them my your his our their this that these those a an
    is are was were am be been has have had does did not no yes yeah oh um uh okay ok what who why
    how when where which but or if to in on at for with up out off there here please sorry thanks
    again just too very wait got go goes get said say says think know turn next was can could
""")


@dataclass(frozen=True)
class _Index:
    by_key: dict[str, tuple[Name, str]]  # each with the form that gave the key
    keys: list[str]
    first_names: frozenset[str]
    surnames: frozenset[str]


def all_names() -> tuple[Name, ...]:
    """Everybody listed, the user's own included."""
    return tuple(listing.name for listing in listings())


def find_name(text: str) -> Name | None:
    """The listed person whom this text names, however it is spelt."""
    found = _match(text)
    return found[0] if found else None


def spell(text: str) -> str:
    """The form that was said, correctly spelt; the text itself for an unlisted name."""
    found = _match(text)
    return found[1] if found else text


def first_letter(name: Name | str) -> str:
    """The letter that a name answers to; empty if it has none."""
    return "".join(first_letters(name)[:1])


def first_letters(name: Name | str) -> tuple[str, ...]:
    """`first_letter`, and then any other that a table would allow: D and S for Dr Seuss."""
    if isinstance(name, Name):
        return opening_letters(name.full)
    return tuple(dict.fromkeys(opening_letters(spell(name)) + _title_letter(name)))


def last_letters(name: Name | str) -> tuple[str, ...]:
    """The letter that a name asks for, and then any other that a table would allow."""
    written = name.full if isinstance(name, Name) else spell(name)
    return closing_letters(written, _index().first_names)


def is_first_name(word: str) -> bool:
    """Whether people are called this. Many first names are ordinary words too: Will, Rose."""
    return plain(word) in _index().first_names


def is_single_name(text: str) -> bool:
    """Whether this is one name alone: a star such as Madonna, a first name or a famous surname."""
    words, index = parts(text), _index()
    if len(words) != 1 or words[0] in TALK or len(words[0]) == 1:  # a letter is being thought of
        return False
    if _key(text) in index.by_key or words[0] in index.first_names:
        return True
    return words[0] in index.surnames and not is_ordinary_word(words[0])


def looks_like_name(text: str) -> bool:
    """Whether two to four words could be a person, listed or not, rather than table talk."""
    words, index = core(text), _index()
    if len(words) > 1 and find_name(text):
        return True
    words = words[:1] + [word for word in words[1:] if word not in PARTICLES | LINKS]
    if not 2 <= len(words) <= 4 or any(_is_talk(word) for word in words):
        return False
    first, last = words[0], words[-1]
    if last in index.surnames or not is_ordinary_word(last):
        return first in index.first_names or first in TITLES or not is_ordinary_word(first)
    # After a first name almost any noun is a surname, but "Bob, hurry" is talk.
    is_noun = bool(kinds(last)) and kinds(last)[0] not in VAGUE
    return is_noun and first in index.first_names and zipf(first) < WORDLIKE_ZIPF


def famous(text: str) -> Finding:
    """YES for a listed first and last name. An unlisted full name is UNSURE, never NO."""
    found = _match(text)
    if found and len(parts(found[1])) > 1:
        return Finding(Fit.YES, f"{found[1]} is a famous name", found[0].full)
    if found and (len(parts(text)) > 1 or len(tokens(found[1])) > 1 or found[1].isupper()):
        return Finding(Fit.UNSURE, f"{found[1]} is famous, but may be one name", found[0].full)
    if found:
        return Finding(Fit.NO, f"{found[1]} is only one name", found[0].full)
    if len(tokens(text)) > 1:
        return Finding(Fit.UNSURE, f"{text.strip()} is not in the lists of names")
    if not tokens(text) or not plain(text).isascii():  # some scripts put no space in a name
        return Finding(Fit.UNSURE, "no name that can be read")
    return Finding(Fit.NO, f"{text.strip()} is not a first and last name")


def remember_name(text: str) -> bool:
    """Keep a name that the table accepted. False if it was known."""
    entry = lexicon.as_entry(text)
    is_new = bool(tokens(entry)) and not find_name(entry)
    if is_new:
        lexicon.append_remembered("names", ACCEPTED, _as_listed(entry))
    return is_new


def forget_name(text: str) -> None:
    """Take back what `remember_name` kept."""
    lexicon.remove_remembered("names", ACCEPTED, _as_listed(lexicon.as_entry(text)))


def _as_listed(entry: str) -> str:
    prefix = "" if len(parts(entry)) > 1 else "single: "
    return prefix + (entry.title() if entry.islower() else entry)


def same_but_for_spelling(first: str, second: str) -> bool:
    """Whether two names, listed or not, are one name written in two ways."""
    ones, others = tokens(" ".join(core(first))), tokens(" ".join(core(second)))
    if len(ones) == len(others) and all(map(_same_word, ones, others)):
        return bool(ones)
    return bool(_sounds(" ".join(ones)) & _sounds(" ".join(others)))


def _title_letter(text: str) -> tuple[str, ...]:
    return tuple(word[0].upper() for word in parts(text)[:1] if word in TITLES)


def _is_talk(word: str) -> bool:
    return word in TALK - {"a"} or bool(re.search(r"'(s|t|m|d|ll|re|ve)$", word))


def _key(text: str) -> str:
    short = {"junior": "jr", "senior": "sr", "doctor": "dr", "mister": "mr", "saint": "st"}
    return "".join(short.get(word, word) for word in tokens(text)).replace("'", "")


@lexicon.cached("names", "pronunciations", size=4096)
def _match(text: str) -> tuple[Name, str] | None:
    words, index = core(text), _index()
    if not 0 < len(words) <= MAX_WORDS:
        return None
    untitled = parts(text)[parts(text).index(words[0]) :]
    for key in (_key(text), _key(" ".join(untitled)), _key(" ".join(words))):
        if key in index.by_key:
            return index.by_key[key]
    return _by_sound(" ".join(words)) or _by_nickname(words)


def _by_sound(text: str) -> tuple[Name, str] | None:
    index = _index()
    close = process.extract(
        _key(text), index.keys, scorer=fuzz.ratio, limit=CANDIDATES, score_cutoff=CANDIDATE_SPELLING
    )
    for key, _, _ in close:
        name, form = index.by_key[key]
        # One word is too little to go on: "share" is not Cher.
        if (" " in text or not in_dictionary(text)) and same_but_for_spelling(text, form):
            return name, form
    return None


def _by_nickname(words: list[str]) -> tuple[Name, str] | None:
    if len(words) < 2 or zipf(words[-1]) >= COMMON_SURNAME_ZIPF:
        return None
    for other in sorted(nicknames().get(words[0], ())):
        if found := _index().by_key.get(_key(" ".join([other, *words[1:]]))):
            # The letter goes by the name that was said, so the first name stays.
            return found[0], f"{words[0].title()} {found[1].partition(' ')[2]}"
    return None


def _same_word(heard: str, listed: str) -> bool:
    if heard == listed or _sounds(heard) & _sounds(listed):
        return True
    if len(heard) > 4 and heard[0] == listed[0] and sorted(heard) == sorted(listed):
        return OSA.distance(heard, listed) == 1  # Kiera, Keira
    if zipf(heard) >= MISSPELLING_ZIPF or is_first_name(heard) or heard in _index().surnames:
        return False
    slips = OSA.distance(_undoubled(heard), _undoubled(listed))
    return slips <= len(listed) // LETTERS_PER_SLIP and _consonants(heard) == _consonants(listed)


def _undoubled(word: str) -> str:
    return re.sub(r"([^aeiou])\1", r"\1", word)


def _consonants(word: str) -> str:
    return re.sub(r"[aeiouyh']", "", _undoubled(word).replace("z", "s").replace("k", "c"))


def _sounds(text: str) -> set[str]:
    """Pronunciations with the weak vowels levelled and sounds that run together written once."""
    spelt = (" ".join(phones) for phones in pronunciations(text))
    levelled = (re.sub(r"(AH|IH|EH|AE|AA)0", "AH", one).replace("AO", "AA") for one in spelt)
    return {re.sub(r"\b(\w+) \1\b", r"\1", re.sub(r"\d", "", one)) for one in levelled}


@lexicon.cached("names")
def _index() -> _Index:
    by_key: dict[str, tuple[Name, str]] = {}
    shortened: dict[str, tuple[Name, str]] = {}
    first_names, surnames = set(first_names_listed()) | set(nicknames()), set()
    for name, _, _, single in listings():
        for form in name.forms:
            by_key.setdefault(_key(form), (name, form))
        words = name.full.lower().replace(".", "").split()
        if len(words) > 2 and (words[0] in TITLES or words[-1] in SUFFIXES):
            shortened.setdefault(_key(" ".join(core(name.full))), (name, name.full))
        if len(words) > 1 and not single:
            surnames.add(plain(words[-1]))
            senses = kinds_as_spelt(first := plain(words[0]))
            if first not in TITLES and (not senses or senses[0].startswith(PROPER)):
                first_names.add(first)
    by_key = shortened | by_key
    return _Index(by_key, list(by_key), frozenset(first_names - TALK), frozenset(surnames))
