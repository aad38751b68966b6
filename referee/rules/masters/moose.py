"""Moose Master: may save a broken Moose Rule with antlers, unless another player is quicker."""

from referee.events import Reason
from referee.rules import moose_rules
from referee.rules.game import Game, line
from referee.rules.table import Foul, Master


def antlers(game: Game, master: Master, first: str) -> None:
    """The table has said who made them first."""
    table = game.table
    asked = table.ask.foul if table.ask and table.ask.kind == "antlers" else None
    if asked:
        table.ask = None
    elif asked := moose_rules.noticed_of(table, master.player):
        moose_rules.forget(table, asked)
    if first == master.player:
        game.say("antlers_saved", player=first)
        return
    foul = asked or Foul(master.player, Reason.CALLED, line("broke_a_rule"), game.instant)
    foul.player, foul.discards, foul.stolen_by = master.player, "moose", first
    game.penalise(foul)
    table.masters["moose"] = Master(first)
    game.say("antlers_stolen", player=first)
