"""Turn words into a command, by the wordings in `grammar`."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache

from referee.events import Command
from referee.rules import grammar, topics
from referee.rules.cards import CARDS
from referee.rules.people import NAME_DIFFERENCE, player_in
from referee.words import talk
from referee.words.names.famous import find_name
from referee.words.sounds.likeness import difference
from referee.words.text import plain, tokens

__all__ = ["after_wake_word", "choice_in", "parse", "parse_exactly", "player_in"]

WAKE_WORDS = ("referee", "ref")
WAKE_DIFFERENCE = 0.2  # share of its sounds by which "referee" may be misheard
REPAIR_DIFFERENCE = 0.2  # and the first words of a command
SHORT_REPAIR_DIFFERENCE = 0.1  # "bomb" has too few sounds to spare: "mom", "calm", "Tom"
LONE_NAME_DIFFERENCE = 0.2  # with no verb to say that it is a name at all
WAKE_SPELLING = 0.9  # likeness at which a misspelling is still "referee"
SHORT_FORM = 5  # letters
LONGEST_COMMAND = 20  # words
LONGEST_CHOICE = 3  # words of an echo word or a banned phrase
CARD_NAMES = {plain(name): key for key, card in CARDS.items() for name in (card.title, *card.also)}
ANY_CARD = "|".join(sorted(CARD_NAMES, key=len, reverse=True))
SLOTS = {
    "PLAYER": "(?P<player>.+?)",
    "OTHER": "(?P<other>.+?)",
    "TEXT": "(?P<text>.+?)",
    "CARD": f"(?:a |an |the |another )?(?P<card>{ANY_CARD})(?: card)?",
}
NAMES_A_FILLER = re.compile(
    r"\b(?:ban|allow|unban|say|saying|said|word) \w+$|^\w+ is (?:banned|allowed)"
)


def after_wake_word(text: str) -> str | None:
    """What follows "referee", if that is how the utterance begins."""
    words = tokens(text)
    while words and (words[0] in grammar.GREETINGS or talk.FILLER.fullmatch(words[0])):
        words = words[1:]
    if not words or words[0] == "referee's":
        return None
    wakes = ((_unlike_wake(" ".join(words[:length])), length) for length in (1, 2, 3))
    apart, length = min(wakes)
    if apart > WAKE_DIFFERENCE:
        return None
    rest = words[length:]
    while rest and rest[0] in WAKE_WORDS:
        rest = rest[1:]
    said = " ".join(rest)
    bare = " ".join(talk.without_fillers(said))
    if named := NAMES_A_FILLER.search(said):  # "um" can be banned
        return " ".join([*talk.without_fillers(said[: named.start()]), said[named.start() :]])
    return bare


def parse(text: str, names: list[str], speaker: str | None = None) -> Command | None:
    """The command in the words after "referee", mending its first words if they were misheard."""
    if text.count(" ") >= LONGEST_COMMAND:
        return None
    opened = re.sub(f"^(?:{grammar.OPENING})+", "", text)
    brief = re.sub(f"(?:{grammar.CLOSING})+$", "", opened)
    # "Please" may be the very word that is banned, so the whole is tried as well.
    exact = (parse_exactly(said, names, speaker) for said in dict.fromkeys((brief, opened, text)))
    command = next(filter(None, exact), None)
    if command and command.verb != "named":  # "balm" is nearer the Bomb than Bob
        return command
    tries = (parse_exactly(mended, names, speaker) for mended in _mendings(brief, names))
    return next(filter(None, tries), command)


def parse_exactly(
    said: str, names: list[str], speaker: str | None = None, leeway: float = NAME_DIFFERENCE
) -> Command | None:
    for verb, wordings in grammar.GRAMMAR.items():
        allowed = min(leeway, LONE_NAME_DIFFERENCE) if verb == "named" else leeway
        for parts in _fits(wordings, said, names, speaker, allowed):
            player, text = parts.get("player"), parts.get("text", "")
            card = CARD_NAMES.get(parts.get("card", ""), "")
            if verb == "draw" and text:
                return _draw_with(text, card, player, names)
            if said == "echo":  # alone, it is as likely a call to the echo as a new card
                continue
            if verb == "join" and (text.count(" ") > 1 or talk.is_remark(text)):
                continue
            if verb == "ban" and len(text.partition(" instead of ")[0].split()) > LONGEST_CHOICE:
                continue
            text = text.title() if verb == "join" else text
            return Command(verb, player, text, card, parts.get("other"))
    return None


def is_unfinished(said: str, names: list[str]) -> bool:
    """Whether these are the first words of a command, such as "give it to"."""
    begins_a_card = any(name.startswith(f"{said} ") for name in CARD_NAMES)
    return not said or begins_a_card or any(True for _ in _fits(grammar.UNFINISHED, said, names))


def choice_in(
    text: str, names: list[str], leeway: float = NAME_DIFFERENCE
) -> tuple[str, str | None]:
    """A master's word or action and their partner: "pickle for Cleo". Either may be missing."""
    for parts in _fits(grammar.CHOICES, text, names, None, leeway):
        return parts.get("text", ""), parts["player"]
    alone = _pattern(grammar.ONLY_CHOSEN).fullmatch(text)
    word = alone["text"] if alone else ""
    is_talk = talk.is_remark(word) and (word == text or " " in word)
    is_talk |= word == text and any(plain(name) in word.split() for name in names)
    return "" if is_talk or len(word.split()) > LONGEST_CHOICE else word, None


