#!/usr/bin/env python3
"""Rewrite lexicons/derived/ from WordNet 3.0 and pycountry.

    python scripts/extend_lexicons.py [WORDNET_FOLDER]

Needs Debian's wordnet-base (or WordNet's dict folder) and `pip install pycountry`.
"""

import argparse
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import pycountry
from wordnet_map import CATEGORIES, KINDS, NOUN_FILES

from referee.words import lexicon
from referee.words.categories.catalogue import Listing, read_categories
from referee.words.categories.meanings import PROPER
from referee.words.categories.outsiders import rivals
from referee.words.frequency import zipf
from referee.words.inflection import key, keys
from referee.words.text import plain, word_set

WIDTH = 110
LEAST_ZIPF = 2.0  # for a single word; rarer ones would only attract mishearings
LEAST_ZIPF_IN_COMPOUND = 2.8  # for each word of "sea otter"
SIDE_SENSE_ZIPF = 3.4  # a commoner word joins a list only in its usual sense: "jack" is no fish
MAX_NAMING_SYNSETS = 2  # a category made of more is wider than any of their names
OFFENSIVE = ("ethnic_slur", "obscenity.2", "disparagement")
# Lists of proper names. Elsewhere a capital marks a Latin name or an individual.
PROPER_REALMS = ("places", "characters")
PROPER_TITLES = word_set(
    "authors poets painters composers singers scientists explorers actors constellations"
)
CAPITALISED_TITLES = ("languages", "religions", "holidays", "wines", "cheeses", "apple varieties")

Sections = dict[str, list[str]]


@dataclass(frozen=True)
class Synset:
    words: tuple[str, ...]
    file: str
    parents: tuple[str, ...]
    usages: tuple[str, ...]
    is_instance: bool


class WordNet:
    """The nouns of WordNet, and which words are usually something other than nouns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synsets = dict(map(_parse_synset, self._rows("data.noun")))
        self.senses = {row[0]: row[-int(row[2]) :] for row in self._rows("index.noun")}
        self.children = defaultdict(list)
        for offset, synset in self.synsets.items():
            for parent in synset.parents:
                self.children[parent].append(offset)
        self.other_parts = {
            row[0]: part
            for part, suffix in (("adverb", "adv"), ("verb", "verb"), ("adjective", "adj"))
            for row in self._rows(f"index.{suffix}")
        }
        self.uses: dict[str, Counter[bool]] = defaultdict(Counter)
        for sense, _, count in self._rows("cntlist.rev"):
            word, _, rest = sense.partition("%")
            self.uses[word][rest.startswith("1")] += int(count)

    def _rows(self, name: str) -> list[list[str]]:
        lines = (self.folder / name).read_text("utf-8").splitlines()
        return [line.partition(" | ")[0].split() for line in lines if not line.startswith(" ")]

    def licence(self) -> str:
        lines = (self.folder / "data.noun").read_text("utf-8").splitlines()[:40]
        return " ".join(" ".join(line.split()[1:]) for line in lines if line.startswith(" "))

    def find(self, name: str) -> str:
        word, _, number = name.partition(".")
        return self.senses[word][int(number or 1) - 1]

    def below(self, names: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = [self.find(name) for name in names]
        while waiting:
            if (offset := waiting.pop()) not in found:
                found.add(offset)
                waiting += self.children[offset]
        return found

    def is_usually_noun(self, word: str) -> bool:
        return word in self.senses and self.uses[word][True] * 2 >= self.uses[word][False]


def _parse_synset(row: list[str]) -> tuple[str, Synset]:
    end = 4 + 2 * int(row[3], 16)
    pointers = [row[at : at + 2] for at in range(end + 1, end + 1 + 4 * int(row[end]), 4)]
    return row[0], Synset(
        words=tuple(row[4:end:2]),
        file=NOUN_FILES.split()[int(row[1]) - 3],
        parents=tuple(target for sign, target in pointers if sign in ("@", "@i")),
        usages=tuple(target for sign, target in pointers if sign == ";u"),
        is_instance=any(sign == "@i" for sign, _ in pointers),
    )


def is_common(word: str) -> bool:
    parts = re.split("[_-]", word)
    if not re.fullmatch(r"[A-Za-z'_-]{3,}", word) or len(parts) > 3:
        return False
    least = LEAST_ZIPF if len(parts) == 1 else LEAST_ZIPF_IN_COMPOUND
    return all(zipf(part) >= least for part in parts)


def members_from(wordnet: WordNet, entry: Listing, synsets: list[str]) -> list[str]:
    proper = entry.title in PROPER_TITLES or entry.realm in PROPER_REALMS
    offensive = set(map(wordnet.find, OFFENSIVE))
    found = set()
    for offset in wordnet.below(synsets):
        synset = wordnet.synsets[offset]
        if offensive.intersection(synset.usages) or (synset.is_instance and not proper):
            continue
        for word in filter(is_common, synset.words):
            lower = word.lower()
            if (word != lower) != proper and entry.title not in CAPITALISED_TITLES:
                continue
            usual = wordnet.senses[lower][0] == offset and wordnet.is_usually_noun(lower)
            if usual or "_" in word or zipf(word) < SIDE_SENSE_ZIPF:
                found.add(word.replace("_", " "))
    return sorted(found, key=lambda word: (" " in word, -zipf(word), word))


def synonyms_from(wordnet: WordNet, synsets: list[str]) -> list[str]:
    """What WordNet calls the synsets, where that is the word's usual sense."""
    if len(synsets) > MAX_NAMING_SYNSETS:
        return []
    words = (
        (word.lower(), one)
        for one in map(wordnet.find, synsets)
        for word in wordnet.synsets[one].words
    )
    usual = (word for word, offset in words if wordnet.senses[word][0] == offset)
    return [word.replace("_", " ") for word in usual if wordnet.is_usually_noun(word)]


