"""Copy Cat Master: the mimic has three seconds to copy. The referee only counts them."""

from referee.cards.master import MasterCard
from referee.cards.showing import Button
from referee.events import Command, Reason, Span, line
from referee.game.command import Order, Rule, command
from referee.game.state import DoubtKind, Foul, Master, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb

SECONDS = 3.0  # the rulebook's


class CopyCatMaster(MasterCard):
    title = "Copy Cat Master"
    also = ("copycat master", "copy cat", "copycat")
    icon = "M4 3l5 4h6l5-4v11c0 10-16 10-16 0zM9 12v1M15 12v1M11 17h2"
    how = (
        "Pick an action and a mimic, who has three seconds to copy you each time. Ask me for a "
        "countdown."
    )
    announcement = "{player} is Copy Cat Master, and {partner} copies."
    lines = {
        "choose_copy_cat": "{player} is Copy Cat Master. Who copies?",
        "copy_action": "{player} is Copy Cat Master, and {partner} copies. The action: {word}.",
        "copy_time": "Time! Tell me if {player} didn't copy.",
        "no_copy": "You didn't copy in time.",
    }
    fault = "no_copy"
    partner_does, partner_repeats = "copies", "action"
    clock_label = "to copy"
    beeps = True

    def line_for(self, table: Table, master: Master) -> str:
        return "copy_action" if master.word and master.partner else super().line_for(table, master)

    def run_clock(self, step: Step) -> None:
        master = step.table.masters[self.key]
        if master.clock and step.table.now > master.clock.deadline:
            deadline, master.clock = master.clock.deadline, None
            step.open_doubt(DoubtKind.CONFIRM, failure(master, Span(deadline, deadline)), deadline)
            step.say("copy_time", player=master.partner)

    def buttons(self, table: Table) -> tuple[Button, ...]:
        master = table.masters[self.key]
        count = Button("Count three seconds", Command(Verb.COPY))
        done = Button(f"{master.partner} copied", Command(Verb.COPIED))
        timing = (done if master.clock else count,) if master.partner else ()
        return *timing, *super().buttons(table)


def failure(master: Master, span: Span) -> Foul:
    return Foul(master.partner, Reason.CALLED, line("no_copy"), span, discards=CardKey.COPY_CAT)


def _in_play(table: Table, command: Command) -> bool:
    return bool((master := table.master(CardKey.COPY_CAT)) and master.partner)


@command(
    Verb.COPY,
    ("[start [the|a]] (countdown|count down)|copy [that|this|me]|count to three",),
    ("countdown",),
    in_place=_in_play,
)
def count_down(step: Step, order: Order) -> None:
    if (master := CopyCatMaster(CardKey.COPY_CAT).held(step)) and master.partner:
        master.clock = step.table.clock_for(master.partner, SECONDS, step.table.now)


@command(
    Verb.COPIED,
    ("PLAYER (copied|did copy) [it|me|in time]", "copied"),
    ("Bob copied in time",),
    in_place=_in_play,
)
def copied(step: Step, order: Order) -> None:
    CopyCatMaster(CardKey.COPY_CAT).settle(step, order.command.player)


@command(
    Verb.NO_COPY,
    ("PLAYER (didn't|did not|failed to|forgot to) (copy|mimic) [ANYTHING]",),
    ("Bob didn't copy",),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    in_place=_in_play,
)
def no_copy(step: Step, order: Order) -> None:
    CopyCatMaster(CardKey.COPY_CAT).settle(step, order.command.player, failed=True)
