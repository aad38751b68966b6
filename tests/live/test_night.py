"""A night of several games: staying after the winners, floods of orders, and saving at last."""

import tomllib

import numpy as np
import pytest
import soundfile
from bench import PLAYERS
from test_faults import room_on_disk

from referee import InputError
from referee.app import live
from referee.app.typed import understand
from referee.audio import RATE, Block
from referee.events import Command, Line
from referee.speakers.voices import Voices
from referee.storage import journal, recorder
from referee.storage.setup import Setup
from referee.terms import Verb


@pytest.fixture
def game(bench):
    game = bench(mode="fewest")
    game.until_listening()
    return game


@pytest.fixture
def short_wait(monkeypatch):
    monkeypatch.setattr(live, "GAME_OVER_S", 1.0)


def test_a_table_can_undo_game_over_and_play_again(game, short_wait):
    game.live.attended = lambda: True
    game.type("penalty Bob")
    game.type("game over")
    game.wait(3)
    game.type("undo")
    assert game.table.winners == []
    for command in ("game over", "play again", "penalty Ann"):
        game.live.submit(understand(command, PLAYERS))
    game.step()
    assert [one.table.winners for one in game.session.games] == [["Ann", "Cleo"], []]
    assert journal.restore(journal.latest())[0].cards == {"Ann": 1, "Bob": 0, "Cleo": 0}
    assert len(list(journal.folder().iterdir())) == 2


def test_with_nobody_to_ask_for_more_the_night_ends(game, short_wait):
    game.type("game over")
    game.until(game._ended.done, 3)


def test_one_activity_ends_even_with_a_table_there(bench):
    game = bench(game="categories", topic="fruit")
    game.live.attended = lambda: True
    game.until_listening()
    game.type("answer hammer")
    game.until(game._ended.done, 8)


@pytest.mark.parametrize("order", [Command(Verb.SCORE), Line("pardon")], ids=["score", "nonsense"])
def test_a_flood_of_one_order_is_merged(game, order):
    before = len(game.said)
    for _ in range(300):
        game.live.submit(order)
        game.live.submit(Command(Verb.RULES))
    game.step()
    assert 0 < len(game.said) - before <= 6


def test_a_flood_of_penalties_is_all_taken_but_not_all_read_out(game):
    for _ in range(60):
        game.live.submit(Command(Verb.PENALTY, "Bob"))
    game.step()
    assert game.table.cards["Bob"] == 60
    game.until(lambda: not game.playback.busy, 30)


def test_a_game_is_saved_unprompted_once_the_disk_has_room(game):
    game.type("penalty Bob")
    with room_on_disk(0):
        game.type("penalty Cleo")
        assert game.session.save_again().strerror
    assert journal.restore(journal.latest())[0].cards["Cleo"] == 0
    game.wait(1.1)
    assert journal.restore(journal.latest())[0].cards == {"Ann": 0, "Bob": 1, "Cleo": 1}


def test_a_recording_takes_no_other_files_place(tmp_path):
    (tmp_path / "night.toml").write_text("mine")
    (tmp_path / "night-2.wav").write_text("mine")
    with pytest.raises(InputError, match="night.toml: already exists"):
        recorder.check_free(tmp_path / "night")
    assert recorder.next_free(tmp_path / "night.wav") == tmp_path / "night-3.wav"


def test_a_recording_that_cannot_begin_leaves_its_name_free(tmp_path):
    with room_on_disk(0), pytest.raises(InputError, match="cannot be written"):
        recorder.Recorder(tmp_path / "night.wav", Setup(players=PLAYERS), Voices())
    assert list(tmp_path.iterdir()) == []


def test_a_recording_ends_rather_than_have_a_hole(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "LONGEST_UNSAVED_S", 1)
    taping = recorder.Recorder(tmp_path / "night.wav", Setup(players=PLAYERS), Voices())
    second = Block(np.ones(RATE, np.float32))
    with room_on_disk(0):
        for _ in range(2):
            with pytest.raises(OSError):
                taping.add(second)
        taping.add(second)
    taping.save()
    taping.add(second)
    taping.keyed(3.5, Command(Verb.PENALTY, "Bob"))
    with pytest.raises(InputError, match="disk was full"):
        taping.close()
    sound = soundfile.read(tmp_path / "night.wav")[0][:, 0]
    assert len(sound) == 2 * RATE and sound.min() > 0.99  # full scale does not wrap round
    assert "keyed" not in tomllib.loads((tmp_path / "night.toml").read_text())
