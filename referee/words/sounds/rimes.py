"""The rime of a word, from a stressed vowel to its end, as common accents say it."""

import re
from functools import lru_cache

from referee.words.sounds.pronunciation import Phones, pronunciations, recorded, unstressed
from referee.words.text import tokens, word_set

# A phrase leans on the word before these, so that "know it" rhymes with "poet".
CLITICS = word_set("it me you ya him her them em us up to of one man")
PART_LETTERS = 3  # the shortest first part of a compound


def _rules(*rules: tuple[str, str]) -> tuple[tuple[re.Pattern[str], str], ...]:
    return tuple((re.compile(pattern), replacement) for pattern, replacement in rules)


# Differences that most speakers do not make, or that CMUdict records at random.
MERGERS = _rules(
    (r"\b(AY|AW|OY)(\d) ER0", r"\1\2 R"),  # higher, fire
    (r"\b(AY|AW|OY|IY|UW|EY)([12]) AH0 L\b", r"\1\2 L"),  # dial, file
    (r"\bIY(\d) (R|NG)\b", r"IH\1 \2"),  # here, fear
    (r"\b(?:AE|EY)(\d) R\b", r"EH\1 R"),  # marry, Mary, merry
    (r"\b(?:UH|UW|OW)(\d) R\b", r"AO\1 R"),  # poor, door
    (r"\bAO(\d)(?! R\b)", r"AA\1"),  # dog, frog
    (r"\bER(\d) R\b", r"ER\1"),
    (r"\b(?:IH|EH|UH)0(?! NG)", "AH0"),  # rabbit, abbot
    (r"\bIY0 NG", "IH0 NG"),
    (r"\bAH0 R\b", "ER0"),
    (r"\bN T (S|SH)\b", r"N \1"),  # prints, prince
    (r"\bN CH AH0", "N SH AH0"),  # mention, tension
    (r"\bM P (T|S)\b", r"M \1"),  # tempt, dreamt
    (r"(\d|\d R) T (?=\w+0)", r"\1 D "),  # metal, pedal
)
# Mergers of one region, which the rest of a table may dispute.
REGIONAL = (
    _rules((r"EH (N|M)\b", r"IH \1")),  # the American South: pen, pin
    _rules((r"\bUH\b", "AH")),  # the north of England: good, blood
    _rules((r"\bAE (?=F|S|TH|N S|N T|N CH|N D|M P)", "AA "), (r" R\b(?! [AEIOU])", "")),  # grass
    _rules((r"\bAO R\b(?! [AEIOU])", "AA"), (r"(?<= )ER$", "AH")),  # England: door, saw
    _rules((r"^IH R$", "IY AH"), (r"^AY R$", "AY AH")),  # England: ear, idea; fire, papaya
    _rules((r"^AA R JH$", "AA JH"), (r"^AA ZH$", "AA JH")),  # England: large, garage
    _rules((r"^UH K$", "UW K")),  # Scotland: book, Luke
    _rules((r"^EY ER", "EH R")),  # mayor, care
    _rules((r"^(AE|EH) G$", "EY G")),  # the Upper Midwest: bag, egg, vague
    _rules((r"\bUH L", "UW L")),  # full, fool
    _rules((r"^AA R (?=[AEIOU])", "AO R ")),  # sorry, story
    _rules((r"^AH (V|Z|M|T)$", r"AA \1")),  # of, was, from, what
)


def rimes(text: str) -> frozenset[str]:
    """Every ending on which a word or phrase can rhyme. "Catalog" has two: -atalog and -og."""
    words = tokens(text)
    if not words:
        return frozenset()
    last = pronunciations(words[-1])
    found = set(rimes_of(last, words[-1]))
    if len(words) > 1 and words[-1] in CLITICS:
        weak = [tuple(re.sub("[12]", "0", phone) for phone in phones) for phones in last]
        found |= rimes_of(tuple(head + tail for head in pronunciations(words[-2]) for tail in weak))
    return frozenset(found)


def rimes_of(variants: tuple[Phones, ...], word: str = "") -> frozenset[str]:
    """The rimes of these pronunciations, leaving out weak forms such as "tuh" for "to"."""
    spelt = [" ".join(phones) for phones in variants]
    stressed = [one for one in spelt if "1" in one or "2" in one]
    found: set[str] = set()
    for one in stressed or [one.replace("0", "1", 1) for one in spelt if "0" in one]:
        stress = one.rfind("1") if "1" in one else one.rfind("2")
        found.update(_endings(one[stress - 2 :]))
        if one.endswith("IY2"):  # CMUdict marks some plain final -y as stressed
            found.update(_endings(one[stress - 2 : -1] + "0"))
    return frozenset(found | _compound_rimes(word, variants) if found else ())


def _compound_rimes(word: str, variants: tuple[Phones, ...]) -> frozenset[str]:
    """The last part of a compound keeps a beat, which CMUdict does not always mark."""
    if not word.endswith(("ing", "ed", "er", "ers", "y")):
        for at in range(PART_LETTERS, len(word) - PART_LETTERS):
            part = recorded(word[at:])[:1]
            if part and recorded(word[:at]) and _ends_in(variants[0], part[0]):
                return rimes_of(part)
    return frozenset()


def _ends_in(whole: Phones, part: Phones) -> bool:
    ending = whole[-len(part) :]
    return "AH0" not in ending and unstressed(ending) == unstressed(part)


@lru_cache(maxsize=4096)
def _endings(tail: str) -> tuple[str, ...]:
    tail = _rewrite(tail, MERGERS)
    # A full vowel two syllables after the stress takes a beat of its own: radio, go.
    if tail.endswith(("OW0", "UW0")) and syllables(tail) > 2:
        tail = tail[:-1] + "2"
    # So does one before a last consonant: concept, kept.
    tail = re.sub(r"(A[AEOWY]|EY|OY)0(?=( [^AEIOU ]+)+$)", r"\g<1>2", tail)
    starts = [vowel.start() for vowel in re.finditer(r"\w\w[12]", tail)]
    return tuple(re.sub(r"\d", "", tail[start:]) for start in starts)


def last_syllables(text: str) -> frozenset[str]:
    """The last vowel of a word and what follows it, stressed or not."""
    spelt = (_rewrite(" ".join(phones), MERGERS) for phones in pronunciations(text))
    endings = (re.search(r"\w\w\d\D*$", one) for one in spelt)
    # A weak vowel can be sung as either of two: orange, hinge.
    sung = (one[0].replace("AH0", vowel) for one in endings if one for vowel in ("AH", "IH"))
    return frozenset(re.sub(r"\d", "", one) for one in sung)


def merge_somewhere(first: str, second: str) -> bool:
    """Whether some region says these two rimes alike."""
    return any(_rewrite(first, accent) == _rewrite(second, accent) for accent in REGIONAL)


def syllables(rime: str) -> int:
    """The number of vowels in a rime."""
    return sum(phone[0] in "AEIOU" for phone in rime.split())


def _rewrite(sounds: str, rules: tuple[tuple[re.Pattern[str], str], ...]) -> str:
    for pattern, replacement in rules:
        sounds = pattern.sub(replacement, sounds)
    return sounds
