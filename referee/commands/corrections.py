"""The table says what an utterance really was, and the round is played again from there."""

from msgspec.structs import replace

from referee.cards import deck
from referee.events import Command
from referee.game.command import Order, Rule, command
from referee.game.state import Table, Utterance
from referee.game.step import Step
from referee.rounds.replay import Record, replay, typed
from referee.terms import Verb
from referee.words.sounds.likeness import distance
from referee.words.text import plain

SAME_MOMENT_S = 0.006  # the screen gives times to two decimals
CORRECTS = Rule.AFTER_THE_GAME | Rule.NOT_FOR_THE_ABSENT | Rule.COSTS_A_CARD


@command(
    Verb.NOT_A_TURN,
    ("(that|it|TEXT) (wasn't|was not|isn't) (an answer|a turn)", "that was just talk"),
    ("that wasn't an answer", "grapes wasn't a turn"),
    CORRECTS & ~Rule.COSTS_A_CARD,
    {"nothing_to_correct": "I have no such answer to correct."},
)
def not_a_turn(step: Step, order: Order) -> None:
    record, told = record_of(step.table), order.command
    place = _stray_word(record, told) if record else None
    if record and place is None:
        place = turn_at(record, told.at, told.text)
    if record and place is None and told.at is not None:  # it may since have come to seem talk
        place = talk_at(record, told.at)
    if record and place is None and record.card and record.card.heard and told.at is None:
        place = turn_at(record, record.card.span.start)  # the referee had other words for it
    if record is None or place is None:
        step.say("nothing_to_correct")
    else:
        replay(step, record, place, replace(record.said[place], told=False), record.due(place))


@command(
    Verb.WAS_A_TURN,
    ("(that|it|TEXT) was (an answer|my answer|a turn)", "(that|it) was PLAYER answer"),
    ("that was an answer",),
    CORRECTS,
)
def was_a_turn(step: Step, order: Order) -> None:
    record, told = record_of(step.table), order.command
    place = talk_at(record, told.at, told.text) if record else None
    if record and place is not None:
        said, player = record.said[place], told.player or record.due(place)
        now = typed(told.text, said.span, player) if told.text else replace(said, told=True)
        replay(step, record, place, _by_anybody(now), player)
    elif record and _went_unheard(record, told):  # the table vouches for it, unsaid
        round_ = record.activity.round
        after = step.table.after(told.player or round_.player, round_.direction)
        unsaid = Utterance(step.instant, "", "", None, told=False)
        replay(step, record, len(record.said), unsaid, after)
    else:
        step.say("nothing_to_correct")


@command(
    Verb.SPOKE,
    ("(that|it) was PLAYER not OTHER", "(that|it) was PLAYER who said TEXT"),
    ("that was Cleo not Dev", "it was Dev who said kiwi"),
    CORRECTS | Rule.NEEDS_PLAYER,
)
def spoke(step: Step, order: Order) -> None:
    record, told, table = record_of(step.table), order.command, step.table
    last = table.penalties[-1] if table.penalties else None
    place = turn_at(record, told.at, told.text) if record else None
    if record and told.other and told.at is None and not told.text:
        place = _last_by(record, told.other, place)
    answer = record.said[place] if record and place is not None else None
    # A timeout or a banned word is no answer, so its card simply moves.
    later = last and (answer is None or last.span.start > answer.span.start)
    about_it = last and (not told.text or (place is None and not last.ended))
    if last and later and about_it and told.at is None and told.other in (None, last.player):
        table.penalties.pop()
        step.say("overruled", player=last.holder)
        step.penalise(replace(last, player=order.player, ends_round=False))
        table.penalties[-1].ends_round = last.ends_round
    elif record and answer and place is not None:
        replay(step, record, place, _by_anybody(replace(answer, told=True)), order.player)
    else:
        step.say("nothing_to_correct")


@command(
    Verb.MISHEARD,
    ("[no] i said TEXT", "PLAYER (actually|really) said TEXT", "the answer was TEXT"),
    ("I said peach", "Bob actually said peach"),
    CORRECTS | Rule.NEEDS_TEXT,
)
def misheard(step: Step, order: Order) -> None:
    """Or not heard at all, if it comes from the player whose turn it is."""
    record, told = record_of(step.table), order.command
    if record is None or not record.activity.clean(told.text):
        step.say("nothing_to_correct")
        return
    place = turn_at(record, told.at)
    if told.at is not None and place is None:
        place = talk_at(record, told.at)
    elif told.at is None and not record.card:  # others may have played since
        place = _last_by(record, told.player, place)
    if place is None or _went_unheard(record, told):
        place, span = len(record.said), step.instant
    else:
        span = record.said[place].span
    player = told.player or record.due(place)
    replay(step, record, place, typed(told.text, span, player), player)


def record_of(table: Table) -> Record | None:
    ending = (one for one in reversed(table.penalties) if one.ended and one.ends_round)
    card = None if table.round or table.over else next(ending, None)
    activity = deck.activity_of(table, card.ended if card else table.round)
    return Record.of(activity, card) if activity and not activity.awaits_topic else None


def turn_at(record: Record, at: float | None, text: str = "") -> int | None:
    """The place of the turn that starts then, or that holds these words, or else of the latest."""
    doubted = [one.asked and one is record.said[-1] for one in record.said]
    turns = [n for n, one in enumerate(record.said) if one.player or (doubted[n] and at is None)]
    return _find(record, turns, at, text)


def talk_at(record: Record, at: float | None, text: str = "") -> int | None:
    """The same, of what was taken for talk."""
    turns = [n for n, one in enumerate(record.said) if one.player]
    since = max(turns[:-1], default=-1) if at is None and not text else -1
    talk = [n for n, one in enumerate(record.said) if not one.player and one.text and n > since]
    return _find(record, talk, at, text)


def _find(record: Record, places: list[int], at: float | None, text: str) -> int | None:
    def is_meant(one: Utterance) -> bool:
        if at is not None:
            return abs(one.span.start - at) < SAME_MOMENT_S
        wanted, forms = plain(text), (plain(one.text), plain(one.answer))
        return any(wanted.removesuffix("s") in form or not distance(form, wanted) for form in forms)

    return next((place for place in reversed(places) if is_meant(record.said[place])), None)


def _last_by(record: Record, player: str | None, otherwise: int | None) -> int | None:
    theirs = (n for n, one in enumerate(record.said) if player and one.player == player)
    return max(theirs, default=otherwise)


def _by_anybody(said: Utterance) -> Utterance:
    """The table's word on who spoke outranks the voice."""
    return replace(said, heard=said.heard and replace(said.heard, speaker=None))


def _stray_word(record: Record, told: Command) -> int | None:
    """The table cannot know that the referee let a stray word pass, and means that word."""
    place = talk_at(record, None, told.text)
    if record.card or told.at is not None or place is None:
        return None
    if told.text:
        return place if turn_at(record, None, told.text) is None else None
    latest = not any(one.player for one in record.said[place:])
    return place if latest and record.said[place].bare else None


def _went_unheard(record: Record, told: Command) -> bool:
    timed_out = record.card is not None and not record.card.heard
    due = record.card is None and told.player == record.activity.round.player
    return told.at is None and (timed_out or due)
