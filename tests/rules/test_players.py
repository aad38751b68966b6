"""What is a player's follows them through renames, moves, absences and new games."""

import random
from collections import Counter

import msgspec
import pytest

from referee import Judge
from referee.app.session import Said, Session
from referee.app.typed import understand
from referee.events import Command, Guess, Heard, Pass, Renamed, Span
from referee.game.state import Options, Table
from referee.screen.view import View
from referee.terms import CardKey, Verb

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]
BOMB = Command(Verb.DRAW, card=CardKey.BOMB)


class Night:
    def __init__(self, orders="", players=PLAYERS, **options):
        self.session = Session(Table.set_for(Options(players=[*players], **options)), typed=True)
        self._view, self.lines = View(self.session), []
        self.session.subscribers.append(
            lambda one: self.lines.append(one.text) if isinstance(one, Said) else None
        )
        self.session.open()
        self.do(orders)

    def do(self, orders):
        """Returns what the last of them made the referee say."""
        for order in filter(None, orders.split(" / ")):
            self.lines.clear()
            self.session.send(understand(order, self.table.names))
        return " ".join(self.lines)

    @property
    def table(self):
        return self.session.table

    @property
    def view(self):
        return self._view.build()

    @property
    def tally(self):
        return {row["name"]: (row["wins"], row["cards"]) for row in self.view["tally"]["players"]}

    def drawers(self, count):
        self.session.send_all([BOMB] * count)
        return [foul.player for foul in self.table.penalties[-count:]]


def times(order, count):
    return " / ".join([order] * count)


@pytest.mark.parametrize(
    ("orders", "winners"),
    [
        (f"{times('bomb', 5)} / Eve joins", ["Bob", "Cleo", "Dev"]),
        (f"{times('bomb', 4)} / Eve joins / penalty Ann", ["Bob", "Cleo", "Dev"]),
        (f"Dev is away / {times('bomb', 4)} / Dev is back", ["Bob", "Cleo"]),
        ("Dev is leaving / penalty Ann / penalty Bob / penalty Cleo / Dev joins", PLAYERS[:3]),
    ],
)
def test_nobody_wins_by_sitting_out(orders, winners):
    night = Night(orders)
    assert "missed too much" in night.do("game over")
    assert night.table.winners == winners


def test_a_short_break_costs_no_win():
    night = Night(f"{times('bomb', 3)} / Dev is away / bomb / Dev is back / game over")
    assert night.table.winners == ["Dev"]


def test_the_last_two_do_not_include_one_who_sat_out():
    ann, bob = times("penalty Ann", 7), times("penalty Bob", 6)
    night = Night(f"Dev is away / {ann} / {bob} / Dev is back / penalty Bob")
    assert night.table.winners == ["Cleo"]


def test_a_latecomer_is_not_said_to_be_winning():
    assert "Dev leads" in Night(f"{times('bomb', 3)} / Eve joins").do("who's winning")


def test_the_name_of_one_who_left_brings_none_of_their_cards():
    night = Night("penalty Bob / penalty Bob / penalty Cleo / Bob is leaving / rename Cleo to Bob")
    assert night.table.cards == {"Ann": 0, "Bob": 1, "Dev": 0}
    night.do("game over")
    assert night.tally == {"Ann": (1, 0), "Dev": (1, 0), "Bob": (0, 1), "Bob (left)": (0, 2)}


def test_nor_does_it_in_a_game_that_was_saved_without_ids():
    saved = msgspec.to_builtins(Night("penalty Bob / Bob is leaving").table)
    saved["seats"] = [{"name": seat["name"]} for seat in saved["seats"]]
    del saved["left"]
    session = Session(msgspec.convert(saved, Table), typed=True)
    session.send(Command(Verb.RENAME, "Cleo", "Bob"))
    assert session.table.cards == {"Ann": 0, "Bob": 0, "Dev": 0}


def test_a_voice_gives_up_its_name_before_another_takes_it():
    referee = Night("Bob is leaving").session.referee

    def renamed(command):
        return [(one.old, one.new) for one in referee.step(command) if isinstance(one, Renamed)]

    assert renamed(Command(Verb.RENAME, "Cleo", "Bob")) == [("Bob", "Bob (left)"), ("Cleo", "Bob")]
    assert renamed(Command(Verb.UNDO)) == [("Bob", "Cleo"), ("Bob (left)", "Bob")]


def test_a_known_voice_follows_the_undo_of_a_new_name():
    night = Night()
    night.table.voices = ["Bob"]
    night.do("rename Bob to Rob / undo")
    assert night.table.voices == ["Bob"]


