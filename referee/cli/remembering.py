"""What the next start of the program knows of this one: the table, and the night's tally."""

from contextlib import suppress
from copy import deepcopy

from referee.app.session import Announcement, Session
from referee.cli import report
from referee.cli.choice import ChosenTable, as_it_stands, remember
from referee.files import InputError
from referee.game.tally import Tally
from referee.speakers.voices import Voices
from referee.storage import tonight


class Remembering:
    def __init__(self, players: list[str]) -> None:
        self.tally, self._saves = Tally(), True
        try:
            self.tally = tonight.load(players)
        except InputError as error:
            self._saves = not isinstance(error, tonight.NewerTally)
            report.complain(f"starting a new tally: {error}")
        self._saved = deepcopy(self.tally)

    def rename(self, choice: ChosenTable, voices: Voices) -> None:
        """Those whose names were changed on the set-up page."""
        for one in self.tally.rename(choice.renamed, choice.setup.players):
            try:
                voices.rename(one.old, one.new)
            except (OSError, InputError) as error:
                report.complain(f"the stored voice of {one.old} keeps that name: {error}")

    def follow(self, session: Session) -> None:
        seats = _seats(session)

        def save(_: Announcement) -> None:
            nonlocal seats
            if seats != (seats := _seats(session)):
                remember(as_it_stands(session.table))
            if self._saves and self.tally != self._saved:
                with suppress(InputError):  # a full disk is reported for the game
                    tonight.save(self.tally)
                    self._saved = deepcopy(self.tally)

        session.subscribers.append(save)


def _seats(session: Session) -> list[tuple[str, bool]]:
    return [(seat.name, seat.child) for seat in session.table.seats]
