"""The ways to word a command. All of an utterance must fit, so talk about the game does nothing."""

# ruff: noqa: E501

import re
from functools import lru_cache

from referee.events import Command
from referee.rules import topics
from referee.rules.cards import CARDS
from referee.words import talk
from referee.words.sounds import difference
from referee.words.text import plain

WAKE_DIFFERENCE = 0.2  # share of its sounds by which "referee" may be misheard
NAME_DIFFERENCE = 0.34
REPAIR_DIFFERENCE = 0.2
GREETINGS = ("hey", "okay", "ok", "so", "right", "alright", "and", "yo", "oi", "wait")
POLITENESS = re.compile(
    r"^(?:(?:please|okay|ok|can you|could you|let's|let us) )+| (?:please|thanks|thank you)$"
)
SEATS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
CARD_NAMES = {plain(name): key for key, card in CARDS.items() for name in (card.title, *card.also)}
ANY_CARD = "|".join(sorted(CARD_NAMES, key=len, reverse=True))

# PLAYER and OTHER are names or seat numbers; TEXT is free. The first that fits wins.
GRAMMAR = {
    "help": "help(?: me| us)?|what can (?:i|we) say|(?:how (?:do (?:i|we|you)|to) play|explain"
    "|what(?:'s| is)|what are the rules (?:of|for)|help with) CARD|how does CARD work",
    "undo": "undo(?: that| it| the last .+)?|go back|scratch that|cancel that",
    "pause": "pause(?: the game| the clock)?|hold on|hang on|time ?out|stop the clocks?|wait",
    "resume": "resume(?: the game| play)?|continue|carry on|play on|unpause|go on|we're back",
    "score": "(?:what(?:'s| is| are) |tell us |read )?(?:the )?scores?|who(?:'s| is) (?:winning|losing)",
    "game_over": "(?:the )?game(?:'s| is)? over|(?:end|stop|finish) (?:the )?game|we're (?:done|finished)",
    "overrule": "over ?ruled?(?: that| it| (?:the|that) (?:last )?penalty)?|take (?:it|that) back"
    "|(?:cancel|take back) (?:the|that) (?:last )?penalty|no penalty",
    "challenge": "(?:i |we )?challenge(?: that| it| (?:the|that) (?:last )?answer)?",
    "replay": "(?:instant )?replay(?: that| it)?|play (?:it|that) (?:back|again)",
    "reject": "(?:it |that )?(?:doesn't|does not|don't) count|(?:it's |that's )?(?:no good|not allowed)",
    "counts": "(?:it |that )?counts|(?:it|that) does count|(?:it's|that's) (?:fine|good|allowed)"
    "|(?:we(?:'ll)? )?(?:allow|accept) (?:it|that one)|nobody(?: did| said it)?|no foul",
    "whose_turn": "(?:whose|who's) (?:turn|go)(?: is it)?|who(?:'s| is) next|who draws",
    "rules": "(?:what are the )?(?:moose )?rules",
    "roll_call": "(?:start |do )?(?:a |the )?roll ?call(?: for PLAYER)?|learn our voices",
    "forget": "forget (?:our|the|all) voices",
    "skip": "skip(?: it| this| that| me| (?:this|that|the) (?:card|round))?|end (?:the |this )?round",
    "copy": "(?:start the )?count ?down|copy(?: that| this| me| now)?|count to three",
    "no_copy": "PLAYER (?:didn't|did not|failed to) (?:copy|mimic)(?: .+)?",
    "give": "(?:give|pass) (?:it|that|(?:the|that|my) (?:penalty card|card|penalty)) to PLAYER",
    "more_time": "give PLAYER (?:more|extra) time|PLAYER (?:gets|needs) (?:more|extra) time",
    "usual_time": "(?:give )?PLAYER (?:gets )?(?:the )?(?:usual|normal) time",
    "penalty": "(?:a |that's a )?(?:penalty|foul)(?: card)?(?: (?:(?:for|to|on) )?PLAYER)?"
    "|penali[sz]e PLAYER|give PLAYER a (?:penalty|card|penalty card)"
    "|PLAYER (?:(?:gets|takes) a (?:penalty|card|penalty card)|lost|loses|said (?!nothing).+|broke .*rule)",
    "antlers": "(?:PLAYER )?(?:made (?:the )?)?antlers(?: first)?|antlers PLAYER|PLAYER was first",
    "thumb": "thumbs?(?: down)?(?: PLAYER(?: was last)?)?|last thumb(?: was)? PLAYER",
    "last": "PLAYER (?:was|is) (?:the )?(?:last|slowest)",
    "won": "PLAYER (?:wins|won)(?: that one| it| that)?",
    "drawer": "PLAYER (?:draws(?: next)?|is drawing)|(?:it's )?PLAYER (?:draw|turn to draw)",
    "next": "PLAYER (?:is|goes|is up) next|PLAYER is up|(?:it's |it is )?PLAYER (?:turn|go|next)",
    "away": "PLAYER (?:is )?(?:away|sitting out|taking a break)|skip PLAYER",
    "back": "PLAYER (?:is |has come |came )?back",
    "leave": "PLAYER (?:is leaving|leaves|left|has left|quits)(?: the game)?|remove PLAYER",
    "reseat": "(?:move |put )?PLAYER (?:sits |is sitting |moves |is now )?(?:after|to the left of) OTHER",
    "join": "TEXT (?:joins|is joining)(?: us| in| the game)?(?: after OTHER)?|add (?:player )?TEXT(?: after OTHER)?",
    "ban": "ban (?:the word |saying )?TEXT|no (?:more )?saying TEXT|(?:the word )?TEXT is banned",
    "allow": "(?:allow|unban|drop the rule) (?:the word |saying )?TEXT|(?:the word )?TEXT is allowed",
    "rule": "(?:new|the new) (?:moose )?rule(?: is)? TEXT",
    "topic": "(?:the |my )?(?:category|topic|word) is TEXT",
    "draw": "(?:PLAYER (?:drew|draws|got|has|picked|pulled|has drawn|just drew) |it's |it is |i've got "
    "|we've got |i (?:drew|got|have|picked|pulled) |play )?CARD(?: TEXT)?"
    "|(?:deal|draw)(?: me)?(?: a| the| the next| another)?(?: card)?|(?:next|new|another) card",
    "named": "(?:it was |that was |it's )?PLAYER(?: did| said it)?",
}
REPLIES = ("counts", "reject", "named", "antlers", "last")  # need no "referee" after a question
# What a misheard command is mended to.
PLAIN_FORMS = (*CARD_NAMES, "overrule", "challenge", "undo", "pause", "resume", "score", "replay",
               "game over", "it counts", "roll call", "next card", "penalty", "give it to")  # fmt: skip


