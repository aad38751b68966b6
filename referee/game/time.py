"""The passing of time, and clocks that stand still."""

from referee.events import Hold
from referee.game.state import Table

FRESH_CLOCK_S = 2.0  # a clock this young starts again when the referee has finished speaking


def pass_time(table: Table, now: float) -> None:
    passed, phase = max(0.0, now - table.now), table.phase
    if not phase.runs_clocks:
        for clock in table.clocks:
            clock.deadline += passed
    if phase.is_a_break and table.doubt:
        table.doubt.until += passed
    table.now = max(table.now, now)


def hold(table: Table, held: Hold) -> None:
    length, phase = held.span.seconds, table.phase
    if table.doubt and not phase.is_a_break:
        table.doubt.until += length
    if table.awaited_reply:
        table.awaited_reply.until += length
    for clock in table.clocks if phase.runs_clocks else []:
        fresh = held.span.start - (clock.deadline - clock.limit) < FRESH_CLOCK_S
        clock.deadline = max(clock.deadline + length, (held.span.end + clock.limit) * fresh)
    if held.deaf:  # anything may have been said meanwhile
        for holder in filter(None, (table.round, *table.masters.values())):
            holder.deaf = True
