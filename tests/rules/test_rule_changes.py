"""Changing one Moose Rule leaves the other alone."""

import pytest

from referee.events import Command
from referee.game.state import Options, Table
from referee.rules.referee import Referee
from referee.terms import Verb


@pytest.mark.parametrize(
    ("before", "verb", "text", "after"),
    [
        (["yes or no", "like"], Verb.BAN, "yes instead of like", {"yes or no", "yes"}),
        (["like", "yes or no"], Verb.BAN, "no instead of like", {"yes or no", "no"}),
        (["drink or drank", "um"], Verb.BAN, "drank instead of um", {"drink or drank", "drank"}),
        (["yes or no", "yes"], Verb.BAN, "like instead of yes", {"yes or no", "like"}),
        (["yes or no", "like"], Verb.BAN, "yes instead of yes or no", {"like", "yes"}),
        (["yes or no", "like"], Verb.BAN, "yes", {"yes or no", "like"}),
        (["yes or no", "yes"], Verb.ALLOW, "yes", {"yes or no"}),
    ],
)
def test_only_the_rule_that_was_named_goes(before, verb, text, after):
    referee = Referee(Table.set_for(Options(players=["Ann", "Bob"], banned=before)))
    referee.step(Command(verb, text=text))
    assert {rule.text for rule in referee.table.moose_rules} == after
