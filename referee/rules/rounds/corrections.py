"""Ruling a round again, once the table has said what one of its utterances really was."""

from msgspec.structs import replace

from referee.decide.candidates import meaning_of
from referee.events import Reason, Span
from referee.game.activity import Activity, MeaningKind
from referee.game.state import Answer, Foul, Round, line
from referee.game.step import Step
from referee.rules.rounds import turns
from referee.rules.rounds.following import retold


def rule_again(
    step: Step,
    activity: Activity,
    answers: list[Answer],
    place: int,
    player: str,
    card: Foul | None,
) -> None:
    """`answers` are the round's as corrected, and from `place` on they go round from `player`.

    `card` is the penalty that had ended the round. It moves, goes back or stays.
    """
    table, round_ = step.table, activity.round
    if card:
        table.penalties.remove(card)
    step.move_on()
    table.round, round_.answers, round_.direction = round_, answers[:place], 1
    for earlier in round_.answers:
        round_.direction *= -1 if activity.reverses(earlier.text) else 1
    foul = None
    for number, answer in enumerate(answers[place:]):
        player = table.or_next(player, round_.direction)
        # An answer that the table has let pass is not blown for afterwards.
        open_to_ruling = number == 0 or (card is not None and card.span == answer.span)
        foul = _foul(activity, answer, player) if open_to_ruling else None
        if card and not foul and _still_holds(card, answer, round_.answers):
            foul = replace(card, player=player, holder=None, ended=None)
        round_.answers.append(replace(answer, player=player))
        round_.direction *= -1 if activity.reverses(answer.text) else 1
        player = table.after(player, round_.direction)
        if foul:
            break
    turns.give_turn(step, activity, player, table.now)
    _mend_log(step, round_)
    if card and not (foul and foul.player == card.player):
        step.say("overruled", player=card.holder)
    if foul and card and foul.player == card.player:
        foul.holder, foul.ended = card.holder, round_
        table.penalties.append(foul)
        step.end_round()
        step.say("card_stands", player=foul.player, why=foul.why)
    elif foul:
        step.penalise(foul)
    else:
        table.last_round = None
        step.say("your_turn", player=round_.player)


def missed_answer(step: Step, player: str, text: str) -> Answer:
    return Answer(player, text, Span(step.table.now, step.table.now), {text: 1.0})


def _foul(activity: Activity, answer: Answer, player: str) -> Foul | None:
    meaning = meaning_of(activity, answer.text)
    if meaning.kind is not MeaningKind.FOUL:
        return None
    why, earlier = meaning.why or line("rejected", answer=answer.text), meaning.earlier
    reason, clash = meaning.reason or Reason.CALLED, earlier.span if earlier else None
    return Foul(player, reason, why, answer.span, answer.text, clash, ends_round=True)


def _still_holds(card: Foul, answer: Answer, earlier: list[Answer]) -> bool:
    """A repeat was ruled on two hearings compared, which the words alone may not show again."""
    same = (card.span, card.heard) == (answer.span, answer.text) and card.reason is Reason.REPEAT
    return same and any(one.span == card.earlier and one.span.seconds for one in earlier)


def _mend_log(step: Step, round_: Round) -> None:
    players = {answer.number: answer.player for answer in round_.answers}
    for entry in round_.log:
        entry.ruled = entry.asked = True
        if players.get(entry.number) != entry.player:
            entry.player = players.get(entry.number)
            step.out.append(retold(entry, "The table's correction shows"))
