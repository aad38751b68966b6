"""Copy Cat Master: the mimic has three seconds to copy. The referee only counts them."""

from referee.events import Reason, Span
from referee.rules.game import ASK_S, Game, line
from referee.rules.table import Ask, Foul, Master

SECONDS = 3.0


def cue(game: Game, master: Master) -> None:
    if master.partner:
        master.clock = game.table.clock_for(master.partner, SECONDS, game.table.now)


def failure(master: Master, span: Span) -> Foul:
    return Foul(master.partner, Reason.CALLED, line("no_copy"), span, discards="copy_cat")


def run_clock(game: Game, master: Master, now: float, typed: bool) -> None:
    if master.clock and now > master.clock.deadline:
        deadline, master.clock = master.clock.deadline, None
        foul = failure(master, Span(deadline, deadline))
        game.table.ask = Ask("confirm", foul, deadline + ASK_S["confirm"])
        game.say("copy_time", player=master.partner)
