"""The journal: which game is resumed, by how many referees, and how large it grows."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from running import referee

from referee import InputError, Judge
from referee.app.session import Session
from referee.app.typed import understand
from referee.events import Guess, Heard, Pass, Span
from referee.game.state import Table
from referee.rules.referee import UNDO_DEPTH
from referee.storage import entries, journal, scripts, setup
from referee.storage.journal import Journal
from referee.storage.unsaved import without_working_memory

PLAYERS = ["Ann", "Bob", "Cleo"]
FORMAT_1 = Path(__file__).parent / "format1"


def type_in(session, *commands):
    for command in commands:
        session.send(understand(command, session.table.names))


def start(*commands, **options):
    table = Table.set_for(setup.build({"players": PLAYERS, **options}).options)
    session = Session(table, typed=True, journal=(saved := Journal()), learns=True)
    session.open()
    type_in(session, *commands)
    return session, saved.path


def played(*commands, **options):
    """The journal of a game that has been quit, later than any before it."""
    session, path = start(*commands, **options)
    session.release()
    os.utime(path, (moment := 1e9 + len(list(path.parent.iterdir())), moment))
    return path


def test_no_later_game_hides_an_unfinished_one():
    unfinished = played("penalty Bob")
    false_start = played("score")
    played("penalty Ann", "game over")
    os.truncate(played("penalty Cleo"), 60)
    (journal.folder() / "noise.jsonl").write_bytes(bytes(range(256)))
    (journal.folder() / "folder.jsonl").mkdir()
    assert journal.latest() == unfinished
    assert [*journal.unfinished()] == [false_start, unfinished]


def test_finished_games_are_not_read_through(monkeypatch):
    played("penalty Ann", "game over")
    monkeypatch.setattr(journal, "restore", lambda path: pytest.fail("it was read"))
    assert (journal.latest(), journal.unfinished()) == (None, {})


def test_every_unfinished_game_is_listed_under_its_number():
    assert "no unfinished game" in referee("play", "--saved").out
    played("penalty Bob")
    played("penalty Cleo", "penalty Ann")
    first, second = referee("play", "--saved").out.splitlines()
    assert first.startswith("  1") and first.endswith("Ann 1, Bob 0, Cleo 1")
    assert second.startswith("  2") and second.endswith("Ann 0, Bob 1, Cleo 0")
    assert "no saved game 3" in referee("play", "--resume", "3").refusal()


def test_a_second_referee_is_refused_and_a_crash_leaves_no_lock():
    path = played("penalty Bob")
    hold = (
        "import sys, pathlib; from referee.storage.journal import Journal;"
        "held = Journal(pathlib.Path(sys.argv[1])); held.claim(); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, path], **pipes) as first:
        first.stdout.readline()
        assert "another referee is playing" in referee("play", "--resume").refusal()
        assert journal.unfinished() == {}
        first.kill()
    assert [*journal.unfinished()] == [path]
    Journal(path).claim()


def test_a_new_game_is_locked_too():
    session, path = start("penalty Bob")
    with pytest.raises(InputError, match="another referee"):
        Journal(path).claim()
    session.release()
    Journal(path).claim()


def test_the_journal_grows_in_step_with_the_game():
    commands = [f"penalty {name}" for name in PLAYERS]
    small, large = (played(*commands * n, mode="fewest").stat().st_size for n in (10, 40))
    assert large < 4.5 * small and large < 120 * 2000


def test_earlier_rounds_keep_no_hypotheses_in_memory():
    session, _ = start("categories fruit")
    session.send_all(scripts.parse("pear\nplum\n60", PLAYERS))
    [timeout] = session.table.penalties
    assert timeout.ended.hypotheses
    type_in(session, "penalty Bob")
    assert not session.table.penalties[0].ended.hypotheses


def test_every_line_gives_the_table_as_it_was():
    session, path = start(mode="fewest")
    tables = []
    for command in ("bomb", "categories fruit", "answer pear", "answer pear", "undo", "skip") * 9:
        type_in(session, command)
        tables.append(json.loads(msgspec.json.encode(without_working_memory(session.table))))
    saved = entries.decode(path.read_bytes().split(b"\n"))
    assert [json.loads(msgspec.json.encode(entry.table)) for entry in saved] == tables


def test_table_talk_is_not_saved():
    session, path = start("categories fruit")
    talk = "pear\nmy landlord keeps ringing me about the boiler\nplum\npear"
    session.send_all(scripts.parse(talk, PLAYERS))
    assert "plum" in path.read_text() and "landlord" not in path.read_text()


def test_talk_that_might_have_been_a_foul_is_not_saved():
    session, path = start("categories fruit")
    session.send_all(scripts.parse("pear\nplum\nmy landlord keeps ringing me", PLAYERS))
    session.send(Heard(Pass(Span(4, 4), (Guess("is the window open", 1.0),)), typed=True))
    assert session.table.round.log and session.table.round.hypotheses
    assert "landlord" not in path.read_text() and "window" not in path.read_text()


TALKATIVE = ["pear", "can you pass me the crisps", "plum", "oh that was mine", "um, a fig", "kiwi"]


@pytest.mark.parametrize("cut", range(len(TALKATIVE) + 1))
def test_a_round_goes_on_rightly_wherever_it_was_cut_off(cut):
    lines = [*TALKATIVE, "pear"]
    session, path = start("Ann drew categories fruit", "Ann is next")
    session.send_all(scripts.parse("\n".join(["0", *lines[:cut]]), PLAYERS))
    table, rulings = journal.restore(path)
    assert not (table.round.log or table.round.hypotheses)
    resumed = Session(table, typed=True)
    resumed.reopen()
    type_in(resumed, "resume")
    resumed.send_all(scripts.parse("\n".join([str(cut), *lines[cut:]]), PLAYERS))
    resumed.close()
    # After a restart, less is known of the table's talk, so it may have to ask who it was.
    last = ("Bob", "pear", "repeat") if resumed.rulings[-1].player else (None, "pear", None)
    assert [(one.player, one.heard, one.reason) for one in rulings + resumed.rulings] == [
        *(("Ann", "pear", None), ("Bob", "plum", None), ("Cleo", "fig", None)),
        *(("Ann", "kiwi", None), last),
    ]


def test_a_format_1_game_is_carried_on_in_the_same_file(tmp_path):
    path = Path(shutil.copy(FORMAT_1 / "heard.jsonl", tmp_path))
    old, (table, rulings) = path.read_bytes(), journal.restore(path)
    table.options.game, had = "full", table.cards
    session = Session(table, journal=Journal(path))
    type_in(session, "resume", f"penalty {table.names[0]}")
    again, all_rulings = journal.restore(path)
    assert again.cards == had | {table.names[0]: had[table.names[0]] + 1}
    assert all_rulings == rulings + session.rulings and path.read_bytes().startswith(old)


def test_a_newer_format_is_refused_and_left_alone():
    path = played("penalty Bob")
    path.write_text(newer := json.dumps({"format": entries.FORMAT + 1}))
    assert "newer referee" in referee("play", "--resume").refusal()
    assert path.read_text() == newer


def test_undo_says_when_it_has_reached_its_limit():
    steps = UNDO_DEPTH + 1
    script = "referee penalty Bob\n" * steps + "referee undo\n" * steps
    result = Judge().script(script, players=PLAYERS, mode="fewest")
    assert result.cards["Bob"] == 1
    assert result.lines[-1] == "I can't go back more than 100 steps."
