"""The roll call: each player talks for a while, so that the referee learns the voice."""

import math

from referee.cards import deck
from referee.cards.card import Card
from referee.cards.showing import Button, Prompt
from referee.decide.reading import Listening, Reading, move, talk
from referee.events import Command, Enrol, Heard, KeepVoices, Purpose
from referee.game.command import Order, Rule, command
from referee.game.room import TOO_LOUD_DB
from referee.game.state import Round, Table
from referee.game.step import Step
from referee.terms import CardKey, Verb

ENOUGH_S = 10.0  # of speech, which takes about 15 s to say
WEAK_DB = TOO_LOUD_DB + 4
CLEAR_SHARE = 0.5  # of an utterance that must be clear voice, for all of it to count
MORE_AFTER_S, BEGIN_WITHIN_S = 3.5, 20.0  # of silence before a reminder; the opening line is long


class RollCall(Card):
    title = "Roll call"
    kind = "voices"
    icon = "M9 5c0-4 6-4 6 0v6c0 4-6 4-6 0zM5 11c0 9 14 9 14 0M12 18v4"
    lines = {
        "roll_call": (
            "Roll call. One at a time, from your seat, tell me about your day and then count, "
            "until I thank you. {player} first."
        ),
        "roll_call_next": "Now {player}, and then {left} more.",
        "roll_call_last": "Last, {player}.",
        "roll_call_more": "Keep talking, {player}. About {seconds} more seconds.",
        "roll_call_waiting": (
            "{player}, tell me about your day. Or say: referee, skip; or: skip the roll call."
        ),
        "roll_call_over": "That's the end of the roll call.",
        "voice_learnt": "Thank you, {player}.",
        "voice_weak": "Thank you, {player}. You are faint; come closer if you can.",
        "voices_forgotten": "I have forgotten your voices.",
    }
    has_turns = True

    def claim(self, listening: Listening) -> Reading | None:
        round_, heard = listening.table.round, listening.heard
        if not round_ or round_.card is not self.key or not listening.table.phase.takes_turns:
            return None
        if heard.overlapped or not heard.text:
            return talk("No voice can be learnt from this.")
        why = f"It is {round_.player}'s turn in the roll call."
        return Reading(
            Purpose.ROLL_CALL, why, (move(_take_sample, round_, heard),), speaker=round_.player
        )

    def run_clock(self, step: Step) -> None:
        round_ = step.table.round
        if not round_ or round_.hint_at is None or step.table.now < round_.hint_at:
            return
        round_.hint_at = None
        if round_.spoken_s:
            seconds = max(2, math.ceil(ENOUGH_S - round_.spoken_s))
            step.say("roll_call_more", player=round_.player, seconds=seconds)
        else:
            step.say("roll_call_waiting", player=round_.player)

    def skip(self, step: Step, round_: Round) -> None:
        _call_next(step, round_)

    def skip_absent(self, step: Step, round_: Round) -> None:
        _call_next(step, round_)

    def prompt(self, table: Table) -> Prompt | None:
        if not (round_ := table.round):
            return None
        player, after = round_.player, len(round_.contestants) - 1
        does = f"talks, then {after} more" if after else "talks last"
        task = "Tell me about your day and then count, until the bar is full"
        skip = Button(f"Skip {player}", Command(Verb.SKIP))
        buttons = skip, Button("Skip for all", Command(Verb.CALL_OFF))
        return Prompt(player, does, task, "", buttons, min(1.0, round_.spoken_s / ENOUGH_S))

    def can_catch(self, table: Table, player: str) -> bool:
        return False


def _take_sample(step: Step, round_: Round, heard: Heard) -> None:
    step.out.append(Enrol(round_.player, heard.span))
    clear_s = math.inf if heard.voice_s is None else heard.voice_s / CLEAR_SHARE
    round_.spoken_s += min(heard.span.end - heard.span.start, clear_s)
    round_.hint_at = heard.span.end + MORE_AFTER_S
    if round_.spoken_s >= ENOUGH_S:
        step.table.roll_called[round_.player] = True
        if round_.player not in step.table.voices:
            step.table.voices.append(round_.player)
        weak = heard.snr_db is not None and heard.snr_db < WEAK_DB
        step.say("voice_weak" if weak else "voice_learnt", player=round_.player)
        _call_next(step, round_)


