"""Device faults: nobody is penalised, the score is kept, the cause is named, and play goes on."""

import sys
import tomllib
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile

from referee.audio import RATE
from referee.events import Command, Verdict
from referee.speech.voice import Voice
from referee.storage import journal
from referee.terms import Verb

SCORE = [("Ann", "bomb")]


@pytest.fixture
def mid_countdown(bench):
    """Ann has a card, and Cleo is 3 s into her 15 to name an animal."""

    def start(**options):
        game = bench(**options)
        game.until_listening()
        game.type("bomb")
        game.type("categories animals")
        game.wait(3)
        return game

    return start


@contextmanager
def room_on_disk(size):
    """The system itself refuses to let a file grow beyond this, as when the disk is full."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def assert_play_goes_on(game):
    game.until_listening()
    game.type("answer tiger")
    assert game.rulings[-1] == ("Cleo", "ok", "tiger")
    assert game.penalties == SCORE


def test_without_a_fault_the_clock_does_run_out(mid_countdown):
    game = mid_countdown()
    game.wait(14)
    assert game.penalties == [*SCORE, ("Cleo", "timeout")]


def test_an_unplugged_microphone_stops_the_clock_and_is_reopened(mid_countdown, card):
    game = mid_countdown()
    card.plugged_in = False
    game.wait(10)
    assert game.live.status == "deaf"
    assert game.keys[-1] == "microphone_lost"
    card.plugged_in, card.rates = True, (44_100,)  # another one, at that
    game.until(lambda: "microphone_back" in game.keys)
    game.until_listening()
    assert game.keys[-1] == "your_turn"
    assert game.playback.rate == 44_100
    game.wait(13)
    assert_play_goes_on(game)


def test_digital_zero_stops_the_clock_and_names_the_setting(mid_countdown, card):
    game = mid_countdown()
    card.muted = True
    game.wait(20)
    assert game.live.status == "deaf"
    assert game.keys.count("microphone_silent") == 1
    assert "privacy" in game.said[-1].text
    card.muted = False
    game.until(lambda: "microphone_back" in game.keys)
    assert_play_goes_on(game)


def test_a_second_spell_of_digital_zero_is_named_too(mid_countdown, card):
    game = mid_countdown()
    for muted in (True, False, True):
        card.muted = muted
        game.wait(7)
    assert game.keys.count("microphone_silent") == 2


def test_a_noise_gate_is_not_complained_of_after_every_word(mid_countdown, card):
    game = mid_countdown()
    for muted, seconds in [(True, 7), (False, 1)] * 2:
        card.muted = muted
        game.wait(seconds)
    assert [key for key in game.keys if "microphone" in key] == ["microphone_silent"]


def test_a_microphone_that_is_silent_from_the_start_times_nobody_out(bench, card):
    card.muted = True
    game = bench(game="names")
    game.wait(20)
    assert "microphone_silent" in game.keys
    assert game.rulings == []


def test_sleep_pauses_the_game(mid_countdown, clock):
    game = mid_countdown()
    clock.asleep_s += 3600
    game.wait(16)
    assert game.keys[-2:] == ["slept", "paused"]
    game.type("resume")
    assert_play_goes_on(game)


def test_the_pause_is_announced_again_if_sleep_took_the_microphone(mid_countdown, card, clock):
    game = mid_countdown()
    clock.asleep_s, card.plugged_in = 3600, False
    game.until(lambda: "microphone_lost" in game.keys)
    card.plugged_in = True
    game.until(lambda: "microphone_back" in game.keys)
    assert game.keys[-1] == "paused" and game.table.paused


def test_a_slow_recogniser_is_not_taken_for_sleep(mid_countdown, card, clock):
    game = mid_countdown(turn_seconds=0)
    for _ in range(25 * 50):  # the card goes on while the loop does not
        card.advance()
        clock.awake_s += 0.02
    game.wait(1)
    assert "slept" not in game.keys
    assert_play_goes_on(game)


@pytest.mark.parametrize("fault", ["overflow", "doze"])
def test_a_timeout_across_dropped_sound_is_only_asked_about(mid_countdown, card, clock, fault):
    game = mid_countdown()
    if fault == "overflow":
        card.overflowing = True
        game.step()
        card.overflowing = False
    else:
        clock.asleep_s += 4
    game.until(lambda: len(game.rulings) > 1)
    assert game.session.rulings[-1].verdict is Verdict.DOUBT
    assert game.penalties == SCORE


def test_a_voice_that_hangs_is_named_once_and_holds_up_nothing(mid_countdown):
    hangs = Voice([sys.executable, "-c", "import time; time.sleep(600)"], patience_s=0.2)
    game = mid_countdown(voice=hangs)
    assert [line.text for line in game.said if line.key == "voice_failed"] == [
        "My voice isn't working (the speech engine stopped answering), so read my lines here."
    ]
    assert_play_goes_on(game)


def test_no_clock_runs_while_a_line_waits_for_a_stuck_voice(bench):
    hangs = Voice([sys.executable, "-c", "import time; time.sleep(600)"], patience_s=600)
    game = bench(voice=hangs, game="names")
    game.waits_for_the_voice = False
    game.wait(20)
    assert game.keys == ["drew_names"]
    assert game.rulings == []


def test_a_full_disk_is_named_and_nothing_is_lost_once_there_is_room(mid_countdown, tmp_path):
    taped = tmp_path / "game.wav"
    game = mid_countdown(record=taped)
    with room_on_disk(0):
        assert_play_goes_on(game)
        game.type("penalty Bob")
    troubles = [line.text for line in game.said if line.key == "cannot_save"]
    assert sorted(text.partition(" (")[0] for text in troubles) == [
        "I can't save the game", "I can't save the recording",
    ]  # fmt: skip
    game.type("thumb master")
    game.stop()
    table, rulings = journal.restore(journal.latest())
    assert table.cards == {"Ann": 1, "Bob": 1, "Cleo": 0}
    assert rulings == game.session.rulings
    assert soundfile.info(taped).duration == pytest.approx(game.live.transcriber.now, abs=0.05)
    assert len(tomllib.loads(taped.with_suffix(".toml").read_text())["expect"]) == 2


def test_a_write_cut_short_does_not_garble_the_rest_of_the_recording(mid_countdown, tmp_path):
    taped = tmp_path / "game.wav"
    game = mid_countdown(record=taped)
    with room_on_disk(taped.stat().st_size + 101):  # in the middle of a sample
        game.wait(1)
    game.until_listening()
    game.wait(1)
    game.stop()
    microphone, own_voice = soundfile.read(taped)[0][-RATE:].T
    assert microphone.std() == pytest.approx(0.001, rel=0.2)
    assert not np.any(own_voice)


def test_the_game_ends_cleanly_on_a_disk_that_is_still_full(mid_countdown, tmp_path):
    game = mid_countdown(record=tmp_path / "game.wav")
    recorded_s = game.live.transcriber.now
    with room_on_disk(0):
        game.wait(1)
        game.stop()
    assert "cannot_save" in game.keys
    assert soundfile.info(tmp_path / "game.wav").duration == pytest.approx(recorded_s, abs=0.05)


def test_a_line_torn_at_any_byte_leaves_the_decision_before_it(mid_countdown):
    game = mid_countdown()
    game.session.send(Command(Verb.PENALTY, "Bob"))
    path = journal.latest()
    whole = path.read_bytes()
    for end in range(whole.rindex(b"\n"), len(whole), 7):
        path.write_bytes(whole[:end])
        assert journal.restore(path)[0].cards == {"Ann": 1, "Bob": 0, "Cleo": 0}
    path.write_bytes(whole)
    assert journal.restore(path)[0].cards["Bob"] == 1
