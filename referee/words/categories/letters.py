"""Topics that ask for a first letter, and whether an answer has it."""

import re
from functools import cache
from typing import NamedTuple

from referee.words.finding import Finding, Fit
from referee.words.frequency import common_words
from referee.words.inflection import bare_words
from referee.words.sounds.pronunciation import Phones, pronunciations, recorded, unstressed
from referee.words.text import tokens, word_set

HOMOPHONE_ZIPF = 2.8  # a rarer spelling is not what a player meant

# How a recogniser writes the name of a letter.
_NAMES = """
    a:ay,eh b:be,bee c:see,sea,cee d:dee e:ee f:ef,eff g:gee,jee h:aitch,haitch i:eye,aye j:jay
    k:kay l:el,ell,elle m:em n:en o:oh,owe p:pee,pea q:cue,queue r:are,ar s:es,ess t:tea,tee
    u:you v:vee w:double_u,double_you x:ex y:why z:zee,zed
"""
NAMES = {
    name.replace("_", " "): group[0] for group in _NAMES.split() for name in group[2:].split(",")
}
_NAME = "|".join(sorted(NAMES, key=len, reverse=True))
_CLUSTER = r"[cpstw] ?h|s ?[cklmnptw]|[bcfgp] ?[lr]|[dt] ?r|q ?u"
_LETTER = rf"(?P<letter>{_NAME}|{_CLUSTER}|[a-z])(?:'?s)?"
_CALLED = (
    r"(?:(?:the|an?|um+|uh+|er|like|say|let's say) )*(?:(?:capital|letters?) )*(?:(?:um+|uh+) )*"
)
_LINK = (
    r"(?:that|which|who|whose|where|with|and|but|it|they|the|their|a|whose names?|with names?"
    r"|all|only|has|have|to|must|gotta)"
)
FIRST_LETTER = re.compile(
    rf"(?P<before>.*?)(?:\b{_LINK} )*\b(?:(?:start|begin)\w* (?:off |out )?(?:with|in|on|by)"
    rf"|(?:first|starting) letter(?: is| of)?|initial) {_CALLED}{_LETTER}"
    r"(?: (?:as in|like in|like|for) \w+| sound)?(?: (?P<after>(?!or |and )\w\w.*))?"
)
LETTER_ALONE = re.compile(rf"(?:the )?letter {_LETTER}(?: (?:as in|like|for) \w+)?")
LETTER_FIRST = re.compile(rf"(?:(?:the )?letter )?(?P<letter>{_NAME}|[a-z]) (?P<kind>\w+)")
# Any other demand on the spelling. Such a topic is no list's name, however it is worded.
ABOUT_SPELLING = re.compile(
    r"\b(?:letters?|syllables?|vowels?|rhym\w+|(?:start|begin|end)\w* with)\b"
)
ANYTHING = word_set(
    "word words thing things stuff anything something everything objects nouns items"
)

# The first sounds by which a listener would take a word to start with each letter.
_SOUNDS = "c:K,S,CH f:F g:G,JH j:JH k:K n:N q:K_W r:R s:S,SH u:Y_UW w:W x:Z,EH_K_S y:Y z:Z"
SOUNDS = {
    group[0]: [tuple(sound.split("_")) for sound in group[2:].split(",")]
    for group in _SOUNDS.split()
}


class LetterTopic(NamedTuple):
    """The letter that a wording asks for, and the rest of it: "animals", or nothing."""

    initial: str
    rest: str


def letter_topic(wording: str) -> LetterTopic | None:
    """Read a plain wording such as "animals that start with s" or "p words"."""
    if found := FIRST_LETTER.fullmatch(wording):
        return _topic(found["letter"], found["before"].strip() or found["after"] or "")
    if found := LETTER_ALONE.fullmatch(wording):
        return _topic(found["letter"], "")
    found = LETTER_FIRST.fullmatch(wording)
    # "Sea things" and "tea things" are about the sea and tea.
    if found and (found["kind"] == "words" or found["letter"] not in (*NAMES, "a", "i")):
        return _topic(found["letter"], found["kind"]) if found["kind"].endswith("s") else None
    return None


def has_initial(answer: str, initial: str) -> Finding:
    """NO only if neither the spelling nor the sound of any of its words starts with the letter."""
    words, letter = bare_words(answer), initial.upper()
    said = " ".join(tokens(answer))
    if words[0].startswith(initial):
        return Finding(Fit.YES, f"{said} starts with {letter}")
    if any(word.startswith(initial[0]) for word in (*words, said)):
        return Finding(Fit.UNSURE, f"only a part of {said} starts with {letter}")
    if not (sounds := pronunciations(" ".join(words))):
        return Finding(Fit.UNSURE, f"cannot tell how '{said}' sounds")
    for phones in map(unstressed, (*sounds, *pronunciations(words[0]))):
        if other := _spelt_with(initial[0]).get(phones):
            return Finding(Fit.UNSURE, f"{said} sounds like {other}")
        if any(phones[: len(sound)] == sound for sound in SOUNDS.get(initial[0], ())):
            return Finding(Fit.UNSURE, f"{said} only sounds as if it starts with {letter}")
    return Finding(Fit.NO, f"{said} does not start with {letter}")


def _topic(name: str, rest: str) -> LetterTopic:
    anything = ANYTHING.union(("any", "just", "all", "a", "random")).issuperset(rest.split())
    return LetterTopic(NAMES.get(name, name.replace(" ", "")), "" if anything else rest)


@cache
def _spelt_with(letter: str) -> dict[Phones, str]:
    """The everyday words with this first letter, by sound: "knight" may be written "night"."""
    words = [word for word in common_words(HOMOPHONE_ZIPF) if word[0] == letter]
    return {unstressed(phones): word for word in reversed(words) for phones in recorded(word)}