@command(
    Verb.ROLL_CALL,
    ("[start|do] [a|the] (roll call|rollcall) [for PLAYER]", "learn our voices"),
    ("roll call", "roll call for Ann"),
    Rule.NOT_FOR_THE_ABSENT,
    {"vote_first": "First tell me if the answer counts."},
    in_place=lambda table, command: not table.challenged,
)
def begin(step: Step, order: Order) -> None:
    table, only = step.table, order.command.player
    waiting = [only] if only else table.present
    if not waiting or table.challenged:
        step.say("vote_first" if waiting else "too_few")
        return
    if table.round and table.round.card is not CardKey.ROLL_CALL:
        table.suspended, table.round.clock = table.round, None
    for master in table.masters.values():
        master.clock = None
    step.close_doubt()
    table.paused, table.roll_called = False, dict.fromkeys(waiting, False)
    table.round = Round(CardKey.ROLL_CALL, waiting[0], contestants=waiting)
    table.round.hint_at = table.now + BEGIN_WITHIN_S
    step.say("roll_call", player=waiting[0])


@command(
    Verb.CALL_OFF,
    (
        "(call off|cancel|stop|end|skip) [the] [whole] (roll call|rollcall)",
        "skip (everyone|everybody|[for] all)",
    ),
    ("call off the roll call",),
    lines={"no_roll_call": "There is no roll call.", "called_off": "The roll call is off."},
)
def call_off(step: Step, order: Order) -> None:
    if (round_ := step.table.round) and round_.card is CardKey.ROLL_CALL:
        _go_back(step)
        step.say("called_off")
    else:
        step.say("no_roll_call")


@command(
    Verb.KEEP_VOICES,
    ("(keep|save|remember) (our|the|all our) voices",),
    ("keep our voices",),
    Rule.AFTER_THE_GAME | Rule.NOT_UNDONE,
    {
        "voices_kept": "I'll know these voices next time: {names}.",
        "no_voices_kept": "I have no voices to keep. Play more rounds, or ask for a roll call.",
    },
)
def keep_voices(step: Step, order: Order) -> None:
    step.out.append(KeepVoices())  # the rules do not know whose, so the session replies


@command(
    Verb.FORGET,
    ("forget (our|the|all|all our|all the) voices",),
    ("forget our voices",),
    Rule.AFTER_THE_GAME | Rule.NOT_UNDONE | Rule.COSTLY,
)
def forget(step: Step, order: Order) -> None:
    step.table.voices, step.table.roll_called = [], {}
    step.out.append(Enrol(None, step.instant))
    step.say("voices_forgotten")


def outcome(table: Table, player: str) -> str | None:
    """How this player has fared in the latest roll call, if they were called."""
    if (learnt := table.roll_called.get(player)) is None:
        return None
    calling = (
        table.round.contestants if table.round and table.round.card is CardKey.ROLL_CALL else []
    )
    return "learnt" if learnt else "waiting" if player in calling else "skipped"


def _call_next(step: Step, round_: Round) -> None:
    table = step.table
    round_.contestants = [name for name in round_.contestants[1:] if name in table.present]
    if round_.contestants:
        round_.player, round_.spoken_s = round_.contestants[0], 0.0
        round_.hint_at, left = table.now + BEGIN_WITHIN_S, len(round_.contestants) - 1
        step.say("roll_call_next" if left else "roll_call_last", player=round_.player, left=left)
    else:
        _go_back(step)
        step.say("roll_call_over")


def _go_back(step: Step) -> None:
    table = step.table
    table.round, table.suspended = table.suspended, None
    if resumed := table.round:
        deck.restart_turn(step, resumed)
