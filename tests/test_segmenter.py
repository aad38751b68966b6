"""Utterances are found alike at any level, and in whatever blocks the sound arrives."""

import numpy as np
import pytest
import soundfile
from made_up_room import in_a_room
from running import DEMO

from referee.hearing.segmenter import Segmenter

WORDS = soundfile.read(DEMO, dtype="float32")[0]  # five of them


def starts(sound, block=None):
    segmenter, sound = Segmenter(), sound.astype(np.float32)
    blocks = np.split(sound, range(block, len(sound), block)) if block else [sound]
    found = [one for part in blocks for one in segmenter.feed(part)]
    return [one.start for one in (*found, *segmenter.flush())]


@pytest.mark.parametrize("block", [1, 333, 16_000])
def test_the_size_of_the_blocks_changes_nothing(block):
    assert starts(WORDS[:60_000], block) == starts(WORDS[:60_000]) != []


@pytest.mark.parametrize(
    "sound",
    [WORDS / 300, in_a_room(WORDS, 0), in_a_room(WORDS, 1, murmur_db=15)],
    ids=["faint", "table", "party"],
)
def test_each_word_is_found_where_it_begins(sound):
    assert len(starts(WORDS)) == 5
    assert starts(sound) == pytest.approx(starts(WORDS), abs=0.15)
