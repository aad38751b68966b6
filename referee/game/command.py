"""What a command is made of. The registry finds those in `commands/` and `cards/`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto

from referee.events import Command, Guess
from referee.game.state import Table
from referee.game.step import Step
from referee.terms import Verb


class Rule(Flag):
    """When a command may be given, and how much care it takes."""

    NONE = 0
    AFTER_THE_GAME = auto()
    NEEDS_PLAYER = auto()
    NOT_FOR_THE_OUT = auto()
    NOT_FOR_THE_ABSENT = auto()
    NOT_UNDONE = auto()
    COSTS_A_CARD = auto()  # so it gets a second pass, and is confirmed if it is unsure
    COSTLY = auto()  # in some other way, so it too is confirmed
    NEEDS_TEXT = auto()
    ASKS = auto()  # it changes nothing
    NAMES_SOMEONE = auto()  # its text is a new name, which keeps its spelling


@dataclass(frozen=True)
class Order:
    """A command as it was given. `said` holds every hearing of its own words, such as a topic."""

    command: Command
    said: Sequence[Guess] = ()
    offered: Command | None = None  # what the referee had just asked the table to confirm

    @property
    def player(self) -> str:
        """Of a command that has `Rule.NEEDS_PLAYER`."""
        assert self.command.player
        return self.command.player


Run = Callable[[Step, Order], None]
InPlace = Callable[[Table, Command], bool]


@dataclass(frozen=True)
class CommandSpec:
    verb: Verb
    run: Run
    wordings: tuple[str, ...] = ()  # see `words.templates`; CARD and MASTER are cards' names
    examples: tuple[str, ...] = ()  # each is a test, with Ann, Bob, Cleo and Dev at the table
    rules: Rule = Rule.NONE
    lines: dict[str, str] = field(default_factory=dict)  # that only this command says
    check: Callable[[Command], Command | None] = lambda command: command  # once a wording fits
    # Whether it has anything to act on. Else it is not offered, and the intent model must be surer.
    in_place: InPlace = lambda table, command: True

    def takes(self, slot: str) -> bool:
        """Whether PLAYER, OTHER or TEXT means anything to it. With no wordings, each may."""
        return not self.wordings or any(slot in wording for wording in self.wordings)


def command(
    verb: Verb,
    wordings: tuple[str, ...] = (),
    examples: tuple[str, ...] = (),
    rules: Rule = Rule.NONE,
    lines: dict[str, str] | None = None,
    check: Callable[[Command], Command | None] = lambda command: command,
    in_place: InPlace = lambda table, command: True,
) -> Callable[[Run], CommandSpec]:
    return lambda run: CommandSpec(
        verb, run, wordings, examples, rules, lines or {}, check, in_place
    )
