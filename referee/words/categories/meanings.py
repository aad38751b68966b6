"""What kinds of thing a word can name, by WordNet: a "crane" is a bird or a machine."""

from functools import cache

from referee.words import lexicon
from referee.words.frequency import zipf
from referee.words.inflection import keys

PROPER = "named "  # opens the kinds of proper nouns: "named person", "named location"
# The kinds of word that the training rounds' one-word remarks are.
COMMENTS = {
    *("adjective", "adverb", "verb", "person", "named person", "relative", "group", "act"),
    *("attribute", "cognition", "communication", "crime", "event", "feeling", "state"),
}
VERY_COMMON_ZIPF = 5.3  # a word this common is ordinary whatever WordNet says


def kinds(word: str) -> tuple[str, ...]:
    """The kinds of a word's senses, the usual sense first; none for an unknown word."""
    table = _table()
    found = [kind for spelling in keys(word) for kind in table.get(spelling, ())]
    return tuple(dict.fromkeys(found))


def kinds_as_spelt(word: str) -> tuple[str, ...]:
    """`kinds` for exactly this plain word, not for its singular or plural."""
    return _table().get(word, ())


def is_thing(word: str) -> bool:
    """On its own, "hammer" or "seven" names something. "Lame" and "coward" pass a comment."""
    usual = kinds(word)[:2]
    return bool(usual) and (usual[0] not in COMMENTS or usual[-1] in ("colour", "quantity"))


def is_description(text: str) -> bool:
    """Whether it ends in a word that is usually no noun."""
    return "".join(kinds(text.rpartition(" ")[2])[:1]) in ("adjective", "adverb", "verb")


def is_ordinary_word(word: str) -> bool:
    """Whether a word is usually something other than a name."""
    usual = (
        kinds_as_spelt(word) or kinds(word) or kinds(word.removesuffix("ing").removesuffix("ed"))
    )
    return not usual[0].startswith(PROPER) if usual else zipf(word) >= VERY_COMMON_ZIPF


@cache
def _table() -> dict[str, tuple[str, ...]]:
    table: dict[str, tuple[str, ...]] = {}
    path = lexicon.BUILT_IN / "derived" / "wordnet_kinds.txt"
    senses: tuple[str, ...] = ()
    for line in lexicon.read_lines(path):
        if line.key == "[":
            senses = tuple(line.text.split(", "))
        else:
            table.update(dict.fromkeys(line.text.replace(" ", "").split(","), senses))
    table.pop("", None)
    return table
