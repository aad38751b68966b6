"""The page in a real browser, with the real program behind it."""

import os
import re
import signal
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from screen_mouse import cards, click, seated, write
from screen_rig import ROOT, ZOE

RECORDING = ROOT / "audio_fixtures" / "categories-repeat.wav"
ONE_MODEL = "--second-model=none"


@pytest.fixture
def room(home):
    """The variables that put a program in a quiet room."""
    folders = Path(__file__).parent / "quiet_room", ROOT / "tests" / "live", ROOT
    return os.environ | {"PYTHONPATH": os.pathsep.join(map(str, folders))}


@pytest.fixture
def no_sound(tmp_path):
    """The variables under which a program finds no sound system."""
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    return os.environ | {"PYTHONPATH": str(tmp_path)}


def draw(page, card):
    click(page, "Pick the card", card)
    expect(page.locator("#heading .card")).to_have_text(card)


def answer(page, *answers):
    for words in answers:
        told = page.locator("#verdict").all_text_contents()
        click(page, "Type the answer")
        write(page, words)
        expect(page.locator("#verdict")).not_to_have_text(told)


def play_the_masters(page):
    masters = page.locator("#in-play .master")
    draw(page, "Moose Master")  # Ann's
    click(page, "Moose Ann", "somebody made antlers", "Bob")
    cards(page, 1, 0, 0)
    draw(page, "Copy Cat Master")  # Bob's
    click(page, "Who copies? Cleo")
    write(page, "clap")
    click(page, "Cleo copies", "Count three seconds")
    expect(masters.last).to_have_text("Copy Cat BobCleo copies “clap”")
    expect(page.locator("#verdict")).to_contain_text("Cleo")  # the three seconds are up
    click(page, "Penalty", within="#verdict")
    cards(page, 1, 0, 1)
    draw(page, "Echo Master")  # Cleo's
    click(page, "Who echoes? Ann")
    write(page, "pickle")
    expect(masters.last).to_contain_text("Ann echoes “pickle”")
    draw(page, "Question Master")  # Ann's
    draw(page, "Thumb Master")  # Bob's
    draw(page, "Slap Jack")
    click(page, "Penalty to Ann", "Echo Master")
    cards(page, 2, 0, 1)
    click(page, "Penalty to Cleo", "Thumb Master")
    click(page, "Question Ann", "Somebody was caught", "Bob")
    cards(page, 2, 1, 2)
    expect(masters).to_have_text(["Moose Bob", "Question Ann"])
    click(page, "Who was last? Bob")  # the round has outlived three penalties
    cards(page, 2, 2, 2)


def play_the_silent_cards(page):
    draw(page, "Bomb")  # Ann's
    draw(page, "Rock Paper Scissors")
    click(page, "Who plays? Ann", "Cleo")
    click(page, "Who won it? Ann")
    expect(page.locator("#task")).to_contain_text("1 to 0")
    click(page, "Who won it? Ann")
    cards(page, 3, 2, 3)
    expect(page.locator("#turn")).to_have_text("Cleo draws next")
    for card, button in {
        "Action Story": "Who slipped? Ann", "Point Left": "Who was last? Cleo",
        "Point Right": "Nobody", "Sky High": "Who was last? Cleo",
    }.items():  # fmt: skip
        draw(page, card)
        click(page, button)
    cards(page, 4, 2, 5)


def play_the_spoken_cards(page):
    draw(page, "Categories")  # Ann's
    click(page, "Type the category")
    write(page, "fruit")
    answer(page, "apple", "apple")
    cards(page, 0, 0, 1)
    draw(page, "Rhyme Time")  # Bob's
    click(page, "Type the word")
    write(page, "cat")
    answer(page, "hat")
    expect(page.locator("#turn")).to_contain_text("Ann")
    click(page, "Stuck")
    cards(page, 1, 0, 1)
    draw(page, "Name Game")  # Cleo's
    answer(page, "Selena Gomez", "Tom Hanks")
    cards(page, 2, 0, 1)
    draw(page, "Story Time")
    answer(page, "once", "once upon")
    click(page, "End the round")
    expect(page.locator("#answers")).to_contain_text("once upon")


