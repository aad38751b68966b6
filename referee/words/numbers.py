"""Digits as they are said: recognisers write "21" where a player said "twenty-one"."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

MAX_DIGITS = 12  # longer numbers are read digit by digit
YEARS = range(1100, 2100)  # "nineteen eighty-four"


def spell_number(written: str, suffix: str = "") -> list[str]:
    """The words for "1,000", "3.5" or "1984". A suffix makes an ordinal (th) or a plural (s)."""
    whole, _, fraction = written.partition(".")
    digits = whole.replace(",", "")
    if len(digits) > MAX_DIGITS or digits.startswith("0"):
        words = [word for digit in digits for word in _words(digit)]
    elif suffix and not suffix.endswith("s") and not fraction:
        return _words(digits, "spellout-ordinal")
    else:
        is_year = whole == digits and int(digits) in YEARS
        words = _words(digits, "spellout-numbering-year") if is_year else _words(digits)
    words += ["point", *(_words(digit)[0] for digit in fraction)] if fraction else []
    if suffix.endswith("s"):
        words[-1] = re.sub("x$", "xe", re.sub("y$", "ie", words[-1])) + "s"
    return words


def _words(digits: str, rules: str = "spellout-numbering") -> list[str]:
    return re.findall("[a-z]+", _english().format_number(int(digits), ruleset_names=[rules]).text)


@cache
def _english() -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # most lines hold no digits

    return RbnfEngine.for_language("en")
