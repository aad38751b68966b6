"""Following a round: the tick, the screen and the clock go by its likeliest account."""

from dataclasses import dataclass

from msgspec.structs import replace

from referee.events import Heard, Purpose, Reason, Spoke, Trace
from referee.rules.rounds import accounts, turns, whistle
from referee.rules.rounds.accounts import Branch
from referee.rules.table.state import Account, Round, Utterance
from referee.rules.table.step import Step
from referee.rules.weighing.activity import Activity, Meaning
from referee.rules.weighing.takes import Take
from referee.words import talk
from referee.words.roles import Role

LOGGED = 24  # utterances that can still be read differently
# Set by judgement.
LABELLED = 0.95  # the chance of a turn and its player, for the voice to be learnt from it
PAUSE_WITHIN_S = 6.0  # the longest pause inside one answer
HINT_AFTER_S = 1.2  # a surname may still be coming
ONE_NAME_S = 0.9  # longer speech that was heard as one name may have been two
PLAINLY = 0.55  # the chance of a line's role, for the clock to stop or start
OBJECTING = (Role.ARGUE, Role.BREAK, Role.CALL)


@dataclass(frozen=True)
class Follow:
    activity: Activity
    heard: Heard
    branches: list[Branch]
    take: Take  # after the likeliest answers so far
    again: bool = False  # a doubted answer, said once more
    unexplained: bool = False  # if it is talk, it may yet have been the answer

    def play(self, step: Step) -> None:
        activity, heard, round_ = self.activity, self.heard, self.activity.round
        if round_.player not in step.table.present:  # a banned word has cost the seventh card
            return
        number = round_.utterances = round_.utterances + 1
        strictness, before = step.table.options.strictness, _place(round_)
        suspicion = round_.suspicion
        turn = next((one.take for one in self.branches if one.take), self.take)
        text, fine = turn.meaning(strictness).text, turn.is_fine(strictness)
        adopt(round_, [one.account for one in self.branches])
        answer = accounts.answer_in(round_.accounts[0], number)
        player = answer.player if answer else None
        entry = Utterance(heard.span, heard.text, text, player, turn.put.bare, number, not fine)
        round_.log = [*round_.log, entry][-LOGGED:] if heard.text or answer else round_.log
        if _place(round_) != before or self.again:
            turns.start_turn(step, activity, heard.span.end)
        else:
            round_.unexplained |= self.unexplained
        if answer and round_.suspicion:
            whistle.settle(step, activity)
            if step.table.round is not round_ or step.table.doubt:
                return
        elif answer:
            step.move_on()
        else:
            self._heed_the_talk(step)
        self._catch_up(step)
        whistle.consider(step, activity, heard, self.branches, self.again)
        step.undoable |= _place(round_) != before or round_.suspicion not in (None, suspicion)
        lead = round_.accounts[0] if round_.accounts else None
        who = accounts.who_said(round_.accounts, number)
        if lead and player and not heard.typed and who[player] * lead.voices_tell > LABELLED:
            step.out.append(Spoke(player, heard.span))

    def _heed_the_talk(self, step: Step) -> None:
        roles, round_ = self.take.put.roles, self.activity.round
        if self.heard.faint or not self.heard.text:
            return
        worded = talk.asks_for_a_break(self.heard.text) and roles[Role.BREAK] > roles[Role.RESUME]
        if (worded or roles[Role.BREAK] > PLAINLY) and round_.clock:
            turns.take_a_break(step, round_)
        elif roles[Role.RESUME] > PLAINLY and round_.on_break:
            turns.start_turn(step, self.activity, self.heard.span.end)
            step.say("your_turn", player=round_.player)
        else:
            round_.objections += sum(roles[role] for role in OBJECTING)
            if round_.arguing:
                turns.hold_for_argument(round_, self.heard.span.end)

    def _catch_up(self, step: Step) -> None:
        """Tick what has turned out to be an answer, and explain what is now read differently."""
        round_ = self.activity.round
        for entry in round_.log:
            answer = accounts.answer_in(round_.accounts[0], entry.number)
            player = answer.player if answer else None
            if player != entry.player and entry.number > round_.settled:
                entry.player = player
                step.out.append(retold(entry, "What followed shows"))
        whistle.tick(step, round_)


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
class Drowned:
    """Speech that could not be made out under the referee's voice."""

    round: Round
    accounts: list[Account]
    unexplained: bool

    def play(self, step: Step) -> None:
        adopt(self.round, self.accounts)
        self.round.unexplained |= self.unexplained


def adopt(round_: Round, found: list[Account]) -> None:
    lead = found[0]
    round_.accounts, round_.answers = found, lead.answers
    round_.player, round_.direction = lead.player, lead.direction
    others = (one for one in found if one.player != lead.player)
    # If their musing was a wrong answer, the fault is still theirs.
    round_.shaky = sum(one.chance for one in others if not _ends_in_foul(one, lead.player))


def retold(entry: Utterance, because: str) -> Trace:
    purpose = Purpose.TURN if entry.player else Purpose.TALK
    why = f"{because} that it was {f'the turn of {entry.player}' if entry.player else 'no turn'}."
    return Trace(entry.span, entry.text, entry.player, purpose, 1.0, why)


def _ends_in_foul(account: Account, player: str) -> bool:
    return any(last.player == player and not last.legal for last in account.answers[-1:])


def _place(round_: Round) -> tuple[str, list[int]]:
    return round_.player, [answer.number for answer in round_.answers[-1:]]