@cache
def _pattern(wording: str) -> re.Pattern[str]:
    for slot, pattern in SLOTS.items():
        wording = wording.replace(slot, pattern, 1)
        wording = wording.replace(slot, pattern.replace(">", "_too>", 1))  # after a "|"
    return re.compile(wording)


def _fits(
    wordings: Sequence[str],
    said: str,
    names: list[str],
    speaker: str | None = None,
    leeway: float = NAME_DIFFERENCE,
) -> Iterator[dict[str, str]]:
    """The slots of each wording that fits, if its people are at this table."""
    said = re.sub("^i'm (?=away|back|next|leaving|sitting|taking|going)", "i is ", said)
    for wording in wordings:
        if match := _pattern(wording).fullmatch(said):
            parts = {k.removesuffix("_too"): part for k, part in match.groupdict().items() if part}
            people = parts.keys() & {"player", "other"}
            found = {slot: player_in(parts[slot], names, speaker, leeway) or "" for slot in people}
            if all(found.values()):
                yield parts | found


def _unlike_wake(words: str) -> float:
    if words in WAKE_WORDS or SequenceMatcher(None, words, "referee").ratio() >= WAKE_SPELLING:
        return 0.0
    return difference(words, "referee")


def _mendings(said: str, names: list[str]) -> list[str]:
    """The words with their start changed to each command that it sounds like, nearest first."""
    words, found = said.split(), []
    if not words or words[0].removesuffix("'s") in map(plain, names):  # Bob is not a bomb
        return []
    if re.match(f"(?:{ANY_CARD})s? (?:is|are|was|were) ", said):  # heard well, and only talk
        return []
    for cut in range(1, min(len(words), 4) + 1):
        for form in (*CARD_NAMES, *grammar.PLAIN_FORMS):
            apart = difference(" ".join(words[:cut]), form)
            if apart <= (REPAIR_DIFFERENCE if len(form) > SHORT_FORM else SHORT_REPAIR_DIFFERENCE):
                found.append((apart, " ".join([form, *words[cut:]])))
    return [mended for _, mended in sorted(found)]


def _draw_with(text: str, card: str, drawer: str | None, names: list[str]) -> Command | None:
    """A card followed by more words: its topic, choices or first move, or else mere talk."""
    if card in topics.PROMPTS:
        topic = topics.topic_after_card(card, text)
        return Command("draw", drawer, topic, card) if topic else None
    if card == "rock_paper_scissors":
        pair = re.split(" (?:and|against|versus|vs) ", re.sub("^(?:for|with|between) ", "", text))
        first, second = (player_in(name, names) for name in (pair[0], pair[-1]))
        return Command("draw", drawer, first, card, second) if first and second else None
    if card in ("echo", "copy_cat"):
        word, partner = choice_in(text, names)
        return Command("draw", drawer, word, card, partner) if word or partner else None
    if holder := player_in(re.sub("^(?:for|is) ", "", text), names):
        return Command("draw", holder, card=card)
    opens_story = card == "story" and " " not in text and not talk.is_interjection(text)
    if opens_story or (card == "names" and find_name(text)):
        return Command("draw", drawer, text, card)
    return None
