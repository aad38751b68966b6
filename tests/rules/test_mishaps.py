"""Mishaps of a table, from scripted guesses and voices. A last foul shows who has the turn."""

import pytest
from test_hearings import KNOWN_FAULT, rule, said

THREE_AND_A_FOUL = ["Ann ok", "Bob ok", "Cleo ok", "Ann penalty"]


def by(voice, words, gap=1.2, seconds=0.75, **signs):
    return voice, words, gap, seconds, signs


def fruit(*lines, same=4.0, other=-4.0, **options):
    """`same` and `other` are the log odds given to one voice and to two."""
    now, earlier, utterances = 0.0, [], []
    for voice, words, gap, seconds, signs in lines:
        like = tuple((start, same if voice == whose else other) for start, whose in earlier)
        utterances.append(said(words, seconds=seconds, gap=gap, like_earlier=like, **signs))
        earlier.append((now + gap, voice))
        now = now + gap + seconds
    return rule("categories", "fruit", *utterances, **{"wait": 4} | options)


def around(*bobs):
    return by("Ann", "apple"), *bobs, by("Cleo", "cherry"), by("Ann", "apple")


@pytest.mark.parametrize(
    "again",
    [
        "banana",
        "Banana!",
        {"bandana": 0.2, "banana": 0.1},
        pytest.param("mango", marks=KNOWN_FAULT),
    ],
)
def test_an_answer_said_twice_is_one_turn_however_it_is_heard(again):
    assert fruit(*around(by("Bob", "banana"), by("Bob", again, gap=0.5))) == THREE_AND_A_FOUL


def test_the_same_answer_in_the_next_voice_is_a_repeat():
    copied = by("Ann", "apple"), by("Bob", "banana"), by("Cleo", "banana", gap=0.5)
    assert fruit(*copied)[-1] == "Cleo penalty"


@pytest.mark.parametrize(
    "half", ["water", "waiter", "hammer", pytest.param("watermelon", marks=KNOWN_FAULT)]
)
def test_a_false_start_is_no_turn_whatever_it_sounds_like(half):
    bob = by("Bob", half, seconds=0.4), by("Bob", "watermelon", gap=0.5)
    assert [one for one in fruit(*around(*bob)) if one != "Bob doubt"] == THREE_AND_A_FOUL


@KNOWN_FAULT
def test_a_wrong_answer_is_not_undone_by_the_next_players_right_one():
    lines = by("Ann", "apple"), by("Bob", "hammer", seconds=0.4), by("Cleo", "watermelon", gap=0.5)
    assert fruit(*lines)[:2] in (["Ann ok", "Bob penalty"], ["Ann ok", "Bob doubt"])


def test_a_television_takes_no_turn():
    news = ("and most of them come from Europe", "the price of oranges went up again this year")
    television = (by("presenter", line, gap=0.3, seconds=2.5) for line in news)
    assert fruit(*around(*television, by("Bob", "banana"))) == THREE_AND_A_FOUL


def test_nobody_is_timed_out_under_talk_that_may_have_hidden_their_answer():
    def after(seconds):
        talk = by("presenter", "it will be cold in the north on Monday", seconds=seconds)
        return fruit(by("Ann", "apple"), talk, wait=30)[-1]

    assert (after(2), after(7)) == ("Bob penalty", "Bob doubt")


@pytest.mark.parametrize(("one_voice", "ticks"), [(-2.0, 3), (2.0, 2), (None, 2)])
def test_two_answers_in_one_breath_are_two_turns_if_the_voice_changes(one_voice, ticks):
    both = by("Bob", "banana, cherry", seconds=1.2, one_voice=one_voice)
    ticked = [one for one in fruit(by("Ann", "apple"), both) if one != "Bob doubt"]
    assert ticked == THREE_AND_A_FOUL[:ticks]


@pytest.mark.parametrize("odds", [-5.0, 0.0, 3.0], ids=["all strange", "unclear", "all alike"])
def test_where_voices_do_not_tell_the_turn_order_does(odds):
    assert fruit(*around(by("Bob", "banana")), same=odds, other=odds) == THREE_AND_A_FOUL


@KNOWN_FAULT
def test_amid_conversation_a_doubtful_word_is_talk_and_a_clear_answer_still_counts():
    remarks = ["did you get the email", "I sent it on Monday", "we need more time for that"] * 2
    talk = [by(f"guest {n % 2}", remark, seconds=1.4) for n, remark in enumerate(remarks)]
    mumbles = [by("Ann", {"kiwi": 0.1 * 0.5**n}, snr_db=14.0, voiced=0.6) for n in range(8)]
    in_play = sum(bool(fruit(one)) for one in mumbles)
    assert sum(bool(fruit(*talk, one, turn_seconds=0)) for one in mumbles) < in_play
    assert fruit(*talk, by("Ann", "banana"), turn_seconds=0) == ["Ann ok"]


@pytest.mark.parametrize("remark", ["we'll take it.", "Bob, quit kicking me.", "no, keep going."])
def test_a_short_remark_puts_no_card_on_a_neighbour(remark):
    last = fruit(*around(by("Ann", remark), by("Bob", "banana")))[-1]
    assert last in ("Ann penalty", "Ann doubt", "None doubt")


def test_a_rising_pitch_makes_a_query_of_an_old_answer_but_not_of_a_new_one():
    lines = by("Ann", "apple"), by("Bob", "banana", rising=0.9), by("Cleo", "banana", rising=0.9)
    assert fruit(*lines, same=0.0, other=0.0, wait=0) == ["Ann ok", "Bob ok"]


def test_a_quick_answer_in_a_somewhat_like_voice_is_the_next_players():
    lines = by("Ann", "apple"), by("Bob", "banana", gap=0.8)
    assert fruit(*lines, other=1.0, wait=16)[-1] == "Cleo penalty"


def test_what_is_left_of_the_referees_opening_line_hides_no_turn():
    residue = said({"Hoped.": 0.01}, seconds=0.8, gap=0.1, overlapped=True)
    assert rule("categories", "fruit", residue, "apple", "pear", "apple")[-1] == "Cleo penalty"
