"""Digits as they are said: recognisers write "21" where a player said "twenty-one"."""

SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
MAX_DIGITS = 12  # longer numbers are read digit by digit


def spell_number(written: str, suffix: str = "") -> list[str]:
    """The words for "1,000", "3.5" or "1984". A suffix makes an ordinal (th) or a plural (s)."""
    whole, _, fraction = written.partition(".")
    digits = whole.replace(",", "")
    if len(digits) > MAX_DIGITS or digits.startswith("0"):
        words = _digit_by_digit(digits)
    elif len(whole) == 4 and _is_said_as_year(int(digits)):
        words = _year(int(digits))
    else:
        words = _cardinal(int(digits))
    if fraction:
        words += ["point", *_digit_by_digit(fraction)]
    if suffix:
        words[-1] = _with_suffix(words[-1], suffix)
    return words


def _digit_by_digit(digits: str) -> list[str]:
    return [SMALL[int(digit)] for digit in digits]


def _is_said_as_year(number: int) -> bool:
    return 1100 <= number < 2000 or 2010 <= number < 2100


def _year(number: int) -> list[str]:
    century, year = divmod(number, 100)
    if year == 0:
        return [*_cardinal(century), "hundred"]
    return [*_cardinal(century), *(["oh"] if year < 10 else []), *_cardinal(year)]


def _cardinal(number: int) -> list[str]:
    if number < len(SMALL):
        return [SMALL[number]]
    for size, name in SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            return [*_cardinal(count), name, *(_cardinal(rest) if rest else [])]
    tens, rest = divmod(number, 10)
    return [TENS[tens], *([SMALL[rest]] if rest else [])]


def _with_suffix(word: str, suffix: str) -> str:
    stem = word[:-1] + "ie" if word.endswith("y") else word
    if suffix.endswith("s"):
        return stem + ("es" if word.endswith("x") else "s")
    return ODD_ORDINALS.get(word, stem + "th")
