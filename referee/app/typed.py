"""A typed line as a command."""

from referee.commands.parser import understanding, wake_word
from referee.events import Command, Line
from referee.game.state import LONGEST_NAME
from referee.terms import Verb
from referee.words.people import player_in

NAME_FIRST = {"next": "is next", "away": "is away", "back": "is back"}


def understand(typed: str, names: list[str]) -> Command | Line:
    first, _, rest = typed.strip().partition(" ")
    if first == "answer" and rest:
        return Command(Verb.ANSWER, text=rest)
    if first in NAME_FIRST and player_in(rest, names):
        typed = f"{rest} {NAME_FIRST[first]}"
    return understanding.typed(typed, names) or Line("pardon")


def new_name(said: str, names: list[str]) -> str | None:
    """The name that a spoken command would bring to the table."""
    order = understand(said, names) if wake_word.names_the_referee(said) else None
    if isinstance(order, Command) and order.verb in (Verb.JOIN, Verb.RENAME):
        return order.text[:LONGEST_NAME]
    return None
