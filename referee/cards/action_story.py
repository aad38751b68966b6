"""Action Story: the referee cannot see it, so the table says who slipped."""

from referee.cards.card import Card
from referee.cards.showing import Prompt
from referee.cards.silent import loser_buttons
from referee.game.state import Table


class ActionStory(Card):
    title = "Action Story"
    kind = "activity"
    icon = "M12 2a2 2 0 1 0 .1 0M4 5l8 5 8 2M12 10v5l-5 7M12 15l5 7"
    how = (
        "Go round the table. Do every action so far, in order, then add one. The first slip takes"
        " a card."
    )
    announcement = "Action Story. {player} starts. Tell me who slips."
    one_loser = by_eye = True

    def prompt(self, table: Table) -> Prompt | None:
        task, buttons = "Click the first to slip", loser_buttons(table, self.key, "Who slipped?")
        return Prompt(table.round.player, "starts", task, buttons=buttons) if table.round else None
