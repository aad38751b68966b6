"""Every command by its verb, and the moves that carry one out."""

import pkgutil
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from msgspec.structs import replace

from referee.events import Heard
from referee.rules import cards, commands
from referee.rules.command import CommandSpec, Order, Rule
from referee.rules.table.step import Step
from referee.terms import Verb


@cache
def specs() -> dict[Verb, CommandSpec]:
    """In the order of `Verb`. A command about one card is in that card's file."""
    found = {
        one.verb: one
        for package in (commands, cards)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        for one in vars(import_module(module.name)).values()
        if isinstance(one, CommandSpec)
    }
    return {verb: found[verb] for verb in Verb}


@dataclass(frozen=True)
class Obey:
    order: Order

    def play(self, step: Step) -> None:
        table, command = step.table, self.order.command
        spec, player = specs()[command.verb], command.player
        table.awaited_reply, step.undoable = None, Rule.NOT_UNDONE not in spec.rules
        if unknown := [one for one in (player, command.other) if one and one not in table.names]:
            step.say("no_such_player", player=unknown[0])
        elif table.winners and Rule.AFTER_THE_GAME not in spec.rules:
            step.say("game_is_over")
        elif player in table.out and spec.rules & (Rule.NOT_FOR_THE_OUT | Rule.NOT_FOR_THE_ABSENT):
            step.say("is_out", player=player)
        elif player and player not in table.present and Rule.NOT_FOR_THE_ABSENT in spec.rules:
            step.say("is_away", player=player)
        elif not player and Rule.NEEDS_PLAYER in spec.rules:
            step.say("pardon")
        else:
            spec.run(step, self.order)


@dataclass(frozen=True)
class Unfinished:
    """The first words of a command, kept for its rest. None forgets them."""

    heard: Heard | None

    def play(self, step: Step) -> None:
        heard = self.heard and replace(self.heard, second_looks=(), requests=())
        step.table.unfinished_command = heard


class Pardon:
    def play(self, step: Step) -> None:
        step.say("pardon")
