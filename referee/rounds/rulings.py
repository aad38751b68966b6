"""Carry out the policy: tick, wait, ask or penalise.

Every turn is first entered as an answer and play moves on, whatever the verdict. A doubt that
nobody settles therefore needs no repair, and an overrule only has to reopen the round.
"""

from collections import Counter

from referee.decide import policy, search, tracker
from referee.decide.policy import WAIT_S, Action
from referee.events import Reason, Span, Verdict, line
from referee.game.activity import Activity
from referee.game.state import Answer, DoubtKind, Foul, Hypothesis, Round, Utterance
from referee.game.step import Step

NAMED = 0.8  # the chance at which a turn is ticked, or a player is named, without more ado
OPEN_S = 10.0  # for so long, what follows an answer may still show it to be a foul


def decide(step: Step, activity: Activity, may_wait: bool = True) -> None:
    """On every utterance that is still open, oldest first."""
    round_, table = activity.round, step.table
    round_.waits_until = None
    for entry in round_.log:
        if entry.number <= round_.settled or (entry.ruled and table.now > entry.span.end + OPEN_S):
            continue
        turns = _turns(round_, entry)
        guilty = _by_player([one for one in turns if one[1].verdict is Verdict.PENALTY])
        suspects = [one for one in turns if one[1].verdict is not Verdict.OK]
        until, latest = entry.span.end + WAIT_S, _is_latest(round_, entry)
        patient = may_wait and latest and table.now <= until and not entry.ruled
        guilt, suspicion = (
            max(guilty.values(), default=0.0) * step.table.in_step,
            sum(one[0] for one in suspects),
        )
        # A table that did not tell the referee its card will mostly call its own fouls too.
        question = policy.QUESTION if table.night_now.card_chance == 1 else policy.INTERRUPTION
        action = policy.choose(guilt, suspicion, table.options.strictness, patient, question)
        if action is Action.WAIT:
            round_.waits_until = until
            return
        if action is Action.PENALISE and not (entry.asked and table.advising):
            _penalise(step, activity, entry, max(guilty, key=guilty.__getitem__))
            return
        if action is Action.ASK and not entry.asked and (latest or suspicion > NAMED):
            _ask(step, activity, entry, turns)
        elif not entry.ruled and (answer := _answer(round_.hypotheses[0], entry)):
            # A tick cannot be taken back, so in a close case it too waits for what comes next.
            if patient and sum(one[0] for one in turns) < NAMED:
                round_.waits_until = until
            else:
                entry.ruled, entry.ticked = True, answer.player
                step.accept(answer.player, answer.text, answer.span)


def after_silence(step: Step, activity: Activity) -> None:
    """Nobody has played on or reacted, which tells something too."""
    round_ = activity.round
    if round_.hypotheses:
        _reweigh(step, round_, timed_out=False)
        before = round_.player
        tracker.adopt(round_, round_.hypotheses)
        if round_.clock and round_.player != before:
            since = round_.answers[-1].span.end if round_.answers else step.table.now
            round_.clock.deadline = max(round_.clock.deadline, since + round_.clock.limit)
    decide(step, activity, may_wait=False)


def time_out(step: Step, activity: Activity, deadline: float) -> None:
    round_ = activity.round
    due, since = round_.player, _latest(round_.answers)
    unheard = _reweigh(step, round_, timed_out=True)
    # Where the last turn was later, or was a foul, this clock means nothing.
    stuck = Counter[str]()
    for one, moved_on in zip(round_.hypotheses, unheard, strict=True):
        fouled = _latest(one.answers) > round_.settled and one.answers[-1].verdict is not Verdict.OK
        if fouled and one.answers[-1].player == due:
            stuck[due] += one.chance  # type: ignore[assignment]
        elif not (moved_on or fouled or _latest(one.answers) > since):
            stuck[one.player] += one.chance  # type: ignore[assignment]
    player, guilt = stuck.most_common(1)[0] if stuck else (due, 0.0)
    reason = Reason.NOT_FULL_NAME if round_.lone_name else Reason.TIMEOUT
    why, span = line(reason, answer=round_.lone_name), Span(deadline, deadline)
    foul = Foul(player, reason, why, span, round_.lone_name, ends_round=True)
    if not (round_.answers or round_.lone_name) and step.table.night_now.card_chance < 1:
        return  # the card is still being explained, or was only spoken of
    # Play has stopped, so even an unlikely timeout is worth a question.
    sure = (
        policy.choose(guilt * step.table.in_step, 1.0, step.table.options.strictness)
        is Action.PENALISE
    )
    round_.player = player
    step.charge(foul, sure and not round_.arguing)  # an objection may have meant a break


