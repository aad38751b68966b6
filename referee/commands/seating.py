"""Who sits where: away, back, join, leave, reseat, and a longer clock."""

from msgspec.structs import replace

from referee.cards import deck
from referee.commands.fragments import A_WHILE, LEFT_OF
from referee.events import Command
from referee.game import people
from referee.game.command import Order, Rule, command
from referee.game.state import FEWEST_PLAYERS, LONGEST_NAME, MOST_PLAYERS, Seat, Table
from referee.game.step import Step
from referee.terms import Verb
from referee.words import talk
from referee.words.text import plain


@command(
    Verb.AWAY,
    (
        "PLAYER [is|has|has gone] (away|sitting [this one] out|sits out|taking a break"
        f"|on a break|(stepped|stepping) (out|away)|in the (bathroom|kitchen)) {A_WHILE}",
        "skip PLAYER",
    ),
    ("Bob is away",),
    Rule.NEEDS_PLAYER,
    in_place=lambda table, command: table.present != [command.player],
)
def away(step: Step, order: Order) -> None:
    if step.table.present == [order.player]:
        step.say("waiting_for_players")
    else:
        _stand_up(step.table, step.table.seat(order.player))
        step.say("away", player=order.player)


@command(
    Verb.BACK,
    ("PLAYER ([is|has come|came] back [in|in the game]|has returned)",),
    ("Bob is back",),
    Rule.NEEDS_PLAYER,
    in_place=lambda table, command: any(
        seat.away and command.player in (None, seat.name) for seat in table.seats
    ),
)
def back(step: Step, order: Order) -> None:
    _sit_down(step.table, step.table.seat(order.player))
    step.say("is_out" if order.player in step.table.out else "back", player=order.player)


def _can_leave(table: Table, command: Command) -> bool:
    staying = {*table.names} - {command.player, *table.out}
    return len(staying) >= FEWEST_PLAYERS and table.present != [command.player]


@command(
    Verb.LEAVE,
    (
        "PLAYER (is leaving|leaves|left|has left|quit[s]) [the game]",
        "PLAYER (went|is going|has gone) home",
        "remove PLAYER",
    ),
    ("Bob is leaving",),
    Rule.NEEDS_PLAYER | Rule.COSTLY,
    in_place=_can_leave,
)
def leave(step: Step, order: Order) -> None:
    table, player = step.table, order.player
    if not _can_leave(table, order.command):
        step.say("too_few")
        return
    _stand_up(table, seat := table.seat(player))
    if table.drew_last == player:  # the draw goes on round the table from that seat
        table.drew_last = table.seat_before(player)
    skip_the_absent(step)
    for round_ in (table.round, table.suspended, *(penalty.ended for penalty in table.penalties)):
        if round_ and round_.player == player:
            round_.player = table.after(player, round_.direction)
    for foul in table.penalties:  # so an overrule brings back no Master card of theirs
        if foul.discarded and player in (foul.discarded.player, foul.discarded.partner):
            foul.discarded = None
    table.seats.remove(seat)
    table.left.append(seat)
    step.say("left", player=player)


@command(
    Verb.MORE_TIME,
    ("give PLAYER (more|extra) time", "PLAYER (gets|needs) (more|extra) time"),
    ("give Cleo more time",),
    Rule.NEEDS_PLAYER,
)
def more_time(step: Step, order: Order) -> None:
    step.table.seat(order.player).child = True
    step.say("more_time", player=order.player)


@command(
    Verb.USUAL_TIME,
    ("[give] PLAYER [gets] [the] (usual|normal) time",),
    ("Cleo gets the usual time",),
    Rule.NEEDS_PLAYER,
    in_place=lambda table, command: any(seat.child for seat in table.seats),
)
def usual_time(step: Step, order: Order) -> None:
    step.table.seat(order.player).child = False
    step.say("usual_time", player=order.player)


def _a_name(command: Command) -> Command | None:
    if command.text.count(" ") > 1 or (command.text and talk.is_remark(command.text)):
        return None
    return command


