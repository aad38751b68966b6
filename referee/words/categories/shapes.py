"""A category's wording without its grammar.

"Makes of car", "car brands" and "auto makers" all have the head "brand" and the modifier "car".
"""

import re
from functools import lru_cache
from typing import NamedTuple

from referee.words.categories import topic_words as vocabulary
from referee.words.inflection import american, singulars


class Shape(NamedTuple):
    """The stem of a wording's head noun, and the stems of the words that modify it."""

    modifiers: frozenset[str]
    head: str


@lru_cache(maxsize=8192)
def shape_of(wording: str) -> Shape | None:
    """The shape of a plain wording; None if it has no noun."""
    text = f" {american(wording)} "
    for pattern, replacement in vocabulary.PHRASES:
        text = pattern.sub(replacement, text)
    words = text.split()
    split = next((at for at, word in enumerate(words) if at and word in vocabulary.OPENS_CLAUSE), 0)
    phrase, clause = (words[:split], words[split:]) if split else (words, [])
    phrase = [word for word in phrase if word not in vocabulary.NEUTRAL]
    clause = [word for word in clause if word not in vocabulary.LIGHT]
    if not phrase:
        return None
    modifiers = (
        vocabulary.ADJECTIVES.get(word.removesuffix("'s"), word) for word in phrase[:-1] + clause
    )
    return Shape(frozenset(map(stem, modifiers)), stem(phrase[-1]))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same string for a word, its plural and its synonyms."""
    word = word.removesuffix("'s").replace("'", "")
    forms = [word] if word.endswith(("us", "is")) else [word, *singulars(word)]
    if known := next((one for one in forms if one in vocabulary.SYNONYMS), None):
        return vocabulary.SYNONYMS[known]
    # Spelling cannot tell "cookies" from "cherries", or "shoes" from "heroes": level them all.
    return re.sub(r"(?<=..)ie$", "y", re.sub(r"(?<=[sxzoh])e$", "", forms[:2][-1]))


def root(stemmed: str) -> str:
    """What the forms of a word share: gardening, gardener and garden."""
    return re.sub(r"(?<=\w{4})(?:ing|er|ry|ed|ive|ion|ical|ic|al|ous|y|e)$", "", stemmed)
