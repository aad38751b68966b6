"""Speech that is no command: offered to the Moose Rules, the Master cards, and the activity."""

from statistics import median

from referee.events import Heard
from referee.rules import moose_rules, roll_call, spotting, topics, turns
from referee.rules.activities import SPOKEN
from referee.rules.activities.activity import Kind
from referee.rules.game import Game
from referee.rules.masters import echo, question
from referee.rules.table import Master, Round, Table
from referee.rules.weights import TOO_LOUD_DB

LOUDNESS_KEPT = 7  # utterances
LOUDNESS_NEEDED = 3  # before the room is judged
QUIETER_DB = 2.0  # by which the room must improve, so that the referee does not dither
LATE_ECHO_S = 5.0  # after its deadline, an echo is still no move in an activity


def hear(game: Game, heard: Heard) -> None:
    table, round_ = game.table, game.table.round
    if table.paused or (table.ask and table.ask.kind == "challenge"):
        if (owed := table.master("echo")) and owed.clock:  # an echo given now still counts
            echo.hear(game, owed, heard)
        return
    _mind_the_room(game, heard)
    if round_ and round_.card == roll_call.CARD:
        roll_call.hear(game, round_, heard)
        return
    if heard.speaker not in (None, *table.present) or _is_late_echo(table, heard):
        return
    listening = bool(table.master("question") or moose_rules.listened_for(table))
    is_move = listening and turns.is_move(game, heard)
    if not table.frozen:
        moose_rules.hear(game, heard, is_move)
    if table.winners or heard.speaker not in (None, *table.present):  # that was the seventh card
        return
    if asking := table.master("question"):
        question.hear(game, asking, heard, is_move)
    if (echoing := table.master("echo")) and _is_only_echo(game, echoing, heard):
        return
    if round_ and topics.is_awaited(round_):
        topics.hear(game, round_, heard)
    elif round_ and round_.card in SPOKEN and round_.player in table.present:
        turns.hear(game, round_, heard)


def _is_only_echo(game: Game, master: Master, heard: Heard) -> bool:
    """The echo word must cost no card in the activity, but may also be a good answer in it."""
    round_, was_owed = game.table.round, master.clock is not None
    bare = echo.hear(game, master, heard)
    if not round_ or round_.card not in SPOKEN or not (bare or was_owed != bool(master.clock)):
        return bare
    if bare and (was_owed or round_.player != master.player):
        return True
    if topics.is_awaited(round_) or (round_.card == "story" and not bare):
        return bare
    return not _is_good_answer(game, round_, heard)


def _is_good_answer(game: Game, round_: Round, heard: Heard) -> bool:
    activity = turns.activity_of(game, round_)
    reading = activity.read(activity.clean(heard.text), heard.typed)
    new = all(reading.text != answer.text for answer in round_.answers)
    return reading.kind is Kind.LEGAL and "unlisted" not in reading.traits and new


def _is_late_echo(table: Table, heard: Heard) -> bool:
    return any(
        foul.discards == "echo"
        and foul.discarded is not None
        and heard.span.start - foul.span.end < LATE_ECHO_S
        and heard.speaker in (None, foul.player)
        and len(heard.text.split()) <= len(foul.discarded.word.split()) + 1
        and spotting.times_sounded(foul.discarded.word, heard.text) > 0
        for foul in table.penalties[-1:]
    )


def _mind_the_room(game: Game, heard: Heard) -> None:
    table = game.table
    if heard.snr_db is None or heard.overlapped or heard.faint or not heard.text:
        return
    table.loudness = [*table.loudness, round(heard.snr_db, 1)][-LOUDNESS_KEPT:]
    too_loud = median(table.loudness) < TOO_LOUD_DB + QUIETER_DB * table.advising
    if len(table.loudness) >= LOUDNESS_NEEDED and too_loud != table.advising:
        table.advising = too_loud
        game.say("too_loud" if too_loud else "quiet_again")
