"""The page in a real browser."""

import os
import re
import signal
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from screen_rig import ROOT, ZOE
from screen_states import STATES, show

from referee.events import Command, Tick
from referee.terms import CardKey, Verb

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


def cards(page, *held):
    expect(page.locator("#seats .held b")).to_have_text([*map(str, held)])


def seated(page, *names):
    expect(page.locator("#seats .name span")).to_have_text(names)


def click(page, *names, within="#app"):
    """The first button is on the page, and the others in the dialogs that follow."""
    for name in names:
        page.locator(within).get_by_role("button", name=name).first.click()
        within = "#dialog"


def write(page, words):
    page.locator("#dialog input").fill(words)
    page.locator("#dialog form button").click()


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
    click(page, "Cleo copies", "Count three seconds")
    expect(page.locator("#verdict")).to_contain_text("Cleo")  # the three seconds are up
    click(page, "Penalty", within="#verdict")
    cards(page, 1, 0, 1)
    draw(page, "Echo Master")  # Cleo's
    click(page, "Who echoes? Ann")
    write(page, "pickle")
    expect(masters.last).to_contain_text("Annechoes“pickle”")
    draw(page, "Question Master")  # Ann's
    draw(page, "Thumb Master")  # Bob's
    draw(page, "Slap Jack")
    click(page, "Penalty to Ann", "Echo Master")
    cards(page, 2, 0, 1)
    click(page, "Penalty to Cleo", "Thumb Master")
    click(page, "Question Ann", "Somebody was caught", "Bob")
    cards(page, 2, 1, 2)
    expect(masters).to_have_text(["MooseBob", "QuestionAnn"])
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


def test_the_keys_are_the_terminals_with_alt(page, screen, game):
    table = game()
    page.goto(screen.url)
    cards(page, 0, 0, 0)
    for key, words, command in [
        ("Space", "", Command(Verb.PAUSE)), ("Alt+o", "", Command(Verb.OVERRULE)),
        ("Alt+u", "", Command(Verb.UNDO)), ("Alt+p", "2\n", Command(Verb.PENALTY, "Bob")),
        ("Alt+w", "bomb\n", Command(Verb.DRAW, card=CardKey.BOMB)),
        ("Alt+Shift+E", "\n", Command(Verb.GAME_OVER)),
    ]:  # fmt: skip
        page.keyboard.press(key)
        page.keyboard.type(words)
        assert table.next_order() == command
        expect(page.locator("#dialog")).to_be_hidden()


def test_stray_typing_and_double_clicks_do_no_harm(page, screen, game):
    table = game()
    page.goto(screen.url)
    page.get_by_label("Penalty to Bob").dblclick()
    assert table.obey().player == "Bob"
    table.play("referee categories fruit")
    expect(page.locator("#task")).to_contain_text("fruit")
    page.keyboard.type("our quince")
    expect(page.locator("#dialog input")).to_have_value("our quince")
    page.keyboard.press("Escape")
    page.get_by_label("Penalty to Cleo").dblclick()  # its second click lands on the dialog
    click(page, "something else", within="#dialog")
    assert table.obey() == Command(Verb.ANOTHER_PENALTY, "Cleo")
    assert table.orders.empty() and table.session.table.round


def test_a_dialog_holds_the_clock_and_no_typed_words_vanish(page, screen, game):
    table = game(game="categories", topic="fruit")
    page.goto(screen.url)
    with page.expect_response("**/hold"):
        click(page, "Type the answer")
    table.play(*map(Tick, range(40)))
    expect(page.locator("#clock-label")).to_have_text("on hold")
    write(page, "?!")
    expect(page.locator("#dialog .problem")).to_contain_text("must be words")
    write(page, "apple")
    table.obey()
    expect(page.locator("#verdict")).to_contain_text("Ann: “apple”")
    click(page, "Type the answer")
    table.play(Command(Verb.SKIP))
    write(page, "pear")
    table.obey()
    expect(page.locator("#toast")).to_contain_text("not taken as an answer")


def test_players_and_moose_rules_change_in_play(page, screen, game):
    table = game(banned=["like", "um"])
    page.goto(screen.url)
    click(page, "Players")
    write(page, "bob")
    expect(page.locator("#dialog .problem")).to_contain_text("Bob is already at this table")
    write(page, "DJ McCoy, zoë")
    for _ in range(2):
        table.obey()
    for button in ("Bob leaves", "Cleo is away", "Move Ann"):
        click(page, button, within="#dialog")
        table.obey()
        expect(page.locator("#players li > :first-child")).to_have_text(table.session.table.names)
    seated(page, "Cleo", "Ann", "DJ McCoy", "zoë")
    page.keyboard.press("Escape")
    click(page, "No saying “um”")
    write(page, "No saying drink or drank")
    table.obey()
    rules = ["No saying “like”", "No saying “drink” or “drank”"]
    expect(page.locator(".rule b")).to_have_text(rules)
    table.play(Command(Verb.DRAW, "Ann", card=CardKey.MOOSE), "who drank my tea")
    for button in ("Who was it? Ann", "Nobody"):  # made antlers
        click(page, button)
        table.obey()
    cards(page, 0, 1, 0, 0)


def test_a_roll_call_shows_how_far_it_is_and_can_be_skipped(page, screen, game):
    table = game()
    table.play("referee roll call", "my day was long")
    page.goto(screen.url)
    expect(page.locator("#turn")).to_have_text("Ann talks, then 2 more")
    assert 0 < page.locator("progress").evaluate("bar => bar.value") < 1
    click(page, "Skip for all")
    table.obey()
    expect(page.locator("#turn")).to_have_text("Ann draws")


def test_a_tab_without_the_token_can_only_watch(page, screen, game):
    table = game()
    page.goto(screen.url.partition("#")[0])
    page.get_by_label("Penalty to Bob").click()
    expect(page.locator("#toast")).to_contain_text("can only watch")
    assert table.orders.empty()


UNREADABLE = """least => {
    const all = [...document.querySelectorAll("#app *, #dialog *")];
    const shown = all.filter(one => one.checkVisibility() && !one.closest("svg"));
    const worded = one => [...one.childNodes].some(part => part.data?.trim());
    const tiny = one => worded(one) && parseFloat(getComputedStyle(one).fontSize) < least;
    const boxes = "#heading, #turn, #task, #offers, #verdict, #referee, #in-play, #rules, #seats,"
        + " #tools, #standings, #winners";
    const spills = one => one.matches(boxes)
        && (one.scrollHeight > one.clientHeight + 5 || one.scrollWidth > one.clientWidth + 5);
    const outside = one => one.matches("button")
        && one.getBoundingClientRect().bottom > innerHeight;
    return shown.filter(one => tiny(one) || spills(one) || outside(one))
        .map(one => `${one.id || one.tagName}: ${one.textContent}`);
}"""


def test_twelve_players_can_read_every_state_on_a_laptop(page, screen):
    page.goto(screen.url)
    for state in STATES:
        show(page, screen, 12, state)
        assert page.evaluate(UNREADABLE, 20) == [], state