def test_a_new_name_reaches_every_part_of_the_table():
    night = Night("echo master taco for Bob / categories fruit", children=["Bob"])
    heard = Heard(Pass(Span(2, 2), (Guess("apple", 1.0),)), "Bob", True, like_players={"Bob": 4.0})
    night.session.send(heard)
    night.do("swap Bob and Cleo / rename Bob to Rob")
    state = msgspec.json.encode(night.table).decode()
    assert state.count('"Bob"') == state.count('"id":"Bob"') == 1


def test_the_cards_of_one_who_left_stay_in_the_tally_and_are_theirs_on_return():
    night = Night("penalty Bob / penalty Bob / rename Bob to Rob / Rob is leaving / game over")
    assert night.tally["Rob"] == (0, 2)
    night.do("play again / Rob joins / Bob joins / penalty Rob / game over")
    assert (night.tally["Rob"], night.tally["Bob"]) == ((0, 3), (1, 0))


@pytest.mark.parametrize(
    ("drawn", "move", "drawers"),
    [
        (1, "swap Ann and Bob", "Bob Cleo Dev Bob Ann"),
        (2, "swap Bob and Cleo", "Cleo Dev Ann Cleo Bob"),
        (2, "swap Bob and Ann", "Cleo Dev Bob Ann Cleo"),
        (2, "move Dev after Ann", "Dev Cleo Ann Dev Bob"),
        (3, "swap Cleo and Dev / swap Dev and Bob", "Dev Bob Cleo Ann Dev"),
    ],
)
def test_after_a_move_everybody_still_draws_in_turn(drawn, move, drawers):
    assert Night(f"{times('bomb', drawn)} / {move}").drawers(5) == drawers.split()


def test_a_spoken_draw_after_a_move_is_that_of_the_player_who_was_due():
    script = "referee bomb\nreferee swap Ann and Bob\nreferee bomb\nreferee bomb\nreferee bomb"
    assert [one.player for one in Judge().script(script, players=PLAYERS).penalties] == PLAYERS


def test_a_new_game_says_who_is_still_away():
    said = Night("Ann is away / game over").do("play again")
    assert "Bob draws first" in said and "Ann is away" in said


def test_a_game_with_one_player_present_waits():
    night = Night(f"Cleo is away / Dev is away / {times('penalty Bob', 6)}")
    said = night.do("penalty Bob")
    assert "I'll wait" in said and "draws" not in said
    assert night.view["prompt"]["who"] == "Waiting for players"
    assert "Ann draws" in night.do("Dev is back")
    assert night.drawers(2) == ["Ann", "Dev"]


def test_no_clock_runs_on_a_player_who_is_left_alone():
    script = (
        "referee categories fruit\napple\nreferee Bob is away\n60 referee bomb\n90 referee score"
    )
    result = Judge().script(f"{script}\n91 referee Bob is back\n93 apple", players=["Ann", "Bob"])
    assert [(one.player, one.reason) for one in result.penalties] == [("Ann", "repeat")]


@pytest.mark.parametrize("going", ["Bob is leaving", "Bob is away"])
def test_no_hypothesis_waits_on_a_player_who_has_gone(going):
    night = Night("categories fruit")
    night.session.send(Heard(Pass(Span(2, 3), (Guess("apple", 0.6), Guess("a pull", 0.4)))))
    assert {"Bob", "Cleo"} <= {one.player for one in night.table.round.hypotheses}
    night.do(going)
    assert {one.player for one in night.table.round.hypotheses} <= {*night.table.present}


@pytest.mark.parametrize("going", ["is leaving", "is away"])
def test_rock_paper_scissors_gets_a_new_pair(going):
    night = Night("rock paper scissors Bob and Cleo / Bob won")
    assert "Ann picks two players" in night.do(f"Cleo {going}")
    night.do("Bob won / Dev won / Dev won")
    assert night.table.cards["Bob"] == 1

    night = Night("rock paper scissors Bob and Cleo", PLAYERS[:3])
    assert "Ann against Bob" in night.do(f"Cleo {going}")


