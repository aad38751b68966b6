"""A sentence in anyone's words as a command, by the intent model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.events import Command
from referee.rules.cards import deck
from referee.rules.command import Rule
from referee.rules.commands.every import specs
from referee.rules.listeners import phrases
from referee.terms import CardKey, Verb
from referee.words import intents
from referee.words.intents import Intents, Mark, Part, Token
from referee.words.people import MYSELF, SEATS, player_in
from referee.words.roles import words_of
from referee.words.sounds.likeness import difference
from referee.words.text import plain

MENTION = "mention"  # the model's name for talk about the referee
OUT_OF_PLACE = 0.1  # the odds of a command that makes no sense at this moment
CARD_DIFFERENCE = 0.22  # share of its sounds by which a card's name may be misheard
SURE_OF_TEXT = 0.6  # for words to be taken for a topic, where the command needs none
NAME_GIVEN = 0.25  # and for a new player's name, which is nearly always said
PARTICULAR = ("seat", "player", "number")  # "seat two" is one name
BEFORE = re.compile(r"\b(?:before|right of|ahead of|in front of)\b|'s right\b")
# The verbs of a family do much the same, so doubt among them is no reason to ask.
FAMILIES = (
    (Verb.PENALTY, Verb.LAST, Verb.THUMB, Verb.NO_ECHO, Verb.NO_COPY, Verb.ANOTHER_PENALTY),
    (Verb.OVERRULE, Verb.COUNTS, Verb.UNDO, Verb.NOT_A_TURN),
    (Verb.SPOKE, Verb.GIVE),
    (Verb.NEXT, Verb.DRAWER),
    (Verb.BAN, Verb.RULE),
    (Verb.DRAW, Verb.CHOOSE),
    (Verb.WHOSE_TURN, Verb.WHO_DRAWS),
    (Verb.SCORE, Verb.WINNING),
    (Verb.HELP, Verb.EXPLAIN, Verb.AIM),
    (Verb.SO_FAR, Verb.LAST_ANSWER, Verb.STORY, Verb.CHECK),
    (Verb.WHAT_TOPIC, Verb.LETTER),
)
FAMILY = {verb: family[0] for family in FAMILIES for verb in family}


class Meant(NamedTuple):
    command: Command | None  # none for a mere mention
    chance: float
    mention: float = 0.0  # the chance that it only speaks of the referee


def meant(
    text: str,
    names: list[str],
    speaker: str | None = None,
    in_place: Callable[[Command], bool] = lambda command: True,
) -> Meant:
    """`text` holds the word "referee". `in_place` says whether a command makes sense just now."""
    tokens = _tokens(text, names)
    found = _read(tokens, names, speaker, in_place)
    for mended, card in _with_cards_mended(tokens):
        other = _read(mended, names, speaker, in_place)
        lost = not found.command or found.command.verb is Verb.CHAT or found.command.card
        if (
            other.command
            and other.command.card is card
            and other.chance > found.chance - 0.1 * bool(lost)
        ):
            found = other
    return found


def _read(
    tokens: tuple[Token, ...],
    names: list[str],
    speaker: str | None,
    in_place: Callable[[Command], bool],
) -> Meant:
    read, odds = intents.read(tokens), dict[Command | None, float]()
    likely = sorted(read.chances, key=lambda name: -read.chances[name])[:6]
    total = 1 - sum(read.chances[name] for name in likely)
    for name in likely:
        command, sure = _command(name, tokens, read, names, speaker)
        weight = read.chances[name] * (OUT_OF_PLACE if command and not in_place(command) else 1)
        odds[command], total = odds.get(command, 0) + weight * sure, total + weight
    best = max(odds, key=lambda command: odds[command])
    pooled = defaultdict[object, float](float)
    for command, weight in odds.items():
        pooled[command and FAMILY.get(command.verb, command.verb)] += weight
    return Meant(
        best, pooled[best and FAMILY.get(best.verb, best.verb)] / total, read.chances[MENTION]
    )


def _command(
    intent: str, tokens: tuple[Token, ...], read: Intents, names: list[str], speaker: str | None
) -> tuple[Command | None, float]:
    """With the chance that its player and its card are the right ones."""
    if intent == MENTION:
        return None, 1.0
    name, _, fixed = intent.partition(" ")
    spec = specs()[Verb(name)]
    players = _people(tokens, read, Part.PLAYER, names, speaker)
    others = [name for name, _ in _people(tokens, read, Part.OTHER, names, speaker)]
    named = {player_in(token.text, names) for token in tokens if token.mark is Mark.NAME}
    if not players and len(named) == 1 and spec.rules & (Rule.NEEDS_PLAYER | Rule.COSTS_A_CARD):
        players = [(one, 0.8) for one in named if one and one not in others]
    players = players if spec.takes("PLAYER") and spec.verb is not Verb.CHAT else []
    others = others if spec.takes("OTHER") or spec.verb is Verb.DRAW else []
    player, sure = max(players, key=lambda one: one[1], default=(None, 1.0))
    text, sure_of_text = _words(tokens, read, Part.TEXT)
    if Rule.NEEDS_TEXT in spec.rules:
        sure *= min(1.0, sure_of_text / SURE_OF_TEXT)
    elif sure_of_text < (NAME_GIVEN if spec.verb is Verb.JOIN else SURE_OF_TEXT) or not spec.takes(
        "TEXT"
    ):
        text = ""
    replaced, sure_of_replaced = _words(tokens, read, Part.REPLACED)
    if spec.verb is Verb.BAN and sure_of_replaced >= SURE_OF_TEXT:
        text = f"{text} instead of {replaced}"
    elif others[1:] and spec.verb in (Verb.DRAW, Verb.CHOOSE):  # a pair to play each other
        text = others.pop(0)
    elif others and spec.verb in (Verb.JOIN, Verb.RESEAT) and BEFORE.search(intents.joined(tokens)):
        order = [one for one in names if one != player]
        others = [order[order.index(others[0]) - 1]] if others[0] in order else []
    cards = {key: chance for key, chance in read.cards.items() if key or spec.verb is not Verb.DRAW}
    card = max(cards, key=lambda key: cards[key])
    if spec.verb is Verb.DRAW and not fixed:
        sure *= cards[card]
    elif spec.verb not in (Verb.EXPLAIN, Verb.MASTERS, Verb.SUGGEST, Verb.CHOOSE):
        card = ""
    other = next((one for one in others if one != player), None)
    text = "" if fixed == "next" else fixed or text
    command = spec.check(Command(spec.verb, player, text, CardKey(card * (not fixed)), other))
    return (command, sure) if command else (Command(Verb.CHAT), 1.0)


def _people(
    tokens: tuple[Token, ...], read: Intents, part: Part, names: list[str], speaker: str | None
) -> list[tuple[str, float]]:
    found: dict[str, float] = {}
    for token, chances in zip(tokens, read.parts, strict=True):
        word = "me" if token.text in (*MYSELF, "mine") else token.text
        if chances.argmax() == part and (name := player_in(word, names, speaker)):
            found[name] = max(found.get(name, 0.0), float(chances[part]))
    return list(found.items())


def _words(tokens: tuple[Token, ...], read: Intents, part: Part) -> tuple[str, float]:
    """The run of tokens that is likeliest to be that part, and its tokens' mean chance."""
    chances = [
        0.0 if t.text == "referee" else float(c)
        for t, c in zip(tokens, read.parts[:, part], strict=True)
    ]
    runs = ((start, end) for end in range(1, len(tokens) + 1) for start in range(end))
    start, end = max(runs, key=lambda run: sum(chances[slice(*run)]) - 0.4 * (run[1] - run[0]))
    return intents.joined(tokens[start:end]), sum(chances[start:end]) / (end - start)


