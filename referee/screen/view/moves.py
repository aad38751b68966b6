"""What the referee would accept just now. The page offers nothing else."""

from referee.commands.registry import accepts
from referee.events import Command
from referee.game.state import Table
from referee.rules.referee import Referee
from referee.terms import Verb

OF_A_SEAT = (Verb.PENALTY, Verb.GIVE, Verb.NEXT, Verb.ANTLERS, Verb.AWAY, Verb.BACK, Verb.LEAVE)


def of_the_table(referee: Referee) -> list[Verb]:
    verbs = (verb for verb in Verb if verb is not Verb.UNDO or referee.can_undo)
    return [verb for verb in verbs if accepts(referee.table, Command(verb))]


def of_a_seat(table: Table, player: str) -> list[Verb]:
    return [verb for verb in OF_A_SEAT if accepts(table, Command(verb, player))]
