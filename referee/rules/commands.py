"""Decide whether speech was a command, from all the guesses at it."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from referee.events import Command, Guess, Heard, Look
from referee.rules import moose_rules, phrases, replies, spotting, turns
from referee.rules.activities import SPOKEN
from referee.rules.game import Game
from referee.rules.table import Table
from referee.words import talk
from referee.words.text import plain, tokens

CLEAR = 0.8  # the share of the guesses that must agree, for one look to be enough
AGREED = 0.5  # and over two looks
SUSPECT = 0.1  # the share that start with "referee", to be worth a second look
CONTINUES_S = 3.0  # "Referee..." waits this long for the rest
SHORT = 3  # words; a longer sentence to the referee that is no command gets no reply
HARD_TO_HEAR = "overrule, penalty, Thumb Master, Moose Master, Rhyme Time, Bomb"
COSTS_A_CARD = ("penalty", "named", "last")

Understood = tuple[Command, list[Guess]]  # with every hearing of the command's own words


def prompt(table: Table) -> str:
    """It must not begin like a command, or that command would be taken for the prompt read back."""
    return f"A game of Moose Master, with {', '.join(table.names)} and the referee."


def closer_prompt(table: Table) -> str:
    """For speech that is known to be meant for the referee."""
    return f"Some calls: {HARD_TO_HEAR}. The players: {', '.join(table.names)}."


def hear(game: Game, heard: Heard) -> Understood | bool:
    """The command; True for speech to the referee that held none; False for any other speech."""
    table = game.table
    called, table.called = table.called, None
    if called and heard.span.start - called.span.end <= CONTINUES_S:
        if not talk.without_fillers(heard.text) and not called.text.lower().endswith("ban"):
            table.called = called  # "Referee... um... bomb"
        elif heard.speaker in (None, called.speaker) or called.speaker is None:
            whole = _joined(called, heard)
            awaited = plain(called.text) in phrases.WAKE_WORDS and bool(whole(heard.text))
            if understood := _agree(game, heard, lambda t: _parse(table, heard, whole(t)), awaited):
                return understood
            said = phrases.after_wake_word(whole(heard.text))
            if said and phrases.is_unfinished(said, table.names):
                look = Look(heard.span, (Guess(whole(heard.text), 1.0),))
                table.called = replace(heard, look=look, second_looks=())
                return True
    addressed = spotting.average([heard.look], lambda t: phrases.after_wake_word(t) is not None)
    if addressed < SUSPECT:
        return _agree(game, heard, lambda text: replies.unaddressed(game, heard, text)) or False
    said = phrases.after_wake_word(heard.text)
    if said != "" and (
        understood := _agree(game, heard, lambda text: _parse(table, heard, text), suspect=True)
    ):
        return understood
    return said is not None and _no_command(game, heard, said)


def _joined(called: Heard, heard: Heard) -> Callable[[str], str]:
    """Speech that starts with its own "referee" continues nothing."""
    return lambda text: (
        f"{called.text} {text}" if text and phrases.after_wake_word(text) is None else ""
    )


def _parse(table: Table, heard: Heard, text: str) -> Command | None:
    said = phrases.after_wake_word(text)
    if not said:
        return None
    command = phrases.parse(said, table.names, heard.speaker)
    if command and command.verb == "named" and not replies.wants_a_name(table):
        command = None
    elif command and command.verb == "said" and not moose_rules.forbids(table, command.text):
        return None  # "Bob said apple" is no accusation
    return command or replies.addressed(table, heard, said)


def _no_command(game: Game, heard: Heard, said: str) -> bool:
    """Returns whether the speech was for the referee all the same."""
    game.table.called = replace(heard, second_looks=())
    if not set(phrases.WAKE_WORDS) & set(tokens(heard.text)) or _is_an_answer(game, heard):
        return False  # "Jeffrey" only sounds like it
    if phrases.is_unfinished(said, game.table.names):
        return True
    short = said.count(" ") < SHORT
    if short and not talk.is_remark(said) and not heard.overlapped:
        game.say("pardon")
    # A command that was not understood must not cost a card, but an echo may be inside it.
    echo = game.table.master("echo")
    return short or not (echo and echo.clock)


def _is_an_answer(game: Game, heard: Heard) -> bool:
    """A referee is also a job, and rhymes with "tree"."""
    round_ = game.table.round
    if not round_ or round_.card not in SPOKEN or not round_.topic:
        return False
    activity = turns.activity_of(game, round_)
    traits = activity.read(activity.clean(heard.text), heard.typed).traits
    return heard.speaker in (None, round_.player) and bool(traits.keys() & {"member", "rhyme"})


def _agree(
    game: Game, heard: Heard, parse: Callable[[str], Command | None], suspect: bool = False
) -> Understood | None:
    understood, share = _likeliest([heard.look], parse)
    # A topic or a word is open speech, and a penalty must be right: both get the better ear.
    weighty = understood and (understood[0].text or understood[0].verb in COSTS_A_CARD)
    if heard.typed or (share >= CLEAR and (heard.overlapped or not weighty)):
        return understood
    if heard.overlapped or not (suspect or share >= SUSPECT):
        return None
    second = game.second_look(heard.span, (closer_prompt if suspect else prompt)(game.table))
    understood, share = _likeliest([heard.look, second], parse)
    return understood if share >= AGREED else None


def _likeliest(
    looks: list[Look], parse: Callable[[str], Command | None]
) -> tuple[Understood | None, float]:
    hearings: dict[Command, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for text in dict.fromkeys(guess.text for look in looks for guess in look.guesses):
        if command := parse(text):
            chance = spotting.average(looks, text.__eq__)
            hearings[replace(command, text="")][command.text] += chance
    if not hearings:
        return None, 0.0
    command = max(hearings, key=lambda one: sum(hearings[one].values()))
    texts = hearings[command]
    best = max(texts, key=lambda text: texts[text])
    said = [Guess(text, chance) for text, chance in texts.items()] if best else []
    return (replace(command, text=best), said), sum(texts.values())
