"""The page in a real browser."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen_rig import ROOT, ZOE

from referee.events import Command
from referee.terms import CardKey, Verb

RECORDING = ROOT / "audio_fixtures" / "categories-repeat.wav"
ONE_MODEL = "--second-model=none"


@pytest.fixture
def room(home, monkeypatch):
    """The variables that put a program in the virtual room."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "live")
    from virtual_room import TOOLS, Room

    if not all(map(shutil.which, TOOLS)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no PulseAudio")
    room = Room()
    try:
        room.start_server()
        yield room.env
    finally:
        room.close()


@pytest.fixture
def no_sound(tmp_path):
    """The variables under which a program finds no sound system."""
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def cards(page, *held):
    expect(page.locator("#seats .held b")).to_have_text([*map(str, held)])


def test_a_table_is_set_up_played_and_resumed(page, program, room):
    referee = program("play", ONE_MODEL, env=room)
    page.goto(referee.expect("setup")["url"])
    names = page.get_by_label("Name", exact=True)
    names.first.fill("Ann")
    page.click("#start")
    expect(page.locator("#problem")).to_contain_text("2 to 12 players")
    names.nth(1).focus()
    page.keyboard.type(f"Bob\n{ZOE}")
    page.get_by_label("Move up").nth(2).click()
    page.get_by_label("child").nth(2).check()
    page.get_by_label("Moose Rule 1", exact=True).fill("like")
    page.select_option("#microphone", index=1)
    page.reload()
    expect(names.nth(1)).to_have_value(ZOE)
    page.click("#start")
    assert referee.expect("ready")["url"] == page.url
    expect(page.locator("#seats .name span")).to_have_text(["Ann", ZOE, "Bob"])
    expect(page.locator("#in-play")).to_contain_text("No saying “like”")
    page.get_by_label(f"Penalty to {ZOE}").click()
    cards(page, 0, 1, 0)
    expect(page.locator("#caption")).to_contain_text(f"Penalty, {ZOE}.")
    assert page.locator("b", has_text="Zoë").count() == 0
    referee.process.send_signal(signal.SIGTERM)
    assert referee.status() == 0

    referee = program("play", ONE_MODEL, env=room, stdin=subprocess.PIPE)
    page.goto(referee.expect("setup")["url"])
    expect(names.nth(1)).to_have_value(ZOE)
    expect(page.get_by_label("child").nth(2)).to_be_checked()
    page.click("#resume")
    cards(page, 0, 1, 0)
    print("game over", file=referee.process.stdin, flush=True)  # the terminal is the game's again
    expect(page.locator("#winners")).to_have_text("Ann and Bob win!")
    assert referee.status() == 0
    expect(page.locator("#status")).to_have_text("Off duty")
    expect(page.locator("#results .rulings")).to_contain_text(ZOE)


def test_the_terminal_can_win_the_race(page, program, room):
    referee = program("play", ONE_MODEL, env=room, stdin=subprocess.PIPE)
    page.goto(referee.expect("setup")["url"])
    expect(page.locator("#start")).to_be_visible()
    print("Ann\nAnn, Bob\npenalty Bob", file=referee.process.stdin, flush=True)
    cards(page, 0, 1)


def test_a_recorded_round_is_followed_overruled_and_reloaded(page, program, room):
    referee = program("judge", "--screen", RECORDING, env=room)
    page.goto(referee.expect("ready")["url"])
    expect(page.locator("#status")).to_have_text("End of the file")
    cards(page, 0, 1, 0)
    expect(page.locator("#verdict")).to_contain_text("Penalty")
    expect(page.locator("#moose")).to_have_attribute("data-mood", "penalty")
    expect(page.locator("#answers .earlier")).to_have_text(re.compile("Cleo.*elephant"))
    expect(page.locator("#answers .foul")).to_have_text(re.compile("Bob.*elephant"))
    page.locator("#verdict").get_by_role("button", name="Replay").click()
    expect(page.locator("#caption")).to_contain_text("Replaying")
    page.get_by_role("button", name="Overrule").click()
    for _ in range(2):
        cards(page, 0, 0, 0)
        expect(page.locator("#turn")).to_contain_text("Cleo")
        expect(page.locator("#verdict")).to_contain_text("Overruled")
        assert "tiger" not in page.content()
        page.reload()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Close it").click()
    assert referee.status() == 0


def test_a_script_plays_without_a_sound_system(page, program, no_sound, tmp_path):
    (script := tmp_path / "round.txt").write_text("0.2 apple\n600\n")
    table = ("--game=categories", "--topic=fruit", "--players=Ann,Bob", "--turn-seconds=0")
    referee = program("judge", "--screen", script, *table, env=no_sound)
    page.goto(referee.expect("ready")["url"])
    expect(page.locator("#verdict")).to_contain_text("apple")
    page.keyboard.type("/apple\n")
    cards(page, 0, 1)
    referee.process.send_signal(signal.SIGTERM)
    assert referee.status() == 0


def test_speaking_without_a_sound_system_is_one_line(program, no_sound, tmp_path, capfd):
    (script := tmp_path / "round.txt").write_text("referee bomb")
    assert program("judge", "--speak", script, env=no_sound).status() == 0
    assert capfd.readouterr().err.count("\n") == 1


def test_the_keys_are_the_terminals(page, screen, game):
    table = game()
    page.goto(screen.url)
    cards(page, 0, 0, 0)
    for keys, command in {
        " ": Command(Verb.PAUSE), "o": Command(Verb.OVERRULE), "y": Command(Verb.COUNTS),
        "n": Command(Verb.REJECT), "u": Command(Verb.UNDO), "p2\n": Command(Verb.PENALTY, "Bob"),
        "tCleo\n": Command(Verb.NEXT, "Cleo"), "/a kiwi\n": Command(Verb.ANSWER, text="a kiwi"),
        "wbomb\n": Command(Verb.DRAW, card=CardKey.BOMB), "E\n": Command(Verb.GAME_OVER),
    }.items():  # fmt: skip
        page.keyboard.type(keys)
        assert table.next_order() == command
        expect(page.locator("#dialog")).to_be_hidden()


def test_a_tab_without_the_token_can_only_watch(page, screen, game):
    table = game()
    page.goto(screen.url.partition("#")[0])
    page.get_by_label("Penalty to Bob").click()
    expect(page.locator("#toast")).to_contain_text("can only watch")
    assert table.orders.empty()


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_twelve_long_names_stay_on_the_screen(page, screen, game, size):
    table = game(players=[f"Maximiliana Featherstonehaugh the {n}th" for n in range(4, 16)])
    masters = (Command(Verb.DRAW, card=card) for card in ("moose", "question", "thumb", "echo"))
    table.play(
        *masters, Command(Verb.DRAW, card=CardKey.CATEGORIES, text="things in a kitchen drawer")
    )
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(screen.url)
    cards(page, *[0] * 12)
    spilling = """parts => parts.filter(part => part.scrollHeight > part.clientHeight + 1
        || part.scrollWidth > part.clientWidth + 1).map(part => part.id)"""
    parts = page.locator("#app, #stage, #turn, #task, #caption, #in-play, #seats, #tools")
    assert parts.evaluate_all(spilling) == []
