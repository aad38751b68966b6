"""Thumb Master: the last thumb on the table takes a Penalty card. Once only."""

from referee.events import Reason
from referee.rules.game import Game, line
from referee.rules.table import Foul, Master


def last_thumb(game: Game, master: Master, player: str | None) -> None:
    foul = Foul(player, Reason.CALLED, line("last_thumb"), game.instant, discards="thumb")
    if player == master.player:
        game.say("thumb_was_first", player=player)
    elif player:
        if game.table.ask and game.table.ask.foul.discards == "thumb":
            game.table.ask = None
        game.penalise(foul)
    else:
        game.doubt("who", foul)
