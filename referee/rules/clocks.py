"""Deadlines, and questions that lapse."""

from referee.cards import deck
from referee.commands import conversation, reports
from referee.game.state import DoubtKind, Master, Round
from referee.game.step import Step
from referee.game.time import pass_time
from referee.rules import overheard
from referee.terms import CardKey


def run(step: Step, now: float) -> None:
    table = step.table
    if (call := table.night.call) and now > call.until:
        pass_time(table, call.until)
        overheard.settle_call(step)
    if (doubt := table.doubt) and now > doubt.until and not table.phase.is_a_break:
        pass_time(table, doubt.until)
        step.close_doubt()
        if doubt.kind is DoubtKind.CHALLENGE:
            step.say("challenge_lapsed")
            if table.round:  # the table may still be arguing, so this turn has no clock
                table.round.clock = None
            reports.who_is_next(step)
    pass_time(table, now)
    conversation.prompt(step, now)
    if not table.phase.runs_clocks:
        return
    due: list[tuple[CardKey, Round | Master]] = (
        [(table.round.card, table.round)] if table.round else []
    )
    due += [(key, one) for key in sorted(table.masters) if (one := table.master(key))]
    for key, holder in sorted(
        due, key=lambda pair: pair[1].clock.deadline if pair[1].clock else now
    ):
        if not table.winners and (holder is table.round or holder is table.master(key)):
            deck.card(key).run_clock(step)
