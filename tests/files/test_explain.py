"""`--explain` says what each utterance was taken for."""

import json

from referee.cli import main

SCRIPT = """referee categories fruit
Bob: kiwi
Ann: what a day it has been
Ann: oh no
"""


def judge(tmp_path, capsys, *flags):
    (path := tmp_path / "game.txt").write_text(SCRIPT)
    assert main(["judge", str(path), "--players", "Ann,Bob,Cleo", "--banned", "no", *flags]) == 0
    return capsys.readouterr().out


def test_every_utterance_has_its_line_of_json(tmp_path, capsys):
    events = map(json.loads, judge(tmp_path, capsys, "--json", "--explain").splitlines())
    heard = [one for one in events if one["type"] == "heard"]
    assert [(one["start"], one["speaker"], one["as"]) for one in heard] == [
        (1, None, "command"),
        (2, "Bob", "turn"),
        (3, "Ann", "talk"),
        (4, "Ann", "banned_word"),
    ]
    assert "Cleo's turn" in heard[2]["why"]


def test_people_get_it_in_the_transcript_and_only_when_they_ask(tmp_path, capsys):
    assert "Ann: what a day it has been [talk]" in judge(tmp_path, capsys, "--explain")
    assert "what a day" not in judge(tmp_path, capsys) + judge(tmp_path, capsys, "--json")
