"""The deck, and what happens when each card is drawn."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from referee.events import Command, Guess
from referee.rules import topics, turns
from referee.rules.activities import SPOKEN, silent
from referee.rules.game import Game
from referee.rules.table import Master, Round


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
    "echo": Card("Echo Master", "master"),
    "question": Card("Question Master", "master", ("questions master",)),
    "thumb": Card("Thumb Master", "master"),
    "bomb": Card("Bomb", "activity"),
    "categories": Card("Categories", "activity", ("category",)),
    "action_story": Card("Action Story", "activity"),
    "names": Card("Name Game", "activity"),
    "rhyme": Card("Rhyme Time", "activity", ("rhymes", "rhyme")),
    "rock_paper_scissors": Card("Rock Paper Scissors", "activity", ("paper scissors rock",)),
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


def draw(game: Game, command: Command, said: Sequence[Guess] = ()) -> None:
    """`said` holds every hearing of the topic or word that came in the same breath."""
    table, key = game.table, command.card
    drawer = table.or_next(command.player or table.drawer)
    game.end_round()
    for penalty in table.penalties:  # it is too late to reopen those rounds
        penalty.ended = None
    table.card, table.drawn, table.drawer = key, table.drawn + 1, table.after(drawer)
    table.ask = None
    if key == "bomb":
        silent.bomb(game, drawer)
    elif CARDS[key].kind == "master":
        table.masters[key] = Master(drawer)
        choose_for_master(game, key, command.text, command.other)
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
    master = game.table.masters[key]
    master.word = word or master.word
    master.partner = partner if partner not in (None, master.player) else master.partner
    facts = {"player": master.player, "word": master.word, "partner": master.partner or ""}
    if awaits_choice(key, master):
        game.say(f"choose_{key}", **facts)
    elif key == "question" and master.player not in game.table.voices:
        game.say("drew_question_unheard", **facts)
    else:
        game.say(f"drew_{key}", **facts)


def awaits_choice(key: str, master: Master) -> bool:
    lacks_word = key == "echo" and not master.word
    return lacks_word or (key in ("echo", "copy_cat") and master.partner is None)
