"""Who has played tonight, and how each game ended. All of it is by the players' ids."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.events import Renamed
from referee.game import people
from referee.game.state import Seat, Table
from referee.words.text import plain


class FinalScore(Struct):
    cards: dict[str, int]
    winners: list[str]


class Tally(Struct):
    names: dict[str, str] = {}
    games: dict[str, FinalScore | None] = {}  # none for a game that is not over

    def note(self, game: str, table: Table) -> None:
        """The game as it stands, since its end can be undone."""
        self.names, self.games[game] = table.names_by_id, None
        if winners := table.winners:
            holders = [penalty.holder for penalty in table.penalties]
            left = [seat for seat in table.left if table.played(seat) > 0 or seat.name in holders]
            cards = {seat.id: holders.count(seat.name) for seat in (*table.seats, *left)}
            self.games[game] = FinalScore(cards, [table.seat(name).id for name in winners])

    def knows_any(self, players: Sequence[str]) -> bool:
        return bool({*map(plain, players)} & {*map(plain, self.names.values())})

    def rename(self, retyped: Mapping[str, str], seated: Sequence[str]) -> list[Renamed]:
        """Between games, by the rows of the set-up page: each name that it showed, and now has.

        A name that has played tonight means that player, in any row. If no such name is left,
        these are other people.
        """
        before, seats = self.names, {*map(plain, seated)}
        known = {*map(plain, before.values())}
        if self.knows_any(seated):
            self.names = dict(before)
            for one, old in before.items():
                new = retyped.get(old, "")
                respelt = plain(new) == plain(old)
                free = plain(old) not in seats and plain(new) not in known
                if new in seated and (respelt or free):
                    self.names[one] = new
                    known.add(plain(new))
        return people.renamings(before, self.names)

    def admit(self, game: str, table: Table) -> None:
        """Find tonight's players at a new or a resumed table. The others count as having left."""
        # Games saved before players had ids hold the cards of those who left, but no seats.
        holders = {penalty.holder for penalty in table.penalties if penalty.holder}
        table.left += [Seat(name, True) for name in sorted(holders - {*table.names_by_id.values()})]
        unseated, everybody = dict(self.names), table.everybody
        begun = [seat for seat in everybody if game in self.games and seat.id in unseated]
        names = {seat.id: unseated.pop(seat.id) for seat in begun}  # which may have changed since
        for seat in (seat for seat in everybody if seat not in begun):
            same = (one for one, name in unseated.items() if plain(name) == plain(seat.name))
            seat.id = next(same, None) or people.unused(seat.name, [*self.names, *names])
            unseated.pop(seat.id, None)
            names[seat.id] = people.unused(seat.name, names.values())
        people.rename(table, names)
        table.left += [Seat(name, True, id=one, away_since=0) for one, name in unseated.items()]
        self.note(game, table)
