"""Voices with no roll call. The players are synthetic: this tests the workings, not accuracy."""

import numpy as np
import pytest
from espeak_players import COUNT, DAY, Night, say

from referee.audio import RATE
from referee.events import Command, Guess, Heard, Pass, Span
from referee.speakers import pitch
from referee.speakers.embedding import embed
from referee.speakers.labels import Labels
from referee.speakers.voices import Voices
from referee.terms import Verb

TURNS = [("Ann", "banana"), ("Bob", "pineapple"), ("Ann", "strawberry"), ("Bob", "watermelon")]


def like_players(voices, sound):
    return voices.compare(Heard(Pass(Span(0, 1), (Guess("hello", 1.0),))), sound).like_players


def hum(*hertz):
    """A buzz that glides through these pitches in 0.8 s."""
    pitches = np.interp(np.linspace(0, 1, int(0.8 * RATE)), np.linspace(0, 1, len(hertz)), hertz)
    phase = 2 * np.pi * np.cumsum(pitches) / RATE
    return sum(np.sin(n * phase) / n for n in range(1, 8)).astype(np.float32)


@pytest.mark.parametrize("hertz", [90, 210, 380])
def test_only_a_pitch_that_ends_high_is_rising(hertz):
    def rising(*shape):
        return pitch.rising(pitch.track(hum(*(hertz * one for one in shape))))

    assert rising(1, 1, 1, 1.4) > 0.7
    assert max(rising(1, 1), rising(1, 1, 0.8), rising(1, 1.3, 1, 0.9)) < 0.1


def test_a_round_teaches_the_voices_for_the_night_and_stores_nothing(home):
    night = Night(game="categories", topic="fruit")
    ann, bob, again, _ = (night.speak(*turn) for turn in TURNS)
    like = dict(again.like_earlier)
    assert like[ann.span.start] > 0 > like[bob.span.start]

    night.session.next_game(night.session.table.set_again())
    later = night.speak("Bob", "Whose turn is it to draw")
    assert later.like_players["Bob"] > 0 > later.like_players["Ann"]
    assert later.speaker is None  # too unsure to pin a banned word on
    assert not (home / "voices").exists()


def test_voices_are_stored_when_the_table_asks_and_only_those_with_enough_speech():
    night = Night()
    night.session.send(Command(Verb.KEEP_VOICES))
    assert night.said[-1].key == "no_voices_kept"
    for name, text in (("Ann", DAY), ("Ann", COUNT), ("Bob", "pineapple")):
        night.voices.learn(name, say(name, text))
    night.session.send(Command(Verb.KEEP_VOICES))
    assert night.said[-1].text.endswith(": Ann.")
    later = Voices.remembered(["Ann", "Bob"])
    assert later.names == ["Ann"]
    assert [later.identify(say(name, "Is it my turn?")) for name in ("Ann", "Bob")] == ["Ann", None]


def test_a_stored_voice_gives_odds_as_well_as_a_name():
    Voices.remembered([]).enrol("Ann", say("Ann", DAY))
    later = Voices.remembered(["Ann"])
    ann, bob = (like_players(later, say(name, "pineapple"))["Ann"] for name in ("Ann", "Bob"))
    assert ann > 0 > bob


def test_a_player_who_skipped_the_roll_call_is_not_taken_for_one_who_sounds_the_same():
    voices, question = Voices(), say("Ann", "Is it my turn?")
    voices.enrol("Ann", say("Ann", DAY))
    assert voices.identify(question) == "Ann"
    voices.learn("her twin", say("Ann", COUNT))
    assert voices.identify(question) is None


def test_a_turn_that_was_given_to_the_wrong_player_is_cast_out():
    labels = Labels()
    for name, text in (*TURNS[::2], ("Ann", "elephant"), TURNS[1]):
        labels.add("Ann", embed(say(name, text)))
    assert labels.players["Ann"].count == 3


def test_a_corrected_turn_moves_to_the_other_player():
    labels = Labels()
    for label in ("Ann", "Bob"):
        labels.add(label, embed(say("Bob", "pineapple")))
    assert list(labels.players) == ["Bob"]


def test_a_renamed_player_keeps_their_voice():
    voices = Voices.remembered([])
    voices.enrol("Ann", say("Ann", COUNT))
    voices.rename("Ann", "Anna")
    assert list(like_players(voices, say("Ann", DAY))) == ["Anna"]
    assert voices.names == Voices.remembered(["Ann", "Anna"]).names == ["Anna"]