def test_a_night_of_two_games_and_sixteen_cards_by_mouse(page, program, room):
    referee = program("play", ONE_MODEL, env=room)
    page.goto(referee.expect("setup")["url"])
    names = page.get_by_label("Name", exact=True)
    names.first.fill("Ann, Bob, Cleo")
    page.get_by_label("Seconds a turn").fill("0")
    click(page, "Start the game")
    seated(page, "Ann", "Bob", "Cleo")
    play_the_masters(page)
    click(page, "Game over", "Name the winners")
    click(page, "Not over yet")
    play_the_silent_cards(page)
    click(page, "Game over", "Name the winners")
    expect(page.locator("#winners")).to_have_text("Bob wins!")

    click(page, "Play again")
    cards(page, 0, 0, 0)
    play_the_spoken_cards(page)
    click(page, "Players", "Rename Bob")
    write(page, "McRob")
    click(page, "Back", within="#dialog header")
    click(page, "Game over", "Name the winners")
    tally = ["McRob", 0, 2, 2, "Ann", 2, 0, 6, "Cleo", 1, 0, 6]
    expect(page.locator("#tally tbody tr > *")).to_have_text([*map(str, tally)])

    click(page, "Change the table")
    names.first.fill("Never mind")
    click(page, "Back to the results")
    expect(page.locator("#tally tbody tr > *")).to_have_text([*map(str, tally)])
    click(page, "Not over yet")
    cards(page, 2, 0, 1)
    click(page, "Game over", "Name the winners")
    click(page, "Change the table")
    expect(names.first).to_have_value("Ann")
    expect(names.nth(1)).to_have_value("McRob")
    page.get_by_label("Remove").first.click()
    click(page, "Start the game")
    seated(page, "McRob", "Cleo")
    click(page, "Close", "Close it")
    assert referee.status() == 0


def test_a_tab_outlives_a_run_and_a_new_game_replaces_no_old_one(page, program, room):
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
    page.get_by_label("Moose Rule 1", exact=True).focus()
    page.keyboard.type("yes or no\nno phones\n")  # Enter starts no game from here
    marks = ["I listen for “yes” or “no”", "You call this one"]
    expect(page.locator("#moose-rules .note")).to_have_text(marks)
    page.select_option("#microphone", index=1)
    page.reload()
    expect(names.nth(1)).to_have_value(ZOE)
    page.click("#start")
    seated(page, "Ann", ZOE, "Bob")
    expect(page.locator(".rule small")).to_have_text(["I listen for it", "You call this one"])
    click(page, f"Penalty to {ZOE}")
    cards(page, 0, 1, 0)
    expect(page.locator("#caption")).to_contain_text(ZOE)
    assert page.locator("b", has_text="Zoë").count() == 0
    referee.process.send_signal(signal.SIGTERM)
    assert referee.status() == 0
    expect(page.locator("#gone")).to_be_visible()
    expect(page.get_by_label("Penalty to Bob")).to_be_disabled()

    port = urlsplit(page.url).port
    referee = program("play", ONE_MODEL, env=room, stdin=subprocess.PIPE, port=port)
    referee.expect("setup")
    expect(page.locator("#start")).to_be_visible()
    expect(page.get_by_label("child").nth(2)).to_be_checked()
    names.nth(3).press("Enter")
    click(page, "Start a new game", within="#dialog")
    cards(page, 0, 0, 0)
    click(page, "Game over", "Name the winners")
    click(page, "Change the table")
    click(page, "Resume a game", f"{ZOE} 1")
    cards(page, 0, 1, 0)
    print("game over", file=referee.process.stdin, flush=True)  # the terminal is the game's again
    expect(page.locator("#winners")).to_have_text("Ann and Bob win!")
    referee.kill()
    expect(page.locator("#gone")).to_be_visible()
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
    click(page, "Close", "Close it")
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
