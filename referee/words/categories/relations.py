"""How the members of other lists fare under a topic: beers take beer brands (`relations.txt`)."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from referee.words import lexicon
from referee.words.categories.catalogue import Listing, catalogue
from referee.words.text import plain

KEYS = ("takes", "maybe", "asks", "not")


def related(key: str, titles: Iterable[str]) -> list[str]:
    """The titles that stand under one key for any of these."""
    table = relations()[key]
    return list(dict.fromkeys(other for title in titles for other in table.get(title, ())))


def with_included(titles: Iterable[str]) -> dict[str, Listing]:
    """These lists, and then all that they include, by plain title."""
    family: dict[str, Listing] = {}
    waiting, entries = list(titles), catalogue()
    while waiting:
        title = waiting.pop(0)
        if title not in family and title in entries:
            family[title] = entries[title]
            waiting += [included for included, _ in family[title].includes]
    return family


@cache
def relations() -> dict[str, dict[str, list[str]]]:
    """For each key, the related titles of each title."""
    found: dict[str, dict[str, list[str]]] = {key: defaultdict(list) for key in KEYS}
    topics: list[str] = []
    for line in lexicon.read_lines(lexicon.BUILT_IN / "relations.txt"):
        titles = [plain(names[0]) for names in lexicon.entries(line)]
        if line.key == "[":
            topics = titles
            continue
        for topic in topics:
            found[line.key][topic] += titles
    return found
