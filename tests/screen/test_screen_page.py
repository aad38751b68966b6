"""The page in a real browser, with a typed game behind it."""

from playwright.sync_api import expect
from screen_mouse import cards, click, seated, write
from screen_states import UNSURE

from referee.events import Command, Guess, Heard, Pass, Span, Tick
from referee.terms import CardKey, Verb


def row(page, place):
    return page.locator("#utterances li").nth(place)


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
    expect(page.locator("#toast")).to_contain_text("taken as table talk")


def test_players_and_moose_rules_change_in_play(page, screen, game):
    table = game(banned=["like", "um"])
    page.goto(screen.url)
    click(page, "Players")
    write(page, "bob")
    expect(page.locator("#dialog .problem")).to_contain_text("Bob is already at this table")
    write(page, "DJ McCoy, zoë")
    for _ in range(2):
        table.obey()
    for buttons in (["Bob leaves"] * 2, ["Cleo is away"], ["Move Ann one seat on"]):
        click(page, *buttons, within="#dialog")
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


def test_the_rulings_agree_with_the_score(page, screen, game):
    table = game()
    table.play("referee bomb")
    page.goto(screen.url)
    for buttons, held, rulings in [
        (["Pass on", "Cleo"], (0, 0, 1), ["PenaltyCleo"]),
        (["Undo"], (1, 0, 0), ["PenaltyAnn"]),
        (["Undo"], (0, 0, 0), []),
    ]:
        click(page, *buttons)
        table.obey()
        cards(page, *held)
        click(page, "Rulings")
        expect(page.locator(".rulings li:has(.penalty)")).to_contain_text(rulings)
        expect(page.locator(".rulings .penalty")).to_have_count(len(rulings))
        page.keyboard.press("Escape")


def test_a_player_who_is_away_does_not_win(page, screen, game):
    game().play("referee Cleo is away", "referee bomb", "referee bomb", "referee game over")
    page.goto(screen.url)
    expect(page.locator("#winners")).to_have_text("Ann and Bob win!")


def test_the_referees_own_voice_is_not_shown_as_heard(page, screen, game):
    table = game()
    table.play("what a lovely evening")
    for at, words in [(3, "Ann draws first"), (5, "and Rose burst")]:  # clearly, and garbled
        table.play(Heard(Pass(Span(at, at + 1), (Guess(words, 0.9),)), overlapped=True))
    page.goto(screen.url)
    expect(page.locator("#utterances .words")).to_have_text(["what a lovely evening"])


def test_one_click_corrects_what_an_utterance_was(page, screen, game):
    table = game(game="categories", topic="fruit")
    table.play("apple", "banana", "apple")
    page.goto(screen.url)
    turn, verdict = page.locator("#turn bdi"), page.locator("#verdict")

    def correct(place, *buttons, words=""):
        row(page, place).get_by_role("button", name=buttons[0]).click()
        click(page, *buttons[1:], within="#dialog")
        if words:
            write(page, words)
        table.obey()

    cards(page, 0, 0, 1)
    correct(1, "Talk")  # so the repeat was Bob's
    cards(page, 0, 1, 0)
    correct(1, "Turn")
    cards(page, 0, 0, 1)
    correct(2, "Cleo", "Ann")
    cards(page, 1, 0, 0)
    correct(2, "apple", words="papaya")
    cards(page, 0, 0, 0)
    expect(row(page, 2).locator(".words")).to_have_text("papaya")
    expect(turn).to_have_text("Bob")
    table.play("mango")
    expect(verdict).to_contain_text("Bob: “mango”")
    correct(3, "Talk")
    expect(turn).to_have_text("Bob")
    expect(verdict).not_to_contain_text("mango")
    click(page, "Undo")
    table.obey()
    expect(row(page, 3).get_by_role("button", pressed=True)).to_have_text("Turn")


def test_an_unsure_turn_is_shown_and_settled(page, screen, game):
    table = game(game="categories", topic="fruit")
    table.play("pear", UNSURE, "apple")
    page.goto(screen.url)
    expect(page.locator("#sure")).to_contain_text("% sure")
    expect(page.locator("#whose button")).to_have_text(["Yes, Cleo", "No, Ann"])
    click(page, "No, Ann")
    table.obey()
    expect(page.locator("#turn")).to_have_text("Ann is up")
    expect(page.locator("#sure")).to_have_text("Sure")


def test_the_likeliest_player_is_offered_when_the_table_is_asked_who(page, screen, game):
    table = game(banned=["like"])
    table.play("I like that")
    table.session.table.doubt.foul.suspect = "Cleo"
    table.play(Command(Verb.SCORE))
    page.goto(screen.url)
    expect(page.locator("#heading")).to_have_text("Moose Rule")
    click(page, "It was Cleo")
    table.obey()
    cards(page, 0, 0, 1)


def test_a_challenge_takes_the_stage(page, screen, game):
    table = game(game="categories", topic="fruit")
    table.play("apple")
    page.goto(screen.url)
    for button in ("Challenge", "It doesn't"):
        click(page, button)
        table.obey()
    cards(page, 1, 0, 0)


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
