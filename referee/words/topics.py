"""From the way a category is spoken to the titles of its lists.

A wording is reduced to a head noun and its modifiers, so that "makes of car", "car brands" and
"auto makers" all become ({car}, brand). The same head with more modifiers is a narrowing.
"""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from referee.words import lexicon
from referee.words import topic_words as vocabulary
from referee.words.catalogue import catalogue, homes
from referee.words.inflection import american, singulars
from referee.words.meanings import kinds
from referee.words.pronunciation import homophones
from referee.words.text import plain

MAX_WORDS = 30
FAMOUS_REALMS = ("people", "places", "titles", "characters", "brands")


class Shape(NamedTuple):
    """What is left of a wording once its grammar is gone."""

    modifiers: frozenset[str]
    head: str


class Topic(NamedTuple):
    """The lists behind a wording. A `loose` topic may have answers unlike any in its lists."""

    titles: tuple[str, ...]
    exact: bool = True
    loose: bool = False
    initial: str = ""  # the letter in "animals starting with B"


def without_lead_in(spoken: str) -> str:
    """A wording without its "okay, let's do" and "please"."""
    return vocabulary.SIGN_OFF.sub("", vocabulary.LEAD_IN.sub("", plain(spoken)))


def find_topic(spoken: str) -> Topic | None:
    """The lists that a spoken category means, or wider ones, or None."""
    wording = without_lead_in(spoken)
    if not 0 < len(wording.split()) <= MAX_WORDS:
        return None
    for whole in (plain(spoken), wording):
        if title := _wordings().get(whole):
            return Topic((title,))
    if letter := vocabulary.INITIAL.search(wording):
        wider = find_topic(wording[: letter.start()])
        return wider and wider._replace(exact=False, initial=letter[1])
    return _exact(wording) or _either(wording) or _wider(wording) or _misheard(wording)


def _exact(wording: str) -> Topic | None:
    shape = _shape(wording)
    if shape is None:
        return None
    if title := _shapes().get(shape):
        return Topic((title,))
    for reading, realms in _other_readings(shape, wording):
        title = _shapes().get(reading)
        if title and (not realms or catalogue()[title].realm in realms):
            return Topic((title,))
    return None


def _other_readings(shape: Shape, wording: str) -> list[tuple[Shape, tuple[str, ...]]]:
    """Shapes that mean the same, each with the realms in which it does (or in all)."""
    modifiers, head = shape
    readings = [
        (Shape(modifiers - {"famous"}, head), FAMOUS_REALMS),
        (Shape(modifiers | {"famous"}, head), FAMOUS_REALMS),
        (Shape(modifiers | {head}, "brand"), ("brands",)),
    ]
    # "Country names" are countries, but "dog names" are not dogs.
    realms = vocabulary.EMPTY_HEADS.get(head)
    rest = [word for word in wording.split() if _stem(word) != head]
    if realms is not None and (inner := _shape(" ".join(rest))):
        readings.append((inner, realms))
    return readings


def _either(wording: str) -> Topic | None:
    """Two categories in one: "fruits and vegetables", "a college or university"."""
    halves = re.split(r" (?:and|or) ", wording)
    if len(halves) != 2:
        return None
    first, second = halves
    if len(first.split()) == 1 < len(second.split()):  # "cat and dog breeds"
        shared = _exact(f"{first} {second.split()[-1]}")
        if not shared and not first.endswith("s") and not _exact(second):
            return None
        found = [shared or _exact(first), _exact(second)]
    else:
        found = [_exact(first), _exact(second)]
    titles = tuple(dict.fromkeys(topic.titles[0] for topic in found if topic))
    if all(found):
        return Topic(titles)
    return Topic(titles, exact=False, loose=True) if titles and len(wording.split()) == 3 else None


