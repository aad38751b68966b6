"""The real voice and the real recogniser, with the loudspeaker feeding the microphone."""

import threading
from contextlib import closing
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from bench import utterances
from espeak_players import say

from referee.audio import RATE
from referee.devices.microphone import BLOCK_S
from referee.speech.voice import Voice

# What each makes of the sound, and its delay in blocks of 20 ms.
LOUDSPEAKERS = {
    "clean": (lambda played: 0.7 * played, 3),
    "rattling": (lambda played: 0.4 * np.tanh(12 * played), 3),  # too much for echo control
    "wireless": (lambda played: 0.7 * played, 20),
}


@pytest.fixture(scope="module")
def voice():
    """It remembers its lines, so each is rendered once."""
    with closing(Voice(patience_s=60, name="system")) as voice:
        turn, remembered = threading.Lock(), cache(voice.render)

        def render(text, rate):
            with turn:  # the last test's game may still be rendering ahead
                return remembered(text, rate)

        yield SimpleNamespace(render=render, close=lambda: None)


@pytest.fixture(params=LOUDSPEAKERS)
def aloud(request, bench, card, whisper, voice):
    card.echo, card.delay = LOUDSPEAKERS[request.param]
    return lambda **options: bench(voice=voice, engines=whisper, **options)


def test_its_own_echo_word_sets_off_no_echo(aloud):
    game = aloud(game="echo", topic="banana")
    game.until_listening()
    game.wait(5)
    assert [line.text for line in game.said] == ["Ann is Echo Master. Bob echoes banana."]
    assert game.rulings == []


def test_its_own_words_are_no_answer_no_banned_word_and_no_command(aloud):
    game = aloud(banned=["player", "yes"])
    game.until_listening()
    game.type("rhyme time parts")  # "Bob starts" rhymes with it
    game.type("help")  # this line is a list of commands
    game.type("rules")
    game.wait(2)
    assert game.keys == ["welcome", "rhyme_begins", "help", "rules"]
    assert game.rulings == []


@pytest.mark.parametrize(
    ("overlap_s", "word", "loudness"), [(0.3, 0, 1), (0.7, 0, 1), (0.8, 4, 0.3)]
)
def test_an_answer_over_the_end_of_a_prompt_is_taken_or_asked_for(aloud, overlap_s, word, loudness):
    game = aloud(game="categories", topic="animals", turn_seconds=2)
    game.until(lambda: game.said)
    game.step()
    game.until(lambda: sum(map(len, game.playback._spoken)) < overlap_s * RATE)
    game.say(loudness * utterances("categories-repeat")[word])
    game.until(lambda: game.rulings)
    assert game.rulings[0][:2] in [("Ann", "ok"), ("Ann", "doubt")]


@pytest.mark.parametrize("late_s", [0.9, 1.3, 4, 9])
@pytest.mark.parametrize("stalls", [False, True], ids=["late", "stalled"])
def test_its_own_line_is_never_ruled_on_however_late_it_returns(
    bench, card, whisper, voice, late_s, stalls
):
    card.delay = 3 if stalls else round(late_s / BLOCK_S)
    game = bench(voice=voice, engines=whisper, game="echo", topic="banana")
    if stalls:  # in the middle of the line
        game.until(lambda: game.said)
        game.wait(1.5)
        card.stall(round(late_s / BLOCK_S))
    game.until_listening()
    game.wait(late_s + 4)
    assert game.rulings == []
    game.say(0.5 * say("Ann", "banana"))  # but a player's cue in the same word is heard
    game.wait(5)
    assert [one[0] for one in game.rulings] == ["Bob"]
