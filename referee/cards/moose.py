"""Moose Master: may save a broken Moose Rule with antlers, unless another player is quicker."""

from referee.cards import moose_rules
from referee.cards.master import MasterCard
from referee.cards.showing import Blank, Button
from referee.events import Command, Reason, line
from referee.game.command import Order, Rule, command
from referee.game.state import DoubtKind, Foul, Master, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb


class MooseMaster(MasterCard):
    title = "Moose Master"
    icon = "M10 13C4 13 2 9 2 4M6 11V5M14 13c6 0 8-4 8-9M18 11V5M9 12h6l1 7c-1 4-7 4-8 0z"
    how = (
        "If the Moose Master breaks a Moose Rule, quick antlers save them. Whoever makes antlers "
        "first steals the title."
    )
    announcement = "{player} is Moose Master."
    lines = {
        "antlers": "Antlers! {why} Who was first?",
        "antlers_saved": "Saved by the antlers, {player}.",
        "antlers_stolen": "{player} is the new Moose Master.",
        "broke_a_rule": "Too slow with the antlers.",
    }
    fault = "broke_a_rule"

    def buttons(self, table: Table) -> tuple[Button, ...]:
        first = Blank("player", "Who made antlers first?", table.present)
        asked = table.doubt and table.doubt.kind is DoubtKind.ANTLERS
        unsaved = Command(Verb.PENALTY, table.masters[self.key].player, card=self.key)
        return (
            Button("Broke a rule: somebody made antlers", Command(Verb.ANTLERS), (first,)),
            Button("Broke a rule: no antlers", Command(Verb.NOBODY) if asked else unsaved),
        )

    def penalty_buttons(self, table: Table, player: str) -> tuple[Button, ...]:
        return self.buttons(table) if moose_rules.is_moose_master(table, player) else ()


@command(
    Verb.ANTLERS,
    (
        "PLAYER [(made|did|got|had|has) [the]] antlers [first]",
        "antlers [[by|for|from] PLAYER] [first]",
        "PLAYER was (first|quicker|faster)",
    ),
    ("antlers", "Bob made antlers first"),
    Rule.NOT_FOR_THE_ABSENT | Rule.COSTLY,
    in_place=lambda table, command: bool(table.master(CardKey.MOOSE)),
)
def antlers(step: Step, order: Order) -> None:
    """The table has said who made them first."""
    table = step.table
    if not (master := MooseMaster(CardKey.MOOSE).held(step)):
        return
    first = order.command.player or master.player
    asked = table.doubt.foul if table.doubt and table.doubt.kind is DoubtKind.ANTLERS else None
    if asked:
        step.close_doubt()
    elif asked := moose_rules.uncalled(table, master.player):
        moose_rules.forget(table, asked)
    if first == master.player:
        step.say("antlers_saved", player=first)
        return
    foul = asked or Foul(master.player, Reason.CALLED, line("broke_a_rule"), step.instant)
    foul.player, foul.discards, foul.stolen_by = master.player, CardKey.MOOSE, first
    step.penalise(foul)
    table.masters[CardKey.MOOSE] = Master(first)
    step.say("antlers_stolen", player=first)