def words_by_kinds(wordnet: WordNet) -> dict[str, list[str]]:
    """Common words, under the kinds of their senses, the usual sense first."""
    kind_of = {offset: synset.file for offset, synset in wordnet.synsets.items()}
    for kind, synsets in reversed(KINDS.items()):
        kind_of.update(dict.fromkeys(wordnet.below(synsets), kind))
    by_key: dict[str, list[str]] = defaultdict(list)
    for word in filter(is_common, sorted({*wordnet.senses, *wordnet.other_parts})):
        if "_" in word and word not in wordnet.senses:
            continue
        senses = [] if wordnet.is_usually_noun(word) else [wordnet.other_parts.get(word, "verb")]
        for offset in wordnet.senses.get(word, ()):
            synset = wordnet.synsets[offset]
            named = synset.is_instance or (synset.file == "person" and word not in synset.words)
            senses.append(PROPER + synset.file if named else kind_of[offset])
        by_key[key(word)] += senses
    groups = defaultdict(list)
    for spelling, senses in by_key.items():
        groups[", ".join(dict.fromkeys(senses))].append(spelling)
    return dict(sorted(groups.items()))


def from_pycountry() -> dict[str, list[str]]:
    names = ("name", "common_name", "official_name")
    countries = [getattr(one, name, "") for one in pycountry.countries for name in names]
    languages = [one.name for one in pycountry.languages if hasattr(one, "alpha_2")]
    currencies = [one.name for one in pycountry.currencies if not one.alpha_3.startswith("X")]
    counties = [one.name for one in pycountry.subdivisions if one.country_code == "GB"]
    found = {
        "countries": countries,
        "languages": languages,
        "currencies": currencies,
        "British counties": [name for name in counties if name.endswith("shire")],
    }
    return {
        title: sorted({name for name in words if re.fullmatch(r"[\w' -]+", name)})
        for title, words in found.items()
    }


def new_members(title: str, words: list[str], written: dict[str, Listing]) -> list[str]:
    """The words on which the written lists have no opinion, here or in a rival category."""
    entry = written[plain(title)]
    others = [written[rival].members for rival in rivals().get(plain(title), ())]
    lists = [entry.members, entry.arguable, *others]
    taken = {key(form) for members in lists for forms in members for form in forms}
    fresh = []
    for word in words:
        if not taken.intersection(keys(word)):
            taken.add(key(word))
            fresh.append(word)
    return fresh


def write(name: str, header: str, sections: Sections, called: Sections | None = None) -> None:
    lines = textwrap.wrap(header, WIDTH, initial_indent="# ", subsequent_indent="# ")
    lines += ["# Written by scripts/extend_lexicons.py; edits here are lost.", "format: 1"]
    for title, words in sections.items():
        if words:
            joined = ", ".join(word.replace(" ", "_") for word in words)
            wrapped = textwrap.wrap(joined, WIDTH, break_on_hyphens=False)
            names = [f"called: {name}" for name in (called or {}).get(title, ())]
            lines += ["", f"[{title}]", *names, *(line.replace("_", " ") for line in wrapped)]
    (lexicon.BUILT_IN / "derived" / name).write_text("\n".join(lines) + "\n", "utf-8")
    print(f"{name}: {sum(map(len, sections.values()))} entries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", default=Path("/usr/share/wordnet"))
    wordnet = WordNet(parser.parse_args().folder)
    written = read_categories(lexicon.text_files(lexicon.BUILT_IN / "categories"))
    credit = f"From WordNet 3.0, by Princeton University, under this licence: {wordnet.licence()}"
    members = {
        title: new_members(title, members_from(wordnet, written[plain(title)], synsets), written)
        for title, synsets in CATEGORIES.items()
    }
    called = {title: synonyms_from(wordnet, synsets) for title, synsets in CATEGORIES.items()}
    write("wordnet.txt", f"More members for the categories. {credit}", members, called)
    header = f"Common words, without their spaces, under the kinds of thing they name. {credit}"
    write("wordnet_kinds.txt", header, words_by_kinds(wordnet))
    header = (
        f"More members for the categories. From pycountry {version('pycountry')}, (c) 2008-2023 "
        "pycountry, whose data is that of Debian's iso-codes. Licence: LGPL-2.1-only, "
        "https://www.gnu.org/licenses/old-licenses/lgpl-2.1.html"
    )
    names = {title: new_members(title, words, written) for title, words in from_pycountry().items()}
    write("pycountry.txt", header, names)


if __name__ == "__main__":
    main()
