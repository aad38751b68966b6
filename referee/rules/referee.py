"""The rules as one machine: an event goes in, and rulings, lines and scores come out.

Before any event the clocks run up to the moment at which it began. Speech is then read by the
listeners, which change nothing and may ask for a second pass. Only then are its moves played.
"""

from collections import deque
from collections.abc import Sequence

from msgspec import msgpack

from referee.cards import deck, moose_rules
from referee.commands import seating
from referee.commands.parser.wake_word import names_the_referee
from referee.commands.registry import obey
from referee.decide.reading import ListenAgain, Listening, Reading
from referee.events import (
    Command,
    Event,
    Expectation,
    Heard,
    Hint,
    Hold,
    Line,
    Output,
    Pass,
    Ruling,
    Tick,
    Verdict,
)
from referee.game import people, time
from referee.game.command import Order
from referee.game.state import DoubtKind, Table
from referee.game.step import Step
from referee.rules import clocks, endings
from referee.rules.listeners import choose, command, turn
from referee.terms import CardKey, Verb

UNDO_DEPTH = 100
TYPED_APART_S = 0.02  # the screen gives times to two decimals
# Not part of the game: they neither make a step worth undoing, nor go back with one.
SURROUNDINGS = (
    *("now", "paused", "voices", "loudness", "advising"),
    *("unfinished_command", "prompt_at", "last_talk", "command_before", "awaited_reply", "unsaid"),
    "night",
)


