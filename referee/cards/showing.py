"""What a card asks the table screen to show and to offer. The page itself knows no card."""

from typing import Literal

from msgspec import Struct

from referee.events import Command


class Blank(Struct, frozen=True):
    """A field of a command that the table fills in."""

    field: Literal["player", "other", "text"]
    question: str
    among: list[str] | None = None  # the players to pick from; with none, words are typed
    sent_at_once: bool = False  # so it is kept if the blanks after it are left empty


class Button(Struct, frozen=True):
    """It sends its command once the blanks are filled in. No player is picked twice."""

    label: str
    command: Command
    blanks: tuple[Blank, ...] = ()


class Prompt(Struct, frozen=True):
    """ "Ann", "is up"; and below that, "Rhyme with", "cat".

    If the first button starts by picking a player, a click on a seat picks that player.
    """

    who: str
    does: str = ""
    task: str = ""
    stress: str = ""  # the end of the task, which stands out
    buttons: tuple[Button, ...] = ()
    progress: float | None = None  # from 0 to 1
