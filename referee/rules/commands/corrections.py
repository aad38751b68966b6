"""The table says what an utterance really was, and the round is ruled again from there."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from referee.events import Command
from referee.game.activity import Activity
from referee.game.state import Answer, Foul, Table, Utterance
from referee.game.step import Step
from referee.rules.cards import deck
from referee.rules.command import Order, Rule, command
from referee.rules.rounds import corrections
from referee.terms import Verb
from referee.words.sounds.likeness import distance
from referee.words.text import plain

SAME_MOMENT_S = 0.006  # the screen gives times to two decimals
CORRECTS = Rule.AFTER_THE_GAME | Rule.NOT_FOR_THE_ABSENT | Rule.COSTS_A_CARD


@dataclass(frozen=True)
class Record:
    """The round that is running, or that a penalty has just ended."""

    activity: Activity
    card: Foul | None
    doubted: Foul | None = None

    @property
    def answers(self) -> list[Answer]:
        """With a giving up, or words in doubt, which may have been none."""
        round_, foul = self.activity.round, self.card or self.doubted
        answers = list(round_.answers)
        if foul and foul.heard and all(one.span.start < foul.span.start for one in answers):
            player = foul.player if self.card and foul.player else round_.player
            answers.append(Answer(player, foul.heard, foul.span, {foul.heard: 1.0}))
        return answers

    def place_of(self, at: float | None, text: str = "") -> int | None:
        """Of the answer that starts then, or that holds these words, or else of the latest."""
        return _find(self.answers, at, text)

    def talk_with(self, text: str, at: float | None = None) -> Utterance | None:
        """The same, of what was taken for talk."""
        talk = [one for one in self.activity.round.log if not one.player and one.text]
        if at is None and not text:
            since = max((one.number for one in self.answers[:-1]), default=-1)
            talk = [one for one in talk if one.number > since]
        place = _find(talk, at, text)
        return None if place is None else talk[place]

    def rule_again(self, step: Step, answers: list[Answer], place: int, player: str) -> None:
        corrections.rule_again(step, self.activity, answers, place, player, self.card)


@command(
    Verb.NOT_A_TURN,
    ("(that|it|TEXT) (wasn't|was not|isn't) (an answer|a turn)", "that was just talk"),
    ("that wasn't an answer", "grapes wasn't a turn"),
    CORRECTS & ~Rule.COSTS_A_CARD,
    {"nothing_to_correct": "I have no such answer to correct."},
)
def not_a_turn(step: Step, order: Order) -> None:
    record = record_of(step.table)
    place = record.place_of(order.command.at, order.command.text) if record else None
    if record and place is None and record.card and record.card.heard and order.command.at is None:
        place = record.place_of(record.card.span.start)  # the referee had other words for it
    if record and _is_talk_already(record, order.command):
        record.rule_again(step, record.answers, len(record.answers), record.activity.round.player)
        return
    if record is None or place is None:
        step.say("nothing_to_correct")
        return
    answers = record.answers
    record.rule_again(step, answers, place, answers.pop(place).player)


@command(
    Verb.WAS_A_TURN,
    ("(that|it|TEXT) was (an answer|my answer|a turn)", "(that|it) was PLAYER answer"),
    ("that was an answer",),
    CORRECTS,
)
def was_a_turn(step: Step, order: Order) -> None:
    record, told = record_of(step.table), order.command
    said = record.talk_with(told.text, told.at) if record else None
    if record and not said and _went_unheard(record, told):  # the table vouches for it, unsaid
        player = told.player or record.activity.round.player
        corrections.rule_again(
            step,
            record.activity,
            record.answers,
            len(record.answers),
            step.table.after(player, record.activity.round.direction),
            record.card,
        )
        return
    if record is None or said is None:
        step.say("nothing_to_correct")
        return
    answers = record.answers
    place = sum(one.number < said.number for one in answers)
    due = answers[place].player if place < len(answers) else record.activity.round.player
    text = told.text or said.answer or plain(said.text)
    answers.insert(place, Answer(due, text, said.span, {text: 1.0}, number=said.number))
    record.rule_again(step, answers, place, told.player or due)


@command(
    Verb.SPOKE,
    ("(that|it) was PLAYER not OTHER", "(that|it) was PLAYER who said TEXT"),
    ("that was Cleo not Dev", "it was Dev who said kiwi"),
    CORRECTS | Rule.NEEDS_PLAYER,
)
def spoke(step: Step, order: Order) -> None:
    record, told, table = record_of(step.table), order.command, step.table
    last = table.penalties[-1] if table.penalties else None
    place = record.place_of(told.at, told.text) if record else None
    if record and told.other and told.at is None and not told.text:
        theirs = [n for n, one in enumerate(record.answers) if one.player == told.other]
        place = theirs[-1] if theirs else place
    answer = record.answers[place] if record and place is not None else None
    # A timeout or a banned word is no answer, so its card simply moves.
    later = last and (answer is None or last.span.start > answer.span.start)
    about_it = last and (not told.text or (place is None and not last.ended))
    if last and later and about_it and told.at is None and told.other in (None, last.player):
        table.penalties.pop()
        step.say("overruled", player=last.holder)
        step.penalise(replace(last, player=order.player, ends_round=False))
        table.penalties[-1].ends_round = last.ends_round
    elif record and place is not None:
        record.rule_again(step, record.answers, place, order.player)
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
    text = record.activity.clean(told.text) if record else ""
    if record is None or not text:
        step.say("nothing_to_correct")
        return
    answers, place = record.answers, record.place_of(told.at)
    theirs = [n for n, one in enumerate(answers) if one.player == told.player]
    if theirs and told.at is None and not record.card:  # others may have played since
        place = theirs[-1]
    if place is None or _went_unheard(record, told):
        player = told.player or record.activity.round.player
        place, answers = len(answers), [*answers, corrections.missed_answer(step, player, text)]
    else:
        answers[place] = replace(answers[place], text=text, chances={text: 1.0})
        player = told.player or answers[place].player
    record.rule_again(step, answers, place, player)


def _is_talk_already(record: Record, told: Command) -> bool:
    """The table cannot know that the referee let a stray word pass, and means that word."""
    talk, answers = record.talk_with(told.text), record.answers
    if record.card or told.at is not None or not talk:
        return False
    latest = all(one.span.start < talk.span.start for one in answers)
    return record.place_of(None, told.text) is None if told.text else latest and talk.bare


def _went_unheard(record: Record, told: Command) -> bool:
    timed_out = record.card is not None and not record.card.heard
    due = record.card is None and told.player == record.activity.round.player
    return told.at is None and (timed_out or due)


def record_of(table: Table) -> Record | None:
    ending = (one for one in reversed(table.penalties) if one.ended and one.ends_round)
    card = None if table.round or table.over else next(ending, None)
    activity = deck.activity_of(table, card.ended if card else table.round)
    doubted = table.doubt.foul if table.doubt and table.doubt.foul.ends_round else None
    return Record(activity, card, doubted) if activity and not activity.awaits_topic else None


def _find(said: Sequence[Answer | Utterance], at: float | None, text: str) -> int | None:
    def is_meant(one: Answer | Utterance) -> bool:
        if at is not None:
            return abs(one.span.start - at) < SAME_MOMENT_S
        words, wanted = plain(one.text), plain(text)
        return not wanted or wanted.removesuffix("s") in words or distance(words, wanted) == 0

    return next((place for place in reversed(range(len(said))) if is_meant(said[place])), None)
