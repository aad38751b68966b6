"""Every command by its verb, and the moves that carry one out."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module

from referee import cards, commands
from referee.events import Command, Line, line
from referee.game.command import CommandSpec, Order, Rule
from referee.game.phase import Phase
from referee.game.state import Table
from referee.game.step import Step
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


def refusal(table: Table, command: Command) -> Line | None:
    """Why the command cannot be obeyed in this phase, or for that player."""
    spec, player = specs()[command.verb], command.player
    if unknown := [one for one in (player, command.other) if one and one not in table.names]:
        return line("no_such_player", player=unknown[0])
    if Rule.AFTER_THE_GAME not in spec.rules and table.phase is Phase.OVER:
        return line("game_is_over")
    if player and spec.rules & (Rule.NOT_FOR_THE_OUT | Rule.NOT_FOR_THE_ABSENT):
        if player in table.out:
            return line("is_out", player=player)
        if Rule.NOT_FOR_THE_ABSENT in spec.rules and table.seat(player).away:
            return line("is_away", player=player)
    return None


def accepts(table: Table, command: Command) -> bool:
    """Whether it would be obeyed, and has something to act on. The screen offers no other."""
    return not refusal(table, command) and specs()[command.verb].in_place(table, command)


def obey(step: Step, order: Order) -> None:
    table, command = step.table, order.command
    spec, player = specs()[command.verb], command.player
    awaited = table.awaited_reply
    offered = awaited.offered if awaited and awaited.until + LONGEST_REPLY_S > table.now else None
    table.awaited_reply, step.undoable = None, Rule.NOT_UNDONE not in spec.rules
    if refused := refusal(table, command):
        step.out.append(refused)
    elif not player and Rule.NEEDS_PLAYER in spec.rules:
        step.offer("which_player", command)
    else:
        spec.run(step, replace(order, offered=order.offered or offered))
