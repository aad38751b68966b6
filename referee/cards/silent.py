"""The cards that a microphone cannot judge: announced, and scored on the table's word."""

from referee.cards.card import Card
from referee.cards.showing import Blank, Button, Prompt
from referee.events import Command, Reason
from referee.game.state import Foul, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb


class ActionCard(Card):
    kind = "action"
    one_loser = by_eye = True
    fault = "was_last"

    def prompt(self, table: Table) -> Prompt | None:
        buttons = loser_buttons(table, self.key, "Who was last?")
        prompt = Prompt(f"{self.title}!", "", "Click the slowest", buttons=buttons)
        return prompt if table.round else None


def lost(step: Step, card: Card, player: str) -> None:
    why = card.why_caught(step.table, player)
    step.penalise(Foul(player, Reason.CALLED, why, step.instant, ends_round=True))


def loser_buttons(table: Table, card: CardKey, question: str) -> tuple[Button, ...]:
    who = Blank("player", question, table.present)
    loser = Button(question, Command(Verb.PENALTY, card=card), (who,))
    return loser, Button("Nobody", Command(Verb.NOBODY))
