"""Topics in chatty sentences, from the model-labelled lines of data/stated.tsv."""

from pathlib import Path

import pytest

from referee.words.text import plain
from training.lines.score import finds_topic

LINES = (Path(__file__).parent / "data" / "stated.tsv").read_text("utf-8").splitlines()[1:]
LEAST_RIGHT = 0.85  # a share, since a learned model finds them and is trained anew now and then


@pytest.mark.parametrize("written", [str, plain])
@pytest.mark.parametrize("chat", [False, True])
def test_the_topic_is_found_and_chat_is_none(written, chat):
    rows = [row for line in LINES if ((row := line.split("\t"))[2] == "-") is chat]
    wrong = [said for game, said, topic in rows if not finds_topic(game, written(said), topic)]
    assert len(wrong) <= (1 - LEAST_RIGHT) * len(rows), wrong
