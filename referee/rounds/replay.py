"""Play a round again from one of its utterances, once the table has said what that really was.

Each utterance goes through the same search and the same policy as when it was first heard, at
its own time and with the same pauses. What the table decided is not heard again: an answer that
it allowed stands, and so does its own card.
"""

import math
from dataclasses import dataclass

from msgspec.structs import replace

from referee.decide import tracker
from referee.decide.tracker import Observation
from referee.events import Heard, Pass, Purpose, Reason, Ruling, Span, Spoke, Trace, Verdict
from referee.game.activity import Activity
from referee.game.state import Answer, Foul, Round, Table, Utterance
from referee.game.step import Step
from referee.rounds import rulings, turns
from referee.rounds.following import follow, retold


@dataclass(frozen=True)
class Record:
    """The round that is running, or that a card has just ended."""

    activity: Activity
    card: Foul | None
    said: list[Utterance]  # oldest first; one that has a `player` was a turn

    @classmethod
    def of(cls, activity: Activity, card: Foul | None) -> "Record":
        """A saved game, and the start of a long round, have their answers but no utterances."""
        round_ = activity.round
        logged = {one.number for one in round_.log}
        said = [_retyped(one) for one in round_.answers if one.number not in logged]
        players = {one.number: one.player for one in round_.answers}
        for one in round_.log:
            gave_up = card.player if card and card.span == one.span else None
            said.append(replace(one, player=players.get(one.number, gave_up)))
        if card and card.heard and card.player and all(one.span != card.span for one in said):
            said.append(typed(card.heard, card.span, card.player))
        return cls(activity, card, said)

    def due(self, place: int) -> str:
        """Whose turn it was at that utterance."""
        later = (one.player for one in self.said[place:] if one.player)
        return next(later, self.activity.round.player)


def typed(text: str, span: Span, player: str, number: int = 0) -> Utterance:
    """An answer in the table's own words."""
    heard = Heard(Pass.certain(span, text), typed=True)
    return Utterance(span, text, text, player, number=number, heard=heard, told=True)


def _retyped(answer: Answer) -> Utterance:
    return typed(answer.text, answer.span, answer.player, answer.number)


def replay(step: Step, record: Record, place: int, now: Utterance | None, player: str) -> None:
    """The utterance at `place` is `now`, and the turn was that player's. One may be added last."""
    table, round_, card = step.table, record.activity.round, record.card
    later = record.said[place + 1 :]
    if card:
        table.penalties.remove(card)
    # The card and the open question are withdrawn, so the referee may ask about either again.
    withdrawn = {foul.span for foul in (card, table.doubt and table.doubt.foul) if foul}
    later = [replace(one, asked=one.asked and one.span not in withdrawn) for one in later]
    old = _rewind(step, record, place)
    turns.give_turn(step, record.activity, player, table.now)
    # A card for no words, and one that the table gave for words, are events of their own.
    ruled_by_table = card is not None and (card.decided or not card.heard)
    about_it = card is not None and now is not None and card.span == now.span and now.told is False
    standing = card if ruled_by_table and not about_it else None
    if standing and now and (now.span == standing.span or now.span.start > standing.span.start):
        standing = standing if now.text == standing.heard else None
    quiet, held = Step(table, step.typed), len(table.penalties)
    present, round_.quiet_at = table.now, None
    for one in filter(None, (now, *later)):
        _fall_silent(quiet, record.activity, one.span.start)
        if table.round is round_:
            table.now = one.span.end
            _hear(quiet, record.activity, one, old.get(one.span), standing)
    _fall_silent(quiet, record.activity, math.inf)  # nobody played on
    table.now = present
    if standing and not standing.heard and (table.round or standing.reason is Reason.CALLED):
        due = standing.player if standing.reason is Reason.CALLED else round_.player
        quiet.penalise(replace(standing, player=due, ended=None))
    _unlearn(table, {one.text for one in old.values()} - {one.text for one in round_.answers})
    _announce(step, quiet, record, now, next(iter(table.penalties[held:]), None))