def _tokens(text: str, names: list[str]) -> tuple[Token, ...]:
    words, found = words_of(text), list[Token]()
    start, end = phrases.wake_word_at([word.text for word in words]) or (0, 0)
    words[start:end] = [words[end - 1]._replace(text="referee")] if end else []
    known = {*map(plain, names), *(f"{word} {seat}" for word in PARTICULAR for seat in SEATS)}
    while words:
        runs = (
            " ".join(word.text for word in words[:size])
            for size in range(min(5, len(words)), 0, -1)
        )
        said = next((run for run in runs if run.removesuffix("'s") in known), words[0].text)
        pause, words = words[said.count(" ")].pause, words[said.count(" ") + 1 :]
        first, *rest = [said] if said in known else intents.pieces(said)
        if first in phrases.WAKE_WORDS and first not in known:
            first, mark = "referee", Mark.NONE
        elif first in known:
            mark = Mark.NAME
        else:
            mark = Mark(Mark.LIKE_A_NAME * bool(first not in SEATS and player_in(first, names)))
        found += [Token(first, "", mark), *map(Token, rest)]
        found[-1] = found[-1]._replace(pause=pause)
    return tuple(found)


def _with_cards_mended(tokens: tuple[Token, ...]) -> Iterator[tuple[tuple[Token, ...], CardKey]]:
    """The sentence with a card's name in place of words that sound like it."""
    said = f" {intents.joined(tokens)} "
    if any(f" {name} " in said for name in phrases.CARD_NAMES):
        return
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + 3, len(tokens)) + 1):
            run = tokens[start:end]
            if any(token.mark is Mark.NAME or token.text == "referee" for token in run):
                continue
            for card in deck.drawable():
                title = plain(card.title)
                allowed = CARD_DIFFERENCE if len(title) > phrases.SHORT_FORM else 0.0
                if difference(intents.joined(run), title) <= allowed:
                    name = [*map(Token, title.split())]
                    name[-1] = name[-1]._replace(pause=run[-1].pause)
                    yield (*tokens[:start], *name, *tokens[end:]), card.key
