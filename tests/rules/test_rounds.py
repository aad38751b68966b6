"""Typed games from data/*.toml. benchmarks/cases.py says what their keys mean."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest
from test_hearings import KNOWN_FAULT

from benchmarks.cases import differences, play
from referee.cards.deck import card, top_card
from referee.terms import DECK

DATA = Path(__file__).parent / "data"
CASES = {
    name: case
    for path in sorted(DATA.glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
}


KNOWN_FAULTS = {
    "plain-an-unlisted-answer-passes-unasked",
    "rhyme-spelling-misleads",
}


@pytest.mark.parametrize(
    "name", [pytest.param(one, marks=[KNOWN_FAULT] * (one in KNOWN_FAULTS)) for one in CASES]
)
def test_typed_game(name):
    assert differences(CASES[name], str.__contains__) == {}


@pytest.mark.parametrize("speaker", ["", "Bob: "])
def test_chatter_gives_no_ruling_and_no_command(speaker):
    talk = (DATA / "chatter.txt").read_text("utf-8").splitlines()
    lines = [*talk, *reversed(talk), *sorted(talk)] * 3
    script = " / ".join(f"{2 * n} {speaker}{line}" for n, line in enumerate(lines))
    result = play(script, banned=["no", "like"])
    assert (result.rulings, result.lines[1:]) == ([], [])


def test_the_dealt_deck_is_the_rulebooks():
    dealt = [top_card(7, drawn) for drawn in range(len(DECK))]
    assert sorted(dealt) == sorted(DECK)
    assert Counter(card(key).kind for key in dealt) == {"master": 15, "activity": 21, "action": 8}


def test_the_last_card_is_played_and_can_be_appealed():
    script = "referee thumb master / " * (len(DECK) - 1) + "referee categories fruit / apple"
    assert play(script, mode="fewest").winners == []
    script += " / carrot"
    assert play(script, mode="fewest").winners == ["Ann", "Cleo", "Dev"]
    script += " / referee overrule"
    assert play(script, mode="fewest").winners == []
    assert play(script + " / apple", mode="fewest").winners == ["Ann", "Bob", "Dev"]


def test_a_dealt_game_ends_with_the_deck():
    result = play(" / ".join(["referee next card"] * (len(DECK) + 1)), mode="fewest", deal=True)
    assert sum(result.cards.values()) == DECK.count("bomb")
    assert result.winners


def test_twelve_players_go_round():
    players = [f"Player {seat}" for seat in range(1, 13)]
    result = play("referee seat twelve drew bomb / referee bomb", players=players)
    assert [penalty.player for penalty in result.penalties] == ["Player 12", "Player 1"]


def test_a_night_holds_several_games():
    script = "referee Dev is away / referee bomb / referee game over / referee play again"
    result = play(f"{script} / referee bomb / referee bomb / referee bomb / referee bomb")
    assert [one.player for one in result.penalties] == ["Ann", "Ann", "Bob", "Cleo", "Ann"]
    assert (result.cards["Ann"], result.winners) == (2, [])


def test_an_unfinished_game_is_not_replaced_by_a_new_one():
    assert play("referee bomb / referee play again").cards["Ann"] == 1


@pytest.mark.parametrize(
    ("story", "telling", "verdict"),
    [
        ("we / we swam / we swam under", "we swam underwater", "ok"),
        ("once / once upon / once upon a", "once upon apple", "penalty"),
        ("we / we saw / we saw the", "we saw theatre", "penalty"),
        ("we / we will / we will sing", "we will singing", "penalty"),
    ],
)
def test_a_last_word_is_split_only_into_two_words(story, telling, verdict):
    assert play(f"{story} / {telling}", game="story").rulings[-1].verdict == verdict


@pytest.mark.parametrize(
    ("telling", "reason"),
    [
        ("the red big dog ran", "The story has big before red."),
        ("the dog red big ran", "The story has big before dog."),
        ("the big dog red", "The story has red before dog."),
        ("the big dog ran red", "The story has red before dog."),
        ("the big red big dog ran", "It was dog, not big."),
        ("the big red ran dog", "The story has no ran."),
        ("the big dog ran", "You left out red."),
    ],
)
def test_the_reason_for_a_slip_in_a_story_is_true(telling, reason):
    story = "the / the big / the big red / the big red dog"
    assert reason in " ".join(play(f"{story} / {telling} / 30", game="story").lines)