def _reweigh(step: Step, round_: Round, timed_out: bool) -> list[bool]:
    chances = [one.chance for one in tracker.hypotheses(round_)]
    options = tracker.silence(round_, timed_out)
    weights = search.weights(search.settings(step.typed))
    found = search.pruned(search.branches(chances, options, weights))
    round_.hypotheses = [tracker.after_silence(step.table, round_, branch) for branch in found]
    return [branch.best.outcome for branch in found]


def _penalise(step: Step, activity: Activity, entry: Utterance, player: str) -> None:
    round_ = activity.round
    lead, answer = next(
        (one, answer)
        for one in round_.hypotheses
        if (answer := _answer(one, entry))
        and (answer.player, answer.verdict) == (player, Verdict.PENALTY)
    )
    if player not in step.table.present:
        return
    entry.ruled = entry.asked = True
    foul = _foul(activity, answer)
    step.move_on()
    step.charge(foul)
    if foul.ended:  # leave the round as the penalty has it, in case it is overruled
        gave_up = foul.reason is Reason.GAVE_UP  # the turn is then still theirs
        round_.answers = lead.answers[: lead.answers.index(answer) + (not gave_up)]
        round_.player = player if gave_up else step.table.after(player, lead.direction)
        round_.direction, round_.hypotheses = lead.direction, []


def _ask(
    step: Step, activity: Activity, entry: Utterance, turns: list[tuple[float, Answer]]
) -> None:
    """About whatever is most in doubt: who it was, the words, the rule, or that it was a turn."""
    suspects = [one for one in turns if one[1].verdict is not Verdict.OK]
    answer, who = suspects[0][1], _by_player(suspects)
    foul, entry.ruled, entry.asked = _foul(activity, answer), True, True
    same = [(chance * one.chances.get(answer.text, 0), one.verdict) for chance, one in turns]
    doubts = {
        DoubtKind.RETRY: (sum(one[0] for one in turns) - sum(one[0] for one in same))
        * (not step.typed),
        DoubtKind.VOTE: sum(chance for chance, verdict in same if verdict is not Verdict.PENALTY),
        DoubtKind.CONFIRM: 1 - sum(one[0] for one in turns),
    }
    kind = max(doubts, key=doubts.__getitem__)
    if answer.why and max(who.values()) * step.table.in_step < NAMED * sum(who.values()):
        kind, foul.suspect, foul.player = DoubtKind.WHO, answer.player, None
    elif kind is DoubtKind.CONFIRM and not answer.why:
        kind = DoubtKind.RETRY
    elif kind is DoubtKind.VOTE and answer.earlier and answer.verdict is Verdict.PENALTY:
        kind = DoubtKind.CONFIRM  # it is the earlier answer that is in doubt
    if answer.player in step.table.present:
        step.doubt(kind, foul)


def _foul(activity: Activity, answer: Answer) -> Foul:
    reason, why = (
        answer.reason or activity.usual_foul,
        answer.why or line("rejected", answer=answer.text),
    )
    return Foul(
        answer.player, reason, why, answer.span, answer.text, answer.earlier, ends_round=True
    )


def _turns(round_: Round, entry: Utterance) -> list[tuple[float, Answer]]:
    """What it was, in each hypothesis that takes it for a turn."""
    return [(one.chance, answer) for one in round_.hypotheses if (answer := _answer(one, entry))]


def _answer(hypothesis: Hypothesis, entry: Utterance) -> Answer | None:
    return next((one for one in reversed(hypothesis.answers) if one.number == entry.number), None)


def _by_player(turns: list[tuple[float, Answer]]) -> dict[str, float]:
    return {a.player: sum(c for c, one in turns if one.player == a.player) for _, a in turns}


def _is_latest(round_: Round, entry: Utterance) -> bool:
    """Whether nobody is likely to have played since."""
    later = (one for one in round_.hypotheses if _latest(one.answers) > entry.number)
    return sum(one.chance for one in later) < NAMED


def _latest(answers: list[Answer]) -> int:
    return answers[-1].number if answers else 0
