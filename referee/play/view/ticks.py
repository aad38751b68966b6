"""Which good answers still stand. Later speech, a correction or an undo can change one."""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.events import Ruling, Verdict
from referee.game.state import Round, Table
from referee.terms import CardKey


@dataclass
class Ticked:
    drawn: tuple[int, CardKey]  # which round it was in
    number: int  # of its utterance
    ruling: Ruling | None  # as it now stands


class Ticks:
    def __init__(self) -> None:
        self._ticked: dict[int, Ticked] = {}  # by place among the game's rulings

    def add(self, table: Table, rulings: list[Ruling]) -> None:
        """The last of the rulings is new. An echo is good too, but is no answer in a round."""
        round_, ruling = _latest_round(table), rulings[-1]
        for answer in round_.answers if round_ and ruling.verdict is Verdict.OK else ():
            if round_ and (answer.span, answer.text) == (ruling.span, ruling.heard):
                drawn = table.drawn, round_.card
                self._ticked[len(rulings) - 1] = Ticked(drawn, answer.number, ruling)

    def standing(self, table: Table, rulings: list[Ruling]) -> list[Ruling | None]:
        """Each ruling as the round now has it, and None for one that was no answer after all."""
        round_ = _latest_round(table)
        answers = {(one.span, one.number): one for one in round_.answers} if round_ else {}
        now: list[Ruling | None] = [*rulings]
        for place, ticked in self._ticked.items():
            given = rulings[place]
            if round_ and ticked.drawn == (table.drawn, round_.card):
                one = answers.get((given.span, ticked.number))
                ticked.ruling = replace(given, player=one.player, heard=one.text) if one else None
            now[place] = ticked.ruling
        return now


def _latest_round(table: Table) -> Round | None:
    return table.suspended or table.round or table.last_round
