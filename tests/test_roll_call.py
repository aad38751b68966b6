"""The roll call says what to do and how far it is, and thanks only those whom it has learnt."""

import pytest
from espeak_players import COUNT, DAY, Night, say

from referee import Judge
from referee.events import Command, Guess, Heard, Pass, Span, Tick
from referee.speakers.voices import Voices
from referee.terms import Verb


@pytest.fixture
def night():
    night = Night()
    night.session.send(Command(Verb.ROLL_CALL))
    return night


def talk(night, start, seconds, voice_s):
    look = Pass(Span(start, start + seconds), (Guess(DAY, 1.0),))
    night.session.send(Heard(look, voice_s=voice_s))


def test_a_silent_player_is_told_what_to_do_and_one_who_stops_how_much_is_left(night):
    night.session.send(Tick(21))
    assert night.said[-1].key == "roll_call_waiting"
    talk(night, 22, 6, voice_s=5)
    night.session.send(Tick(33))
    assert night.said[-1].text == "Keep talking, Ann. About 4 more seconds."


def test_sound_with_no_clear_voice_in_it_earns_no_thanks(night):
    for start in (1, 9, 17):
        talk(night, start, 7, voice_s=0.0)
    assert night.said[-1].key == "roll_call"
    assert night.session.table.voices == []


def test_those_who_are_skipped_are_not_thanked(night):
    for _ in range(2):
        night.session.send(Command(Verb.SKIP))
    assert [one.key for one in night.said[-3:-1]] == ["roll_call_last", "roll_call_over"]


@pytest.mark.parametrize("words", ["skip the roll call", "skip for all", "skip everyone"])
def test_it_can_be_skipped_for_all(words):
    script = f"1 referee roll call\n5 referee {words}\n"
    assert "The roll call is off." in Judge().script(script, players=["Ann", "Bob"]).lines


def test_it_needs_no_fetched_model(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_MODELS", str(tmp_path / "models"))
    voices = Voices()
    voices.enrol("Ann", say("Ann", DAY))
    assert voices.identify(say("Ann", COUNT)) == "Ann"
    assert not (tmp_path / "models").exists()
