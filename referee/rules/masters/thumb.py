"""Thumb Master: the last thumb on the table takes a Penalty card. Once only."""

from referee.events import Reason
from referee.rules.game import Game, line
from referee.rules.table import Foul


def last_thumb(game: Game, player: str | None) -> None:
    foul = Foul(player, Reason.CALLED, line("last_thumb"), game.instant, discards="thumb")
    if player:
        game.penalise(foul)
    else:
        game.doubt("who", foul)
