"""What holds of the table of costs, and of the search, whatever the chances."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Judge
from referee.decide import policy, search
from referee.decide.policy import Action
from referee.words import line_model

HARSHNESS = [Action.LET_GO, Action.ASK, Action.PENALISE]
chances = st.floats(0, 1)
strictnesses = st.sampled_from(list(policy.CAUTION))


@given(chances, chances, strictnesses)
def test_a_likelier_foul_is_never_treated_more_mildly(one, other, strictness):
    low, high = (HARSHNESS.index(policy.choose(x, x, strictness)) for x in sorted((one, other)))
    assert low <= high


@given(chances)
def test_a_stricter_table_is_never_milder(chance):
    found = [HARSHNESS.index(policy.choose(chance, chance, one)) for one in policy.CAUTION]
    assert found == sorted(found)


@pytest.mark.parametrize(
    ("chance", "action"), [(0.01, Action.LET_GO), (0.5, Action.WAIT), (0.99, Action.PENALISE)]
)
def test_only_a_close_case_waits(chance, action):
    assert policy.choose(chance, chance, "normal", may_wait=True) is action


def test_a_sure_foul_by_an_unsure_player_is_asked_about():
    assert policy.choose(0.5, 1.0, "strict") is Action.ASK


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 2), st.floats(-30, 30)), min_size=1))
def test_branches_add_up_and_merge_options_with_one_outcome(rows):
    options = [search.Option(parent, outcome, ({"x": x},)) for parent, outcome, x in rows]
    found = search.branches([0.7, 0.3], options, {"x": 1.0})
    assert sum(one.chance for one in found) == pytest.approx(1)
    assert len(found) == len({row[:2] for row in rows})
    assert [one.chance for one in found] == sorted((one.chance for one in found), reverse=True)


def test_a_plain_repeat_is_penalised_before_the_next_line_is_read():
    result = Judge().script("apple\npear\napple\nplum", game="categories", topic="fruit")
    assert [one.verdict for one in result.rulings] == ["ok", "ok", "penalty"]


def test_the_wording_of_a_wrong_answer_is_that_of_a_turn():
    turns = (line_model.read(one).chance(line_model.Act.CATEGORIES) for one in ("Kiwi.", "Table."))
    assert min(turns) > 0.5
