"""A name or an answer, respelt so that a speech engine reads it as a person would."""

import re

from referee.words.numbers import spell_number
from referee.words.text import REGNAL

UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMERALS = {
    tens + units: 10 * ten + unit
    for ten, tens in enumerate(("", "x", "xx", "xxx", "xl"))
    for unit, units in enumerate(UNITS)
}
LETTERS = ("i", "v", "x", "xl", "xxx")  # these are more often said as they are written
NAME = re.compile(r"[VX]i\b|^[vx]i\b|xi jin")
NUMERAL = re.compile(r"(?:\b(\w+) )?\b([ivxl]+)\b", re.IGNORECASE)
SHORT_FORMS = {
    "capt": "captain",
    "jr": "junior",
    "sr": "senior",
    "mt": "mount",
    "prof": "professor",
    "vs": "versus",
}
SHORT_FORM = re.compile(rf"\b({'|'.join(SHORT_FORMS)})\b\.?", re.IGNORECASE)
BETWEEN_INITIALS = re.compile(r"(?<=\b[^\W\d]\.) (?=[^\W\d]\.)")
LONE_A = re.compile(r"(?<![\w.])A\. (?=\w)")  # without its stop, it would be read as the article
# All but a full stop between sentences: one after a word that is no initial or title.
MARKS = re.compile(r"(?!(?<=[a-z]{3})\. [A-Z])[.?!]+(?= |$)")


def as_spoken(text: str) -> str:
    text = NUMERAL.sub(_numeral, text)
    text = SHORT_FORM.sub(lambda short: SHORT_FORMS[short[1].casefold()], text)
    return MARKS.sub("", LONE_A.sub("A-", BETWEEN_INITIALS.sub("", text)))


def _numeral(match: re.Match[str]) -> str:
    before, written = match[1] or "", match[2].lower()
    monarch = REGNAL.fullmatch(before.lower())
    if written not in NUMERALS or written in LETTERS:
        return match[0]
    if not monarch and NAME.match(match.string, match.start(2)):
        return f"{before} {written.title()}".strip()  # in small letters, espeak-ng sees a numeral
    if (before, written) == ("", "iv"):
        return "I.V"
    words = spell_number(str(NUMERALS[written]), "th" if monarch else "")
    the = ["the"] if monarch and before.lower() != "the" else []
    return " ".join([before, *the, *words]).strip()
