"""`from referee import Judge`."""

import sys

import pytest
from running import run

import referee
from referee import Decision, InputError, Judge, Result

TABLE = {"game": "categories", "topic": "fruit", "players": ["Ann", "Bob"]}


def test_a_script_is_ruled():
    result = Judge().script("apple\npear\n5 apple", **TABLE)
    assert isinstance(result, Result)
    assert [one.verdict for one in result.rulings] == ["ok", "ok", "penalty"]
    assert result.penalties == [Decision("Ann", "penalty", "repeat", "apple", 5.0, 5.0)]
    assert (result.cards, result.winners) == ({"Ann": 1, "Bob": 0}, [])
    assert "Penalty, Ann. You already said apple." in result.lines


def test_an_overruled_penalty_does_not_stand():
    result = Judge().script("apple\napple\nreferee overrule", **TABLE)
    assert result.rulings[1].verdict == "penalty" and result.penalties == []


def test_one_judge_keeps_files_apart_and_prints_nothing(tmp_path, capsys):
    (tmp_path / "round.txt").write_text("apple\npear")
    judge = Judge()
    first, again = (judge.file(str(tmp_path / "round.txt"), **TABLE) for _ in range(2))
    assert first == again and len(first.rulings) == 2
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda: Judge("sphinx"), "unknown engine"),
        (lambda: Judge().file("absent.wav"), "absent.wav: no such file"),
        (lambda: Judge().script("apple", topik="fruit"), "did you mean 'topic'"),
    ],
)
def test_unusable_input_raises(use, cause):
    with pytest.raises(InputError, match=cause):
        use()


def test_only_the_public_names_are_offered():
    assert all(hasattr(referee, name) for name in ("Judge", "Result", "Decision", "InputError"))
    assert not hasattr(referee, "prepare")


def test_heavy_modules_load_only_when_needed():
    code = """
import sys, referee
print("numpy" in sys.modules)
referee.Judge().script("apple")
print("referee.recognition.engines.whisper" in sys.modules or "sounddevice" in sys.modules)
"""
    assert run(sys.executable, "-c", code).out.split() == ["False", "False"]
