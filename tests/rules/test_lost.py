"""A referee that has lost track of who draws, at a table whose voices it does not know."""

from test_hypotheses import PLAYERS, heard

from referee.events import Line, Ruling, Tick
from referee.game.state import Night, Options, Table
from referee.rules.referee import Referee


def lost_at_a_draw():
    referee = Referee(Table.set_for(Options(players=PLAYERS)), typed=True)
    referee.open()
    referee.step(heard(1, "I'm the Thumb Master now"))
    referee.table.night = Night(referee.table.drawn, drawers=dict.fromkeys(PLAYERS, 0.25))
    out = referee.step(heard(20, "I got Categories, let's do fruit"))
    return referee, [one.key for one in out if isinstance(one, Line)]


def test_it_asks_once_and_runs_no_clock():
    referee, lines = lost_at_a_draw()
    assert lines.count("who_drew") == 1
    out = referee.step(heard(23, "apple")) + referee.step(Tick(90))
    assert [one.verdict for one in out if isinstance(one, Ruling)] == ["ok"]


def test_the_reply_puts_it_back_in_step():
    referee, _ = lost_at_a_draw()
    said = {22: "that was Cleo", 25: "apple", 28: "pear", 31: "apple"}
    out = [one for at, text in said.items() for one in referee.step(heard(at, text))]
    out += referee.step(Tick(36))
    rulings = [(one.player, one.verdict) for one in out if isinstance(one, Ruling)]
    assert rulings == [("Dev", "ok"), ("Ann", "ok"), ("Bob", "penalty")]


def test_who_was_last_is_not_taken_for_who_drew():
    referee, _ = lost_at_a_draw()
    out = referee.step(heard(40, "Slap Jack!")) + referee.step(heard(43, "Dev was last"))
    out += referee.step(Tick(50))
    assert "who_drew" not in [one.key for one in out if isinstance(one, Line)]
    assert [one.player for one in out if isinstance(one, Ruling)] == ["Dev"]
    assert referee.table.night_now.lost