@lru_cache(maxsize=1)
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """Each wording on its own, since a name that fits one may be nobody's in another."""
    found = []
    for verb, wordings in GRAMMAR.items():
        for wording in _alternatives(wordings):
            wording = wording.replace("PLAYER", "(?P<player>.+?)").replace(
                "OTHER", "(?P<other>.+?)"
            )
            wording = wording.replace("TEXT", "(?P<text>.+?)")
            wording = wording.replace("CARD", f"(?:a |an |the )?(?P<card>{ANY_CARD})(?: card)?")
            found.append((verb, re.compile(wording)))
    return found


def _alternatives(pattern: str) -> list[str]:
    parts, depth = [""], 0
    for sign in pattern:
        depth += (sign == "(") - (sign == ")")
        if sign == "|" and not depth:
            parts.append("")
        else:
            parts[-1] += sign
    return parts


def after_wake_word(text: str) -> str | None:
    """What follows "referee", if that is how the utterance begins."""
    words = talk.without_fillers(text)
    while words and words[0] in GREETINGS:
        words = words[1:]
    for length in (1, 2, 3):
        wake = " ".join(words[:length])
        if (
            wake
            and wake != "referee's"
            and (wake == "ref" or difference(wake, "referee") <= WAKE_DIFFERENCE)
        ):
            # Fillers count again here: "um" can be banned.
            rest = plain(text).partition(wake)[2].strip()
            return rest if re.match("(?:ban|allow) ", rest) else " ".join(words[length:])
    return None