@pytest.mark.parametrize(
    ("card", "going", "said"),
    [
        ("echo master taco for Bob", "Bob is leaving", "Without Bob, the Echo Master card ends"),
        ("copy cat for Bob", "Bob is leaving", "Without Bob, the Copy Cat Master card ends"),
        ("thumb master", "Ann is leaving", "Without Ann, the Thumb Master card ends"),
        ("copy cat for Bob", "Bob is away", "card sleeps until Bob is back"),
        ("copy cat for Bob / Bob is away", "Bob is leaving", "the Copy Cat Master card ends"),
        ("copy cat for Bob", times("another penalty for Bob", 7), "the Copy Cat Master card ends"),
        ("echo master", "Ann is away", "Bob draws"),
    ],
)
def test_the_table_is_told_what_becomes_of_a_master_card(card, going, said):
    night = Night(card)
    assert said in night.do(going)
    assert night.view["masters"] == []


@pytest.mark.parametrize(("reply", "cards"), [(Verb.NO, 0), (Verb.YES, 1)])
def test_a_typed_call_of_a_word_that_is_not_banned_is_asked_about(reply, cards):
    night = Night(banned=["like"])
    assert "no rule against banana" in night.do("Dev said banana")
    night.session.send(Command(reply))
    assert night.table.cards["Dev"] == cards
    assert "The word like is banned" in night.do("Bob said like")


def test_a_spoken_call_of_a_word_that_is_not_banned_is_asked_about():
    result = Judge().script("referee Dev said banana", players=PLAYERS, banned=["like"])
    assert (result.lines[1:], result.penalties) == (["Did you mean a penalty for Dev?"], [])


class Person:
    """As somebody at the table would keep the score."""

    def __init__(self, name):
        self.name, self.cards, self.tonight, self.wins = name, 0, 0, 0


@pytest.mark.parametrize("seed", range(40))
def test_cards_and_wins_follow_the_person(seed):
    dice, night = random.Random(seed), Night(mode="fewest")
    seated, left, send = [*map(Person, PLAYERS)], [], night.session.send
    for _ in range(80):
        one, other = dice.sample(seated, 2)
        name = dice.choice([*PLAYERS, "Eve", "Finn", "Gus"])
        free = name not in [person.name for person in seated]
        gone = next((person for person in left if person.name == name), None)
        verb = dice.choice(
            [Verb.DRAW, Verb.JOIN, Verb.RENAME] * 2
            + [Verb.LEAVE, Verb.AWAY, Verb.BACK, Verb.BACK, Verb.SWAP, Verb.RESEAT, Verb.GAME_OVER]
        )
        command = Command(verb, one.name, name, other=other.name)
        if verb is Verb.DRAW:
            due = next(person for person in seated if person.name == night.table.due_to_draw)
            due.cards += len(night.table.present) > 1
            send(BOMB)
        elif verb is Verb.JOIN and free:
            send(command)
            seated.insert(seated.index(other) + 1, gone or Person(name))
            left = [person for person in left if person is not gone]
        elif verb is Verb.RENAME and free:
            send(command)
            if dice.random() < 0.3:
                send(Command(Verb.UNDO))
            else:
                one.name = name
                if gone:
                    gone.name = None
        elif verb is Verb.LEAVE and len(seated) > 2 and night.table.present != [one.name]:
            send(command)
            left.append(seated.pop(seated.index(one)))
        elif verb in (Verb.AWAY, Verb.BACK):
            send(command)
        elif verb is Verb.SWAP:
            send(command)
            seated = [{one: other, other: one}.get(person, person) for person in seated]
        elif verb is Verb.RESEAT:
            send(command)
            seated.remove(one)
            seated.insert(seated.index(other) + 1, one)
        elif verb is Verb.GAME_OVER:
            send(command)
            for person in (*seated, *left):
                person.wins += person.name in night.table.winners
                person.tonight, person.cards = person.tonight + person.cards, 0
            tally = night.tally
            assert all(tally[person.name] == (person.wins, person.tonight) for person in seated)
            scores = Counter((person.wins, person.tonight) for person in (*seated, *left))
            assert (scores - Counter(tally.values())).keys() <= {(0, 0)}
            send(Command(Verb.PLAY_AGAIN))
        assert [*night.table.cards.items()] == [(person.name, person.cards) for person in seated]
        assert night.table.due_to_draw in night.table.present


@pytest.mark.parametrize("seed", range(20))
def test_no_move_within_a_lap_gives_anybody_a_second_draw_in_it(seed):
    dice, night = random.Random(seed), Night(players=[*PLAYERS, "Eve", "Finn"])
    drawers = []
    for _ in range(6):
        for _ in range(dice.randrange(3)):
            one, other = dice.sample(night.table.names, 2)
            night.session.send(Command(dice.choice([Verb.SWAP, Verb.RESEAT]), one, other=other))
        drawers += night.drawers(1)
    assert sorted(drawers) == sorted(night.table.names)
