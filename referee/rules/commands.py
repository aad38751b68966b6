"""Decide whether speech was a command, from all the guesses at it."""

from collections import defaultdict
from collections.abc import Callable

from msgspec.structs import replace

from referee.events import Command, Guess, Heard, Look
from referee.rules import cards, phrases, spotting
from referee.rules.game import Game
from referee.rules.table import Table
from referee.words import talk

CLEAR = 0.8  # the share of the guesses that must agree, for one look to be enough
AGREED = 0.5  # and over two looks
SUSPECT = 0.1  # the share that start with "referee", to be worth a second look
CONTINUES_S = 3.0  # "Referee..." waits this long for the rest
SHORT = 3  # words; a longer sentence to the referee that is no command is just talk

Understood = tuple[Command, list[Guess]]  # with every hearing of the command's own words


def prompt(table: Table) -> str:
    return f"Moose Master, with {', '.join(table.names)} and the referee."


def hear(game: Game, heard: Heard) -> Understood | bool:
    """The command; True for speech to the referee that held none; False for any other speech."""
    table = game.table
    called, table.called = table.called, None
    begun = called.text if called and heard.span.start - called.span.end < CONTINUES_S else ""

    def rest(text: str) -> str | None:
        own = phrases.after_wake_word(text)
        return phrases.after_wake_word(f"{begun} {text}") if own is None and begun and text else own

    def parse(text: str) -> Command | None:
        said = rest(text)
        command = phrases.parse(said, table.names, heard.speaker) if said else None
        return None if command and command.verb == "named" and not table.ask else command

    addressed = spotting.average([heard.look], lambda text: rest(text) is not None)
    if addressed < SUSPECT:
        return _agree(game, heard, lambda text: _reply(table, heard, text)) or False
    said = rest(heard.text)
    if said == "" and not begun:
        table.called = replace(heard, second_looks=())
        return True
    if understood := _agree(game, heard, parse, suspect=True):
        return understood
    if said is None or begun:
        return False
    table.called = replace(heard, second_looks=())
    if said.count(" ") < SHORT and not talk.is_remark(said) and not heard.overlapped:
        game.say("pardon")
    return said.count(" ") < SHORT


def _reply(table: Table, heard: Heard, text: str) -> Command | None:
    """An answer to the referee's own question needs no "referee"."""
    said, ask = " ".join(talk.without_fillers(text)), table.ask
    if not said or heard.overlapped or heard.faint:
        return None
    if ask:
        command = phrases.parse_exactly(said, table.names, heard.speaker)
        about_who = ask.kind in ("who", "antlers")
        if command and command.verb in phrases.REPLIES[: None if about_who else 2]:
            return command
    master = table.masters.get(table.card)
    if (
        master
        and cards.awaits_choice(table.card, master)
        and heard.speaker in (None, master.player)
    ):
        word, partner = phrases.choice_in(talk.answer_in(text), table.names)
        lone_word = table.card == "echo" and not master.word and " " not in word
        if partner or (lone_word and not talk.is_remark(word)):
            return Command("choose", text=word, card=table.card, other=partner)
    return None


def _agree(
    game: Game, heard: Heard, parse: Callable[[str], Command | None], suspect: bool = False
) -> Understood | None:
    understood, share = _likeliest([heard.look], parse)
    # A topic or a word is open speech, and a penalty must be right: both get the better ear.
    weighty = understood and (understood[0].text or understood[0].verb in ("penalty", "named"))
    if heard.typed or (share >= CLEAR and (heard.overlapped or not weighty)):
        return understood
    if heard.overlapped or not (suspect or share >= SUSPECT):
        return None
    second = game.second_look(heard.span, prompt(game.table))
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
