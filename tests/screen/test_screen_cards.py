"""Master cards, Penalty cards and the roll call, by mouse."""

import pytest
from playwright.sync_api import expect
from screen_mouse import cards, click, write
from screen_states import MASTERS, ROLL_CALL

from referee.events import Command
from referee.terms import CardKey, Verb


def test_the_roll_call_shows_who_was_learnt_and_who_was_skipped(page, screen, game):
    table = game()
    table.play(*ROLL_CALL)
    page.goto(screen.url)
    notes = page.locator("#seats .held small")
    expect(notes).to_have_text(["learnt", "skipped", "waiting"])
    table.play(Command(Verb.CALL_OFF), Command(Verb.RENAME, "Ann", "Anna"))
    expect(notes).to_have_text(["learnt", "skipped", "skipped"])
    table.play("referee sky high")
    expect(notes).to_have_count(0)


@pytest.mark.parametrize(
    ("card", "does", "ask"),
    [
        (CardKey.ECHO, "echoes", ["Type the word"]),
        (CardKey.COPY_CAT, "copies", ["Copy Cat", "Type"]),
    ],
)
def test_escape_keeps_the_partner_and_the_word_or_action_is_shown(
    page, screen, game, card, does, ask
):
    table = game()
    table.play(Command(Verb.DRAW, card=card))
    page.goto(screen.url)
    click(page, f"Who {does}? Cleo")
    page.keyboard.press("Escape")
    table.obey()
    expect(page.locator(".master small")).to_have_text(f"Cleo {does}")
    click(page, *ask)
    write(page, "wink")
    table.obey()
    expect(page.locator(".master small")).to_have_text(f"Cleo {does} “wink”")


def test_an_older_card_can_be_passed_on(page, screen, game):
    table = game()
    table.play(*[Command(Verb.DRAW, card=CardKey.BOMB)] * 2, "referee sky high")
    page.goto(screen.url)
    click(page, "Rulings")
    page.get_by_role("button", name="Pass on").last.click()
    expect(page.locator("#dialog .choices button")).to_have_text(["Bob", "Cleo"])
    click(page, "Cleo", within="#dialog")
    table.obey()
    cards(page, 0, 1, 1)


def test_the_card_that_ends_the_game_can_be_passed_on(page, screen, game):
    table = game()
    table.play(*["referee another penalty for Bob"] * 7)
    page.goto(screen.url)
    expect(page.locator("#winners")).to_be_visible()
    click(page, "Pass on", "Ann")
    table.obey()
    cards(page, 1, 6, 0)


@pytest.mark.parametrize(
    ("buttons", "held", "master"),
    [
        (["somebody made antlers", "Ann"], (0, 0, 0), "Ann"),
        (["somebody made antlers", "Bob"], (1, 0, 0), "Bob"),
        (["no antlers"], (1, 0, 0), "Ann"),
    ],
)
def test_a_card_for_the_moose_master_asks_about_antlers(page, screen, game, buttons, held, master):
    table = game()
    table.play(MASTERS[0])
    page.goto(screen.url)
    click(page, "Penalty to Ann", *buttons)
    table.obey()
    assert tuple(table.session.table.cards.values()) == held
    expect(page.locator("button.master")).to_have_text(f"Moose {master}")


def test_a_clicked_card_says_what_it_was_for(page, screen, game):
    table = game()
    table.play(*MASTERS)
    page.goto(screen.url)
    for card, buttons, why in [
        ("", ["Echo Bob", "Cleo missed it"], "You didn't echo pickle."),
        ("", ["Copy Cat Cleo", "Ann missed it"], "You didn't copy in time."),
        ("", ["Penalty to Cleo", "Thumb Master"], "Last thumb down."),
        ("", ["Question Ann", "caught", "Bob"], "That was an answer to Ann's question."),
        ("", ["Moose Ann", "no antlers"], "Too slow with the antlers."),
        ("sky high", ["Who was last? Bob"], "You were last."),
        ("categories fruit", ["Stuck"], "You were stuck."),
    ]:
        table.play(*[f"referee {card}"] * bool(card))
        click(page, *buttons)
        table.obey()
        expect(page.locator("#verdict small")).to_have_text(why)


def test_changing_a_rule_to_yes_leaves_the_other(page, screen, game):
    table = game(banned=["yes or no", "like"])
    page.goto(screen.url)
    click(page, "No saying “like”")
    write(page, "yes")
    table.obey()
    expect(page.locator(".rule b")).to_have_text(["No saying “yes” or “no”", "No saying “yes”"])


def test_only_what_would_be_accepted_is_offered_and_a_vote_outlasts_a_pause(page, screen, game):
    table = game()
    page.goto(screen.url)
    off = page.locator("#tools button:disabled")
    expect(off).to_have_text(["Undo", "Overrule", "Challenge"])
    click(page, "More")
    expect(page.locator("#dialog")).not_to_contain_text("It counts")
    page.keyboard.press("Escape")
    table.play("referee categories fruit", "apple")
    expect(off).to_have_text(["Overrule"])
    for button in ("Challenge", "Pause", "Resume", "It doesn't"):
        click(page, button)
        table.obey()
    cards(page, 0, 1, 0)
    table.play("referee Bob is away", "referee Cleo is away")
    expect(off).to_have_text(["Card drawn", "Challenge"])
