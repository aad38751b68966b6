"""Reading the lists of famous people, first names and nicknames."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from referee.words import lexicon
from referee.words.text import plain


@dataclass(frozen=True)
class Name:
    """A famous person or character. `forms` holds `full` and every other way to name them."""

    full: str
    forms: tuple[str, ...]


class NameEntry(NamedTuple):
    """A name, where it is listed, and whether it is on a `single:` line."""

    name: Name
    file: str
    heading: str
    single: bool


def read_names(paths: Iterable[Path]) -> list[NameEntry]:
    """The entries of some names files, in order."""
    listings = []
    for path in paths:
        heading, file = "", path.stem
        for line in lexicon.read_lines(path):
            if line.key == "[":
                heading = plain(line.text)
            elif line.key in ("", "single"):
                names = (Name(forms[0], forms) for forms in lexicon.entries(line))
                listings += [NameEntry(name, file, heading, bool(line.key)) for name in names]
            else:
                raise line.error(f"'{line.key}:' is unknown; a names file has only 'single:'")
    return listings


@cache
def _built_in() -> list[NameEntry]:
    return read_names(lexicon.text_files(lexicon.BUILT_IN / "names"))


@lexicon.cached("names")
def listings() -> list[NameEntry]:
    """Every listed name, the built-in ones first."""
    return _built_in() + read_names(lexicon.user_files("names"))


@cache
def nicknames() -> dict[str, set[str]]:
    """For a formal first name its short forms, and for a short form its formal names."""
    related = defaultdict(set)
    for line in lexicon.read_lines(lexicon.BUILT_IN / "nicknames.txt"):
        for formal, *short_forms in lexicon.entries(line):
            for short in short_forms:
                related[plain(formal)].add(plain(short))
                related[plain(short)].add(plain(formal))
    return dict(related)
