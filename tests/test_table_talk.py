"""The guard on wrong penalties in natural talk. If it fails, look at other rounds than these."""

import sys

import pytest
from running import ROOT

sys.path.append(str(ROOT / "benchmarks"))
import table_talk


@pytest.mark.parametrize(
    ("named", "part", "wrong", "asked", "caught", "flagged"),
    [(True, 0, 0.5, 4, 75, 85), (False, 1, 1, 8, 45, 75)],
)
def test_held_out_talk_is_ruled_fairly(named, part, wrong, asked, caught, flagged):
    total = table_talk.typed(table_talk.talk_rounds.read(table_talk.HELD_OUT)[part::2], named)
    assert total["legal"] > 500 and total["fouls"] > 50
    assert 100 * total["wrong"] <= wrong * total["legal"]
    assert 100 * total["asked"] <= asked * total["legal"]
    assert 100 * total["caught"] >= caught * total["fouls"]
    assert 100 * total["flagged"] >= flagged * total["fouls"]
