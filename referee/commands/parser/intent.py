"""A sentence in anyone's words as a command, by the line model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from referee.cards import deck
from referee.commands.parser import grammar, wake_word
from referee.commands.registry import specs
from referee.events import Command
from referee.game.command import CommandSpec, Rule
from referee.terms import CardKey, Verb
from referee.words import line_model
from referee.words.line_model import LineScores, Part, Word, Words, words_of
from referee.words.people import MYSELF, SEATS, player_in
from referee.words.sounds.likeness import difference
from referee.words.text import plain

MENTION = "mention"  # the model's name for talk about the referee
OUT_OF_PLACE = 0.1  # the odds of a command that makes no sense at this moment
CARD_DIFFERENCE = 0.22  # share of its sounds by which a card's name may be misheard
SURE_OF_TEXT = 0.6  # for words to be taken for a topic, where the command needs none
NAME_GIVEN = 0.25  # and for a new player's name, which is nearly always said
ONLY_NAME = 0.8  # that the one name in a sentence is its player, though the model passed it over
MENDED_LEAD = 0.1  # that a card's name has over words which only sound like it
CLEAR_CLAUSE, BY_A_CLAUSE = 0.85, 0.7  # a clause's chance, and what the sentence then gets
FAINT = 0.05
CONSIDERED = 6  # intents
IDLE = (Verb.CHAT, Verb.ANSWER, Verb.YES, Verb.NO)
OF_A_CARD = (Verb.DRAW, Verb.EXPLAIN, Verb.MASTERS, Verb.SUGGEST, Verb.CHOOSE)
POINTS_BACK = re.compile("^(?:that|it|to) ")
PARTICULAR = ("seat", "player", "number")  # "seat two" is one name
BEFORE = re.compile(r"\b(?:before|right of|ahead of|in front of)\b|'s right\b")
# The verbs of a family do much the same, so doubt among them is no reason to ask.
FAMILIES = (
    (
        Verb.PENALTY,
        Verb.LAST,
        Verb.THUMB,
        Verb.NO_ECHO,
        Verb.NO_COPY,
        Verb.ANOTHER_PENALTY,
        Verb.NAMED,
    ),
    (Verb.OVERRULE, Verb.COUNTS, Verb.UNDO, Verb.NOT_A_TURN),
    (Verb.SPOKE, Verb.GIVE, Verb.MISHEARD, Verb.WAS_A_TURN),
    (Verb.NEXT, Verb.DRAWER),
    (Verb.AWAY, Verb.LEAVE),
    (Verb.BAN, Verb.RULE),
    (Verb.DRAW, Verb.CHOOSE, Verb.TOPIC),
    (Verb.WHOSE_TURN, Verb.WHO_DRAWS),
    (Verb.SCORE, Verb.WINNING),
    (Verb.HELP, Verb.EXPLAIN, Verb.AIM),
    (Verb.SO_FAR, Verb.LAST_ANSWER, Verb.STORY, Verb.CHECK),
    (Verb.WHAT_TOPIC, Verb.LETTER),
)
FAMILY = {verb: family[0] for family in FAMILIES for verb in family}


class Interpretation(NamedTuple):
    command: Command | None  # none for a mere mention
    chance: float
    mention: float = 0.0  # the chance that it only speaks of the referee


class Asker(NamedTuple):
    """Who is asking, at which table, and which commands make sense there just now."""

    names: list[str]
    speaker: str | None
    in_place: Callable[[Command], bool]


def meant(
    text: str,
    names: list[str],
    speaker: str | None = None,
    in_place: Callable[[Command], bool] = lambda command: True,
) -> Interpretation:
    """`text` holds the word "referee". Opposites in unusual words can be confused."""
    tokens, asker = _tokens(text, names), Asker(names, speaker, in_place)
    found = _read(tokens, asker)
    for mended, card in _with_cards_mended(tokens):
        other = _read(mended, asker)
        lost = not found.command or found.command.verb is Verb.CHAT or found.command.card
        as_good = other.chance > found.chance - MENDED_LEAD * bool(lost)
        found = other if other.command and other.command.card is card and as_good else found
    if found.command and found.chance < BY_A_CLAUSE and found.mention < FAINT:
        return _by_clauses(tokens, found, asker)
    return found


def _by_clauses(tokens: Words, whole: Interpretation, asker: Asker) -> Interpretation:
    """A story around a command blurs it: "nobody move, I've lost a lens, pause it"."""
    chances, clauses = _scores(tokens).intents, list[list[Word]]([[]])
    for token in tokens:
        clauses[-1] += [token._replace(pause="")] * (token.text != "referee")
        clauses += [[]] if token.pause else []
    clauses = [clause for clause in clauses if clause]
    clear = {}
    for clause in clauses if clauses[1:] else ():
        command, chance, _ = _read((Word("referee", ","), *clause), asker)
        if command and command.verb not in IDLE and chance >= CLEAR_CLAUSE:
            alike = (
                name
                for name in chances
                if name != MENTION and _family(name) is _family(command.verb)
            )
            if sum(chances[name] for name in alike) >= FAINT:
                clear[_family(command.verb)] = command
    if len(clear) != 1 or not whole.command:
        return whole
    ((family, command),) = clear.items()
    agreed = family is _family(whole.command.verb)
    return Interpretation(whole.command if agreed else command, BY_A_CLAUSE, whole.mention)


def _scores(tokens: Words) -> LineScores:
    return line_model.read_all([tokens])[0]


def _joined(tokens: Words) -> str:
    return " ".join(token.text for token in tokens)


def _family(intent: str) -> Verb:
    verb = Verb(intent.partition(" ")[0])
    return FAMILY.get(verb, verb)


def _read(tokens: Words, asker: Asker) -> Interpretation:
    read, odds = _scores(tokens), defaultdict[Command | None, float](float)
    likely = sorted(read.intents, key=lambda name: -read.intents[name])[:CONSIDERED]
    total = 1 - sum(read.intents[name] for name in likely)
    for name in likely:
        command, sure = (None, 1.0) if name == MENTION else _command(name, tokens, read, asker)
        odd = command is not None and not asker.in_place(command)
        weight = read.intents[name] * (OUT_OF_PLACE if odd else 1)
        odds[command] += weight * sure
        total += weight
    best = max(odds, key=lambda command: odds[command])
    pooled = sum(weight for one, weight in odds.items() if _much_the_same(one, best))
    return Interpretation(best, pooled / total, read.intents[MENTION])


def _much_the_same(one: Command | None, other: Command | None) -> bool:
    if not one or not other:
        return one is other
    opposite = one.verb is other.verb is not Verb.CHAT and one.text != other.text
    same_player = not one.player or not other.player or one.player == other.player
    return _family(one.verb) is _family(other.verb) and same_player and not opposite


def _command(intent: str, tokens: Words, read: LineScores, asker: Asker) -> tuple[Command, float]:
    """With the chance that its player, its words and its card are the right ones."""
    name, _, fixed = intent.partition(" ")
    spec = specs()[Verb(name)]
    verb, drawn = spec.verb, spec.verb is Verb.DRAW
    others = [*_people(tokens, read, Part.OTHER, asker)] if spec.takes("OTHER") or drawn else []
    player, sure = _player(spec, tokens, read, asker, others)
    text, sure_of_text = _words(tokens, read, Part.TEXT)
    if Rule.NEEDS_TEXT in spec.rules:
        sure *= min(1.0, sure_of_text / SURE_OF_TEXT)
    elif not spec.takes("TEXT") or sure_of_text < (
        NAME_GIVEN if verb is Verb.JOIN else SURE_OF_TEXT
    ):
        text = ""
    replaced, sure_of_replaced = _words(tokens, read, Part.REPLACED)
    if verb is Verb.BAN and sure_of_replaced >= SURE_OF_TEXT:
        text = f"{text} instead of {replaced}"
    elif others[1:] and verb in (Verb.DRAW, Verb.CHOOSE):  # a pair to play each other
        text = others.pop(0)
    elif others and verb in (Verb.JOIN, Verb.RESEAT) and BEFORE.search(_joined(tokens)):
        order = [one for one in asker.names if one != player]
        others = [order[order.index(others[0]) - 1]] if others[0] in order else []
    elif verb is Verb.CHOOSE:
        text = POINTS_BACK.sub("", text)
    cards = {key: chance for key, chance in read.cards.items() if key or not drawn}
    card = max(cards, key=lambda key: cards[key]) if verb in OF_A_CARD and not fixed else ""
    sure *= cards[card] if drawn and card else 1
    other = next((one for one in others if one != player), None)
    text = "" if drawn and fixed else fixed or text
    command = spec.check(Command(verb, player, text, CardKey(card), other))
    return (command, sure) if command else (Command(Verb.CHAT), 1.0)


def _player(
    spec: CommandSpec, tokens: Words, read: LineScores, asker: Asker, others: list[str]
) -> tuple[str | None, float]:
    if not spec.takes("PLAYER") or spec.verb is Verb.CHAT:
        return None, 1.0
    if players := _people(tokens, read, Part.PLAYER, asker):
        return max(players.items(), key=lambda one: one[1])
    named = [token for token in tokens if token.player]
    only = named[0].player if len(named) == 1 else None
    if not only or only in others:
        return None, 1.0
    if spec.verb is Verb.DRAW:  # "Cleo's our new Question Master"
        following = tokens[tokens.index(named[0]) + 1 :][:1]
        is_it = named[0].text.endswith("'s") or any(one.text == "is" for one in following)
        return only if is_it else None, 1.0
    needed = spec.rules & (Rule.NEEDS_PLAYER | Rule.COSTS_A_CARD)
    return (only, ONLY_NAME) if needed else (None, 1.0)


def _people(tokens: Words, read: LineScores, part: Part, asker: Asker) -> dict[str, float]:
    found: dict[str, float] = {}
    for token, chances in zip(tokens, read.parts, strict=True):
        word = "me" if token.text in (*MYSELF, "mine") else token.text
        if chances.argmax() == part and (name := player_in(word, asker.names, asker.speaker)):
            found[name] = max(found.get(name, 0.0), float(chances[part]))
    return found


def _words(tokens: Words, read: LineScores, part: Part) -> tuple[str, float]:
    """The run of tokens that is likeliest to be that part, and its tokens' mean chance."""
    chances = [
        0.0 if t.text == "referee" else float(c)
        for t, c in zip(tokens, read.parts[:, part], strict=True)
    ]
    runs = ((start, end) for end in range(1, len(tokens) + 1) for start in range(end))
    start, end = max(runs, key=lambda run: sum(chances[slice(*run)]) - 0.4 * (run[1] - run[0]))
    return _joined(tokens[start:end]), sum(chances[start:end]) / (end - start)


