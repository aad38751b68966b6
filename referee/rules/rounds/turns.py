"""A spoken round, turn by turn: whose it is, the verdict, and the clock.

Every turn is first entered as an answer and play moves on, whatever the verdict. A doubt that
nobody settles therefore needs no repair, and an overrule only has to reopen the round.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.events import Guess, Heard, Look, Reason, Span
from referee.rules.table.state import Answer, DoubtKind, Foul, Round, line
from referee.rules.table.step import Step
from referee.rules.weighing.activity import Activity, Meaning, MeaningKind
from referee.rules.weighing.evidence import Evidence, certain
from referee.rules.weighing.thresholds import DOUBT, MUDDLED, PENALTY, SHAKY
from referee.words import talk

# These were set by judgement.
PAUSE_WITHIN_S = 6.0  # the longest pause inside one answer
HINT_AFTER_S = 1.2  # a surname may still be coming
ONE_NAME_S = 0.9  # longer speech that was heard as one name may have been two
VOTABLE = 0.6  # the chance of having the words right, for the table to vote on them
ABANDONED_S = 30.0  # with no answer after a called penalty, the table took the round to be over


def give_turn(step: Step, activity: Activity, player: str, start: float) -> None:
    round_ = activity.round
    round_.player = step.table.or_next(player, round_.direction)
    round_.unexplained, round_.partial_answer = False, None
    round_.lone_name, round_.hint_at = "", None
    seconds = 0 if activity.awaits_topic else activity.seconds
    round_.clock = step.table.clock_for(round_.player, seconds, start)


def open_with(step: Step, activity: Activity, text: str) -> None:
    """The first answer came in the same breath as the card."""
    give_turn(step, activity, activity.round.player, step.table.now)
    if (evidence := certain(activity, text)).chance(MeaningKind.LEGAL):
        heard = Heard(Look(step.instant, (Guess(text, 1.0),)), activity.round.player, typed=True)
        Turn(activity, heard, evidence, ()).play(step)


def run_clock(step: Step, activity: Activity) -> None:
    round_, now, since = activity.round, step.table.now, activity.round.called_at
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
    if not round_.clock or now <= round_.clock.deadline + step.grace_s:
        return
    span = Span(round_.clock.deadline, round_.clock.deadline)
    reason = Reason.NOT_FULL_NAME if round_.lone_name else Reason.TIMEOUT
    why = line(reason, answer=round_.lone_name)
    foul = Foul(round_.player, reason, why, span, round_.lone_name, ends_round=True)
    round_.clock = None  # asked once, the table is not nagged again
    step.charge(foul, sure=not round_.unexplained and round_.shaky < SHAKY)


@dataclass(frozen=True)
class Revised:
    """The round so far, as it looks after one more utterance."""

    round: Round
    draft: Round

    def play(self, step: Step) -> None:
        for name in ("player", "direction", "answers", "shaky", "unexplained"):
            setattr(self.round, name, getattr(self.draft, name))


@dataclass(frozen=True)
class Begun:
    """The start of an answer, awaiting its end."""

    round: Round
    heard: Heard
    meaning: Meaning

    def play(self, step: Step) -> None:
        round_, heard, span = self.round, self.heard, self.heard.span
        round_.partial_answer = replace(heard, second_looks=(), requests=())
        if self.meaning.reason is Reason.NOT_FULL_NAME:
            round_.hint_at = None if round_.lone_name else span.end + HINT_AFTER_S
            round_.lone_name = self.meaning.text
            round_.unexplained |= not heard.typed and span.end - span.start > ONE_NAME_S
            finish_by = round_.hint_at if not heard.typed else None
        else:
            round_.unexplained |= not heard.typed
            finish_by = span.end + PAUSE_WITHIN_S
        if round_.clock and finish_by:  # an answer that began in time may finish
            round_.clock.deadline = max(round_.clock.deadline, finish_by)


@dataclass(frozen=True)
class Turn:
    activity: Activity
    heard: Heard
    evidence: Evidence
    looks: tuple[Look, ...]
    again: bool = False  # a doubted answer, said once more

    def play(self, step: Step) -> None:
        activity, heard, evidence = self.activity, self.heard, self.evidence
        table, round_, strictness = step.table, activity.round, step.table.options.strictness
        player, kind = round_.player, MeaningKind
        if player not in table.present:  # a banned word in it has cost the seventh card
            return
        turn = 1 - evidence.chance(kind.TALK)
        guilty = evidence.chance(kind.FOUL) >= PENALTY[strictness]
        trouble = evidence.chance(kind.FOUL, kind.ARGUABLE)
        unclear = evidence.chance(kind.UNCLEAR) * (not activity.cumulative)
        fine = trouble < turn * DOUBT[strictness] and trouble + unclear < turn * MUDDLED
        suspect = evidence.best(kind.FOUL) if guilty else evidence.best(kind.FOUL, kind.ARGUABLE)
        spoken = (kind.LEGAL,) if fine else (kind.LEGAL, kind.ARGUABLE, kind.FOUL)
        understood = suspect if guilty else evidence.best(*spoken)
        text = understood.text
        if understood.skips:
            player = table.after(player, round_.direction * understood.skips)
        if heard.speaker == round_.player:
            player = round_.player
            round_.shaky = 0.0
        if not (fine or guilty or heard.typed or activity.keeps_step(text)):
            round_.shaky = max(round_.shaky, SHAKY)
        if fine and not (heard.typed or heard.speaker) and talk.is_interjection(text):
            round_.shaky = max(round_.shaky, SHAKY)  # "wait" rhymes, but may be no turn
        step.move_on()
        answer = Answer(player, text, heard.span, evidence.answers, self.looks)
        if suspect.reason is not Reason.GAVE_UP or not guilty:
            round_.answers.append(answer)
            round_.direction *= -1 if activity.reverses(text) else 1
            give_turn(step, activity, table.after(player, round_.direction), heard.span.end)
        if fine:
            step.accept(player, text, heard.span)
            return
        foul = Foul(
            player,
            suspect.reason or activity.usual_foul,
            suspect.why or line("rejected", answer=text),
            heard.span,
            text,
            earlier=suspect.earlier.span if suspect.earlier else None,
            ends_round=True,
        )
        if guilty:
            step.charge(foul, sure=round_.shaky < SHAKY)
        elif evidence.chance(kind.ARGUABLE) > turn / 2 and answer.chances.get(text, 0) > VOTABLE:
            answer.doubted = True
            step.doubt(DoubtKind.VOTE, foul)
        elif self.again:  # once is enough
            step.accept(player, text, heard.span)
        else:
            answer.doubted = True
            step.doubt(DoubtKind.RETRY, foul)
