"""Whom a reply to "Who was it?" points at, clause by clause."""

import re

from referee.words import talk
from referee.words.people import BARE_NAME_DIFFERENCE, player_in
from referee.words.text import word_set

ME, NOBODY = "<me>", "<nobody>"
# These add feeling to a reply, and nothing to its sense.
EMPHASIS = word_set("""
    totally definitely obviously clearly absolutely certainly surely actually honestly probably just
    all again duh ugh oops whoops yeah yep yup yes no nope nah okay ok well so sorry fine alright
    damn dammit darn shoot crap man dude course of for sure as usual always hundred percent afraid
    but and though too hey wait
""")
HEDGE = re.compile(
    r"\b(?:i (?:think|heard|saw|admit|confess|swear|reckon|believe)|i'm (?:pretty )?(?:sure|afraid)"
    r"|pretty sure|(?:a|one) hundred percent|who else|no doubt|all right)\b"
)
NEW_CLAUSE = re.compile(r"[,.;!:—]| - |(?<=\?)|\b(?=(?:it|that) was|not\b)", re.IGNORECASE)
WAS = r"(?:(?:it|that|this)(?: one)?(?: was| is|'s|'d be| would be| had to be|'s on| is on))"
POINTS = (
    re.compile(rf"(?:{WAS}|blame) (?P<who>.+?)(?: who (?:said|did) .+| fault)?"),
    re.compile(r"(?P<who>.+?) (?:(?:said|did) (?:it|that)|did|was|slipped(?: up)?|was the one)"),
    re.compile(r"(?:you )?(?:got|caught) (?P<who>me)|(?P<who_too>my) (?:bad|fault|mistake)"),
)
OWNS_UP = re.compile(r"(?:i'm )?guilty(?: charged)?|busted|mea culpa|i'll take (?:it|the card)")
DENIES = re.compile(r"(?:not|(?:(?:it|that) )?(?:wasn't|isn't))\b.*|.+ (?:didn't|never)\b.*")
NO_PLAYER = re.compile(
    r"nobody|no one|(?:none|neither) us|the (?:tv|telly|television|radio|music|song|dog|baby|phone)"
)


def blamed(text: str, names: list[str], leeway: float = BARE_NAME_DIFFERENCE) -> str | None:
    """A player, `ME` or `NOBODY`. None if it is other talk, or points two ways.

    A name alone counts only if nothing else was said: "Bob, pass the crisps" accuses nobody.
    """
    pointed, lone, other_talk = set(), set(), False
    for clause in NEW_CLAUSE.split(re.sub(r"\bwas not\b", "wasn't", text)):
        said = " ".join(talk.without_fillers(clause))
        if player_in(said, names, None, 0) is None:
            keep = {word for name in names for word in talk.without_fillers(name)}
            said = HEDGE.sub("", said).replace("no one", "nobody")
            said = " ".join(one for one in said.split() if one not in EMPHASIS or one in keep)
        if not said or DENIES.fullmatch(said) or re.fullmatch(WAS, said):
            continue
        if clause.endswith("?"):
            other_talk = True
        elif who := _pointed_at(said, names, leeway):
            pointed.add(who)
        elif said != "i" and (who := _person(said, names, leeway)):
            lone.add(who)
        else:
            other_talk = True
    found = pointed or (set() if other_talk else lone)
    return found.pop() if len(found) == 1 else None


def _pointed_at(said: str, names: list[str], leeway: float) -> str | None:
    if OWNS_UP.fullmatch(said):
        return ME
    matches = filter(None, (pattern.fullmatch(said) for pattern in POINTS))
    people = (_person(next(filter(None, match.groups())), names, leeway) for match in matches)
    return next(filter(None, people), None)


def _person(said: str, names: list[str], leeway: float) -> str | None:
    if NO_PLAYER.fullmatch(said):
        return NOBODY
    return player_in(said.removeprefix("you "), names, ME, leeway)
