"""Whose turn it is in a spoken round, and its clock."""

from referee.decide.candidates import meaning_of
from referee.game.activity import Activity, MeaningKind
from referee.game.state import Answer, Clock, Round
from referee.game.step import Step
from referee.rounds import rulings

# In seconds, set by judgement.
WARNING_S = 5.0  # before the clock runs out, or a third of a shorter one
LEAST_WARNING_S = 2.0  # any less is only a distraction
ABANDONED_S = 30.0  # with no answer after a called penalty, the table took the round to be over


def give_turn(step: Step, activity: Activity, player: str, start: float) -> None:
    """The table knows whose turn it is, or is about to be told, so the other hypotheses go."""
    round_ = activity.round
    round_.player = step.table.or_next(player, round_.direction)
    round_.hypotheses, round_.waits_until = [], None
    round_.settled = round_.utterances
    start_turn(step, activity, start)


def start_turn(step: Step, activity: Activity, start: float) -> None:
    round_ = activity.round
    round_.deaf = round_.arguing = round_.on_break = False
    round_.lone_name, round_.hint_at = "", None
    seconds = 0 if activity.awaits_topic or step.table.night_now.lost else activity.seconds
    round_.clock = step.table.clock_for(round_.player, seconds, start)


def open_with(step: Step, activity: Activity, text: str) -> None:
    """The first answer came in the same breath as the card."""
    round_, meaning = activity.round, meaning_of(activity, text)
    player = round_.player
    if meaning.kind is MeaningKind.LEGAL:
        round_.answers = [Answer(player, meaning.text, step.instant, {meaning.text: 1.0})]
        round_.direction *= -1 if activity.reverses(meaning.text) else 1
        step.accept(player, meaning.text, step.instant)
        player = step.table.after(player, round_.direction)
    give_turn(step, activity, player, step.table.now)


def take_a_break(step: Step, round_: Round) -> None:
    """Until somebody says to go on, or simply answers."""
    round_.clock, round_.on_break = None, True
    step.say("clock_stopped")


def hold_for_argument(round_: Round, at: float) -> None:
    """Each word of it winds the clock up again."""
    round_.arguing = True
    if clock := round_.clock:
        clock.deadline, clock.warned = max(clock.deadline, at + clock.limit), False


def run_clock(step: Step, activity: Activity) -> None:
    round_, now, since = activity.round, step.table.now, activity.round.called_at
    if round_.quiet_at is not None and now > round_.quiet_at:
        round_.quiet_at = None
        rulings.after_silence(step, activity)
    elif round_.waits_until is not None and now > round_.waits_until:
        rulings.decide(step, activity, may_wait=False)
    running = step.table.round is round_ and step.table.phase.runs_clocks
    if round_.waits_until is not None or not running:
        return
    if since is not None and (round_.clock or any(a.span.end > since for a in round_.answers)):
        round_.called_at = since = None
    if since is not None and now - since > ABANDONED_S:
        step.end_round()
        return
    if round_.player not in step.table.present:  # an echo may have just cost the seventh card
        return
    if round_.hint_at is not None and now > round_.hint_at:
        round_.hint_at = None
        step.say("hint", player=round_.player)
    if round_.clock and not round_.clock.warned:
        _warn(step, round_, round_.clock)
    if not round_.clock or now <= round_.clock.deadline + step.grace_s:
        return
    deadline, round_.clock = round_.clock.deadline, None  # asked once, the table is not nagged
    rulings.time_out(step, activity, deadline)


def _warn(step: Step, round_: Round, clock: Clock) -> None:
    left = min(WARNING_S, clock.limit / 3)
    if step.table.now <= clock.deadline - left:
        return
    clock.warned = True
    if round_.sure < rulings.NAMED:
        step.say("unsure_turn", player=round_.player)
    elif left >= LEAST_WARNING_S:
        step.say("time_warning", player=round_.player, seconds=round(left))
