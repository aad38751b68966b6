"""A correction gives the game that would have been."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.events import Command, Guess, Heard, Line, Pass, Reason, Span, Tick
from referee.game.state import Options, Table
from referee.rules.referee import Referee
from referee.terms import CardKey, Verb

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
ROUNDS = {
    (CardKey.CATEGORIES, "fruit"): "apple pear mango banana cherry grape plum peach lemon",
    (CardKey.RHYME, "cat"): "hat mat bat rat flat chat fat gnat splat",
}
APART_S = 2.0


class Game:
    def __init__(self, card=CardKey.CATEGORIES, topic="fruit", players=PLAYERS, **options):
        table = Table.set_for(Options(players=players, **options))
        self.referee, self.now = Referee(table, typed=True), 0.0
        self.table, self.lines = self.referee.table, []
        self.tell(Verb.DRAW, card=card, text=topic)

    def send(self, event):
        self.lines = [one for one in self.referee.step(event) if isinstance(one, Line)]
        self.table = self.referee.table

    def tell(self, verb, **fields):
        self.send(Command(verb, **fields))

    def wait(self, seconds):
        self.now += seconds
        self.send(Tick(self.now))

    def say(self, *texts):
        """Returns when each was said."""
        times = []
        for text in texts:
            self.wait(APART_S)
            self.send(Heard(Pass(Span(self.now, self.now), (Guess(text, 1.0),)), typed=True))
            times.append(self.now)
        return times

    @property
    def cards(self):
        return [(one.holder, one.reason) for one in self.table.penalties]

    @property
    def outcome(self):
        round_ = self.table.round or self.table.penalties[-1].ended
        answers = [(one.player, one.text) for one in round_.answers]
        return (
            self.cards,
            bool(self.table.round),
            round_.player,
            answers,
            +Counter(self.table.accepted),
        )


@settings(max_examples=90, derandomize=True)
@given(st.integers(0, 2**32), st.sampled_from(["lenient", "normal", "strict"]))
def test_a_mistake_and_its_correction_leave_the_game_as_it_was_without_them(seed, strictness):
    """A lenient referee waits and asks more, so its rulings come after later answers."""
    dice = random.Random(seed)
    (card, topic), words = dice.choice([*ROUNDS.items()])
    players = PLAYERS[: dice.randint(2, 4)]
    spare, *said = dice.sample(words.split(), dice.randint(3, 7))
    said += dice.choice([[], [dice.choice(said)], ["hammer"]])
    right, mended = (Game(card, topic, players, strictness=strictness) for _ in range(2))
    right.say(*said)

    place, wrong = dice.randrange(len(said) - 1), dice.choice([spare, "hammer", *said])
    mistake = dice.choice(["misheard", "stray", "unheard"])
    mended.say(*said[:place])
    (at,) = mended.say("oh my goodness" if mistake == "unheard" else wrong)
    rest = said[place + (mistake != "stray") :]
    while rest and mended.table.round and dice.random() < 0.8:
        mended.say(rest.pop(0))
    if mistake == "stray":
        mended.tell(Verb.NOT_A_TURN, at=at)
    else:
        mended.tell(Verb.MISHEARD, text=said[place], at=at)
    mended.say(*rest)
    for game in right, mended:
        game.wait(4)
        if game.table.doubt:  # a correction makes the referee surer, so it may not need to ask
            game.tell(Verb.REJECT)
    assert mended.outcome == right.outcome


def by_a_vote(game):
    game.say("mango")
    game.tell(Verb.CHALLENGE)
    game.tell(Verb.REJECT)


def by_the_stuck_button(game):
    game.tell(Verb.PENALTY, player="Dev", card=CardKey.CATEGORIES)


@pytest.mark.parametrize(
    "end",
    [
        by_a_vote,
        by_the_stuck_button,
        lambda game: game.wait(20),
        lambda game: game.say("I give up", "oh well"),
    ],
)
def test_a_card_stays_when_an_earlier_unrelated_line_is_corrected(end):
    game = Game()
    at, _ = game.say("apple", "pear")
    end(game)
    (card,) = game.cards
    game.tell(Verb.MISHEARD, text="cherry", at=at)
    assert (game.cards, card[0]) == ([card], "Dev")
    assert [line.key for line in game.lines] == ["card_stands"]


def test_a_later_answer_becomes_a_repeat():
    game = Game()
    at, *_ = game.say("apple", "pear", "mango")
    game.tell(Verb.MISHEARD, text="mango", at=at)
    assert game.cards == [("Dev", Reason.REPEAT)]


def test_a_later_answer_stops_being_a_repeat():
    game = Game()
    at, *_ = game.say("mango", "pear", "mango")
    assert game.cards == [("Dev", Reason.REPEAT)]
    game.tell(Verb.MISHEARD, text="apple", at=at)
    assert (game.cards, game.table.round.player) == ([], "Ann")


def test_a_name_is_corrected_with_its_capitals():
    game = Game(CardKey.NAMES, "")
    (at,) = game.say("Tim Henman")
    game.tell(Verb.MISHEARD, text="Tom Hanks", at=at)
    assert [one.text for one in game.table.round.answers] == ["Tom Hanks"]


def test_an_answer_that_the_table_allowed_stays_allowed():
    game = Game()
    at, *_ = game.say("apple", "hammer")
    game.tell(Verb.OVERRULE)
    game.say("pear")
    game.tell(Verb.MISHEARD, text="plum", at=at)
    assert game.cards == []
    assert [one.text for one in game.table.round.answers] == ["plum", "hammer", "pear"]


def test_an_overrule_of_a_card_from_an_earlier_round_says_whose_it_was_and_for_what():
    game = Game()
    game.say("apple", "apple")
    game.tell(Verb.DRAW, card=CardKey.RHYME, text="cat")
    game.say("hat")
    game.tell(Verb.OVERRULE)
    (line,) = game.lines
    assert (game.cards, line.key, line.facts["player"]) == ([], "overruled_earlier", "Cleo")


@pytest.mark.parametrize("verb", [Verb.OVERRULE, Verb.COUNTS])
def test_undoing_an_overrule_brings_back_the_reason_and_the_word(verb):
    game = Game()
    game.say("apple", "hammer")
    game.tell(verb)
    assert game.cards == []
    game.tell(Verb.UNDO)
    assert (game.cards, game.table.penalties[0].heard) == ([("Cleo", "not_in_category")], "hammer")
    assert "card_stands" in [line.key for line in game.lines]


def test_lines_typed_at_one_moment_keep_their_order_and_can_each_be_corrected():
    game = Game()
    for text in "apple", "pear", "plum":
        game.tell(Verb.ANSWER, text=text)
    starts = [round(one.span.start, 2) for one in game.table.round.answers]
    assert starts == sorted({*starts})
    game.tell(Verb.MISHEARD, text="peach", at=starts[1])
    assert [one.text for one in game.table.round.answers] == ["apple", "peach", "plum"]
