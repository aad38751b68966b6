"""The cards that a microphone cannot judge: announced, and scored on the table's word."""

from referee.events import Reason
from referee.rules.cards.card import Card
from referee.rules.table.state import Foul, line
from referee.rules.table.step import Step


class ActionCard(Card):
    kind = "action"
    one_loser = True


def lost(step: Step, player: str) -> None:
    step.penalise(Foul(player, Reason.CALLED, line("called"), step.instant, ends_round=True))
