"""The table says what an utterance really was, and the round is ruled again from there."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from referee.events import Command
from referee.rules.cards import deck
from referee.rules.command import Order, Rule, command
from referee.rules.rounds import corrections
from referee.rules.table.state import Answer, Foul, Utterance
from referee.rules.table.step import Step
from referee.rules.weighing.activity import Activity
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

    @property
    def answers(self) -> list[Answer]:
        """With a giving up, which may have been none."""
        answers, card = list(self.activity.round.answers), self.card
        unentered = card and card.heard and all(one.span != card.span for one in answers)
        if card and card.player and unentered:
            answers.append(Answer(card.player, card.heard, card.span, {card.heard: 1.0}))
        return answers

    def place_of(self, at: float | None, text: str = "") -> int | None:
        """Of the answer that starts then, or that holds these words, or else of the latest."""
        return _find(self.answers, at, text)

    def rule_again(self, step: Step, answers: list[Answer], place: int, player: str) -> None:
        corrections.rule_again(step, self.activity, answers, place, player, self.card)


@command(
    Verb.NOT_A_TURN,
    ("(that|it|TEXT) (wasn't|was not|isn't) (an answer|a turn)", "that was just talk"),
    ("that wasn't an answer", "grapes wasn't a turn"),
    CORRECTS,
    {"nothing_to_correct": "I have no such answer to correct."},
)
def not_a_turn(step: Step, order: Order) -> None:
    record = _record(step)
    place = record.place_of(order.command.at, order.command.text) if record else None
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
    record, told = _record(step), order.command
    talk = [one for one in record.activity.round.log if not one.player] if record else []
    found = _find(talk, told.at, told.text)
    if record is None or found is None:
        step.say("nothing_to_correct")
        return
    said, answers = talk[found], record.answers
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
    record, told, table = _record(step), order.command, step.table
    last = table.penalties[-1] if table.penalties else None
    place = record.place_of(told.at, told.text) if record else None
    answer = record.answers[place] if record and place is not None else None
    # A timeout or a banned word is no answer, so its card simply moves.
    later = last and (answer is None or last.span.start > answer.span.start)
    if last and later and told.at is None and not told.text:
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
    record, told = _record(step), order.command
    text = record.activity.clean(told.text) if record else ""
    if record is None or not text:
        step.say("nothing_to_correct")
        return
    answers, place = record.answers, record.place_of(told.at)
    if place is None or _went_unheard(record, told):
        player = told.player or record.activity.round.player
        place, answers = len(answers), [*answers, corrections.missed_answer(step, player, text)]
    else:
        answers[place] = replace(answers[place], text=text, chances={text: 1.0}, looks=())
        player = told.player or answers[place].player
    record.rule_again(step, answers, place, player)


def _went_unheard(record: Record, told: Command) -> bool:
    timed_out = record.card is not None and not record.card.heard
    due = record.card is None and told.player == record.activity.round.player
    return told.at is None and (timed_out or due)


def _record(step: Step) -> Record | None:
    table = step.table
    ending = (one for one in reversed(table.penalties) if one.ended and one.ends_round)
    card = None if table.round or table.over else next(ending, None)
    activity = deck.activity_of(table, card.ended if card else table.round)
    return Record(activity, card) if activity and not activity.awaits_topic else None


def _find(said: Sequence[Answer | Utterance], at: float | None, text: str) -> int | None:
    def is_meant(one: Answer | Utterance) -> bool:
        if at is not None:
            return abs(one.span.start - at) < SAME_MOMENT_S
        words, wanted = plain(one.text), plain(text)
        return not wanted or wanted.removesuffix("s") in words or distance(words, wanted) == 0

    return next((place for place in reversed(range(len(said))) if is_meant(said[place])), None)
