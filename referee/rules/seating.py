"""Who sits where: away, back, join, leave, reseat, and a longer clock."""

from referee.events import Command
from referee.rules import roll_call, turns
from referee.rules.game import Game
from referee.rules.table import FEWEST_PLAYERS, MOST_PLAYERS, Seat, Table
from referee.words.text import plain

LONGEST_NAME = 40


def away(game: Game, player: str) -> None:
    if _can_spare(game, player):
        game.table.seat(player).away = True
        game.say("away", player=player)


def back(game: Game, player: str) -> None:
    game.table.seat(player).away = False
    game.say("is_out" if player in game.table.out else "back", player=player)


def leave(game: Game, player: str) -> None:
    table = game.table
    if not _can_spare(game, player):
        return
    table.seat(player).away = True
    skip_the_absent(game)
    _vacate(table, player)
    for round_ in (table.suspended, *(penalty.ended for penalty in table.penalties)):
        if round_ and round_.player == player:
            round_.player = table.after(player, round_.direction)
    table.masters = {
        key: master
        for key, master in table.masters.items()
        if player not in (master.player, master.partner)
    }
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
    if known := [s.name for s in table.seats if s.away and plain(s.name) == plain(name)]:
        back(game, known[0])
        return
    if (
        not plain(name)
        or plain(name) in map(plain, table.names)
        or len(table.seats) >= MOST_PLAYERS
    ):
        game.say("cannot_join", player=name)
        return
    place = table.names.index(command.other) + 1 if command.other else len(table.seats)
    table.seats.insert(place, Seat(name))
    game.say("seated", player=name, other=table.seats[place - 1].name)


def reseat(game: Game, command: Command) -> None:
    table = game.table
    if command.player and command.other and command.player != command.other:
        _vacate(table, command.player)
        seat = table.seats.pop(table.names.index(command.player))
        table.seats.insert(table.names.index(command.other) + 1, seat)
        game.say("seated", player=command.player, other=command.other)


def swap(game: Game, command: Command) -> None:
    table = game.table
    if command.player and command.other and command.player != command.other:
        here, there = table.names.index(command.player), table.names.index(command.other)
        table.seats[here], table.seats[there] = table.seats[there], table.seats[here]
        game.say("swapped", player=command.player, other=command.other)


def skip_the_absent(game: Game) -> None:
    """Nobody who is away or out has a turn, a clock or a question to answer."""
    table, round_, present = game.table, game.table.round, game.table.present
    table.drawer = table.due_to_draw
    for key, master in table.masters.items():
        if master.clock and not table.master(key):
            master.clock = None
    if table.ask and table.ask.foul.player not in (None, *present):
        table.ask = None
    if round_ and round_.player not in present and not table.winners:
        if round_.card == roll_call.CARD:
            roll_call.call_next(game, round_)
        elif present:
            turns.give_turn(game, round_, round_.player, table.now)
        else:
            game.end_round()


def _vacate(table: Table, player: str) -> None:
    """The draw goes on round the table from the seat, not from wherever its player went."""
    if table.drew_last == player:
        table.drew_last = table.seat_before(player)


def _can_spare(game: Game, player: str) -> bool:
    enough = len([name for name in game.table.present if name != player]) >= FEWEST_PLAYERS
    if not enough:
        game.say("too_few")
    return enough
