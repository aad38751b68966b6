"""The set phrases around a topic: "let's do" before it, and "good luck" after it."""

import re

from referee.words.text import plain

NAMES_IT = re.compile(
    r"\b(?:(?:category|topic|word) (?:\w+ ){0,3}?(?:is|will be)(?: (?:going to|gonna) be)?"
    r"|rhym(?:es?|ing) (?:with|for)|(?:let's|we'll|why don't we) (?:do|have|go (?:with|for)|try)"
    r"|(?:we're|i'm) (?:doing|going with)|make it|change it to|(?:all|everybody|everyone) name"
    r"|i (?:pick|choose)|something \w+ like) "
    r"|^time\W+(?=\w+\W*$)"  # the end of "Rhyme... Time"
)
RULED_OUT = re.compile(r"\b(?:(?:not|nothing|never|don't|can't|won't|if)|(?:was|were) \w+ to) $")
TAKEN_BACK = re.compile(r"\b(?:no|nah|wait|actually|scratch that|instead|change|rather|mean)\b")
FOR_THE_TABLE = re.compile(r"\b(?:let's (?:do|have)|we|category|topic|word is|make it|change it)\b")
CLAUSE_END = re.compile(
    r"[,.;!?]|\b(?:because|since|for a change|this time|i think|instead|okay)\b"
)
# Whatever follows one of these is no part of the topic.
SIGN_OFF = re.compile(
    r"(?<=\w)\W+(?:good luck|instead of|rather than|off you go|you're up|you go first"
    r"|that(?:'s| should be| will be|'ll be) (?:an? |pretty |nice and )?"
    r"(?:easy|good|fun|hard|fair))\b.*|(?<=\w)[,.!;] *(?:and )?go\W*$",
    re.IGNORECASE,
)
RETRACTED = re.compile(r"^.*\w\W+(?:no\W+wait|wait\W+no|scratch that)\W+(?=\w)", re.IGNORECASE)
ONLY = re.compile(r",? (?:but|and) (?:only|just) (?:the )?(?:ones|those)\b", re.IGNORECASE)


def without_sign_off(text: str, players: list[str]) -> str:
    """Also drops what was taken back, and joins "animals, but only ones that fly"."""
    text = RETRACTED.sub("", text)
    text = ONLY.sub("", SIGN_OFF.sub("", text.replace("’", "'")))
    names = "|".join(map(re.escape, players))
    starter = rf"(?<=\w)\W+(?:and )?(?:(?:and|go|starting with|over to)\W+(?:{names})|(?:{names}) "
    starter += r"(?:starts|goes first|first))\W*$"
    return re.sub(starter, "", text, flags=re.IGNORECASE) if players else text


def named_in(text: str) -> str:
    """The words that the last "let's do" or its like names, unless they are taken back."""
    said = " ".join(text.lower().replace("’", "'").split())
    frames = [one for one in NAMES_IT.finditer(said) if not RULED_OUT.search(said[: one.start()])]
    if not frames:
        return ""
    named, *after = CLAUSE_END.split(said[frames[-1].end() :])
    return "" if TAKEN_BACK.search(" ".join(after)) else plain(named)


def corrects(text: str) -> bool:
    """Whether this takes back a choice made for the table: "no, wait, let's do fruit"."""
    said = plain(text)
    return bool(TAKEN_BACK.search(said) and FOR_THE_TABLE.search(said))
