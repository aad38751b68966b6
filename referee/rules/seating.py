"""Who sits where: away, back, join, leave, reseat, and a longer clock."""

from referee.events import Command
from referee.rules.game import Game
from referee.rules.table import FEWEST_PLAYERS, MOST_PLAYERS, Seat
from referee.words.text import plain

LONGEST_NAME = 40


def away(game: Game, player: str) -> None:
    if _can_spare(game, player):
        game.table.seat(player).away = True
        game.say("away", player=player)


def back(game: Game, player: str) -> None:
    game.table.seat(player).away = False
    game.say("back", player=player)


def leave(game: Game, player: str) -> None:
    table = game.table
    if not _can_spare(game, player):
        return
    if table.drawer == player:
        table.drawer = table.after(player)
    table.seat(player).away = True
    for round_ in (table.round, *(penalty.ended for penalty in table.penalties)):
        if round_ and round_.player == player:
            round_.player, round_.clock = table.after(player, round_.direction), None
    table.seats.remove(table.seat(player))
    game.say("left", player=player)


def more_time(game: Game, player: str) -> None:
    game.table.seat(player).child = True
    game.say("more_time", player=player)


def usual_time(game: Game, player: str) -> None:
    game.table.seat(player).child = False
    game.say("usual_time", player=player)


def join(game: Game, command: Command) -> None:
    table, name = game.table, command.text.strip()[:LONGEST_NAME]
    if not name or plain(name) in map(plain, table.names) or len(table.seats) >= MOST_PLAYERS:
        game.say("cannot_join", player=name)
        return
    place = table.names.index(command.other) + 1 if command.other else len(table.seats)
    table.seats.insert(place, Seat(name))
    game.say("seated", player=name, other=table.seats[place - 1].name)


def reseat(game: Game, command: Command) -> None:
    table = game.table
    if command.player and command.other and command.player != command.other:
        seat = table.seats.pop(table.names.index(command.player))
        table.seats.insert(table.names.index(command.other) + 1, seat)
        game.say("seated", player=command.player, other=command.other)


def _can_spare(game: Game, player: str) -> bool:
    enough = len([name for name in game.table.present if name != player]) >= FEWEST_PLAYERS
    if not enough:
        game.say("too_few")
    return enough
