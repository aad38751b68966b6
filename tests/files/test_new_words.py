"""An overruled answer counts for the night, and is stored only when the table asks."""

import pytest
from test_saved_games import start, type_in

from referee.events import Guess, Heard, Pass, Span, Tick
from referee.words import lexicon


def say(session, *lines):
    for line in lines:
        now = session.table.now + 2
        session.send(Heard(Pass(Span(now, now), (Guess(line, 1.0),)), typed=True))
    session.send(Tick(session.table.now + 5))
    return session


def overruled(topic="fruit", first="apple", word="spoon"):
    session = say(start(f"categories {topic}")[0], first, word)
    assert session.table.cards["Cleo"] == 1
    type_in(session, "overrule")
    return session


def costs_a_card(session, topic="fruit", first="apple", word="spoon"):
    before = len(session.table.penalties)
    type_in(session, f"categories {topic}")
    return len(say(session, first, word).table.penalties) > before


def stored():
    return "".join(path.read_text("utf-8") for path in lexicon.user_files("categories"))


@pytest.mark.parametrize(
    "case", [("fruit", "apple", "spoon"), ("things in a bathroom", "towel", "giraffe")]
)
def test_an_overruled_word_counts_tonight_and_is_not_stored(case):
    session = overruled(*case)
    assert not costs_a_card(session, *case)
    session.next_game(session.table.set_again())
    assert not costs_a_card(session, *case)
    assert costs_a_card(session, "colours", "red", case[2])
    assert stored() == "" and costs_a_card(start()[0], *case)


@pytest.mark.parametrize("change_of_mind", ["undo", "forget our words"])
def test_words_are_kept_on_request_and_can_be_taken_out(change_of_mind):
    session, said = overruled(), []
    session.subscribers.append(said.append)
    say(session, "referee, keep our words")
    assert "spoon" in stored() and "spoon for fruit" in str(said)
    type_in(session, change_of_mind)
    assert "spoon" not in stored()


@pytest.mark.parametrize(
    "line", ["referee, don't keep our words", "referee, do you keep our words?", "keep our words"]
)
def test_words_are_not_kept_unasked(line):
    session = say(overruled(), line)
    assert stored() == "" and [one.answer for one in session.table.taught] == ["spoon"]


def test_a_word_that_was_only_talk_is_unlearnt():
    session = overruled()
    type_in(session, "keep our words", "that wasn't a turn")
    assert "spoon" not in stored() and costs_a_card(session)
