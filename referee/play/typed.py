"""A typed line as a command."""

from referee.events import Command, Line
from referee.rules.listeners import phrases
from referee.rules.table.state import LONGEST_NAME
from referee.terms import Verb
from referee.words.people import player_in
from referee.words.text import plain

NAME_FIRST = {"next": "is next", "away": "is away", "back": "is back"}


def understand(typed: str, names: list[str]) -> Command | Line:
    first, _, rest = typed.strip().partition(" ")
    if first == "answer" and rest:
        return Command(Verb.ANSWER, text=rest)
    if first in NAME_FIRST and player_in(rest, names):
        typed = f"{rest} {NAME_FIRST[first]}"
    command = phrases.parse(phrases.after_wake_word(typed) or plain(typed), names)
    return phrases.as_written(command, typed) if command else Line("pardon")


def new_name(said: str, names: list[str]) -> str | None:
    """The name that a spoken command would bring to the table."""
    order = understand(said, names) if phrases.after_wake_word(said) else None
    if isinstance(order, Command) and order.verb in (Verb.JOIN, Verb.RENAME):
        return order.text[:LONGEST_NAME]
    return None
