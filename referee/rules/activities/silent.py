"""The cards that a microphone cannot judge: announced, and scored on the table's word."""

from referee.events import Reason
from referee.rules.game import Game, line
from referee.rules.table import Foul, Round, Table

WINS_NEEDED = 2  # Rock Paper Scissors is two out of three
ONE_LOSER = ("action_story", "point_left", "point_right", "sky_high", "slap_jack")


def bomb(game: Game, drawer: str) -> None:
    game.penalise(Foul(drawer, Reason.BOMB, line("bomb"), game.instant))


def awaits_loser(table: Table) -> bool:
    """Whether a name alone can only mean who lost."""
    return table.round is not None and table.round.card in ONE_LOSER


def match(game: Game, drawer: str, first: str, second: str | None) -> None:
    present = game.table.present
    pair = present if len(present) == 2 else [name for name in present if name in (first, second)]
    game.table.round = Round("rock_paper_scissors", drawer, contestants=pair)
    if len(pair) == 2:
        game.say("match", player=pair[0], other=pair[1])
    else:
        game.say("drew_rock_paper_scissors", player=drawer)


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
    elif others and others[0] in game.table.present:
        lost(game, others[0])
    else:
        game.ask_for("who_lost", "penalty", "penalty")
