"""Which good answers still stand. Later speech, a correction or an undo can change one."""

from msgspec.structs import replace

from referee.events import Ruling, Span, Verdict
from referee.game.state import Round, Table
from referee.terms import CardKey


class Ticks:
    def __init__(self) -> None:
        # Of each answer: its round, and the place of its latest tick among the game's rulings.
        self._latest: dict[Span, tuple[tuple[int, CardKey], int]] = {}
        self._now: dict[int, Ruling | None] = {}  # by that place

    def add(self, table: Table, rulings: list[Ruling]) -> None:
        """The last of the rulings is new. An echo is good too, but is no answer in a round."""
        round_, ruling = _latest_round(table), rulings[-1]
        answers = [(one.span, one.text) for one in round_.answers] if round_ else []
        if round_ and ruling.verdict is Verdict.OK and (ruling.span, ruling.heard) in answers:
            if ruling.span in self._latest:  # it has been corrected
                self._now[self._latest[ruling.span][1]] = None
            self._latest[ruling.span] = (table.drawn, round_.card), len(rulings) - 1

    def standing(self, table: Table, rulings: list[Ruling]) -> list[Ruling | None]:
        """Each ruling as the round now has it, and None for one that was no good answer."""
        round_ = _latest_round(table)
        fouls = {one.span for one in table.penalties if one.ends_round and one.heard}
        good = {one.span: one for one in round_.answers if one.span not in fouls} if round_ else {}
        for span, (drawn, place) in self._latest.items():
            if round_ and drawn == (table.drawn, round_.card):
                one, tick = good.get(span), rulings[place]
                self._now[place] = replace(tick, player=one.player, heard=one.text) if one else None
        return [self._now.get(place, ruling) for place, ruling in enumerate(rulings)]


def _latest_round(table: Table) -> Round | None:
    return table.suspended or table.round or table.last_round
