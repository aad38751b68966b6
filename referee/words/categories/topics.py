"""From the way a category is spoken to the titles of its lists, the surest reading first."""

import re
from collections import defaultdict
from typing import NamedTuple

from referee.words import lexicon
from referee.words.categories import letters
from referee.words.categories import topic_words as vocabulary
from referee.words.categories.catalogue import Home, catalogue, homes
from referee.words.categories.meanings import kinds
from referee.words.categories.relations import relations
from referee.words.categories.shapes import Shape, root, shape_of, stem
from referee.words.sounds.pronunciation import homophones
from referee.words.text import plain, word_set

MAX_WORDS = 30
FAMOUS_REALMS = ("people", "places", "titles", "characters", "brands")
LETTER_REALMS = word_set("animals plants food drink places names people")
WIDENING_REALMS = word_set("food drink clothes")
NARROWING_LISTS = word_set("nationalities countries continents numbers")


class Topic(NamedTuple):
    """The lists behind a wording. A `loose` topic may have answers unlike any in its lists."""

    titles: tuple[str, ...]
    exact: bool = True
    loose: bool = False
    initial: str = ""  # the letter in "animals starting with B"
    foreign: bool = False  # "Indian sweets"
    unqualified: bool = False  # "presidents", for the US presidents


def without_lead_in(spoken: str) -> str:
    """A wording without its "okay, let's do" and "please"."""
    return vocabulary.SIGN_OFF.sub("", vocabulary.LEAD_IN.sub("", plain(spoken)))


def find_topic(spoken: str) -> Topic | None:
    """The lists that a spoken category means, or wider ones, or None.

    A topic with no list is judged by the sentence encoder alone.
    """
    if not _is_listed(spoken) and (lettered := _with_letter(without_lead_in(spoken))):
        return lettered
    topic = _find(spoken)
    # "Things in a car" finds car parts, but almost anything may lie in a car.
    if topic and vocabulary.THINGS_SOMEWHERE.match(without_lead_in(spoken)):
        return topic._replace(loose=True)
    return topic and _as_meant(without_lead_in(spoken), topic)


def _as_meant(wording: str, topic: Topic) -> Topic:
    """Widen a topic whose wording plainly takes more than its lists hold."""
    halves = re.split(r" (?:and|or) ", wording)
    if len(topic.titles) > 1 and any(map(vocabulary.THINGS_SOMEWHERE.match, halves)):
        return topic._replace(loose=True)
    invites = not topic.exact and wording.partition(" ")[0] in vocabulary.INVITES_OUTSIDERS
    if invites or vocabulary.BY_WHAT_ONE_DOES.match(wording):
        return topic._replace(loose=True)
    title, said = shape_of(topic.titles[0]), shape_of(wording)
    if title and said and not said.modifiers and len(topic.titles) == 1:
        if said.head == title.head and title.modifiers and _is_one_kind(topic.titles[0]):
            return topic._replace(unqualified=True)
        if said.head in title.modifiers and title.head in vocabulary.MADE_WITH:
            return topic._replace(loose=True)  # "eggs" finds egg dishes, but takes "ostrich"
    brands = topic.titles[0]
    if not brands.endswith(" brands") or vocabulary.MAKERS.intersection(map(stem, wording.split())):
        return topic
    # "Sneakers" finds shoe brands but takes "high tops" too, and "shampoos" takes "coconut".
    goods = (title for title, taken in relations()["takes"].items() if brands in taken)
    wider = next((title for title in goods if catalogue()[title].realm in WIDENING_REALMS), None)
    if wider and not _is_listed(wording):
        return topic._replace(titles=(wider,), exact=False)
    return topic if brands in relations()["maybe"] else topic._replace(loose=True)


def _is_listed(spoken: str) -> bool:
    return without_lead_in(spoken).replace(" ", "") in _wordings()


def _with_letter(wording: str) -> Topic | None:
    """A first letter, with the lists of the rest of the wording if it has any."""
    asked = letters.letter_topic(wording) if len(wording.split()) <= MAX_WORDS else None
    if asked is None:
        return None
    wider = find_topic(asked.rest) if asked.rest else None
    realm = catalogue()[wider.titles[0]].realm if wider and wider.titles else ""
    # "B animals" asks for a letter, but "B movies" and "T shirts" do not.
    if wording == f"{asked.initial} {asked.rest}" and realm not in LETTER_REALMS:
        return None
    if wider is None or not wider.titles:
        return Topic((), exact=not asked.rest, initial=asked.initial)
    return wider._replace(exact=False, initial=asked.initial)


