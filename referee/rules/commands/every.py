"""Every command by its verb, and the moves that carry one out."""

import pkgutil
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

from referee.game.step import Step
from referee.rules import cards, commands
from referee.rules.command import CommandSpec, Order, Rule
from referee.terms import Verb

LONGEST_REPLY_S = 2.0  # one that began in time ends this much later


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
        awaited = table.awaited_reply
        offered = (
            awaited.offered if awaited and awaited.until + LONGEST_REPLY_S > table.now else None
        )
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
            step.offer("which_player", command)
        else:
            spec.run(step, replace(self.order, offered=self.order.offered or offered))


class Pardon:
    def play(self, step: Step) -> None:
        step.say("pardon")