def _rewind(step: Step, record: Record, place: int) -> dict[Span, Answer]:
    """Returns the answers that it took away."""
    table, round_ = step.table, record.activity.round
    kept = sum(bool(one.player) for one in record.said[:place])
    round_.answers, gone = round_.answers[:kept], round_.answers[kept:]
    numbers = {one.number for one in record.said[:place]}
    ticks = {one.number: one.ticked for one in round_.log if one.number not in numbers}
    for one in gone:
        if one.allowed or (one.number not in ticks and one.verdict is Verdict.OK):
            ticks[one.number] = one.player
    round_.log = [one for one in round_.log if one.number in numbers]
    round_.direction = (-1) ** sum(record.activity.reverses(one.text) for one in round_.answers)
    for player in filter(None, ticks.values()):
        if table.accepted.get(player):
            table.accepted[player] -= 1
    step.move_on()
    table.round, table.last_round = round_, None
    return {one.span: one for one in gone}


def _unlearn(table: Table, never_said: set[str]) -> None:
    table.taught = [one for one in table.taught if one.answer not in never_said]
    table.kept = [one for one in table.kept if one in table.taught]


def _hear(
    step: Step, activity: Activity, said: Utterance, was: Answer | None, card: Foul | None
) -> None:
    round_, heard, number = activity.round, said.heard, activity.round.utterances + 1
    said = replace(said, ticked=None)
    rejected = card is not None and bool(card.heard) and card.span == said.span
    if said.told is False or heard is None:
        tracker.note(round_, replace(said, player=None, number=number))
    elif was and (rejected or (was.allowed and was.text == said.answer)):
        player = round_.player
        round_.answers = [*round_.answers, replace(was, player=player, number=number)]
        round_.direction *= -1 if activity.reverses(was.text) else 1
        tracker.note(round_, replace(said, player=player, number=number))
        turns.give_turn(step, activity, step.table.after(player, round_.direction), step.table.now)
        if card and rejected:
            step.penalise(replace(card, player=player, ended=None))
        else:
            step.accept(player, was.text, was.span)
    else:
        second = next(iter(heard.second_passes), None)
        seen = Observation(step.table, activity, heard, second, bool(said.told))
        follow(step, seen, seen.branches(), asked=said.asked)


def _fall_silent(step: Step, activity: Activity, until: float) -> None:
    round_ = activity.round
    if step.table.round is round_ and round_.quiet_at is not None and until > round_.quiet_at:
        step.table.now, round_.quiet_at = round_.quiet_at, None
        rulings.after_silence(step, activity)


def _announce(
    step: Step, quiet: Step, record: Record, now: Utterance | None, given: Foul | None
) -> None:
    """Only what has changed."""
    table, round_, card = step.table, record.activity.round, record.card
    step.out += [one for one in quiet.out if isinstance(one, Spoke)]
    _retell(step, record, round_, now)
    stands = card and given and (card.player, card.span) == (given.player, given.span)
    if card and given and stands:
        given.holder = card.holder
        step.say("card_stands", player=given.player, why=given.why)
        return
    if card:
        step.say("overruled", player=card.holder)
    if given:
        step.out.append(given.as_penalty)
        step.say("penalty", player=given.player, why=given.why)
    elif now:
        ticks = (one for one in quiet.out if isinstance(one, Ruling) and one.verdict is Verdict.OK)
        step.out += [one for one in ticks if one.span == now.span]
    if table.round is round_:
        doubt = step.close_doubt()
        if doubt and doubt.foul.ends_round:
            turns.start_turn(step, record.activity, table.now)
            step.doubt(doubt.kind, doubt.foul)
        else:
            table.doubt = doubt
            turns.give_turn(step, record.activity, round_.player, table.now)
            step.say("your_turn", player=round_.player)


def _retell(step: Step, record: Record, round_: Round, now: Utterance | None) -> None:
    was = {one.span: one.player for one in record.said}
    for one in round_.log:
        if now and one.span == now.span and one.player:
            why = f"The table's correction shows that it was the turn of {one.player}."
            step.out.append(Trace(one.span, now.text, one.player, Purpose.TURN, 1.0, why))
        elif was.get(one.span) != one.player:
            step.out.append(retold(one, "The table's correction shows"))