def player_in(text: str, names: list[str], speaker: str | None = None) -> str | None:
    said = re.sub(r"'s$", "", plain(text))
    if said in ("me", "i", "my"):
        return speaker
    seat = re.sub(r"^(?:seat|player|number) ", "", said)
    seat = {"to": "two", "too": "two", "for": "four"}.get(seat, seat) if seat != said else seat
    exact = [name for name in names if plain(name) == said]
    if exact or seat in SEATS[: len(names)]:
        return exact[0] if exact else names[SEATS.index(seat)]
    best, second, *_ = sorted((difference(said, name), name) for name in names)
    return best[1] if said and best[0] <= NAME_DIFFERENCE and second[0] - best[0] > 0.1 else None


def parse(text: str, names: list[str], speaker: str | None = None) -> Command | None:
    """The command in the words after "referee", mending its first words if they were misheard."""
    said = POLITENESS.sub("", text)
    if command := parse_exactly(said, names, speaker):
        return command
    words = said.split()
    mended = sorted(
        (difference(" ".join(words[:cut]), form), " ".join([form, *words[cut:]]))
        for cut in range(1, min(len(words), 4) + 1)
        for form in PLAIN_FORMS
    )
    tries = (
        parse_exactly(one, names, speaker) for apart, one in mended if apart <= REPAIR_DIFFERENCE
    )
    return next(filter(None, tries), None)


def parse_exactly(said: str, names: list[str], speaker: str | None = None) -> Command | None:
    for verb, pattern in _patterns():
        if not (match := pattern.fullmatch(said)):
            continue
        parts = {name: part for name, part in match.groupdict().items() if part}
        people = {
            key: player_in(parts[key], names, speaker)
            for key in ("player", "other")
            if key in parts
        }
        if None in people.values():
            continue
        text, card = parts.get("text", ""), CARD_NAMES.get(parts.get("card", ""), "")
        if verb == "draw" and text:
            return _draw_with(text, card, people.get("player"), names)
        if verb == "join" and (text.count(" ") > 1 or talk.is_remark(text)):
            continue
        text = text.title() if verb == "join" else text
        return Command(verb, people.get("player"), text, card, people.get("other"))
    return None


def choice_in(text: str, names: list[str]) -> tuple[str, str | None]:
    """A master's word or action and their partner: "pickle for Cleo"."""
    words = text.split()
    for cut in range(len(words)):
        name = re.sub(r" is (?:my|the) \w+$", "", " ".join(words[cut:]))
        linked = cut == 0 or words[cut - 1] in ("for", "four", "to", "with", "and", "is")
        partner = player_in(name, names)
        if partner and (linked or plain(partner) == name) and name not in SEATS[: 12 * (not cut)]:
            chosen = " ".join(words[: cut - linked] if cut else [])
            return re.sub(
                r"^(?:the word is|with|word) ?| (?:and )?(?:my|the) echo$", "", chosen
            ), partner
    return re.sub(r"^(?:the word is|with) ", "", text), None


def _draw_with(text: str, card: str, drawer: str | None, names: list[str]) -> Command | None:
    """A card followed by more words: its topic or choices, or else mere talk about it."""
    if card in topics.PROMPTS:
        topic = topics.topic_in(card, re.sub(r"^(?:with|of|on|for|and) ", "", text))
        return Command("draw", drawer, topic, card) if topic else None
    if card == "rock_paper_scissors":
        pair = re.split(" (?:and|against|versus|vs) ", re.sub("^(?:for|with|between) ", "", text))
        first, second = (player_in(name, names) for name in (pair[0], pair[-1]))
        return Command("draw", drawer, first, card, second) if first and second else None
    word, partner = choice_in(text, names)
    if card in ("echo", "copy_cat") and (partner or " " not in word):
        return Command("draw", drawer, word, card, partner)
    return Command("draw", partner, card=card) if partner and not word else None