@command(
    Verb.JOIN,
    (
        "TEXT (joins|joined|has joined|is joining|wants to (join|play)) [us|in|the game]"
        f" [{LEFT_OF} OTHER]",
        f"(add [player]|new player) TEXT [to the game] [{LEFT_OF} OTHER]",
    ),
    ("Eve joins after Bob",),
    Rule.NAMES_SOMEONE | Rule.COSTLY,
    {"who_joins": "What is their name?"},
    check=_a_name,
)
def join(step: Step, order: Order) -> None:
    table, name, other = step.table, order.command.text.strip()[:LONGEST_NAME], order.command.other
    if not name:
        step.ask_for("who_joins", Verb.JOIN, "new player")
        return
    if known := [s.name for s in table.seats if s.away and plain(s.name) == plain(name)]:
        back.run(step, Order(Command(Verb.BACK, known[0])))
        return
    if (
        not plain(name)
        or plain(name) in map(plain, table.names)
        or len(table.seats) >= MOST_PLAYERS
    ):
        step.say("cannot_join", player=name)
        return
    if seat := next((seat for seat in table.left if plain(seat.name) == plain(name)), None):
        table.left.remove(seat)
        _sit_down(table, seat)
    else:
        seat = Seat(name, id=people.unused(name, table.names_by_id), missed=table.progress)
    place = table.names.index(other) + 1 if other else len(table.seats)
    table.seats.insert(place, seat)
    step.say("seated", player=seat.name, other=table.seats[place - 1].name)


@command(
    Verb.RESEAT,
    (f"[move|put|seat|reseat] PLAYER [now] [sits|is sitting|moves|is] [now] {LEFT_OF} OTHER",),
    ("move Dev after Ann",),
)
def reseat(step: Step, order: Order) -> None:
    table, player, other = step.table, order.command.player, order.command.other
    if player and other and player != other:
        _finish_the_lap(table)
        seat = table.seats.pop(table.names.index(player))
        table.seats.insert(table.names.index(other) + 1, seat)
        step.say("seated", player=player, other=other)
    else:
        step.say("pardon")


@command(
    Verb.SWAP,
    (
        "(swap|switch) PLAYER (and|with) OTHER",
        "PLAYER and OTHER (swap|swapped|switch|switched) [seats|places]",
    ),
    ("swap Ann and Bob",),
)
def swap(step: Step, order: Order) -> None:
    table, player, other = step.table, order.command.player, order.command.other
    if player and other and player != other:
        _finish_the_lap(table)
        here, there = table.names.index(player), table.names.index(other)
        table.seats[here], table.seats[there] = table.seats[there], table.seats[here]
        step.say("swapped", player=player, other=other)
    else:
        step.say("pardon")


def skip_the_absent(step: Step) -> None:
    """Nobody who is away or out has a turn, a clock or a question to answer."""
    table, round_, present = step.table, step.table.round, step.table.present
    table.drawer = table.due_to_draw
    if table.options.players != table.names:
        table.options = replace(table.options, players=table.names)
    for key, master in [*table.masters.items()]:
        if not {master.player, master.partner} <= {None, *table.names}:
            del table.masters[key]
        elif master.clock and not table.master(key):
            master.clock = None
    if table.doubt and table.doubt.foul.player not in (None, *present):
        step.close_doubt()
    if round_ and not table.winners:
        for one in round_.hypotheses:
            one.player = table.or_next(one.player, one.direction)
        card = deck.card(round_.card)
        if not {*card.waits_on(round_)} <= {*present}:
            card.skip_absent(step, round_)


def _stand_up(table: Table, seat: Seat) -> None:
    if not seat.away:
        seat.away, seat.away_since = True, table.progress


def _sit_down(table: Table, seat: Seat) -> None:
    seat.missed, seat.away = table.progress - table.played(seat), False


def _finish_the_lap(table: Table) -> None:
    """Before seats change. Those yet to draw in this lap still will, wherever they then sit."""
    if table.drew_last and table.due_to_draw not in table.to_draw:
        table.to_draw = table.names[table.names.index(table.due_to_draw) :]
