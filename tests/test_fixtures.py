"""The real recogniser on every recording in audio_fixtures/."""

from pathlib import Path

import numpy as np
import pytest

from referee.app.judging import Judge
from referee.audio import RATE
from referee.audio.recordings import Recording
from referee.cli.verify import differences
from referee.events import Hint, Reason
from referee.storage import setup
from referee.words.text import plain

FOLDER = Path(__file__).parents[1] / "audio_fixtures"
RECORDINGS = sorted(FOLDER.glob("*.wav"))


@pytest.fixture(scope="module")
def judge():
    return Judge()


def set_up_of(recording):
    return setup.load(recording.with_suffix(".toml"), {})


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda path: path.stem)
def test_a_fixture_is_ruled_as_it_expects(judge, recording):
    assert differences(set_up_of(recording), judge.file(recording)) == []


def test_the_fixtures_cover_every_game_clean_and_every_spoken_foul():
    set_ups = [set_up_of(recording) for recording in RECORDINGS]
    games = {"categories", "rhyme", "story", "names", "echo"}
    assert len(set_ups) >= 25
    assert {one.game for one in set_ups if one.expect == [] and one.answers} == games
    assert {one.game for one in set_ups if one.expect} == games | {"full"}
    needs_known_voices = {Reason.ANSWERED_QUESTION, Reason.BANNED_WORD}
    fouls = {foul.reason for one in set_ups for foul in one.expect}
    assert fouls >= set(Reason) - needs_known_voices


def test_a_word_is_heard_in_a_window_of_any_length(judge):
    sound = Recording(FOLDER / "categories-clean.wav").sound()[RATE // 4 : RATE * 5 // 4]
    for silence in range(0, RATE, RATE // 7):
        guesses = judge._engines.first.guess(np.pad(sound, (0, silence)), Hint(topic="fruit"))
        assert plain(guesses[0].text) == "banana"
