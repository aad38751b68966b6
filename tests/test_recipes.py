"""The recipes of docs/architecture.md, followed to the letter in a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from running import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    copy = tmp_path_factory.mktemp("recipes")
    shutil.copytree(ROOT / "referee", copy / "referee")
    (copy / "lexicons").symlink_to(ROOT / "lexicons")
    files = re.findall(r"```python\n# (referee/\S+)\n(.*?)```", PAGE, re.DOTALL)
    changes = re.findall(r"```diff\n--- (referee/\S+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(files) == len(changes) == 3
    for name, code in files:
        (copy / name).write_text(code, "utf-8")
    for name, diff in changes:
        rows = diff.splitlines(keepends=True)
        old, new = ("".join(row[1:] for row in rows if row[0] != other) for other in "+-")
        text = (copy / name).read_text("utf-8")
        assert text.count(old) == 1 and sum(row[0] == "+" for row in rows) == 1
        (copy / name).write_text(text.replace(old, new), "utf-8")

    def run(*arguments, script=""):
        (copy / "game.txt").write_text(script.replace(" / ", "\n"), "utf-8")
        command = [sys.executable, "-m", "referee", "judge", "--json", "--explain", *arguments]
        own = os.environ | {"PYTHONPATH": str(copy)}
        done = subprocess.run(command, cwd=copy, env=own, capture_output=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_a_new_card_is_drawn_played_and_explained(judge):
    script = "referee same letter / bear / bottle / bird / cat / referee what is same letter"
    events = judge("game.txt", "--players", "Ann,Bob,Cleo,Dev", script=script)
    verdicts = [(one["player"], one["verdict"]) for one in events if one["type"] == "ruling"]
    assert verdicts == [("Bob", "ok"), ("Cleo", "ok"), ("Dev", "penalty")]
    lines = [one["text"] for one in events if one["type"] == "say"]
    assert "Penalty, Dev. Cat doesn't start with B." in lines
    assert lines[-1].startswith("The drawer picks a word.")


def test_a_new_command_is_obeyed(judge):
    events = judge("game.txt", script="referee how many seats are there")
    assert "There are 4 seats." in [one.get("text") for one in events]


def test_a_new_engine_hears(judge):
    events = judge(ROOT / "audio_fixtures/categories-repeat.wav", "--engine", "tiger")
    assert {one["text"] for one in events if one["type"] == "heard"} == {"tiger"}
