"""Whether words call the referee, and what they then say to it."""

import re
from difflib import SequenceMatcher

from referee.words import talk
from referee.words.sounds.likeness import difference
from referee.words.text import tokens, word_set

WAKE_WORDS = ("referee", "ref")
WAKE_DIFFERENCE = 0.2  # share of its sounds by which "referee" may be misheard
WAKE_SPELLING = 0.9  # likeness at which a misspelling is still "referee"
NAMES_A_FILLER = re.compile(
    r"\b(?:ban|allow|unban|say|saying|said|word) \w+$|^\w+ is (?:banned|allowed)"
)
WAKE = r"(?:referee|ref)\b(?!['’])"
NAMED = re.compile(rf"(?:^| )(?!(?:the|an?|my|our|your|to|say|says|said|word) )\S+ {WAKE}")
CALLED = re.compile(
    rf"(?i)(?:^|[,.!?;:—])\W*(?:(?:hey|okay|ok|so|oh|yo) )?{WAKE}(?:\s*[,.!?;:—]|\s*$| please)"
)
CALLED_LAST = re.compile(rf"(?i)[,.!?;:—]\s*{WAKE}\W*$")
IN_QUOTES = re.compile(rf"(?i)\w\W* [\"“‘']{WAKE}")
TELLS = "say|says|said|saying|shouts?|shouted|yell|yells|yelled|goes|was like|start with|tell it"
QUOTED = re.compile(rf"\b(?:{TELLS}) {WAKE} (?!please$)")
# What may come before "referee".
GREETINGS = word_set("""
    hey hi hello okay ok so right alright all and yo oi wait now well yes yeah no sorry excuse me
    please mister mr
""")


def after_wake_word(text: str) -> str | None:
    """What follows "referee", if that is how the utterance begins."""
    words = tokens(text)
    if not (wake := wake_word_at(words)):
        return None
    rest = words[wake[1] :]
    while rest and rest[0] in WAKE_WORDS:
        rest = rest[1:]
    said = " ".join(rest)
    bare = " ".join(talk.without_fillers(said))
    if named := NAMES_A_FILLER.search(said):  # "um" can be banned
        return " ".join([*talk.without_fillers(said[: named.start()]), said[named.start() :]])
    return bare


def before_wake_word(text: str) -> str:
    """What comes before "referee", if the utterance ends by calling it: "pause, referee"."""
    words = talk.without_fillers(text)
    return " ".join(words[:-1]) if CALLED_LAST.search(text) and names_the_referee(text) else ""


def wake_word_at(words: list[str]) -> tuple[int, int] | None:
    """The start and end of "referee", perhaps misheard, if the words open with it.

    "Ref" must be recognised as it is spelt.
    """
    start = 0
    while words[start:] and (words[start] in GREETINGS or talk.FILLER.fullmatch(words[start])):
        start += 1
    if not words[start:] or words[start] == "referee's":
        return None
    ends = range(start + 1, min(start + 3, len(words)) + 1)
    apart, end = min((_unlike_wake(" ".join(words[start:end])), end) for end in ends)
    return (start, end) if apart <= WAKE_DIFFERENCE else None


def names_the_referee(text: str) -> bool:
    """As one would who is talking to it, and so not as "the referee" or in a quotation."""
    words = tokens(text)
    if wake_word_at(words):
        return True
    if IN_QUOTES.search(text) or QUOTED.search(" ".join(words)):
        return False
    # Where the pauses are marked at all, they would set it apart in mid-sentence.
    unmarked = "," not in text or words[-1:] in (["referee"], ["ref"])
    return calls_the_referee(text) or (unmarked and bool(NAMED.search(" ".join(words))))


def calls_the_referee(text: str) -> bool:
    """Whether the punctuation sets its name apart."""
    return bool(CALLED.search(text))


def _unlike_wake(words: str) -> float:
    if words in WAKE_WORDS or SequenceMatcher(None, words, "referee").ratio() >= WAKE_SPELLING:
        return 0.0
    return difference(words, "referee")
