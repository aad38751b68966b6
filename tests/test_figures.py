"""The figures of docs/figures.md, measured again. If one fails, look at other rounds than these."""

import re
from collections import Counter

import pytest
from running import ROOT

from benchmarks import rulings, scoring
from referee.app.judging import Decision
from training.decision.played import Turn

ROWS = rulings.rows(rulings.HELD_OUT)
# By how many points a rate may be worse, since processors round differently.
SLACK = {"wrong": 0.3, "asked": 1.0, "caught": -3, "flagged": -3, "right": -3, "followed": -3}


@pytest.mark.parametrize("label", ROWS)
def test_a_row_of_the_manual_still_holds(label):
    total = sum(ROWS[label]().values(), Counter())
    manual = (ROOT / "docs" / "figures.md").read_text("utf-8")
    (row,) = re.findall(rf"^\| {label} \|(.*)\|$", manual, re.MULTILINE)
    rates = scoring.rates(total)
    assert total["fouls"] + total["due"] >= 50
    for (name, rate), stated in zip(rates.items(), row.split("|"), strict=False):
        slack = SLACK[name] * (2 if total["draws"] and SLACK[name] > 0 else 1)
        assert (rate - float(stated)) / slack <= 1, scoring.row(label, total)


@pytest.mark.parametrize(
    ("player", "verdict", "start", "counted"),
    [
        ("Bob", "penalty", 3, {"caught", "flagged"}),
        ("Bob", "doubt", 3, {"flagged"}),
        ("Ann", "penalty", 3, {"wrong"}),
        ("Ann", "penalty", 1, {"wrong"}),
        ("Ann", "doubt", 1, {"asked"}),
    ],
)
def test_a_ruling_is_scored_by_its_player_and_its_moment(player, verdict, start, counted):
    turns = [Turn("Ann", "hat", 1, 2), Turn("Bob", "dog", 3, 4, "no_rhyme")]
    tally = scoring.of_round(turns, [Decision(player, verdict, None, "", start, start + 1)])
    assert {*+tally} - {"legal", "fouls"} == counted