def _find(spoken: str) -> Topic | None:
    wording = without_lead_in(spoken)
    for whole in (plain(spoken), wording):
        if title := _wordings().get(whole.replace(" ", "")):
            return Topic((title,))
    shape = shape_of(wording)
    if shape is None or len(wording.split()) > MAX_WORDS:
        return None
    if shape.head in vocabulary.VAGUE_HEADS and letters.ABOUT_SPELLING.search(wording):
        return None
    if found := _exact(wording) or _either(wording):
        return found
    if shape.modifiers & vocabulary.CHANGES_THE_KIND:
        return None
    return _reworded(shape) or _wider(shape, wording) or _akin(shape) or _misheard(wording)


def _exact(wording: str) -> Topic | None:
    shape = shape_of(wording)
    if shape is None:
        return None
    bare = vocabulary.KIND_OF.sub(" ", f" {wording} ").replace(" ", "")
    if title := _wordings().get(bare) or _shapes().get(shape):
        return Topic((title,))
    for reading, realms in _other_readings(shape, wording):
        title = _shapes().get(reading)
        if title and catalogue()[title].realm in realms:
            return Topic((title,))
    return None


def _other_readings(shape: Shape, wording: str) -> list[tuple[Shape, tuple[str, ...]]]:
    """Shapes that mean the same, each with the realms in which it does."""
    modifiers, head = shape
    readings = [
        (Shape(modifiers - {"famous"}, head), FAMOUS_REALMS),
        (Shape(modifiers | {"famous"}, head), FAMOUS_REALMS),
        (Shape(modifiers | {head}, "brand"), ("brands",)),
    ]
    rest = [one for one in wording.split() if stem(one) != head and one not in vocabulary.NEUTRAL]
    # "Country names" are countries, but "dog names" are not dogs.
    for empty, realms in vocabulary.EMPTY_HEADS.items():
        if stem(empty) == head and (inner := shape_of(" ".join(rest).removeprefix("of "))):
            readings.append((inner, realms))
    return readings


def _either(wording: str) -> Topic | None:
    """Two categories in one: "fruits and vegetables", "cat or dog breeds"."""
    halves = re.split(r" (?:and|or) ", wording)
    if len(halves) != 2:
        return None
    first, second = halves
    shared = _exact(f"{first} {second.split()[-1]}") if " " in second else None
    found = [shared or _exact(first), _exact(second)]
    titles = tuple(dict.fromkeys(topic.titles[0] for topic in found if topic))
    if all(found) and (shared or " " not in second or first.endswith("s")):
        return Topic(titles)
    synonyms = titles and wording.split()[1:-1] == ["or"]  # "a boat or vessel"
    return Topic(titles, exact=False, loose=True) if synonyms else None


def _reworded(shape: Shape) -> Topic | None:
    """The one list that is called by this head and, in some wording, by all these modifiers."""
    wanted = set(map(root, shape.modifiers))
    titles = {_shapes()[one] for one in _by_head().get(shape.head, ()) if _covers(wanted, one)}
    titles = {title for title in titles if wanted <= _roots()[title]}
    if not wanted or len(titles) != 1:
        return None
    return Topic((titles.pop(),), exact=False, loose=shape.head in vocabulary.VAGUE_HEADS)


def _covers(roots: set[str], listed: Shape) -> bool:
    return roots.issuperset(map(root, listed.modifiers))


def _wider(shape: Shape, wording: str) -> Topic | None:
    """The list with the same head and fewer modifiers: fruit for "red fruit"."""
    wider = [one for one in _by_head().get(shape.head, ()) if one.modifiers < shape.modifiers]
    best = max(wider, key=lambda one: len(one.modifiers), default=None)
    if best is None or (shape.head in vocabulary.VAGUE_HEADS and not best.modifiers):
        return None
    title, extra = _shapes()[best], shape.modifiers - best.modifiers
    if "famous" in extra and catalogue()[title].realm not in FAMOUS_REALMS:
        return None
    if _is_something_else(wording, title):
        return None
    narrows = all(map(_only_narrows, extra))
    # A list's other name is weak ground: "parties" are celebrations, but not political ones.
    named = shape_of(title)
    if not best.modifiers and named != best:
        if shape.head not in map(stem, title.split()):
            sure = narrows and not kinds(wording)
            return Topic((title,), exact=False, loose=True) if sure else None
        if not narrows and _is_one_kind(title):  # "quiz teams" are no "sports teams"
            return None
    if not narrows and homes(wording):
        return None
    foreign = any(map(_names_a_land, extra))
    if foreign and named and any(map(_names_a_land, named.modifiers - shape.modifiers)):
        return None  # "states" are the US states, but Indian states are not among them
    entry = catalogue()[title]
    # Another people has other months and letters, however complete our list is.
    other = foreign and entry.listing == "complete" and entry.realm != "places"
    # "Southern states" are among the US states, but "mental states" only share their noun.
    picks = all(one in map(stem, vocabulary.NARROWS) or one.endswith("ern") for one in extra)
    other = other or bool(
        named and named.modifiers - shape.modifiers and not picks and _is_one_kind(title)
    )
    return Topic((title,), exact=False, loose=other or not narrows, foreign=foreign)