def _wider(wording: str) -> Topic | None:
    shape = _shape(wording)
    if shape is None or shape.modifiers & vocabulary.CHANGES_THE_KIND:
        return None
    wider = [one for one in _by_head().get(shape.head, ()) if one.modifiers < shape.modifiers]
    if not wider:
        return None
    best = max(wider, key=lambda one: len(one.modifiers))
    title = _shapes()[best]
    extra = shape.modifiers - best.modifiers
    if shape.head in vocabulary.VAGUE_HEADS and not best.modifiers:
        return None
    if "famous" in extra and catalogue()[title].realm not in FAMOUS_REALMS:
        return None
    if all(map(_only_narrows, extra)):
        return Topic((title,), exact=False)
    # A second name for a list is often short for its title: "bars" for "candy bars".
    named = _shape(title)
    if not best.modifiers and named and named.modifiers and named.head == shape.head:
        return None
    if _is_something_else(wording, title):
        return None
    return Topic((title,), exact=False, loose=True)


def _only_narrows(word: str) -> bool:
    places = {"nationalities", "countries", "continents", "colors"}
    return word in _stems(vocabulary.NARROWS) or any(home.title in places for home in homes(word))


def _is_something_else(wording: str, title: str) -> bool:
    """Whether a compound has a meaning of its own: hot dogs are no dogs."""
    realm = catalogue()[title].realm
    realms = {catalogue()[home.title].realm for home in homes(wording)} - {"mixed", "titles"}
    if realms:
        return realm not in realms
    compound, head = kinds(wording), kinds(wording.split()[-1])
    return bool(compound and head) and compound[0] != head[0]


def _misheard(wording: str) -> Topic | None:
    """A recogniser writes "cereals" as "serials"."""
    if " " in wording or not wording.endswith("s"):
        return None
    single = (name for name in _wordings() if " " not in name)
    name = next((name for name in single if homophones(name, wording)), None)
    return Topic((_wordings()[name],), exact=False, loose=True) if name else None


def _shape(wording: str) -> Shape | None:
    text = f" {american(wording)} "
    for pattern, replacement in vocabulary.PHRASES:
        text = pattern.sub(replacement, text)
    words = text.split()
    split = next((at for at, word in enumerate(words) if at and word in vocabulary.OPENS_CLAUSE), 0)
    phrase, clause = (words[:split], words[split:]) if split else (words, [])
    phrase = [_stem(word) for word in phrase if word not in vocabulary.NEUTRAL]
    clause = [word for word in clause if word not in vocabulary.NEUTRAL | vocabulary.LIGHT]
    if not phrase:
        return None
    return Shape(frozenset([*phrase[:-1], *map(_stem, clause)]), phrase[-1])


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """The same string for a word, its plural and its synonyms. It need not be a word."""
    word = word.removesuffix("'s").replace("'", "")
    forms = [word, *singulars(word)]
    if known := next((one for one in forms if one in vocabulary.SYNONYMS), None):
        return vocabulary.SYNONYMS[known]
    singular = forms[1] if len(forms) > 1 and not word.endswith("us") else word
    return re.sub(r"(?<=[sxzoh])e$", "", re.sub(r"(?<=..)ie$", "y", singular))


@lru_cache(maxsize=1)
def _stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(_stem, words))


@lexicon.cached("categories")
def _wordings() -> dict[str, str]:
    """Each listed wording with its title. Titles come first, so they win any clash."""
    found = {title: title for title in catalogue()}
    for title, entry in catalogue().items():
        for name in entry.called:
            found.setdefault(plain(name), title)
    return found


@lexicon.cached("categories")
def _shapes() -> dict[Shape, str]:
    found: dict[Shape, str] = {}
    for wording, title in _wordings().items():
        if shape := _shape(wording):
            found.setdefault(shape, title)
    return found


@lexicon.cached("categories")
def _by_head() -> dict[str, list[Shape]]:
    found = defaultdict(list)
    for shape in _shapes():
        found[shape.head].append(shape)
    return dict(found)
