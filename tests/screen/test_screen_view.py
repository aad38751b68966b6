"""What the page is told, and what it is not."""

import pytest

from referee.events import Command, Tick
from referee.terms import Verb

STORY = ("wombats", "wombats juggle", "wombats juggle purple", "wombats juggle purple kettles")


def marked(items):
    return [(one["text"], one["mark"]) for one in items if one["mark"]]


def test_earlier_answers_are_hidden_until_the_round_ends(game):
    table = game(game="categories", topic="fruit")
    table.play("apple", "banana", "cherry")
    assert table.view["ruled"]["text"] == "cherry"
    table.play("wait, did somebody already say apples or not?")
    assert "•••" in table.view["talk"]
    assert "apple" not in table.published and "banana" not in table.published
    table.play("mango", "banana", Tick(13))  # the ruling may wait for the table
    reveal = table.view["reveal"]
    assert marked(reveal["answers"]) == [("banana", "earlier"), ("banana", "foul")]
    assert reveal["replay"] and table.view["rulings"][-1]["text"] == "apple"


@pytest.mark.parametrize("status", ["listening", "speaking"])
@pytest.mark.parametrize("verb", ["overrule", "undo"])
def test_a_reopened_round_is_hidden_again(game, verb, status):
    table = game(game="categories", topic="fruit")
    table.play("apple", "banana", "cherry", "apple", Command(verb), "mango", status=status)
    assert "mango" in table.published
    assert "apple" not in table.published and "banana" not in table.published


def test_a_caption_is_veiled_once_its_answer_is_an_earlier_one(game):
    table = game(game="categories", topic="fruit")
    table.play("apple", Command(Verb.CHALLENGE), status="speaking")
    assert "apple is challenged" in table.published
    table.play(Command(Verb.COUNTS), "banana", status="speaking")
    assert "apple" not in table.published


def test_the_story_is_hidden_everywhere(game):
    table = game(game="story")
    steps = (
        *STORY,
        Command(Verb.CHALLENGE),
        Command(Verb.COUNTS),
        "wombats juggle",
        "purple kettles daily",
    )
    for step in steps:
        table.play(step)
        assert not [word for word in STORY[-1].split() if word in table.published], step
        assert "story" in table.published


def test_a_roll_call_does_not_reveal_the_round_that_waits(game):
    table = game()
    table.play("referee story time", *STORY, Command(Verb.ROLL_CALL))
    assert "roll call" in table.published and "wombats" not in table.published


def test_a_question_about_the_story_does_not_give_it_away(game):
    table = game(game="story")
    table.play(*STORY)
    table.session.table.advising = True
    table.play("wombats juggle orange kettles daily")
    assert table.view["ask"] and table.view["captions"]
    assert not [word for word in STORY[-1].split() if word in table.published]


def test_the_botched_word_is_marked(game):
    table = game(game="story")
    table.play(*STORY, "wombats juggle orange kettles daily")
    story, telling = table.view["reveal"]["story"]
    assert marked(story["words"]) == [("purple", "earlier")]
    assert marked(telling["words"]) == [("orange", "foul")]
    table.play(Command(Verb.OVERRULE))
    assert "wombats" not in table.published


def test_the_letter_and_the_direction(game):
    table = game(game="names", doubles=True)
    table.play("Selena Gomez", "Greta Garbo")
    assert table.view["round"].items() >= {"letter": "G", "direction": -1, "player": "Ann"}.items()
    assert "selena" not in table.published


def test_silence_publishes_nothing(game, screen):
    table = game()
    before = screen.latest
    table.play(*(Tick(step / 10) for step in range(100)))
    assert screen.latest is before


def test_a_question_that_lapses_leaves_the_screen(game):
    table = game(banned=["like"])
    table.play("I like that")
    assert table.view["ask"]["kind"] == "who"
    table.play(Tick(60))
    assert table.view["ask"] is None


def test_the_end_has_winners_awards_and_rulings(game):
    table = game()
    table.play("referee bomb", "referee penalty Bob", "referee overrule", "referee game over")
    assert table.view["winners"] == ["Bob", "Cleo"]
    assert [(one["title"], one["player"]) for one in table.view["awards"]] == [
        ("Bomb magnet", "Ann")
    ]
    assert [one["verdict"] for one in table.view["rulings"]] == ["overruled", "penalty"]


def test_a_tick_follows_its_answer(game):
    table = game()
    table.play("referee categories fruit", "apple", "banana", "cherry")
    _, banana, cherry = (one["at"] for one in table.view["utterances"][1:])
    table.play(Command(Verb.NOT_A_TURN, at=banana), Command(Verb.MISHEARD, text="fig", at=cherry))
    table.play(Command(Verb.SKIP), "referee sky high")
    ticks = [(one["player"], one["text"]) for one in table.view["rulings"]]
    assert ticks == [("Cleo", "fig"), ("Bob", "apple")]


def test_only_what_the_rules_can_correct_is_offered(game):
    table = game()
    table.play("referee categories fruit", "apple", "fig", "apple", Tick(8), "well played")
    assert [one["open"] for one in table.view["utterances"]] == [True, True, True, False]
    table.play("referee rhyme time cat", "hat", Command(Verb.SKIP))
    assert not any(one["open"] for one in table.view["utterances"])


def test_the_view_keeps_the_keys_of_the_first_release(game):
    table = game(banned=["like"])
    table.play("referee thumb master", "referee categories fruit", "apple", "referee challenge")
    view = table.view
    for part, keys in [
        (view, "phase full deal paused advising out_at cards_left deck card round drawer seats"),
        (view, "rules masters ask ruled talk captions reveal rulings winners awards"),
        (view["round"], "player direction spoken choosing topic letter answers throws learnt"),
        (view["seats"][0], "name cards out away child"),
        (view["rules"][0], "text heard"),
        (view["masters"][0], "key title kind player"),
        (view["ask"], "kind reason"),
        (view["ruled"], "player reason at verdict text quoted"),
        (view["rulings"][0], "player reason verdict text why"),
    ]:
        assert part.keys() >= set(keys.split())


def test_the_last_game_does_not_come_back_after_the_set_up_page(game, screen):
    table = game()
    table.play("referee game over")
    screen.handlers = {}
    screen.publish("view", {"phase": "setup"})
    table.play()
    assert table.view["phase"] == "setup"
    table.session.next_game(table.session.table.set_again())
    table.play()
    assert table.view["phase"] == "game" and "command" in screen.handlers
