"""Talking to the referee: natural commands, questions, corrections, and what it says back."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.app.judging import Judge
from referee.cards.categories import Categories
from referee.cards.rhyme import RhymeTime
from referee.words.categories.lookup import find_category
from referee.words.sounds.rhyme import hard_to_rhyme

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
FRUIT = "referee categories fruit / apple / pear"
REPEAT = f"{FRUIT} / apple"
ANIMALS = "dog cat cow pig horse sheep goat lion tiger zebra camel otter rabbit"


def play(script, **setup):
    return Judge().script(script.replace(" / ", "\n"), **{"players": PLAYERS, **setup})


def cards(script, **setup):
    return {name: held for name, held in play(script, **setup).cards.items() if held}


@pytest.mark.parametrize(
    ("script", "held"),
    [
        ("hey ref, can we get a penalty on Bob", {"Bob": 1}),
        ("Bob gets a card, referee", {"Bob": 1}),
        ("that was cheating, ref, give Clio a card", {"Cleo": 1}),
        ("1 Cleo gets a card / 1.5 referee / 9", {"Cleo": 1}),
        ("1 Cleo gets a card / 1.5 referee / 2 penalty Cleo / 9", {"Cleo": 1}),
        ("1 Cleo gets a card / 5 referee / 19", {}),
        ("referee / 2 could you hand Dev a card", {"Dev": 1}),
        ("Bob: referee, I deserve a card, I pointed", {"Bob": 1}),
        ("okay referee I got the rhyming one / cat / hat / hat", {"Cleo": 1}),
        ("referee, I just drew slap jag / referee, Dev was way too slow", {"Dev": 1}),
        ("referee, it says whoever draws this takes a penalty card", {"Ann": 1}),
        ("referee, put Eve in before Bob / referee bomb / referee bomb", {"Ann": 1, "Eve": 1}),
        (f"{FRUIT} / referee, my answer is plum / plum", {"Ann": 1}),
        ("referee, let's do 30 seconds a turn / referee categories fruit / 25 apple / 50", {}),
        ("referee, turn the timer off / referee categories fruit / apple / 200", {}),
        (f"{FRUIT} / referee, who's winning? / referee, new game / yes / referee bomb", {"Ann": 1}),
    ],
)
def test_a_command_in_anyones_words(script, held):
    assert cards(script) == held


@pytest.mark.parametrize(
    ("script", "held"),
    [
        (f"{FRUIT} / pizza / referee, that wasn't an answer / plum / apple", {"Ann": 1}),
        (f"{FRUIT} / referee, pear wasn't an answer / fig / pear / fig", {"Ann": 1}),
        (f"{REPEAT} / referee, that was Cleo, not Dev", {"Cleo": 1}),
        (f"{REPEAT} / referee, it was Ann", {"Ann": 1}),
        (f"{FRUIT} / referee, it was Dev who said pear / apple", {"Ann": 1}),
        (f"{FRUIT} / beach / referee, I said peach / peach", {"Ann": 1}),
        (f"{FRUIT} / beach / referee, Dev said peach / fig", {}),
        (f"{FRUIT} / fig / referee, I said peach, not pear / pear / peach", {"Bob": 1}),
        (f"{FRUIT} / 25 referee, Dev did answer, he said fig / fig", {"Ann": 1}),
        (f"{FRUIT} / 25 referee, Dev answered in time, you missed it / apple", {"Ann": 1}),
        ("referee ban no / Bob: no / referee, it was Cleo who said no", {"Cleo": 1}),
        # An overrule lets a try stand, but not a heckle.
        (f"{FRUIT} / carrot / referee overrule / apple", {"Ann": 1}),
        (f"{FRUIT} / idiot / referee overrule / apple", {"Dev": 1}),
        ("referee rhyme time cat / hat / loser / referee overrule / mat / hat", {"Dev": 1}),
        (
            "referee rhyme time cat / hat / loser / referee, that was a heckle / mat / hat",
            {"Dev": 1},
        ),
        (f"{FRUIT} / boo / referee, that wasn't an answer / fig / pear", {"Ann": 1}),
        # A foul that has just been penalised costs one card.
        (f"{REPEAT} / referee, Dev repeated apple, give him a card", {"Dev": 1}),
        (f"{REPEAT} / referee, penalty Dev for swearing", {"Dev": 2}),
        (f"{REPEAT} / referee, I challenge that / yes", {}),
    ],
)
def test_a_correction_mends_the_cause(script, held):
    assert cards(script) == held


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        (f"{FRUIT} / referee, who are we waiting for?", "Dev"),
        (f"{FRUIT} / referee, who draws the next card?", "Bob draws"),
        (f"{FRUIT} / referee, what's the category again?", "The category is fruit"),
        (f"{FRUIT} / referee, what have we had so far?", "apple and pear"),
        (f"{FRUIT} / referee, what did Bob say?", "Bob said apple"),
        (f"{FRUIT} / referee, has anyone said pear?", "Cleo already said pear"),
        (f"{FRUIT} / 17 referee, how long have I got?", "^1 second left, Dev"),
        (f"{FRUIT} / referee, give me a hint", "starts with [A-Z]"),
        (f"{REPEAT} / referee, why did Dev get that card?", "Dev.*Bob already said apple"),
        (f"{REPEAT} / referee, how many cards does Dev have?", r"Dev has 1 card\."),
        (f"{REPEAT} / referee, who's in the lead?", "Ann, Bob and Cleo lead"),
        ("referee name game / Tom Hanks / referee, which letter do I need?", "letter is H"),
        ("referee story time / once / once a / referee, what's the story so far?", "once a"),
        ("referee echo master taco for Dev / referee, who are the masters?", "Dev echoes taco"),
        ("referee sky high / referee, what does this card do?", "(?i)last|slowest"),
        ("referee ban like / referee, which words can't we say?", "no saying like"),
        ("referee categories / referee, pick a category for me / yes", "Categories: .*Bob"),
        ("referee bomb / referee, sorry, could you repeat that?", "Bob draws"),
        ("referee, you're being too strict", "lenient"),
        ("referee, can you order us a pizza?", "Sorry"),
        ("referee / 10", "listening"),
        ("referee, is away", "Which player|again|Sorry|mean|As you were"),
    ],
)
def test_it_answers(script, answer):
    assert re.search(answer, play(script).lines[-1])


@pytest.mark.parametrize(
    "script",
    [
        f"{FRUIT} / referee, what's been said?",
        f"{FRUIT} / referee, has anyone said apple?",
        "referee story time / apple / referee, what's the story?",
        "referee story time / apple / referee, what was the last answer?",
    ],
)
def test_no_hints_withholds_what_gives_an_edge(script):
    assert "apple" in play(script).lines[-1].lower()
    assert "apple" not in play(script, no_hints=True).lines[-1].lower()
    assert "apple" not in play(f"referee, no more hints / {script}").lines[-1].lower()


@pytest.mark.parametrize(
    ("reply", "held"),
    [
        ("yes", {"Bob": 1}),
        ("that's right", {"Bob": 1}),
        ("referee, Bob said rhubarb", {"Bob": 1}),
        ("no / yes", {}),
        ("pass the crisps / yes", {}),
        ("30 yes", {}),
    ],
)
def test_an_unsure_penalty_waits_for_a_yes(reply, held):
    result = play(f"referee, Bob said rhubarb / {reply}")
    assert result.lines[1] == "Did you mean a penalty for Bob?"
    assert {name: count for name, count in result.cards.items() if count} == held


def test_a_yes_to_the_referee_breaks_no_rule():
    assert cards("referee, Bob said rhubarb / Ann: yes", banned=["yes"]) == {"Bob": 1}


@pytest.mark.parametrize(
    "said",
    [
        "the referee said bomb",
        "you just say referee, penalty Bob, and it gives him a card",
        'I told it "referee, game over" last time',
        "if I were referee I'd give Cleo a card",
        "it goes referee, then the card's name, like bomb",
        "referee uniforms are so ugly",
        "referee gave Bob a card last week",
    ],
)
def test_a_mention_does_nothing(said):
    result = play(said)
    assert (result.rulings, result.lines[1:]) == ([], [])


@pytest.mark.parametrize(
    "script",
    [
        "referee categories fruit / fig / does the referee know kumquat? / pear / plum",
        "referee categories people at a match / fan / referee / coach",
    ],
)
def test_the_word_referee_gains_or_loses_no_turn(script):
    assert [one.player for one in play(script).rulings] == ["Bob", "Cleo", "Dev"]


WORDS = "Bob Cleo me the a card penalty not said that was thirty seconds rhyme bomb who why , ?"


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9), st.sampled_from(["", REPEAT, FRUIT]))
def test_it_always_replies_when_it_is_called(words, before):
    silent = play(f"{before} / 12")
    replied = play(f"{before} / 5 referee, {' '.join(words)} / 12")
    assert len(replied.lines) > len(silent.lines) or replied.rulings != silent.rulings


def test_it_suggests_only_what_it_can_rule_on():
    assert all(find_category(topic).covered for topic in Categories.suggestions)
    assert not any(map(hard_to_rhyme, RhymeTime.suggestions))


def test_a_player_is_not_told_of_themselves_by_name():
    lines = play("referee categories fruit / apple / pear / apple", players=["Mum", "Dad"]).lines
    assert "Penalty, Dad. You already said apple." in lines


@pytest.mark.parametrize(
    ("script", "remark"),
    [
        (f"referee categories animals / {ANIMALS.replace(' ', ' / ')} / dog", "What a round"),
        (" / ".join(["referee penalty Bob"] * 6), "That's six, Bob"),
    ],
)
def test_remarks_come_between_rounds_unless_it_is_plain(script, remark):
    assert sum(remark in line for line in play(script).lines) == 1
    assert not any(remark in line for line in play(script, plain=True).lines)
    assert not any(remark in line for line in play(f"referee, cut the jokes / {script}").lines)


def test_no_remark_interrupts_a_round():
    script = " / ".join(["referee penalty Ann"] * 5 + [FRUIT, "referee penalty Ann"])
    result = play(script)
    assert result.cards["Ann"] == 6 and not any("six" in line for line in result.lines)
