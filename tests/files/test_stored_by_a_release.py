"""The files in format1/ to format3/ were written by those releases. Each must open whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from referee import Judge
from referee.app.session import Session
from referee.cli.choice import last_table
from referee.storage import entries, journal, scripts
from referee.words import lexicon
from referee.words.categories.lookup import find_category, fits
from referee.words.names.famous import find_name

STORED = Path(__file__).parent / "format1"
# How earlier releases weighed an answer. Nothing that the table said or decided is among them.
SCRATCH = {"looks", "doubted", "legal", "shaky", "fragment", "sure", "maybe_at"}
SCRATCH |= {"accounts", "objections", "suspicion"}
SCRATCH |= {"learns_voices"}  # whether that computer had fetched a model that is now built in


def lost(stored, opened, where=""):
    """The places at which something that was stored did not come back."""
    if isinstance(stored, dict) and isinstance(opened, dict):
        keys = stored.keys() - SCRATCH
        return [
            p for key in keys for p in lost(stored[key], opened.get(key, ...), f"{where}/{key}")
        ]
    if isinstance(stored, list) and isinstance(opened, list) and len(stored) == len(opened):
        return [place for pair in zip(stored, opened, strict=True) for place in lost(*pair, where)]
    return [] if stored == opened else [where]


def read(path):
    return list(entries.decode(path.read_bytes().split(b"\n")))


@pytest.mark.parametrize("name", ["every-field.jsonl", "heard.jsonl"])
def test_a_saved_game_loses_no_line_and_no_field(name):
    stored = [json.loads(line) for line in (STORED / name).read_text("utf-8").split("\n") if line]
    opened = json.loads(msgspec.json.encode(read(STORED / name)))
    assert len(stored) > 3
    assert lost(stored, opened) == []


def test_a_format_2_game_opens_in_mid_round_and_is_played_on():
    path = STORED.with_name("format2") / "mid-round.jsonl"
    stored = json.loads(path.read_text("utf-8").splitlines()[-1])["table"]
    *_, last = read(path)
    assert lost(stored, json.loads(msgspec.json.encode(last.table))) == []
    session = Session(journal.restore(path)[0], typed=True)
    session.reopen()
    session.send_all(scripts.parse("40 referee resume\n43 bat\n46 hat\n55 um", session.table.names))
    assert session.table.cards == {"Ann": 1, "Bob": 0, "Cleo": 2}


def test_a_format_3_game_opens_with_every_card_and_its_reason():
    table, rulings = journal.restore(STORED.with_name("format3") / "mid-round.jsonl")
    held = [(one.holder, one.reason) for one in table.penalties]
    assert held == [("Ann", "bomb"), ("Bob", "repeat")]
    assert ([one.text for one in table.round.answers], len(rulings)) == (["hat"], 5)


def test_a_recorded_game_is_ruled_as_it_was():
    penalties = Judge().file(STORED / "recorded.wav").penalties
    assert [(one.player, one.reason) for one in penalties] == [("Ann", "bomb"), ("Cleo", "called")]


def test_the_users_folder_opens(home):
    shutil.copytree(STORED / "home", home, dirs_exist_ok=True)
    lexicon.reload()
    assert (last_table().players, last_table().mode) == (["Ann", "Bob", "Cleo"], "fewest")
    assert fits(find_category("fruit"), "zorbleberry").fit == "yes"
    assert find_name("Quentin Zorble")
