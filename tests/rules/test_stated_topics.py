"""Topics in chatty sentences, from the model-labelled lines of data/stated.tsv."""

from pathlib import Path

import pytest

from referee.cards.categories import Categories
from referee.cards.rhyme import RhymeTime
from referee.game.state import Options, Round
from referee.rules.listeners.topic import stated_in
from referee.terms import CardKey
from referee.words.text import plain

LINES = (Path(__file__).parent / "data" / "stated.tsv").read_text("utf-8").splitlines()[1:]
LEAST_RIGHT = 0.85  # a share, since a learned model finds them and is trained anew now and then


@pytest.mark.parametrize("written", [str, plain])
@pytest.mark.parametrize("chat", [False, True])
def test_the_topic_is_found_and_chat_is_none(written, chat):
    rows = [row for line in LINES if ((row := line.split("\t"))[2] == "-") is chat]
    options, wrong = Options(players=["Ann", "Bob", "Cleo", "Dev"]), []
    for game, said, topic in rows:
        activity = {"categories": Categories, "rhyme": RhymeTime}[game]
        found = stated_in(activity(Round(CardKey(game), "Ann"), options), written(said))
        if (found or "-") != topic:
            wrong.append((said, found))
    assert len(wrong) <= (1 - LEAST_RIGHT) * len(rows), wrong
