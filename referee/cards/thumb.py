"""Thumb Master: the last thumb on the table takes a Penalty card. Once only."""

from referee.cards.master import MasterCard
from referee.events import Reason, line
from referee.game.command import Order, Rule, command
from referee.game.state import DoubtKind, Foul
from referee.game.step import Step
from referee.terms import CardKey, Verb


class ThumbMaster(MasterCard):
    title = "Thumb Master"
    icon = "M3 3h4v11H3zM7 4h11l3 10h-7l1 6-3 2-5-8"
    how = (
        "Once, at any time, the Thumb Master puts a thumb on the table. The last to follow takes "
        "a card."
    )
    announcement = "{player} is Thumb Master."
    lines = {
        "thumb_was_first": "{player} is the Thumb Master. Tell me who was last.",
        "last_thumb": "Last thumb down.",
    }
    fault = "last_thumb"


@command(
    Verb.THUMB,
    (
        "thumb[s] [down] [PLAYER [was last]]",
        "last thumb [down] [was|is] PLAYER",
        "PLAYER (was|had) [the] last thumb",
    ),
    ("thumbs down", "last thumb was Bob"),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    in_place=lambda table, command: CardKey.THUMB in table.masters,
)
def last_thumb(step: Step, order: Order) -> None:
    player, doubt = order.command.player, step.table.doubt
    if not (master := ThumbMaster(CardKey.THUMB).held(step)):
        return
    foul = Foul(player, Reason.CALLED, line("last_thumb"), step.instant, discards=CardKey.THUMB)
    if player == master.player:
        step.say("thumb_was_first", player=player)
    elif player:
        if doubt and doubt.foul.discards is CardKey.THUMB:
            step.close_doubt()
        step.penalise(foul)
    else:
        step.doubt(DoubtKind.WHO, foul)
