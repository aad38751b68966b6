"""What holds of the hypotheses of any round, whatever is said in it."""

import random

import pytest
from msgspec.structs import replace

from referee.events import Guess, Heard, Pass, Reason, Ruling, Span, Tick, Verdict
from referee.game.state import Hypothesis, Options, Table
from referee.rules.referee import Referee

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
FRUIT = ["apple", "pear", "plum", "lime", "fig", "mango", "cherry", "peach", "melon", "kiwi"]
FRAMES = ["{}", "{}?", "I'll say {}", "we had {} at lunch", "is {} taken?", "ugh, {}, really"]
TALK = ["hurry up", "boring", "that's not fair", "hammer", "you said that", "nice one, Bob"]


def heard(at, text, speaker=None):
    return Heard(Pass(Span(at, at), (Guess(text, 1.0),)), speaker, typed=True)


def begin(**options):
    table = Table.set_for(Options(game="categories", topic="fruit", players=PLAYERS, **options))
    referee = Referee(table, typed=True)
    referee.open()
    return referee


def rulings(referee, event):
    return [one for one in referee.step(event) if isinstance(one, Ruling)]


@pytest.mark.parametrize("seed", range(20))
def test_hypotheses_add_up_and_each_goes_round_the_table(seed):
    rng, referee, ticked = random.Random(seed), begin(turn_seconds=0), []
    for at in range(1, 25):
        said = rng.choice([rng.choice(FRAMES).format(rng.choice(FRUIT)), rng.choice(TALK)])
        ticked += [r.span for r in rulings(referee, heard(at, said)) if r.verdict is Verdict.OK]
        if not (round_ := referee.table.round):
            break
        chances = [hypothesis.chance for hypothesis in round_.hypotheses]
        assert sum(chances) == pytest.approx(1, abs=0.01)
        assert chances == sorted(chances, reverse=True)
        assert round_.player == round_.hypotheses[0].player
        for hypothesis in round_.hypotheses:
            # Whoever gives up still has the turn.
            answers = [one for one in hypothesis.answers if one.reason is not Reason.GAVE_UP]
            order = [*(answer.player for answer in answers), hypothesis.player]
            assert order == [PLAYERS[place % 4] for place in range(len(order))]
    assert len(ticked) == len(set(ticked))


@pytest.mark.parametrize("seed", range(20))
def test_with_known_voices_nobody_pays_for_another_players_words(seed):
    rng, referee, speakers = random.Random(seed), begin(turn_seconds=0), {}
    referee.table.voices = list(PLAYERS)
    for at in range(1, 30):
        speakers[at], said = rng.choice(PLAYERS), rng.choice([*FRUIT, *TALK])
        for ruling in rulings(referee, heard(at, said, speakers[at])):
            assert ruling.player == speakers[ruling.span.start]


def unsure_whose_turn():
    """After a line that may or may not have been Bob's turn."""
    referee = begin()
    referee.step(heard(1, "apple"))
    referee.step(heard(2, "pear"))
    round_ = referee.table.round
    turn = round_.hypotheses[0]
    assert turn.player == "Cleo"
    round_.hypotheses = [replace(turn, chance=0.6), Hypothesis(0.4, turn.answers[:1], "Bob", 1)]
    return referee


def test_a_sure_foul_by_an_unsure_player_is_asked_about():
    referee = unsure_whose_turn()
    found = rulings(referee, heard(3, "um, a hammer")) + rulings(referee, Tick(7))
    assert [(one.player, one.verdict) for one in found] == [(None, Verdict.DOUBT)]
    (penalty,) = rulings(referee, heard(8, "that was Bob"))
    assert (penalty.player, penalty.verdict, penalty.heard) == ("Bob", Verdict.PENALTY, "hammer")


def test_an_unsure_turn_is_announced_and_its_clock_costs_no_card():
    referee = unsure_whose_turn()
    out = [one for at in range(3, 40) for one in referee.step(Tick(at))]
    assert out[0].key == "unsure_turn"
    assert [one.verdict for one in out if isinstance(one, Ruling)] == [Verdict.DOUBT]
