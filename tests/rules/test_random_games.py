"""What holds in any game, however disorderly, and in its journal."""

import random
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from referee.app.session import Session
from referee.app.typed import understand
from referee.cards import deck
from referee.events import Command, Guess, Heard, Pass, Ruling, Span, Tick, Trace, Verdict
from referee.game.state import Options, Table
from referee.rules.listeners.choose import choose
from referee.rules.referee import Referee
from referee.storage import journal
from referee.terms import CardKey, Verb

NAMES = ["Ann", "Bob", "Cleo", "Dev", "Eve"]
ORDERS = [
    *(card.title for card in deck.drawable()),
    *["categories fruit", "rhyme time cat", "echo master pickle for @", "penalty @"] * 4,
    *("copy cat for @", "@ drew bomb", "@ is next", "@ is away", "@ is back", "@ is leaving"),
    *("@ joins", "move @ after Ann", "swap @ and Bob", "give it to @", "overrule", "challenge"),
    *("undo", "pause", "resume", "resume", "it counts", "it doesn't count", "antlers @", "skip"),
    *("thumb", "@ was last", "@ won", "countdown", "@ didn't copy", "@ said no", "roll call"),
    *("next card", "ban first names", "score", "replay", "penalty", "nobody", "@ draws"),
]
TALK = [
    *("apple", "pear", "tomato", "carrot", "hat", "mat", "pickle", "once", "once upon", "pass"),
    *("Tom Hanks", "Harry Potter", "Madonna", "oh no", "are you ok", "yes", "@", "referee"),
]
seeds = st.integers(0, 2**32)


def new_game(seed):
    """Options, and events spoken and keyed. A seed gives longer games than drawn lists do."""
    dice = random.Random(seed)
    options = Options(
        players=NAMES[: dice.randint(2, 5)],
        banned=["no"],
        mode=dice.choice(["elimination", "fewest"]),
        deal=dice.random() < 0.5,
        wait_for_call=dice.random() < 0.3,
    )
    events, now = [], 0.0
    for _ in range(120):
        now += dice.choice([1, 1, 1, 2, 4, 20])
        is_order = dice.random() < 0.55
        words = dice.choice(ORDERS if is_order else TALK).replace("@", dice.choice(NAMES))
        events.append(Tick(now))
        if is_order and dice.random() < 0.2:
            keyed = understand(words, NAMES)
            events += [keyed] if isinstance(keyed, Command) else []
        else:
            look = Pass(Span(now, now), (Guess("referee " * is_order + words, 1.0),))
            events.append(Heard(look, dice.choice([None, None, *options.players]), typed=True))
    return options, events


def essence(table):
    """Without the clocks, which an undo starts again."""
    round_ = table.round and (table.round.card, table.round.player, table.round.answers)
    masters = {key: (master.player, master.partner) for key, master in table.masters.items()}
    state = table.seats, table.drawer, table.drawn, table.cards, table.moose_rules, table.winners
    return msgpack.encode((state, round_, masters))


def saved_game(seed, path):
    options, events = new_game(seed)
    session = Session(Table.set_for(options), typed=True, journal=journal.Journal(path))
    session.open()
    session.send_all(events)
    return options, session.table


@settings(max_examples=25)
@given(seeds)
def test_an_absent_player_never_has_a_turn(seed):
    options, events = new_game(seed)
    referee = Referee(Table.set_for(options), typed=True)
    for event in events:
        present = referee.table.present
        good = [o for o in referee.step(event) if isinstance(o, Ruling) and o.verdict is Verdict.OK]
        table = referee.table
        assert {ruling.player for ruling in good} <= set(present)
        if table.present:
            assert table.drawer in table.present
            assert table.round is None or table.round.player in table.present


@settings(max_examples=25, derandomize=True)
@given(seeds)
def test_undo_restores_the_state(seed):
    options, events = new_game(seed)
    referee = Referee(Table.set_for(options), typed=True)
    for event in events:
        if (round_ := referee.table.round) and round_.quiet_at:  # a ruling that waits is a step too
            referee.step(Tick(round_.quiet_at + 0.01))
        if call := referee.table.night.call:
            referee.step(Tick(call.until + 0.01))
        if isinstance(event, Heard):  # and so is a clock that runs out first
            referee.step(Tick(event.span.start))
        before = essence(referee.table)
        referee.step(event)
        undoing = "undo" in (getattr(event, "verb", ""), *getattr(event, "text", "").split())
        if not isinstance(event, Tick) and not undoing and essence(referee.table) != before:
            referee.step(Command(Verb.UNDO))
            assert essence(referee.table) == before
            referee.step(event)


@settings(max_examples=15)
@given(seeds)
def test_listening_changes_nothing_and_every_utterance_is_explained(seed):
    options, events = new_game(seed)
    referee = Referee(Table.set_for(options), typed=True)
    for event in events:
        if isinstance(event, Heard):
            before = msgpack.encode(referee.table)
            choose(referee.listening(event))
            assert msgpack.encode(referee.table) == before
        traces = [one for one in referee.step(event) if isinstance(one, Trace)]
        assert bool(traces) == isinstance(event, Heard)
        assert all(trace.why.endswith(".") for trace in traces)


def test_each_game_of_a_night_has_its_own_journal():
    session = Session(Table.set_for(Options(players=NAMES)), journal=journal.Journal())
    bomb = Command(Verb.DRAW, card=CardKey.BOMB)
    session.send_all([bomb, Command(Verb.GAME_OVER), Command(Verb.PLAY_AGAIN), bomb, bomb])
    tables = [journal.restore(path)[0] for path in journal.folder().iterdir()]
    assert sorted((len(table.penalties), table.over) for table in tables) == [(1, True), (2, False)]


def test_the_journal_gives_back_the_game(tmp_path):
    for seed in range(5):
        _, played = saved_game(seed, path := tmp_path / f"{seed}.jsonl")
        assert essence(played) == essence(journal.restore(path)[0])


def test_a_torn_journal_resumes_and_is_written_on(tmp_path):
    path = tmp_path / "game.jsonl"
    table = Table.set_for(Options(players=NAMES))
    Session(table, journal=journal.Journal(path)).send_all(
        [Command(Verb.DRAW, card=CardKey.BOMB)] * 2
    )
    path.write_bytes(path.read_bytes()[:-40])
    table, _ = journal.restore(path)
    assert (table.paused, sum(table.cards.values()), table.drawer) == (True, 1, "Bob")
    Session(table, journal=journal.Journal(path)).send(Command(Verb.PENALTY, "Eve"))
    assert [foul.player for foul in journal.restore(path)[0].penalties] == ["Ann", "Eve"]


def test_a_journal_of_format_1_opens():
    table, rulings = journal.restore(Path(__file__).parent / "data/format-1.jsonl")
    assert (table.cards["Ann"], table.masters["echo"].word, len(rulings)) == (1, "pickle", 2)
    session = Session(table, typed=True)
    session.reopen()
    session.send_all([Command(Verb.RESUME), Command(Verb.ANSWER, text="apples")])
    assert (session.rulings[-1].player, session.rulings[-1].reason) == ("Ann", "repeat")
