"""The cards that a microphone cannot judge: announced, and scored on the table's word."""

from referee.events import Reason
from referee.rules.game import Game, line
from referee.rules.table import Foul, Round

WINS_NEEDED = 2  # Rock Paper Scissors is two out of three


def bomb(game: Game, drawer: str) -> None:
    game.penalise(Foul(drawer, Reason.BOMB, line("bomb"), game.instant))


def lost(game: Game, player: str) -> None:
    game.penalise(Foul(player, Reason.CALLED, line("called"), game.instant, ends_round=True))


def won_a_throw(game: Game, round_: Round, player: str) -> None:
    if player not in round_.contestants and len(round_.contestants) < 2:
        round_.contestants.append(player)
    if player not in round_.contestants:
        game.say("not_a_contestant", player=player)
        return
    round_.wins.append(player)
    others = [other for other in round_.contestants if other != player]
    if round_.wins.count(player) < WINS_NEEDED:
        game.say("throw_won", player=player)
    elif others:
        lost(game, others[0])
    else:
        game.say("who_lost")
