"""One spelling for whatever a recogniser or a person wrote."""

import re
import unicodedata
from functools import lru_cache

from referee.words.numbers import spell_number

ALREADY_PLAIN = re.compile(r"[a-z ]*")
NUMBER = re.compile(
    r"((?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?)(?:(st|nd|rd|th|'?s)(?![a-z]))?"
)
# Signs that are spoken. A plus or a sharp is one only at the end of a word: "C++", "Disney+".
SIGNS = {"&": "and", "+": "plus", "#": "sharp", "%": "percent", "♯": "sharp", "♭": "flat"}
SIGN = re.compile(r"&|(?<=[\w+])\+|(?<=\b[a-g])[#♯♭](?!\d)|(?<=\d)%")
# "I", "V" and "X" are also a word and letters, so they stay.
NUMERALS = "ii iii iv - vi vii viii ix - xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii"
ROMAN = re.compile(rf"\b([a-z]+) ({'|'.join(NUMERALS.replace('- ', '').split())})\b(?! jin)")
# After these a numeral is an ordinal, with "the".
REGNAL = re.compile(
    "henry|elizabeth|charles|george|edward|richard|william|james|louis|mary|paul|john|benedict|leo"
    "|pius|philip|nicholas|alexander|napoleon|ramesses|ramses|catherine|wilhelm|frederick|the"
)
ASCII_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")
APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼʻ`´′", "'"))
# Latin letters that Unicode does not split into a base and an accent.
LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ß": "ss"}
)
LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
# Codes that steer a terminal or reverse a line, and bytes that were no text. The joiners inside
# an emoji or a Persian name are not among them, nor are signs newer than this Python.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Colour codes, byte order marks and zero-width spaces come along with pasted text.
INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\u200b\x1a]")


def tokens(text: str) -> list[str]:
    """The words of a text: lower case, without accents or punctuation, numbers spelt out."""
    text = ROMAN.sub(_roman_as_said, text.lower())
    if ALREADY_PLAIN.fullmatch(text):
        return text.split()
    text = text.translate(APOSTROPHES)
    if not text.isascii():
        text = _fold_accents(text)
    text = NUMBER.sub(_spelt_out, SIGN.sub(lambda sign: f" {SIGNS[sign[0]]} ", text))
    if text.isascii():
        return ASCII_WORD.findall(text)
    pieces = "".join(sign if _belongs_in_word(sign) else " " for sign in text).split()
    words = (word.strip("'") for piece in pieces for word in piece.split("''"))
    return [word for word in words if any(sign.isalpha() for sign in word)]


@lru_cache(maxsize=4096)  # the same few answers are compared at every utterance
def plain(text: str) -> str:
    """The tokens of a text, joined by spaces."""
    return " ".join(tokens(text))


def printable(text: object) -> str:
    """A player's words must not reach a terminal or a voice as control codes."""
    return CONTROLS.sub(" ", str(text))


def visible(text: str) -> str:
    """What the person who pasted it saw."""
    return unicodedata.normalize("NFC", INVISIBLE.sub("", text))


def counted(number: int, thing: str) -> str:
    """ "No cards", "1 card", "2 cards"."""
    return f"{number or 'no'} {thing}{'s' * (number != 1)}"


def listed(things: list[str]) -> str:
    """ "Ann, Bob and Cleo"."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def word_set(words: str) -> frozenset[str]:
    """A table of words written as running text."""
    return frozenset(words.split())


def _fold_accents(text: str) -> str:
    split = unicodedata.normalize("NFKD", text.replace("™", "")).lower()
    return unicodedata.normalize("NFC", LATIN_ACCENTS.sub("", split.translate(LETTERS)))


def _roman_as_said(match: re.Match[str]) -> str:
    """ "Rocky II" is "rocky two", and "Henry VIII" is "henry the eighth"."""
    before, number = match[1], str(NUMERALS.split().index(match[2]) + 2)
    if REGNAL.fullmatch(before):
        return " ".join([before, *["the"] * (before != "the"), *spell_number(number, "th")])
    return " ".join([before, *spell_number(number)])


def _spelt_out(number: re.Match[str]) -> str:
    return f" {' '.join(spell_number(number[1], number[2] or ''))} "


def _belongs_in_word(sign: str) -> bool:
    # Marks are the vowels of Devanagari and Thai.
    return sign == "'" or unicodedata.category(sign)[0] in "LM"
