"""Reading the category files into one catalogue: the user's, the built-in and the derived."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from referee.words import lexicon
from referee.words.inflection import key, keys
from referee.words.text import plain, word_set

REALMS = word_set("""
    animals plants nature science body food drink places buildings things clothes vehicles people
    names ideas measures sport games arts titles characters brands mixed
""")
KEYS = ("called", "realm", "list", "includes", "arguable", "names")
DERIVED = ("wordnet.txt", "pycountry.txt")

Forms = tuple[str, ...]  # a member's name and then its aliases


@dataclass
class Listing:
    """What the files say under one title."""

    title: str
    realm: str = ""
    listing: str = ""  # "open" or "complete"
    called: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)  # what WordNet calls it
    includes: list[tuple[str, lexicon.Row]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # files or headings of the names lists
    members: list[Forms] = field(default_factory=list)
    arguable: list[Forms] = field(default_factory=list)
    derived: list[Forms] = field(default_factory=list)
    added: list[Forms] = field(default_factory=list)  # by the user, to a built-in list

    def extended(self, users: "Listing") -> "Listing":
        """This entry with what the user's files add to it."""
        return Listing(
            self.title,
            users.realm or self.realm,
            users.listing or self.listing,
            self.called + users.called,
            self.synonyms,
            self.includes + users.includes,
            self.names + users.names,
            self.members,
            self.arguable + users.arguable,
            self.derived,
            self.added + users.members,
        )


class Home(NamedTuple):
    """A built-in list that holds an answer, and the answer's place in it."""

    title: str
    rank: int


def read_categories(paths: Iterable[Path]) -> dict[str, Listing]:
    """The categories of some files by plain title. Sections with one title add up."""
    found: dict[str, Listing] = {}
    for path in paths:
        entry = None
        for line in lexicon.read_lines(path):
            if line.key == "[":
                entry = found.setdefault(plain(line.text), Listing(line.text))
            elif entry is None:
                raise line.error("a title in brackets, like [fruit], must come first")
            else:
                _add(entry, line)
    return found


def _add(entry: Listing, line: lexicon.Row) -> None:
    value = line.text.lower()
    match line.key:
        case "":
            entry.members += lexicon.entries(line)
        case "arguable":
            entry.arguable += lexicon.entries(line)
        case "called":
            entry.called += [name for names in lexicon.entries(line) for name in names]
        case "includes":
            entry.includes += [(plain(titles[0]), line) for titles in lexicon.entries(line)]
        case "names":
            entry.names += [plain(groups[0]) for groups in lexicon.entries(line)]
        case "realm" if value in REALMS:
            entry.realm = value
        case "realm":
            raise line.error(f"the realm must be one of {', '.join(sorted(REALMS))}")
        case "list" if value in ("open", "complete"):
            entry.listing = value
        case "list":
            raise line.error("a list is either 'open' or 'complete'")
        case _:
            raise line.error(f"'{line.key}:' is unknown; the keys are {', '.join(KEYS)}")


@cache
def built_in() -> dict[str, Listing]:
    """The categories that ship with the referee."""
    found = read_categories(lexicon.text_files(lexicon.BUILT_IN / "categories"))
    derived = [lexicon.BUILT_IN / "derived" / name for name in DERIVED]
    for title, entry in read_categories(path for path in derived if path.exists()).items():
        if title in found:
            found[title].derived, found[title].synonyms = entry.members, entry.called
    return found


@lexicon.cached("categories")
def catalogue() -> dict[str, Listing]:
    """Every category by plain title."""
    found = dict(built_in())
    users = read_categories(lexicon.user_files("categories"))
    for title, entry in users.items():
        found[title] = found[title].extended(entry) if title in found else entry
    for entry in users.values():
        for title, line in entry.includes:
            if title not in found:
                raise line.error(f"there is no category [{title}] to include")
    return found


def homes(answer: str) -> list[Home]:
    """The built-in lists that hold an answer as a plain member of their own."""
    index = _homes()
    return [home for spelling in keys(answer) for home in index.get(spelling, ())]


@cache
def _homes() -> dict[str, list[Home]]:
    index = defaultdict(list)
    for title, entry in built_in().items():
        for rank, forms in enumerate(entry.members):
            home = Home(title, rank)
            for form in forms:
                index[key(form)].append(home)
    return dict(index)


def first_names_listed() -> list[str]:
    """The members of the built-in lists of boys' and girls' names."""
    titles = word_set("boys boy's girls girl's first unisex")
    lists = (
        entry
        for title, entry in built_in().items()
        if entry.realm == "names" and title.split()[0] in titles
    )
    return [plain(form) for entry in lists for forms in entry.members for form in forms]
