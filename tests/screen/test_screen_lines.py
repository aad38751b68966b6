"""Typing, reading and correcting the lines of a round."""

from playwright.sync_api import expect
from screen_mouse import cards, click, write

from referee.events import Command
from referee.terms import CardKey, Verb

FRUIT = ["apple", "pear", "plum", "mango", "cherry", "lemon"]


def typed(*texts):
    return [Command(Verb.ANSWER, text=text) for text in texts]


def test_any_earlier_line_can_be_read_and_corrected(page, screen, game):
    table = game(game="categories", topic="fruit")
    table.play(*FRUIT)
    page.goto(screen.url)
    expect(page.locator("#utterances")).not_to_contain_text("•••")
    assert "apple" not in table.published
    click(page, "Click to read")
    expect(page.locator("#round .words")).to_have_text(FRUIT)
    click(page, "apple", within="#round")
    write(page, "Peach")
    table.obey()
    expect(page.locator("#round .words")).to_have_text(["Peach", *FRUIT[1:]])
    click(page, "pear", within="#round")
    write(page, "lemon")
    table.obey()
    cards(page, 0, 0, 1)


def test_lines_typed_while_the_referee_is_behind_keep_their_order(page, screen, game):
    table = game(game="categories", topic="fruit")
    page.goto(screen.url)
    for word in FRUIT[:3]:
        click(page, "Type the answer")
        write(page, word)
        expect(page.locator("#dialog")).to_be_hidden()
    for _ in range(3):
        table.obey()
    click(page, "All lines")
    expect(page.locator("#round .words")).to_have_text(FRUIT[:3])
    for place, word in enumerate(FRUIT[3:]):
        page.locator("#round .words").nth(place).click()
        write(page, word)
        table.obey()
        expect(page.locator("#round .words").nth(place)).to_have_text(word)
    expect(page.locator("#round .words")).to_have_text(FRUIT[3:])
    expect(page.locator("#round .who")).to_have_text(["Ann", "Bob", "Cleo"])


def test_a_correction_shows_as_typed_and_goes_with_an_undo(page, screen, game):
    table = game(game="names")
    table.play("Elizabeth Taylor", "Selena Gomez")
    page.goto(screen.url)
    cards(page, 0, 1, 0)
    click(page, "Selena Gomez", within="#utterances")
    write(page, "Tom Hanks")
    table.obey()
    expect(page.locator("#utterances .words").last).to_have_text("Tom Hanks")
    expect(page.locator("#verdict")).to_contain_text("GoodBob: “Tom Hanks”")
    table.play(Command(Verb.UNDO))
    expect(page.locator("#utterances .words").last).to_have_text("Selena Gomez")
    assert [one["verdict"] for one in table.view["rulings"]] == ["penalty", "ok"]


def test_typed_words_keep_their_capitals_and_signs_everywhere(game):
    table = game(game="names")
    table.play(*typed("Elizabeth Taylor", "Tom Hanks"))
    at = table.view["utterances"][0]["at"]
    table.play(Command(Verb.MISHEARD, text="Mr. T. Tarantino", at=at), Command(Verb.UNDO))
    table.play(Command(Verb.MISHEARD, text="Quentin Tarantino", at=at))
    assert table.view["ruled"]["text"] == table.view["utterances"][0]["text"] == "Quentin Tarantino"
    table.play(Command(Verb.SKIP))
    names = ["Quentin Tarantino", "Tom Hanks"]
    assert [one["text"] for one in table.view["reveal"]["answers"]] == names
    assert sorted(one["text"] for one in table.view["rulings"]) == names


def test_talk_that_is_corrected_to_a_turn_is_among_the_rulings(game):
    table = game(game="categories", topic="fruit")
    table.play("apple", "oh my goodness")
    table.play(Command(Verb.MISHEARD, text="Kiwi", at=table.view["utterances"][-1]["at"]))
    table.play(Command(Verb.SKIP))
    ticks = [(one["player"], one["text"]) for one in table.view["rulings"]]
    assert ticks == [("Bob", "Kiwi"), ("Ann", "apple")]


def test_a_players_words_can_be_typed_between_cards(page, screen, game):
    table = game(banned=["yes"])
    table.play(Command(Verb.DRAW, "Ann", "pickle", CardKey.ECHO, "Cleo"))
    page.goto(screen.url)
    for player, words in [("Ann", "pickle"), ("Cleo", "pickle"), ("Bob", "yes")]:
        click(page, "More", "Type words")
        page.get_by_label("Who said it").select_option(player)
        write(page, words)
        table.obey()
        expect(page.locator("#utterances li").last).to_contain_text(player)
    assert [(one.player, one.verdict) for one in table.session.rulings] == [
        ("Cleo", "ok"),
        ("Bob", "penalty"),
    ]
    page.keyboard.type("what a lovely evening\n")
    table.obey()
    expect(page.locator("#utterances .words").last).to_have_text("what a lovely evening")
    expect(page.locator("#dialog")).to_be_hidden()
    for words, order in [("penalty Cleo", Command(Verb.PENALTY, "Cleo")), ("yes", *typed("yes"))]:
        page.keyboard.type(f"{words}\n")
        assert table.obey() == order
        expect(page.locator("#dialog")).to_be_hidden()
