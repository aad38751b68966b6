"""Bomb: whoever draws it takes a Penalty card."""

from collections.abc import Sequence

from referee.events import Command, Guess, Reason
from referee.rules.cards.card import Card
from referee.rules.table.state import Foul, line
from referee.rules.table.step import Step


class Bomb(Card):
    title = "Bomb"
    kind = "activity"
    icon = "M10 8a7 7 0 1 0 .1 0M15 9l3-3M21 2v.1M22 7v.1M17 2v.1"
    how = "Bad luck. Whoever draws the Bomb takes a Penalty card."
    lines = {
        "bomb": "Boom! That's the Bomb.",
    }

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        step.penalise(Foul(drawer, Reason.BOMB, line("bomb"), step.instant))
