"""When a turn is blown for. That there was a foul is kept apart from whose it was.

Every turn is first entered as an answer and play moves on, whatever the verdict. A doubt that
nobody settles therefore needs no repair, and an overrule only has to reopen the round.
"""

from collections.abc import Sequence

from referee.events import Heard, Reason
from referee.rules.rounds import accounts
from referee.rules.rounds.accounts import Branch
from referee.rules.table.state import DoubtKind, Foul, Round, Suspicion, line
from referee.rules.table.step import Step
from referee.rules.weighing.activity import Activity, MeaningKind
from referee.rules.weighing.takes import Take
from referee.rules.weighing.thresholds import PENALTY

# Chances, set on the development rounds of docs/fairness.md.
BLAME = 0.85  # that it was this player, for them to be named
CLOCK_BLAME = 0.93  # the same for a timeout, which has no voice or words to go by
AT_ONCE = 0.93  # that a foul was meant as a turn, for the whistle not to wait
TICK = 0.85  # that a good answer was meant as a turn, for its tick not to wait
MEANT = 0.8  # and after the wait, for a penalty
WORTH_ASKING = 0.4  # and for a question
WORTH_WAITING = 0.05
BY_ITSELF = 0.6  # that it was a turn before the table reacted, for a penalty
PLAIN_TURN = 0.7  # that an unclear or arguable answer was a turn, for the table to be asked
VOTABLE = 0.6  # of having the words right, for the table to vote on them
WAIT_S = 3.0  # for the table to react, or to play on
RESTART_S = 0.7  # in which a player who broke off a word begins it again
SILENCE_ODDS = 2.0  # of a foul, when nobody plays on


def consider(
    step: Step, activity: Activity, heard: Heard, branches: Sequence[Branch], again: bool
) -> None:
    """The latest utterance, if anything may be wrong with it."""
    round_, strictness = activity.round, step.table.options.strictness
    turns = [(one.chance, one.take) for one in branches if one.take]
    turn = sum(chance for chance, _ in turns)
    if turn < WORTH_WAITING:
        return
    guilt = sum(chance * take.guilt for chance, take in turns) / turn
    if guilt >= PENALTY[strictness]:
        take = max(turns, key=lambda pair: pair[0] * pair[1].guilt)[1]
        foul = _foul(activity, heard, take, strictness)
        broken_off = not heard.typed and foul.reason in (Reason.NOT_IN_CATEGORY, Reason.NO_RHYME)
        blame = max(accounts.who_said(round_.accounts, round_.utterances).values())
        wait = WAIT_S if turn < AT_ONCE or blame < BLAME * turn else RESTART_S * broken_off
        earlier = round_.suspicion
        if earlier and sum(accounts.who_said(round_.accounts, earlier.number).values()) > turn:
            return
        round_.suspicion = Suspicion(foul, round_.utterances, heard.span.end + wait, turn)
        if not wait:
            settle(step, activity)
        return
    lead = branches[0]
    if not lead.take or lead.take.is_fine(strictness):
        return
    answer, take = lead.account.answers[-1], lead.take
    foul = _foul(activity, heard, take, strictness)
    foul.player = answer.player
    if take.guilt >= PENALTY[strictness] and turn >= PLAIN_TURN:  # but not in every account
        _put_to_the_table(step, round_, foul, round_.utterances, sure=False)
        return
    votable = take.arguable > 0.5 and answer.chances.get(answer.text, 0) > VOTABLE
    if turn < PLAIN_TURN:  # neither ticked nor asked about: the accounts keep it open
        return
    if again and not votable:  # once is enough
        step.accept(answer.player, answer.text, heard.span)
        return
    for account in round_.accounts:
        if doubted := accounts.answer_in(account, answer.number):
            doubted.doubted = True
    step.doubt(DoubtKind.VOTE if votable else DoubtKind.RETRY, foul)


def tick(step: Step, round_: Round, at_once: bool = False) -> None:
    """A tick cannot be taken back, so in a close case it too waits for what comes next."""
    for entry in round_.log:
        if entry.ruled or not round_.accounts:
            continue
        if answer := accounts.answer_in(round_.accounts[0], entry.number):
            turn = sum(accounts.who_said(round_.accounts, entry.number).values())
            waited = at_once or step.table.now > answer.span.end + WAIT_S
            if turn >= TICK or waited or answer is not round_.accounts[0].answers[-1]:
                entry.ruled = True
                step.accept(answer.player, answer.text, answer.span)


def settle(step: Step, activity: Activity, in_silence: bool = False) -> None:
    """The wait is over."""
    round_ = activity.round
    suspicion, round_.suspicion = round_.suspicion, None
    if suspicion is None:
        return
    turn = sum(accounts.who_said(round_.accounts, suspicion.number).values())
    if in_silence and suspicion.foul.reason is not Reason.GAVE_UP:  # or they are still thinking
        turn = turn * SILENCE_ODDS / (turn * SILENCE_ODDS + 1 - turn)
    if turn >= WORTH_ASKING:
        sure = turn >= MEANT and suspicion.turn >= BY_ITSELF
        _put_to_the_table(step, round_, suspicion.foul, suspicion.number, sure)


def _put_to_the_table(step: Step, round_: Round, foul: Foul, number: int, sure: bool) -> None:
    who = accounts.who_said(round_.accounts, number)
    foul.suspect = next(iter(who))
    foul.player = foul.suspect if who[foul.suspect] >= BLAME * sum(who.values()) else None
    if foul.suspect not in step.table.present:
        return
    step.charge(foul, sure)
    if foul.ended:
        _end_at(step, round_, foul, number)


def _end_at(step: Step, round_: Round, foul: Foul, number: int) -> None:
    """Leave the round as the penalty has it, in case it is overruled."""
    for account in round_.accounts:
        if (answer := accounts.answer_in(account, number)) and answer.player == foul.player:
            gave_up = foul.reason is Reason.GAVE_UP  # the turn is then still theirs
            round_.answers = account.answers[: account.answers.index(answer) + (not gave_up)]
            round_.direction = account.direction
            after = step.table.after(answer.player, account.direction)
            round_.player = answer.player if gave_up else after
            break
    round_.accounts = []


def _foul(activity: Activity, heard: Heard, take: Take, strictness: str) -> Foul:
    meaning, guilty = take.meaning(strictness), take.guilt >= PENALTY[strictness]
    suspect = meaning if guilty else take.evidence.best(MeaningKind.FOUL, MeaningKind.ARGUABLE)
    return Foul(
        None,
        suspect.reason or activity.usual_foul,
        suspect.why or line("rejected", answer=meaning.text),
        heard.span,
        heard.text if meaning.reason is Reason.GAVE_UP else meaning.text,
        earlier=suspect.earlier.span if suspect.earlier else None,
        ends_round=True,
    )
