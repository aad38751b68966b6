"""`referee cut`: a recorded night becomes a fixture for each round."""

import numpy as np
import pytest
import soundfile
from running import DEMO, referee

from referee.app.cutting import Watcher
from referee.app.judging import Judge, prepare
from referee.events import Command
from referee.storage import setup
from referee.storage.setup import Keyed, Setup
from referee.terms import CardKey, Verb

PLAYERS = ["Ann", "Bob", "Cleo"]
FRUIT = "1 referee categories fruit / 3 apple / 5 pear"


def rounds(tmp_path, script):
    path = tmp_path / "night.txt"
    path.write_text(script.replace(" / ", "\n"), "utf-8")
    night = prepare(Judge(), path, {"players": PLAYERS})
    watcher = Watcher(night.session, night.setup)
    night.run()
    return watcher.rounds()


@pytest.mark.parametrize(
    ("rest", "expect", "corrections"),
    [
        ("7 apple", ["Ann repeat"], []),
        ("7 apple / 12 referee, that was Bob, not Ann", ["Bob repeat"], ["spoke"]),
        ("7 carrot / 12 referee overrule / 15 pear", ["Bob repeat"], ["overrule"]),
        ("7 referee, that wasn't an answer / 9 apple", ["Cleo repeat"], ["not_a_turn"]),
        ("7 referee penalty Bob / 8 referee undo / 9 apple", ["Ann repeat"], []),
        ("7 apple / 9 referee bomb / 11 referee overrule", ["Ann repeat"], []),
        ("7 apple / 30 referee penalty Cleo / 32 referee undo", ["Ann repeat"], []),
        ("40", ["Ann timeout"], []),
        ("7 referee skip", [], []),
    ],
)
def test_a_round_expects_what_the_table_settled(tmp_path, rest, expect, corrections):
    (cut,) = rounds(tmp_path, f"{FRUIT} / {rest}")
    assert (cut.setup.game, cut.setup.topic) == ("categories", "fruit")
    assert cut.setup.players == ["Bob", "Cleo", "Ann"]
    assert [f"{foul.player} {foul.reason}" for foul in cut.fouls] == expect
    assert cut.corrections == corrections


def test_a_wrong_penalty_and_its_overrule_are_left_out_of_the_sound(tmp_path):
    (cut,) = rounds(tmp_path, f"{FRUIT} / 7 carrot / 12 referee overrule / 15 pear")
    said = [
        at for at in (3, 5, 7, 10, 12, 15) if not any(s.start <= at < s.end for s in cut.silenced)
    ]
    assert said == [3, 5, 7, 15]


def test_a_card_whose_draw_was_undone_is_no_round(tmp_path):
    script = "referee categories fruit / referee undo / referee rhyme time cat / hat / hat"
    assert [cut.name for cut in rounds(tmp_path, script)] == ["rhyme-cat"]


def test_a_recording_is_cut_into_fixtures_that_fail_where_it_was_corrected(tmp_path):
    sound, rate = soundfile.read(DEMO)
    length = len(sound) / rate + 2
    soundfile.write(
        tmp_path / "night.wav", np.tile(np.append(sound, np.tile(sound[: rate // 2], 4)), 2), rate
    )
    draw = Command(Verb.DRAW, "Cleo", "animals", CardKey.CATEGORIES)
    keyed = [Keyed(0, draw), Keyed(length, draw), Keyed(2 * length, Command(Verb.SPOKE, "Cleo"))]
    setup.save(tmp_path / "night.toml", Setup(players=PLAYERS, keyed=keyed))
    listed = referee("cut", tmp_path / "night.wav").out.splitlines()
    assert [line.split()[0] for line in listed] == ["stood", "CORRECTED", "2"]
    assert listed[1].endswith("02-categories-animals.wav: Cleo repeat (spoke)")
    verified = referee("verify", tmp_path / "night-rounds").out
    assert verified.startswith("ok") and "missed penalty: Cleo repeat" in verified
    assert "is not empty" in referee("cut", tmp_path / "night.wav").refusal()


def test_what_is_no_recorded_night_is_refused(tmp_path):
    (tmp_path / "night.txt").write_text("apple")
    (tmp_path / "bare.wav").write_bytes(DEMO.read_bytes())
    assert "typed script" in referee("cut", tmp_path / "night.txt").refusal()
    assert "no bare.toml" in referee("cut", tmp_path / "bare.wav").refusal()
    assert "no such file" in referee("cut", tmp_path / "lost.wav").refusal()
