"""A damaged line of a saved game costs at most its own decision, and the table is told."""

import random
from functools import cache
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from running import referee
from test_saved_games import played, start, type_in

from referee.app.session import Said, Session, aloud
from referee.cli.choice import _saved_game
from referee.cli.report import transcript
from referee.events import Command
from referee.screen.view import View
from referee.storage import entries, journal
from referee.terms import CardKey, Verb

HERE = Path(__file__).parent
FORMAT_1 = HERE / "format1" / "heard.jsonl"
FORMAT_2 = HERE / "format2" / "mid-round.jsonl"
FORMAT_3 = HERE / "format3" / "mid-round.jsonl"
SIX_CARDS = ["penalty Ann", "penalty Bob", "penalty Cleo"] * 2
SAFE, UNSURE = "save_mended", "save_incomplete"


def flip_a_bit(line, dice):
    place = dice.randrange(len(b'{"format":3'), len(line))
    return line[:place] + bytes([line[place] ^ 1]) + line[place + 1 :]


DAMAGE = {
    "cut": lambda line, dice: line[: dice.randrange(1, len(line))],
    "zeroed": lambda line, dice: bytes(len(line)),
    "noise": lambda line, dice: dice.randbytes(len(line)),
    "other JSON": lambda line, dice: dice.choice([b"{}", b"[]", b"7", b'{"format": 3}']),
    "one bit": flip_a_bit,
}


def lines_of(path):
    return [line for line in path.read_bytes().split(b"\n") if line]


def write(path, lines):
    path.write_bytes(b"".join(b"\n" + line for line in lines))
    return path


def torn(lines, *places):
    return [line[:40] if place in places else line for place, line in enumerate(lines)]


def opened(path):
    saved = journal.Journal(path)
    table, rulings = saved.resume()
    saved.release()
    return table, rulings, saved


def resume(path):
    """The game, and what the table is told after its welcome."""
    table, _, saved = opened(path)
    session, said = Session(table, True, saved), []
    session.subscribers.append(lambda one: isinstance(one, Said) and said.append(one.key))
    session.reopen()
    return session, said[1:]


@pytest.mark.parametrize(
    ("places", "cards", "told"),
    [
        ((), [2, 2, 2], []),
        ((0,), [2, 2, 2], [SAFE]),
        ((2,), [2, 2, 2], [SAFE]),
        ((5,), [2, 2, 1], [UNSURE]),
        ((0, 1, 2, 3, 4), [2, 2, 2], [SAFE]),
        ((0, 2, 3, 5), [2, 2, 1], [UNSURE]),
    ],
)
def test_six_cards_and_some_torn_lines(places, cards, told):
    path = played(*SIX_CARDS)
    session, said = resume(write(path, torn(lines_of(path), *places)))
    assert ([*session.table.cards.values()], said) == (cards, told)
    type_in(session, "resume", "overrule", "penalty Ann", "penalty Ann")
    assert sum(session.table.cards.values()) == sum(cards) + 1
    assert journal.restore(path)[0].penalties == session.table.penalties


def test_the_table_is_told_aloud_on_the_terminal_and_on_the_screen(capsys):
    path = played(*SIX_CARDS)
    table, _, saved = opened(write(path, torn(lines_of(path), 5)))
    session, spoken = Session(table, journal=saved), []
    view = View(session)
    session.subscribers += [aloud(SimpleNamespace(say=spoken.append)), transcript()]
    session.reopen()
    news = "The saved game was damaged, and I may have lost a card. Check the score."
    assert news == spoken[-1] == view.build()["captions"][-1]
    assert news in capsys.readouterr().out


def test_a_missing_line_is_noticed():
    path = played(*SIX_CARDS)
    first, _, *rest = lines_of(path)
    session, said = resume(write(path, [first, *rest]))
    assert (session.table.cards["Bob"], said) == (2, [SAFE])


