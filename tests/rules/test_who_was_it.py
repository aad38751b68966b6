"""Replies to "Who was it?", and players whose names are awkward."""

import pytest

from referee.app.judging import Judge
from referee.app.typed import understand

PLAYERS = ["Ann", "Bob", "Cleo", "Tom"]


def holders(script, players=PLAYERS):
    result = Judge().script(script.replace(" / ", "\n"), players=players, banned=["like"])
    return [one.player for one in result.penalties]


@pytest.mark.parametrize(
    "reply",
    [
        "that was Tom",
        "Tom, obviously",
        "it wasn't me, it was Tom",
        "it wasn't me it was Tom",
        "Ann: not me, Tom",
        "Tom, not Bob",
        "I think it was Tom, he always does that",
        "ha, Tom said it",
        "referee, that was definitely Tom",
        "Tom: me",
        "Tom: oops, my bad",
        "Tom: yeah, okay, you got me",
        "me / Tom",
        "sorry, that was me / seat four",
        "Bob, pass the crisps / Tom did",
    ],
)
def test_a_reply_names_the_culprit(reply):
    assert holders(f"I like this / {reply}") == ["Tom"]


@pytest.mark.parametrize(
    "reply",
    [
        "me",
        "Tom: it wasn't me",
        "not Tom",
        "was it Tom?",
        "Tom, get the door",
        "Tom or Bob",
        "Tom didn't say it",
        "that was the TV / Tom",
        "Tom was in the kitchen",
    ],
)
def test_other_talk_blames_nobody(reply):
    assert holders(f"I like this / {reply} / 30 I like that / it was Bob") == ["Bob"]


@pytest.mark.parametrize("name", ["Bomb", "Skip", "Undo"])
@pytest.mark.parametrize("script", ["like / {}", "like / referee {}", "referee foul / referee {}"])
def test_an_awaited_name_wins_over_a_command(name, script):
    assert holders(script.format(name), ["Ann", "Bomb", "Skip", "Undo"]) == [name]


@pytest.mark.parametrize("name", ["Zoë", "McDonald", "Mary-Jane", "J.R.", "DJ 2", "Eve 🎉", "李明"])
def test_a_typed_name_is_kept_as_typed(name):
    assert name in Judge().script(f"referee, {name} joins", players=PLAYERS).cards
    assert understand(f"rename Bob to {name}", PLAYERS).text == name
