"""Turn words into a command, by the wordings of each `CommandSpec`."""

import re
from functools import cache

from msgspec.structs import replace

from referee.cards import deck
from referee.commands.fragments import DREW
from referee.commands.registry import specs
from referee.events import Command
from referee.game.command import Rule
from referee.terms import CardKey, Verb
from referee.words.people import NAME_DIFFERENCE
from referee.words.sounds.likeness import difference
from referee.words.templates import fits
from referee.words.text import plain

REPAIR_DIFFERENCE = 0.2  # share of their sounds by which a command's first words may be misheard
SHORT_REPAIR_DIFFERENCE = 0.1  # "bomb" has too few sounds to spare: "mom", "calm", "Tom"
LONE_NAME_DIFFERENCE = 0.2  # with no verb to say that it is a name at all
SHORT_FORM = 5  # letters
LONGEST_COMMAND = 20  # words
CARD_NAMES = {plain(name): one.key for one in deck.drawable() for name in (one.title, *one.also)}
ANY_CARD = "|".join(sorted(CARD_NAMES, key=len, reverse=True))
CARD_SLOT = f"[a|an|the|another] <card:{ANY_CARD}> [card]"
MASTER_SLOT = CARD_SLOT.replace(ANY_CARD, "|".join(n for n in CARD_NAMES if n.endswith(" master")))
ABOUT_A_CARD = re.compile(f"(?:{ANY_CARD})s? (?:is|are|was|were) ")
OPENING = (
    r"(?:please|okay|ok|so|now|sorry|actually|(?:can|could|would|will) (?:you|we)|let's|let us"
    r"|(?:no|wait)(?= over| undo)|(?:i|we)(?: want| need| would like|'d like) to) "
)
CLOSING = r" (?:please|thanks|thank you|now|then|again)"
# The first words of a command: the rest may follow a pause.
UNFINISHED = (
    "(give|pass) [it|that] [to]|(ban|allow) [the word]|new rule|add"
    "|(penalty|foul) (for|to|on)|how do (i|we|you) play|explain|it's|i (drew|got)",
    f"PLAYER [is|{DREW}]",
)
# What a misheard command is mended to, besides the names of cards.
PLAIN_FORMS = (
    *("overrule", "challenge", "undo", "pause", "resume", "score", "replay", "game over"),
    *("it counts", "roll call", "next card", "penalty", "give it to"),
)


def parse(text: str, names: list[str], speaker: str | None = None) -> Command | None:
    """The command in the words after "referee", mending its first words if they were misheard."""
    if text.count(" ") >= LONGEST_COMMAND:
        return None
    opened = re.sub(f"^(?:{OPENING})+", "", text)
    brief = re.sub(f"(?:{CLOSING})+$", "", opened)
    # "Please" may be the very word that is banned, so the whole is tried as well.
    exact = (parse_exactly(said, names, speaker) for said in dict.fromkeys((brief, opened, text)))
    command = next(filter(None, exact), None)
    if command and command.verb is not Verb.NAMED:  # "balm" is nearer the Bomb than Bob
        return command
    tries = (parse_exactly(mended, names, speaker) for mended in _mendings(brief, names))
    return next(filter(None, tries), command)


def parse_exactly(
    said: str, names: list[str], speaker: str | None = None, leeway: float = NAME_DIFFERENCE
) -> Command | None:
    if said == "echo":  # alone, it is as likely a call to the echo as a new card
        return None
    for verb, spec in specs().items():
        allowed = min(leeway, LONE_NAME_DIFFERENCE) if verb is Verb.NAMED else leeway
        for parts in fits(_wordings(verb), said, names, speaker, allowed):
            player, text = parts.get("player"), parts.get("text", "")
            card = CARD_NAMES.get(parts.get("card", ""), CardKey.NONE)
            if verb is Verb.DRAW and text:
                return deck.card(card).with_words(text, player, names)
            if command := spec.check(Command(verb, player, text, card, parts.get("other"))):
                return command
    return None


def as_written(command: Command, text: str) -> Command:
    """A new name with its accents, capitals and signs, as they stand in the whole text."""
    if Rule.NAMES_SOMEONE not in specs()[command.verb].rules:
        return command
    pieces, wanted = re.findall(r"[^\s,:;]+", text), plain(command.text)
    places = range(len(pieces))
    runs = (" ".join(pieces[start : end + 1]) for end in places for start in places[: end + 1])
    written = max((run for run in runs if plain(run) == wanted), key=len, default=wanted)
    name = written.strip('"“”!?')
    name = name.removesuffix(".") if name.count(".") == 1 else name  # but "J.R." keeps its own
    return replace(command, text=name.title() if name.islower() else name)


def is_unfinished(said: str, names: list[str]) -> bool:
    """Whether these are the first words of a command, such as "give it to"."""
    begins_a_card = any(name.startswith(f"{said} ") for name in CARD_NAMES)
    return not said or begins_a_card or any(True for _ in fits(UNFINISHED, said, names))


@cache
def _wordings(verb: Verb) -> list[str]:
    wordings = specs()[verb].wordings
    return [one.replace("CARD", CARD_SLOT).replace("MASTER", MASTER_SLOT) for one in wordings]


def _mendings(said: str, names: list[str]) -> list[str]:
    """The words with their start changed to each command that it sounds like, nearest first."""
    words, found = said.split(), []
    if not words or words[0].removesuffix("'s") in map(plain, names):  # Bob is not a bomb
        return []
    if ABOUT_A_CARD.match(said):  # heard well, and only talk
        return []
    for cut in range(1, min(len(words), 4) + 1):
        for form in (*CARD_NAMES, *PLAIN_FORMS):
            apart = difference(" ".join(words[:cut]), form)
            if apart <= (REPAIR_DIFFERENCE if len(form) > SHORT_FORM else SHORT_REPAIR_DIFFERENCE):
                found.append((apart, " ".join([form, *words[cut:]])))
    return [mended for _, mended in sorted(found)]
