"""Bomb: whoever draws it takes a Penalty card."""

from collections.abc import Sequence

from referee.cards.card import Card
from referee.decide import policy
from referee.decide.policy import Action
from referee.events import Command, Guess, Reason, line
from referee.game.state import DoubtKind, Foul
from referee.game.step import Step


class Bomb(Card):
    title = "Bomb"
    kind = "activity"
    icon = "M10 8a7 7 0 1 0 .1 0M15 9l3-3M21 2v.1M22 7v.1M17 2v.1"
    how = "Bad luck. Whoever draws the Bomb takes a Penalty card."
    lines = {
        "bomb": "Boom! That's the Bomb.",
    }

    def draw(self, step: Step, drawer: str, command: Command, said: Sequence[Guess]) -> None:
        night, foul = step.table.night, Foul(drawer, Reason.BOMB, line("bomb"), step.instant)
        guilt = night.sure * night.card_chance
        if (
            policy.choose(guilt, night.card_chance, step.table.options.strictness)
            is Action.PENALISE
        ):
            step.penalise(foul)
        else:
            step.doubt(DoubtKind.CONFIRM, foul)
