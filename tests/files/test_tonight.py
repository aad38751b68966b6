"""The table and the night's tally, from one table to the next and across a restart."""

import os
import time

import pytest

from referee.app.session import Session
from referee.app.typed import understand
from referee.cli.choice import ChosenTable, last_table
from referee.cli.remembering import Remembering
from referee.game.state import Table
from referee.screen.view import View
from referee.storage import journal, tonight
from referee.storage.setup import Setup

PLAYERS = ["Ann", "Bob", "Cleo"]


class Program:
    """Wired as `referee play` is."""

    def __init__(self, players=PLAYERS, resume=None, **retyped):
        self.voices_renamed, self.night = [], Remembering(players)
        table, saved = self._table(players, resume, retyped)
        self.session = Session(table, True, saved or journal.Journal(), tally=self.night.tally)
        self.night.follow(self.session)
        (self.session.reopen if resume else self.session.open)()

    def change_table(self, players=(), resume=None, **retyped):
        self.session.set_aside()
        self.session.next_game(*self._table(players, resume, retyped))

    def rename(self, old, new):
        self.voices_renamed.append((old, new))

    def do(self, *orders):
        for order in orders:
            self.session.send(understand(order, self.session.table.names))
        return self

    def quit(self):
        self.session.release()

    @property
    def tally(self):
        rows = View(self.session).build()["tally"]["players"]
        return {row["name"]: (row["wins"], row["cards"]) for row in rows}

    def _table(self, players, resume, retyped):
        if resume:
            return journal.restore(resume)[0], journal.Journal(resume)
        chosen = Setup(players=[*players])
        self.night.rename(ChosenTable(chosen, renamed=retyped), self)
        return Table.set_for(chosen.options), None


def one_game():
    return Program().do("penalty Bob", "penalty Bob", "penalty Cleo", "game over")


@pytest.mark.parametrize(
    ("players", "retyped", "tally", "voices"),
    [
        ("Ann Rob Cleo", {"Bob": "Rob"}, {"Rob": (1, 2)}, [("Bob", "Rob")]),
        ("Ann Cleo Eve", {}, {"Bob": (0, 2), "Eve": (1, 0)}, []),
        ("Ann Cleo Bob", {"Bob": "Cleo", "Cleo": "Bob"}, {"Bob": (1, 2)}, []),
        (
            "Ann Eve Bob Cleo",
            {"Bob": "Eve", "Cleo": "Bob"},
            {"Bob": (1, 2), "Eve": (1, 0)},
            [],
        ),
    ],
)
@pytest.mark.parametrize("restart", [False, True])
def test_the_set_up_page_renames_players(players, retyped, tally, voices, restart):
    program = one_game()
    if restart:
        program.quit()
        program = Program(players.split(), **retyped)
    else:
        program.change_table(players.split(), **retyped)
    assert program.do("game over").tally == {"Ann": (2, 0), "Cleo": (1, 1), **tally}
    assert program.voices_renamed == voices


def test_other_people_take_over_no_score_and_no_voice():
    one_game().quit()
    program = Program(["Eve", "Finn"], Ann="Eve", Bob="Finn").do("penalty Eve", "game over")
    assert (program.tally, program.voices_renamed) == ({"Finn": (1, 0), "Eve": (0, 1)}, [])


def test_a_table_of_new_names_renames_nobody():
    (program := one_game()).change_table(["Eve", "Finn"], Ann="Eve", Bob="Finn")
    tally = program.do("game over").tally
    assert (tally["Bob"], tally["Finn"], program.voices_renamed) == ((0, 2), (1, 0), [])


def test_the_next_start_offers_the_names_and_seats_as_they_last_were():
    Program().do("rename Bob to Rob", "swap Ann and Cleo", "Eve joins", "give Eve more time").quit()
    assert (last_table().players, last_table().children) == (["Cleo", "Rob", "Ann", "Eve"], ["Eve"])


def test_a_game_that_was_set_aside_is_resumed_under_the_names_of_now():
    program = Program().do("penalty Bob", "penalty Bob", "penalty Cleo")
    program.change_table(PLAYERS)
    program.do("rename Bob to Rob", "rename Cleo to Bob", "penalty Rob", "game over")
    program.change_table(resume=journal.latest())
    assert program.session.table.cards == {"Ann": 0, "Rob": 2, "Bob": 1}
    assert program.do("game over").tally == {"Ann": (2, 0), "Bob": (1, 1), "Rob": (0, 3)}


def test_a_finished_game_that_is_resumed_counts_once():
    one_game().quit()
    (path,) = journal.folder().iterdir()
    assert Program(resume=path).tally == {"Ann": (1, 0), "Cleo": (0, 1), "Bob": (0, 2)}


def test_an_end_that_was_undone_is_in_no_tally_after_a_restart():
    one_game().do("undo").quit()
    assert Program().do("game over").tally == dict.fromkeys(PLAYERS, (1, 0))


def test_the_next_night_has_its_own_tally(home):
    one_game().quit()
    os.utime(home / "tonight.json", (earlier := time.time() - tonight.NIGHT_ENDS_S - 1, earlier))
    assert Program().do("game over").tally == dict.fromkeys(PLAYERS, (1, 0))


@pytest.mark.parametrize(
    ("content", "cause", "is_kept"),
    [(b'{"format": 1, "ta\xff', "damaged", False), (b'{"format": 2}', "newer referee", True)],
)
def test_a_tally_that_cannot_be_read_costs_one_line(home, capsys, content, cause, is_kept):
    (home / "tonight.json").write_bytes(content)
    assert one_game().tally["Bob"] == (0, 2)
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert ((home / "tonight.json").read_bytes() == content) == is_kept