def _tokens(text: str, names: list[str]) -> Words:
    words, found = [*words_of(text)], list[Word]()
    start, end = wake_word.wake_word_at([word.text for word in words]) or (0, 0)
    words[start:end] = [words[end - 1]._replace(text="referee")] if end else []
    known = {*map(plain, names), *(f"{word} {seat}" for word in PARTICULAR for seat in SEATS)}
    while words:
        runs = (
            " ".join(word.text for word in words[:size])
            for size in range(min(5, len(words)), 0, -1)
        )
        said = next((run for run in runs if run.removesuffix("'s") in known), words[0].text)
        pause, words = words[said.count(" ")].pause, words[said.count(" ") + 1 :]
        if said in wake_word.WAKE_WORDS and said not in known:
            found.append(Word("referee", pause))
        else:
            found.append(Word(said, pause, "" if said in SEATS else player_in(said, names) or ""))
    return tuple(found)


def _with_cards_mended(tokens: Words) -> Iterator[tuple[Words, CardKey]]:
    """The sentence with a card's name in place of words that sound like it."""
    said = f" {_joined(tokens)} "
    if any(f" {name} " in said for name in grammar.CARD_NAMES):
        return
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + 3, len(tokens)) + 1):
            run = tokens[start:end]
            if any(token.player or token.text == "referee" for token in run):
                continue
            for card in deck.drawable():
                title = plain(card.title)
                allowed = CARD_DIFFERENCE if len(title) > grammar.SHORT_FORM else 0.0
                if difference(_joined(run), title) <= allowed:
                    name = [*map(Word, title.split())]
                    name[-1] = name[-1]._replace(pause=run[-1].pause)
                    yield (*tokens[:start], *name, *tokens[end:]), card.key