class Referee:
    def __init__(self, table: Table, typed: bool = False) -> None:
        self.table = table
        self._typed = typed  # times are exact, so deadlines need no grace
        self._history: deque[bytes] = deque(maxlen=UNDO_DEPTH)
        self._outgrown = False  # the earliest steps have left the history

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def open(self) -> list[Output]:
        """Begin a new game."""
        table, step, options = self.table, Step(self.table), self.table.options
        if options.game == "full":
            table.drawer = table.due_to_draw
            welcome = "welcome_dealing" if options.deal else "welcome"
            step.say(
                "waiting_for_players" if table.short_of_players else welcome, player=table.drawer
            )
        else:
            table.card = CardKey(options.game)
            deck.card(table.card).play_alone(step, table.due_to_draw, options.topic)
        for seat in table.seats:
            if seat.away:
                step.say("is_away", player=seat.name)
        return step.out

    def reopen(self) -> None:
        """Carry on with a saved game. Nobody owes an echo from before, and the turn starts anew."""
        for holder in (self.table.round, *self.table.masters.values()):
            if holder:
                holder.clock = None

    def close(self) -> list[Output]:
        """The end of a recording, which is no timeout."""
        if (round_ := self.table.round) and round_.quiet_at:  # nobody will play on
            round_.quiet_at = -1.0
        if call := self.table.night.call:
            call.until = -1.0
        out = self._stop_waiting() + (self._apply(Tick(self.table.now)) if call else [])
        unsaid, self.table.unsaid = self.table.unsaid, []
        return [*out, *unsaid, endings.score(self.table)]

    def expectation(self) -> Expectation:
        table, game = self.table, self.table.options.game
        hint = command.hint(table) if game == "full" or table.paused else Hint()
        for key in table.masters:
            hint = deck.card(key).hint(table, hint)
        words = (*moose_rules.listened_for(table), *filter(None, [hint.word]))
        if (activity := deck.activity_of(table, table.round)) and not table.paused:
            return Expectation(activity.hint, not activity.awaits_topic, words)
        lone_master = any(card.key == game for card in deck.masters())
        return Expectation(hint, deck.hushed(table) or lone_master, words)

    def step(self, event: Event) -> list[Output]:
        """If the last output is a `SecondPass`, send the event again with that pass added."""
        if isinstance(event, Hold):
            time.hold(self.table, event)
            return []
        if isinstance(event, Tick):
            return self._apply(event)
        if isinstance(event, Command):
            return self._stop_waiting() + self._apply(event)
        out = self._apply(Tick(event.span.start))
        if names_the_referee(event.text):
            out += self._stop_waiting()  # a command may be about it
        return out + self._apply(event)

    def _stop_waiting(self) -> list[Output]:
        """A ruling that was waiting for the table waits no longer."""
        round_ = self.table.round
        if not round_ or round_.waits_until is None:
            return []
        round_.waits_until = -1.0
        return self._apply(Tick(self.table.now))

    def listening(self, heard: Heard, told: bool = False) -> Listening:
        activity = deck.activity_of(self.table, self.table.round)
        return Listening(self.table, heard, activity, told)

    def _apply(self, event: Heard | Command | Tick) -> list[Output]:
        table = self.table
        if isinstance(event, Tick) and not (
            table.clocks
            or table.doubt
            or table.round
            or table.unsaid
            or table.prompt_at
            or table.night.call
        ):
            table.now = max(table.now, event.at)
            return []
        saved, before = msgpack.encode(table), endings.Before.of(table)
        step, waiting = Step(table, self._typed), bool(table.round and table.round.waits_until)
        try:
            self._act(step, event)
        except ListenAgain as again:
            self.table = msgpack.decode(saved, type=Table)
            return [again.request]
        verdicts = {one.verdict for one in step.out if isinstance(one, Ruling)}
        if step.undo:
            self._undo(step)
        elif isinstance(event, Tick) and (waiting or verdicts == {Verdict.OK}):
            pass  # a ruling that waited is one step with its utterance
        elif verdicts or (step.undoable and self._restored(saved) != table):
            self._outgrown |= len(self._history) == UNDO_DEPTH
            self._history.append(saved)
        seating.skip_the_absent(step)
        endings.announce(step, before)
        return self._defer_lines(step.out)

    def _act(self, step: Step, event: Heard | Command | Tick) -> None:
        table = step.table
        if isinstance(event, Tick):
            clocks.run(step, event.at)
        elif isinstance(event, Heard):
            time.pass_time(table, event.span.end)
            self._play(step, event, choose.choose(self.listening(event)))
        elif event.verb is Verb.ANSWER:
            self._take_typed(step, event)
        else:
            obey(step, Order(event))

    def _take_typed(self, step: Step, typed: Command) -> None:
        """A player's words: the turn in a spoken round, and otherwise whatever speech would be."""
        table, round_, doubt = step.table, step.table.round, step.table.doubt
        # Lines typed while the referee is behind must each have a moment of their own.
        time.pass_time(table, table.now + TYPED_APART_S)
        first, step.undoable = Pass.certain(step.instant, typed.text), True
        if round_ and deck.card(round_.card).activity:
            due = doubt.foul.player if doubt and doubt.kind is DoubtKind.RETRY else round_.player
            heard = Heard(first, typed.player or due, typed=True)
            table.paused, table.awaited_reply = False, None
            self._play(step, heard, list(choose.in_play(self.listening(heard, told=True))))
        else:
            heard = Heard(first, typed.player, typed=True)
            self._play(step, heard, choose.choose(self.listening(heard)))

    def _play(self, step: Step, heard: Heard, readings: Sequence[Reading]) -> None:
        table, were_out, winners = step.table, step.table.out, step.table.winners
        step.out.append(choose.trace(heard, readings))
        for reading in readings:
            for move in reading.moves:
                move(step)
            for part in reading.parts:
                if activity := (listening := self.listening(part)).activity:
                    self._play(step, part, [turn.one_turn(listening, activity)])
            if table.winners != winners or heard.speaker in {*table.out} - {*were_out}:
                return  # that was the seventh card

    def _restored(self, saved: bytes) -> Table:
        table = msgpack.decode(saved, type=Table)
        for name in SURROUNDINGS:
            setattr(table, name, getattr(self.table, name))
        return table

    def _undo(self, step: Step) -> None:
        if not self._history:
            step.say("undo_limit" if self._outgrown else "nothing_to_undo", steps=UNDO_DEPTH)
            return
        # What does not go back with an undo must still go by the earlier names.
        people.rename(self.table, msgpack.decode(self._history[-1], type=Table).names_by_id)
        held = [(one.player, one.span) for one in self.table.penalties]
        table = self.table = step.table = self._restored(self._history.pop())
        for master in table.masters.values():
            master.clock, master.cues = None, []
        if table.doubt:
            step.open_doubt(table.doubt.kind, table.doubt.foul, table.now)
        step.say("undone")
        for foul in (one for one in table.penalties if (one.player, one.span) not in held):
            step.say("card_stands", player=foul.holder, why=foul.why)
        if round_ := table.round:
            deck.restart_turn(step, round_)

    def _defer_lines(self, out: list[Output]) -> list[Output]:
        """Lines wait while an echo is due: the referee must not talk over it."""
        table = self.table
        if deck.hushed(table) and table.phase.runs_clocks:
            table.unsaid += [one for one in out if isinstance(one, Line)]
            return [one for one in out if not isinstance(one, Line)]
        unsaid, table.unsaid = table.unsaid, []
        return [*unsaid, *out]
