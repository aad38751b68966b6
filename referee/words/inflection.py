"""The spellings under which one answer may be listed: plural, singular, British, run together."""

import re
from functools import lru_cache

from referee.words.text import tokens, word_set

ARTICLES = word_set("a an the some")
ABBREVIATIONS = {"st": "saint", "mt": "mount", "dr": "doctor", "mr": "mister", "n": "and"}

TAKES_ES = ("s", "x", "z", "o", "ch", "sh")
_IRREGULAR_ENDINGS = """
    man:men child:children foot:feet tooth:teeth goose:geese mouse:mice person:people
    knife:knives wife:wives leaf:leaves loaf:loaves wolf:wolves calf:calves half:halves
    shelf:shelves scarf:scarves dwarf:dwarves hoof:hooves thief:thieves quiz:quizzes
    cactus:cacti fungus:fungi octopus:octopi potamus:potami nucleus:nuclei radius:radii
    bacterium:bacteria larva:larvae antenna:antennae vertebra:vertebrae formula:formulae
    index:indices appendix:appendices matrix:matrices oasis:oases crisis:crises penny:pence
    phenomenon:phenomena criterion:criteria gateau:gateaux woodlouse:woodlice
"""
IRREGULAR_ENDINGS = [pair.split(":") for pair in _IRREGULAR_ENDINGS.split()]
IRREGULAR_WORDS = [["ox", "oxen"], ["louse", "lice"], ["die", "dice"], ["elf", "elves"]]
# Words that only look like the plural of another word.
NOT_PLURAL = word_set("news mars wales lens blues ramen amen omen chaos does has was his its")

# British and American spellings, each rewritten to the American.
RESPELLINGS = (
    (re.compile(r"(?<=[a-z]{3})our(?=s?\b|ite|ful|ed\b|ing)"), "or"),
    (re.compile(r"(?<=[a-z]{2}[tb])re(?=s?\b)"), "er"),
    (re.compile(r"(?<=[a-z]{3}[iy])s(?=e[rsd]?\b|ation|ing\b)"), "z"),
    (re.compile(r"(?<=[a-z]{3}e)ll(?=er|ing|ed)"), "l"),
    (re.compile(r"\bgrey\b"), "gray"),
)


def bare_words(text: str) -> list[str]:
    """The words of an answer, without a leading article or apostrophes."""
    words = tokens(text)
    if len(words) > 1 and words[0] in ARTICLES:
        del words[0]
    if len(words) == 1:
        return [words[0].replace("'", "")]
    return [ABBREVIATIONS.get(word) or word.replace("'", "") for word in words]


def key(text: str) -> str:
    """What a text is filed under. Spacing is left out: "Spider-Man" is "spiderman"."""
    return "".join(bare_words(text))


@lru_cache(maxsize=20_000)
def keys(text: str) -> tuple[str, ...]:
    """Every key under which this answer may be filed, its own first."""
    words = bare_words(text)
    if not words:
        return ()
    found = [
        "".join(words),
        "".join(tokens(text)).replace("'", ""),
    ]  # the "A" of "A Team" may count
    for spelling in (words, american(" ".join(words)).split()):
        found.append("".join(spelling))
        # The head is last, or comes before a preposition: "birds of paradise".
        heads = [at - 1 for at, word in enumerate(spelling) if at and word in ("of", "in")]
        for head in (len(spelling) - 1, *heads):
            for form in (*singulars(spelling[head]), *plurals(spelling[head])):
                found.append("".join([*spelling[:head], form, *spelling[head + 1 :]]))
    return tuple(dict.fromkeys(found))


def same_lemma(first: str, second: str) -> bool:
    """Whether two answers differ only in number, article, spacing or British spelling."""
    return key(first) in keys(second) or key(second) in keys(first)


def american(text: str) -> str:
    """A lower-case text with the regular British spellings made American."""
    for pattern, replacement in RESPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def singulars(word: str) -> list[str]:
    """What a word may be the plural of. Spelling cannot choose: cookies, cherries."""
    if word in NOT_PLURAL:
        return []
    found = [one for one, many in IRREGULAR_WORDS if word == many]
    found += [word[: -len(many)] + one for one, many in IRREGULAR_ENDINGS if word.endswith(many)]
    if len(word) > 2 and word.endswith("s") and not word.endswith("ss"):
        found.append(word[:-1])
    if len(word) > 3 and word.endswith("es") and word[:-2].endswith(TAKES_ES):
        found.append(word[:-2])
    if len(word) > 4 and word.endswith("ies"):
        found.append(word[:-3] + "y")
    return found


def plurals(word: str) -> list[str]:
    """What the plural of a word may be."""
    found = [many for one, many in IRREGULAR_WORDS if word == one]
    found += [word[: -len(one)] + many for one, many in IRREGULAR_ENDINGS if word.endswith(one)]
    if len(word) > 1 and not word.endswith("s"):
        found.append(word + "s")
    if len(word) > 2 and word.endswith(TAKES_ES):
        found.append(word + "es")
    if len(word) > 2 and word.endswith("y") and word[-2] not in "aeiou":
        found.append(word[:-1] + "ies")
    return [form for form in found if form not in NOT_PLURAL]


def gerunds(word: str) -> list[str]:
    """What the -ing form of a verb may be: swimming, dancing, skiing."""
    return [word + "ing", word + word[-1:] + "ing", word.removesuffix("e") + "ing"]