def _is_one_kind(title: str) -> bool:
    """Whether a title names one kind of thing, unlike "boats and ships"."""
    return " and " not in title


def _names_a_land(word: str) -> bool:
    lands = ("nationalities", "countries", "continents")
    return word in vocabulary.LANDS or any(home.title in lands for home in _homes_of_stem(word))


def _homes_of_stem(word: str) -> list[Home]:
    return homes(word) + homes(f"{word}e")  # the stem of "Japanese" has lost its e


def _akin(shape: Shape) -> Topic | None:
    """The list with a head of like meaning that shares most modifiers: "army grades"."""
    wanted = set(map(root, shape.modifiers))
    groups = (group for group in vocabulary.AKIN_HEADS if shape.head in map(stem, group))
    heads = {shape.head, *(stem(head) for group in groups for head in group)}
    shared: dict[str, int] = {}
    for one in (one for head in heads for one in _by_head().get(head, ())):
        title = _shapes()[one]
        unexplained = (word for word in shape.modifiers if root(word) not in _roots()[title])
        if one.modifiers and _covers(wanted, one) and all(map(_only_narrows, unexplained)):
            shared[title] = len(wanted & _roots()[title])
    best = [title for title in shared if shared[title] == max(shared.values())]
    return Topic((best[0],), exact=False, loose=True) if len(best) == 1 else None


def _only_narrows(word: str) -> bool:
    """An adjective picks among the members. A noun may not: programming languages."""
    if word in map(stem, vocabulary.NARROWS) or kinds(word)[:1] in (("adjective",), ("colour",)):
        return True
    return any(home.title in NARROWING_LISTS for home in _homes_of_stem(word))


def _is_something_else(wording: str, title: str) -> bool:
    """Whether a compound has a meaning of its own: hot dogs are no dogs."""
    realms = {catalogue()[home.title].realm for home in homes(wording)} - {"mixed", "titles"}
    if realms:
        return catalogue()[title].realm not in realms
    compound, head = kinds(wording), kinds(wording.split()[-1])
    return bool(compound and head) and compound[0] not in head


def _misheard(wording: str) -> Topic | None:
    """A recogniser writes "cereals" as "serials"."""
    if " " in wording or not wording.endswith("s"):
        return None
    names = ((name, title) for name, title in _names() if " " not in name)
    title = next((title for name, title in names if homophones(name, wording)), None)
    return Topic((title,), exact=False, loose=True) if title else None


@lexicon.cached("categories")
def _names() -> list[tuple[str, str]]:
    """Each plain wording with its title. Titles come first, so that they win any clash."""
    entries = catalogue().items()
    names = [(title, title) for title in catalogue()]
    return names + [(plain(name), title) for title, entry in entries for name in entry.called]


@lexicon.cached("categories")
def _wordings() -> dict[str, str]:
    return {name.replace(" ", ""): title for name, title in reversed(_names())}


@lexicon.cached("categories")
def _shapes() -> dict[Shape, str]:
    """WordNet's names count last: its "car" is a body type, whereas a table's is any car."""
    entries = catalogue().items()
    names = _names() + [(plain(name), title) for title, one in entries for name in one.synonyms]
    shapes = {shape: title for name, title in reversed(names) if (shape := shape_of(name))}
    # "Things in a can" is all small words, and must not make "things" mean canned foods.
    return {shape: title for shape, title in shapes.items() if shape != shape_of("things")}


@lexicon.cached("categories")
def _by_head() -> dict[str, list[Shape]]:
    found = defaultdict(list)
    for shape in reversed(_shapes()):
        found[shape.head].append(shape)
    return dict(found)


@lexicon.cached("categories")
def _roots() -> dict[str, set[str]]:
    """For each title, the roots of all the words by which it is called."""
    found: dict[str, set[str]] = {title: set() for title in catalogue()}
    for shape, title in _shapes().items():
        found[title].update(map(root, [*shape.modifiers, shape.head]))
    return found
