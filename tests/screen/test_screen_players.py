"""Changing who plays, by mouse."""

import signal

from playwright.sync_api import expect
from screen_mouse import click, seated, write
from test_screen_night import ONE_MODEL, room  # noqa: F401


def test_leaving_is_confirmed_and_a_seat_moves_up(page, screen, game):
    table = game()
    page.goto(screen.url)
    click(page, "Players", "Bob leaves")
    expect(page.locator("#dialog h2")).to_contain_text("Is Bob leaving?")
    click(page, "Back", within="#dialog header")
    click(page, "Players", "Move Cleo one seat back")
    table.obey()
    seated(page, "Ann", "Cleo", "Bob")
    for name in ("Cleo", "Bob"):
        click(page, f"{name} is away", within="#dialog")
        table.obey()
    expect(page.locator("#turn")).to_have_text("Waiting for players")


def test_the_tally_follows_the_players_through_the_set_up_page_and_a_restart(page, program, room):  # noqa: F811
    referee = program("play", ONE_MODEL, env=room)
    page.goto(referee.expect("setup")["url"])
    names = page.get_by_label("Name", exact=True)
    names.first.fill("Ann, Bob, Cleo")
    click(page, "Start the game")
    click(page, "Penalty to Bob")
    click(page, "Players", "Rename Cleo")
    write(page, "Clio")
    seated(page, "Ann", "Bob", "Clio")
    click(page, "Back", within="#dialog header")
    click(page, "Game over", "Name the winners")
    expect(page.locator("#winners")).to_have_text("Ann and Clio win!")
    referee.process.send_signal(signal.SIGTERM)
    assert referee.status() == 0

    page.goto("about:blank")
    page.goto(program("play", ONE_MODEL, env=room).expect("setup")["url"])
    expect(names.nth(2)).to_have_value("Clio")
    names.nth(1).fill("Rob")
    page.get_by_label("Move up").nth(1).click()
    page.reload()
    click(page, "Start the game")
    seated(page, "Rob", "Ann", "Clio")
    click(page, "Game over", "Name the winners")
    tally = ["Ann", 0, 2, 0, "Clio", 0, 2, 0, "Rob", 0, 1, 1]
    expect(page.locator("#tally tbody tr > *")).to_have_text([*map(str, tally)])
