"""The passing of time: deadlines, questions that lapse, and clocks that stand still."""

from referee.events import Hold
from referee.rules import reports, turns
from referee.rules.activities import SPOKEN
from referee.rules.game import Game
from referee.rules.masters import copy_cat, echo, question
from referee.rules.table import Round, Table

FRESH_CLOCK_S = 2.0  # a clock this young starts again when the referee has finished speaking
RESUMED_S = 5.0  # the least time left in a turn after a pause
ABANDONED_S = 30.0  # with no answer after a called penalty, the table took the round to be over
TIMED_MASTERS = {
    "echo": echo.run_clock,
    "question": question.run_clock,
    "copy_cat": copy_cat.run_clock,
}


def pass_time(table: Table, now: float) -> None:
    passed = max(0.0, now - table.now)
    if table.frozen:
        for clock in table.clocks:
            clock.deadline += passed
    if table.paused and table.ask:
        table.ask.until += passed
    table.now = max(table.now, now)


def run(game: Game, now: float, typed: bool) -> None:
    table = game.table
    if table.ask and now > table.ask.until and not table.paused:
        pass_time(table, table.ask.until)
        ask, table.ask = table.ask, None
        if ask.kind == "challenge":
            game.say("challenge_lapsed")
            if table.round:  # the table may still be arguing, so this turn has no clock
                table.round.clock = None
            reports.who_is_next(game)
    pass_time(table, now)
    if table.frozen or table.winners:
        return
    holders = [("", table.round), *((key, table.master(key)) for key in TIMED_MASTERS)]
    due = sorted((h.clock.deadline if h.clock else now, key) for key, h in holders if h)
    for _, key in due:
        if table.winners:
            return
        if master := table.master(key):
            TIMED_MASTERS[key](game, master, now, typed)
        elif not key and table.round and table.round.card in SPOKEN:
            _run_round(game, table.round, typed)


def hold(table: Table, held: Hold) -> None:
    length = held.span.end - held.span.start
    if table.ask and not table.paused:
        table.ask.until += length
    if table.wanted:
        table.wanted.until += length
    for clock in [] if table.frozen else table.clocks:
        fresh = held.span.start - (clock.deadline - clock.limit) < FRESH_CLOCK_S
        clock.deadline = max(clock.deadline + length, (held.span.end + clock.limit) * fresh)
    if held.deaf:  # anything may have been said meanwhile
        for master in table.masters.values():
            master.sure, master.maybe_at = False, held.span.end
        if table.round:
            table.round.unexplained = True
            table.round.shaky = float(bool(table.round.answers))


def carry_on(game: Game) -> None:
    """After a pause, the turn goes on with the time that it had left."""
    table, round_ = game.table, game.table.round
    if round_ and round_.card in SPOKEN:
        round_.called_at = None
        if round_.clock:
            least = table.now + min(RESUMED_S, round_.clock.limit)
            round_.clock.deadline = max(round_.clock.deadline, least)
        else:
            turns.give_turn(game, round_, round_.player, table.now)
    reports.who_is_next(game)


def _run_round(game: Game, round_: Round, typed: bool) -> None:
    table, since = game.table, round_.called_at
    if since is not None and (round_.clock or any(a.span.end > since for a in round_.answers)):
        round_.called_at = since = None
    if since is not None and table.now - since > ABANDONED_S:
        game.end_round()
    elif round_.player in table.present:  # an echo may have just cost the seventh card
        turns.run_clock(game, round_, table.now, typed)
