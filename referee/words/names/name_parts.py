"""Titles, first names, particles, surnames and suffixes: which letters a name gives."""

import re

from referee.words.text import plain, tokens, word_set

TITLES = word_set("""
    sir dame dr doctor mr mister mrs ms miss lord lady president senator governor professor prof
    general captain saint st pope king queen prince princess reverend rev judge coach chef the
""")
SUFFIXES = word_set("jr junior sr senior ii iii iv v vi vii viii xiv xvi esq phd md obe mbe")
ORDINALS = word_set("first second third fourth fifth sixth seventh eighth fourteenth sixteenth")
PARTICLES = word_set("van von de del della der den di da du dos la le el al bin ibn ter st saint")
LINKS = word_set("the of and")
# Surnames that are said without their particle.
SAID_BARE = word_set("beethoven goethe bismarck cervantes balzac beauvoir tocqueville montaigne")


def parts(name: str) -> list[str]:
    """The written words of a name. A double-barrelled surname stays one part."""
    return [part for part in map(plain, re.split(r"[\s,.]+", name)) if part]


def core(name: str) -> list[str]:
    """The parts without titles and suffixes, unless they are needed: Dr Seuss, Malcolm X."""
    words = parts(name)
    while len(words) > 2 and words[0] in TITLES:
        del words[0]
    if len(words) > 3 and words[-2] == "the" and words[-1] in ORDINALS:
        del words[-2:]
    while len(words) > 2 and words[-1] in SUFFIXES:
        del words[-1]
    return words


def opening_letters(name: str) -> tuple[str, ...]:
    """The first name's letter, and then any that a title makes arguable."""
    words = core(name)
    after_title = words[1:2] if words and words[0] in TITLES else []
    if words[:1] == ["the"]:
        return _initials([*after_title, "the"])
    return _initials([*words[:1], *after_title, *parts(name)[:1]])


def closing_letters(name: str, first_names: frozenset[str]) -> tuple[str, ...]:
    """The surname's letter, and then the others that a table would allow."""
    words = core(name)
    if len(words) < 2:
        return _initials(tokens(name)[-1:] + words)
    middle, surname = words[1:-1], words[-1]
    particles = [word for word in middle if word in PARTICLES]
    bare = surname in SAID_BARE
    usual = [surname, *particles] if bare else [*particles[:1], surname, *particles]
    # A middle word that is nobody's first name may be half of the surname: Bonham Carter.
    halves = [word for word in middle if len(word) > 1 and word not in first_names | LINKS]
    if surname in SUFFIXES | ORDINALS:  # as it is spoken: "Henry VIII" ends in "eighth"
        return _initials([tokens(name)[-1], *words[:-1][:1], *words[1:-1][-1:]])
    after_prefix = re.findall(r"^[od]'(\w)", surname)
    return _initials([*usual, *surname.split(), *halves, *after_prefix])


def _initials(words: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word[0].upper() for word in words))
