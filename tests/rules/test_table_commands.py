"""The commands that the table screen sends."""

import msgspec
import pytest

from referee.cards import moose_rules
from referee.events import Command, Guess, Heard, Pass, Renamed, Span
from referee.game.state import MooseRule, Options, Table
from referee.rules.referee import Referee
from referee.terms import CardKey, Verb


def after(*said):
    referee = Referee(Table.set_for(Options(players=["Ann", "Bob", "Cleo", "Dev"])), typed=True)
    for at, text in enumerate(said, 1):
        referee.step(Heard(Pass(Span(at, at), (Guess(text, 1.0),)), typed=True))
    return referee


def test_a_new_name_takes_over_everything_and_can_be_undone():
    referee = after("referee echo master taco for Bob", "referee categories fruit", "fig", "fig")
    assert Renamed("Cleo", "Zoë") in referee.step(Command(Verb.RENAME, "Cleo", "Zoë"))
    referee.step(Command(Verb.RENAME, "Dev", "McDev"))
    state = msgspec.json.encode(msgspec.structs.replace(referee.table, options=Options())).decode()
    assert all(state.count(old) == state.count(f'"id":{old}') for old in ('"Cleo"', '"Dev"'))
    assert referee.table.cards == {"Ann": 0, "Bob": 0, "Zoë": 0, "McDev": 1}
    assert Renamed("McDev", "Dev") in referee.step(Command(Verb.UNDO))


def test_a_penalty_spends_only_the_card_that_it_is_for():
    referee = after("referee thumb master", "referee slap jack")
    referee.step(Command(Verb.ANOTHER_PENALTY, "Dev"))
    assert referee.table.round and referee.table.masters
    referee.step(Command(Verb.PENALTY, "Dev", card=CardKey.THUMB))
    assert referee.table.round and not referee.table.masters
    referee.step(Command(Verb.PENALTY, "Dev", card=CardKey.SLAP_JACK))
    assert not referee.table.round and referee.table.cards["Dev"] == 3


def test_the_absent_do_not_win_and_the_end_can_be_undone():
    referee = after("referee Dev is away", "referee bomb", "referee game over")
    assert referee.table.winners == ["Bob", "Cleo"]
    referee.step(Command(Verb.UNDO))
    assert not referee.table.winners and referee.table.cards["Ann"] == 1


def test_a_roll_call_is_called_off():
    referee = after("referee categories fruit", "referee roll call", "referee stop the roll call")
    assert referee.table.round.topic == "fruit"


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("yes or no", ["yes", "no"]),
        ("No saying like", ["like"]),
        ('Don\'t say "drink", "drank" or "drunk"', ["drink", "drank", "drunk"]),
        ("You can't use the word mine", ["mine"]),
        ("No first names", ["first names"]),
        ("Don't say anyone's name", ["first names"]),
        ('No saying "numbers"', ["numbers"]),
        ("No saying numbers", []),
        ("No saying swear words", []),
        ("No pointing", []),
        ("Keep your elbows off the table", []),
    ],
)
def test_moose_rules_as_people_write_them(written, words, heard):
    assert moose_rules.words_of(MooseRule(written, heard)) == words


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("like", ["like"]),
        ("no", ["no"]),
        ("you know", ["you know"]),
        ("yes, no, maybe", ["yes", "no", "maybe"]),
        ("no um", ["um"]),
        ("No “like”", ["like"]),
        ("no phones", []),
        ("don't laugh", []),
        ("swearing", []),
        ("drink with left hand", []),
        ("Say moose instead of yes", []),
    ],
)
def test_one_box_takes_either_kind_of_moose_rule(typed, words):
    assert moose_rules.words_of(moose_rules.as_typed(typed)) == words


def test_a_rule_that_holds_instead_of_can_be_set_and_replaced():
    referee, moose = after("referee ban like", "referee ban um"), "say moose instead of yes"
    referee.step(Command(Verb.RULE, text=f"{moose} instead of um"))
    assert [rule.text for rule in referee.table.moose_rules] == ["like", moose]
    referee.step(Command(Verb.BAN, text=f"drink instead of {moose}"))
    assert [rule.text for rule in referee.table.moose_rules] == ["like", "drink"]


def test_the_pair_for_rock_paper_scissors_is_no_echo_word():
    referee = after("referee echo master taco for Bob", "referee rock paper scissors")
    referee.step(Command(Verb.CHOOSE, None, "Cleo", CardKey.ROCK_PAPER_SCISSORS, "Dev"))
    assert referee.table.round.contestants == ["Cleo", "Dev"]
    assert referee.table.masters[CardKey.ECHO].word == "taco"
