"""A pause covers whatever it interrupts, and changes nothing beneath it."""

import pytest
from test_corrections import Game

from referee.events import Reason
from referee.game.phase import Phase
from referee.terms import Verb

BREAKS = {
    "a pause": ([(Verb.PAUSE, None)], [(Verb.RESUME, None)], Phase.PAUSED),
    "all but one away": ([(Verb.AWAY, "Ann")], [(Verb.BACK, "Ann")], Phase.WAITING),
}


def challenged():
    game = Game(players=["Ann", "Bob"])
    game.say("apple")
    game.tell(Verb.CHALLENGE)
    return game


@pytest.mark.parametrize("name", BREAKS)
def test_a_vote_outlasts_a_break(name):
    game, (begin, end, phase) = challenged(), BREAKS[name]
    for verb, player in begin:
        game.tell(verb, player=player)
    game.wait(600)
    assert game.table.phase is phase
    for verb, player in end:
        game.tell(verb, player=player)
    game.wait(5)
    assert game.table.phase is Phase.CHALLENGE
    game.tell(Verb.REJECT)
    assert game.cards == [("Bob", Reason.CALLED)]


def test_the_vote_is_put_again_after_a_pause():
    game = challenged()
    game.tell(Verb.PAUSE)
    game.tell(Verb.RESUME)
    assert [(line.key, line.facts["heard"]) for line in game.lines] == [("challenge", "apple")]


def test_to_play_on_without_a_pause_lets_the_answer_stand():
    game = challenged()
    game.tell(Verb.RESUME)
    assert (game.table.phase, game.cards) == (Phase.PLAYING, [])


@pytest.mark.parametrize("paused", [False, True])
def test_a_roll_call_waits_for_the_vote(paused):
    game = challenged()
    game.table.paused = paused
    game.tell(Verb.ROLL_CALL)
    assert [line.key for line in game.lines] == ["vote_first"] and game.table.doubt
