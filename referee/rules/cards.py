"""The deck, and what happens when each card is drawn."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.events import Command, Guess, Heard, Look
from referee.rules import topics, turns
from referee.rules.activities import SPOKEN, silent
from referee.rules.game import Game
from referee.rules.table import FEWEST_PLAYERS, Master, Round, Table


@dataclass(frozen=True)
class Card:
    title: str
    kind: Literal["master", "activity", "action"]
    also: tuple[str, ...] = ()  # other ways to call it

    @property
    def copies(self) -> int:
        """The rulebook gives 15, 21 and 8 of each kind; they are shared out evenly."""
        return 2 if self.kind == "action" else 3


CARDS = {
    "moose": Card("Moose Master", "master"),
    "copy_cat": Card("Copy Cat Master", "master", ("copycat master", "copy cat", "copycat")),
    "echo": Card("Echo Master", "master", ("echo",)),
    "question": Card("Question Master", "master", ("questions master",)),
    "thumb": Card("Thumb Master", "master"),
    "bomb": Card("Bomb", "activity"),
    "categories": Card("Categories", "activity", ("category",)),
    "action_story": Card("Action Story", "activity"),
    "names": Card("Name Game", "activity", ("names game",)),
    "rhyme": Card("Rhyme Time", "activity", ("rhymes", "rhyme", "rhyming time")),
    "rock_paper_scissors": Card(
        "Rock Paper Scissors", "activity", ("paper scissors rock", "rock paper and scissors")
    ),
    "story": Card("Story Time", "activity", ("storytime",)),
    "point_left": Card("Point Left", "action"),
    "point_right": Card("Point Right", "action"),
    "sky_high": Card("Sky High", "action"),
    "slap_jack": Card("Slap Jack", "action", ("slapjack",)),
}
DECK = [key for key, card in CARDS.items() for _ in range(card.copies)]


def top_card(seed: int, drawn: int) -> str:
    """The next card of the referee's own deck, which is shuffled anew each time through."""
    passes, place = divmod(drawn, len(DECK))
    return random.Random(f"{seed}/{passes}").sample(DECK, len(DECK))[place]


def announce(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    """A card was named or asked for. `said` holds every hearing of the words that came with it."""
    table = game.table
    if table.options.game != "full":
        game.say("one_activity")
    elif len(table.present) < FEWEST_PLAYERS:
        game.say("too_few")
    elif _completes_last_card(table, command):
        choose(game, command, said)
    elif table.deck_is_empty:  # the table has finished with the last card
        game.end_round()
        table.ask = None
    elif command.card in CARDS:
        draw(game, command, said)
    elif table.options.deal:
        draw(game, Command("draw", command.player, card=top_card(table.options.seed, table.drawn)))
    else:
        game.ask_for("which_card", "draw")


def _completes_last_card(table: Table, command: Command) -> bool:
    """ "Categories" and then "categories, fruit" are one card."""
    same = command.card == table.card and command.player in (None, table.drew_last)
    if not same or not (command.text or command.other):
        return False
    master = table.masters.get(table.card)
    if master:
        return awaits_choice(table.card, master)
    return table.round is not None and topics.is_awaited(table.round)


def choose(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    """A topic or a master's choices, made or corrected after the card was drawn."""
    table, round_ = game.table, game.table.round
    said = said or [Guess(command.text, 1.0)]
    if command.card in table.masters:
        choose_for_master(game, command.card, command.text, command.other)
    elif not command.text.strip():
        game.say("pardon")
    elif round_ and round_.card in topics.PROMPTS and command.card in ("", round_.card):
        first = round_.player if round_.topic else table.after(round_.player)
        topics.choose(game, round_, said, first, table.now)
    elif command.card == "categories":
        announce(game, command, said)
    elif "echo" in table.masters:
        choose_for_master(game, "echo", command.text, None)
    else:
        game.say("pardon")


def draw(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    table, key = game.table, command.card
    drawer = command.player or table.due_to_draw
    game.end_round()
    for penalty in table.penalties:  # it is too late to reopen those rounds
        penalty.ended = None
    table.card, table.drawn, table.drew_last = key, table.drawn + 1, drawer
    table.ask, table.suspended, table.paused = None, None, False
    if table.deck_is_empty:
        game.say("last_card")
    if key == "bomb":
        silent.bomb(game, drawer)
    elif CARDS[key].kind == "master":
        table.masters[key] = Master(drawer)
        choose_for_master(game, key, command.text, command.other)
    elif key == "rock_paper_scissors":
        silent.match(game, drawer, command.text, command.other)
    elif key in ("story", "names") and command.text:  # the first move came in the same breath
        round_ = table.round = Round(key, drawer)
        turns.give_turn(game, round_, drawer, table.now)
        look = Look(game.instant, (Guess(command.text, 1.0),))
        turns.hear(game, round_, Heard(look, drawer, typed=True))
        told = round_.answers[-1].text if round_.answers else command.text
        game.say("opened", card=CARDS[key].title, answer=told, player=round_.player)
    else:
        said = said or ([Guess(command.text, 1.0)] if command.text else [])
        begin(game, key, drawer, said, table.after(drawer))


def begin(game: Game, key: str, drawer: str, said: Sequence[Guess], first: str) -> None:
    round_ = game.table.round = Round(key, drawer)
    if said and key in SPOKEN and SPOKEN[key].needs_topic:
        topics.choose(game, round_, said, first, game.table.now)
    else:
        turns.give_turn(game, round_, drawer, game.table.now)
        game.say(f"drew_{key}", player=drawer)


def choose_for_master(game: Game, key: str, word: str, partner: str | None) -> None:
    """Take the master's choices, and announce the card or ask for what is still missing."""
    table, master = game.table, game.table.masters[key]
    others = [name for name in table.present if name != master.player]
    master.word = word or master.word
    if partner in others:
        master.partner = partner
    elif key in ("echo", "copy_cat") and len(others) == 1:  # there is nobody else to choose
        master.partner = others[0]
    facts = {"player": master.player, "word": master.word, "partner": master.partner or ""}
    if key == "echo" and bool(master.word) != bool(master.partner):
        game.say("choose_echo_partner" if master.word else "choose_echo_word", **facts)
    elif awaits_choice(key, master):
        game.say(f"choose_{key}", **facts)
    elif key == "question" and master.player not in table.voices:
        game.say("drew_question_unheard", **facts)
    else:
        game.say(f"drew_{key}", **facts)


def awaits_choice(key: str, master: Master) -> bool:
    lacks_word = key == "echo" and not master.word
    return lacks_word or (key in ("echo", "copy_cat") and master.partner is None)