def test_only_the_card_of_the_damaged_line_loses_its_reason():
    path = played("bomb", "bomb", "bomb", "penalty Ann")
    table, rulings = journal.restore(write(path, torn(lines_of(path), 1)))
    assert [one.reason for one in table.penalties] == ["bomb", "called", "bomb", "called"]
    assert [one.holder for one in table.penalties] == ["Ann", "Bob", "Cleo", "Ann"]
    assert [one.player for one in rulings] == ["Ann", "Cleo", "Ann"]


@cache
def disorderly_game(seed):
    """Its lines. Cards are given, moved and taken back, and players come, go and are renamed."""
    dice, (session, path) = random.Random(seed), start(mode="fewest")
    for number in range(50):
        one, other = dice.sample(session.table.names, 2)
        orders = [
            *[Command(Verb.PENALTY, one), Command(Verb.ANSWER, text=dice.choice(["fig", "pear"]))]
            * 3,
            Command(Verb.DRAW, card=CardKey.CATEGORIES, text="fruit"),
            *map(Command, (Verb.OVERRULE, Verb.UNDO)),
            Command(Verb.GIVE, one),
            Command(Verb.SWAP, one, other=other),
            Command(Verb.RENAME, one, f"Kim {number}"),
            Command(Verb.JOIN, text=f"Sam {number}"),
        ]
        session.send(dice.choice(orders))
    return lines_of(path)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_damaged_the_table_is_that_of_the_last_good_line(seed, tmp_path):
    dice, lines = random.Random(seed), disorderly_game(seed)
    whole = list(entries.decode(lines))
    assert len(whole[-1].table.penalties) > 3
    for _ in range(25):
        hit = dice.sample(range(len(lines)), dice.choice([1, 1, 2, 5, len(lines) - 1]))
        good = [entry for place, entry in enumerate(whole) if place not in hit]
        damaged = [
            dice.choice([*DAMAGE.values()])(line, dice) if place in hit else line
            for place, line in enumerate(lines)
        ]
        table, rulings, saved = opened(write(tmp_path / "game.jsonl", damaged))
        wanted = replace(good[-1].table, paused=True)
        assert saved.damage == (UNSURE if len(lines) - 1 in hit else SAFE)
        assert table.cards == wanted.cards
        assert replace(table, penalties=[]) == replace(wanted, penalties=[])
        assert rulings == [one for entry in good for one in entry.rulings]


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2, FORMAT_3])
def test_a_stored_sample_is_not_taken_for_damage(path):
    table, _, saved = opened(path)
    assert saved.damage is None and len(table.names) >= 2


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2])
def test_an_earlier_format_that_ends_with_a_whole_table_loses_no_card(path, tmp_path):
    lines, wanted = lines_of(path), journal.restore(path)[0].penalties
    for places in combinations(range(len(lines) - 1), 2):
        table, _, saved = opened(write(tmp_path / "game.jsonl", torn(lines, *places)))
        assert (table.penalties, saved.damage) == (wanted, SAFE)


def test_a_killed_game_of_format_2_keeps_the_cards_of_its_other_lines(tmp_path):
    *lines, _ = lines_of(FORMAT_2)
    gives_a_card = 7
    for place in range(1, len(lines)):
        session, said = resume(write(tmp_path / f"{place}.jsonl", torn(lines, place)))
        assert session.table.cards == {"Ann": 1, "Bob": 0, "Cleo": int(place != gives_a_card)}
        assert said == [UNSURE]


def test_a_game_with_no_good_line_is_named_and_not_passed_over_in_silence(capsys):
    ruined = played("penalty Bob")
    write(ruined, torn(lines_of(ruined), 0))
    assert f"{ruined}: holds no saved game, or is" in referee("play", "--resume").refusal()
    earlier = played("penalty Cleo")
    assert _saved_game("last") == earlier
    assert str(ruined) in capsys.readouterr().err
