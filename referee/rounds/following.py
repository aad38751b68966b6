"""Enter an utterance in its round. The turn and its clock follow the likeliest hypothesis."""

from msgspec.structs import replace

from referee.decide import tracker
from referee.decide.features import WORD_S
from referee.decide.policy import WAIT_S
from referee.decide.search import Branch
from referee.decide.tracker import PAUSE_WITHIN_S, Observation, Outcome, Role
from referee.events import Purpose, Reason, Span, Spoke, Trace
from referee.game.state import Answer, DoubtKind, Round, Utterance
from referee.game.step import Step
from referee.rounds import rulings, turns
from referee.words.line_model import Act

LABELLED = 0.95  # the chance of a turn and its player, for the voice to be learnt from it
DISPUTES = Act.ARGUE, Act.FOUL, Act.DENY, Act.PARDON
HINT_AFTER_S = 1.2  # a surname may still be coming


def follow(
    step: Step, seen: Observation, branches: list[Branch[Outcome]], asked: bool = False
) -> None:
    """In a replay, `asked` says that the referee has asked about this utterance already."""
    lead = branches[0].best.outcome
    activity, round_, heard = seen.activity, seen.round, seen.heard
    if round_.player not in step.table.present:  # a banned word has cost the seventh card
        return
    before, waited, answers = _place(round_), round_.waits_until, round_.answers
    tracker.adopt(round_, [*map(seen.hypothesis, branches)])
    tracker.note(round_, replace(seen.entry(branches), asked=asked))
    round_.quiet_at = heard.span.end + WAIT_S
    if lead.role is Role.AGAIN:
        _answer_the_retry(step, round_)
    elif lead.role is Role.TURN:
        step.move_on()
    if _place(round_) != before or lead.role is Role.AGAIN:
        turns.start_turn(step, activity, heard.span.end)
    if lead.role is Role.BEGUN and (begun := round_.hypotheses[0].begun):
        _await_the_rest(round_, begun, heard.span, heard.typed)
    elif lead.role is Role.TALK and (heard.overlapped or (heard.text and not heard.faint)):
        # An answer may be lost under the referee's own voice, or under a television.
        round_.deaf |= heard.span.seconds > (WORD_S if heard.overlapped else PAUSE_WITHIN_S)
        if heard.text:
            _heed_the_talk(step, seen)
    _retell(step, round_)
    theirs = (one for one in branches if one.best.outcome[:2] == (Role.TURN, lead.player))
    if not heard.typed and sum(one.chance for one in theirs) > LABELLED:
        step.out.append(Spoke(lead.player, heard.span))
    rulings.decide(step, activity)
    moved = _place(round_) != before or round_.answers != answers
    step.undoable |= moved or round_.waits_until not in (None, waited)


def _answer_the_retry(step: Step, round_: Round) -> None:
    """Its ruling is made anew, but the referee asks only once."""
    doubt = step.table.doubt
    if doubt and doubt.kind is DoubtKind.RETRY:
        step.close_doubt()
        next(one for one in round_.log if one.number == round_.answers[-1].number).ruled = False


def _heed_the_talk(step: Step, seen: Observation) -> None:
    acts, round_, end = seen.lines[0][0].acts, seen.round, seen.heard.span.end
    if acts[Act.BREAK] > max(0, acts[Act.RESUME]) and round_.clock:
        turns.take_a_break(step, round_)
    elif acts[Act.RESUME] > 0 and round_.on_break:
        turns.start_turn(step, seen.activity, end)
        step.say("your_turn", player=round_.player)
    elif round_.arguing or max(acts[act] for act in DISPUTES) > 0:
        turns.hold_for_argument(round_, end)


def _await_the_rest(round_: Round, begun: Answer, span: Span, typed: bool) -> None:
    finish_by: float | None = span.end + PAUSE_WITHIN_S
    if begun.reason is Reason.NOT_FULL_NAME:
        round_.hint_at = None if round_.lone_name else span.end + HINT_AFTER_S
        round_.lone_name, finish_by = begun.text, None if typed else round_.hint_at
    if round_.clock and finish_by:  # an answer that began in time may finish
        round_.clock.deadline = max(round_.clock.deadline, finish_by)


def _retell(step: Step, round_: Round) -> None:
    players = {answer.number: answer.player for answer in round_.answers}
    for entry in round_.log:
        if players.get(entry.number) != entry.player and entry.number > round_.settled:
            entry.player = players.get(entry.number)
            step.out.append(retold(entry, "What followed shows"))


def retold(entry: Utterance, because: str) -> Trace:
    purpose = Purpose.TURN if entry.player else Purpose.TALK
    why = f"{because} that it was {f'the turn of {entry.player}' if entry.player else 'no turn'}."
    return Trace(entry.span, entry.text, entry.player, purpose, 1.0, why)


def _place(round_: Round) -> tuple[str, list[int]]:
    return round_.player, [answer.number for answer in round_.answers[-1:]]
