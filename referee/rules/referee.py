"""The rules as one machine: an event goes in, and rulings, lines and scores come out.

Speech is offered in a fixed order: as a command, to the Moose Rules, to the Master cards, and to
the activity. Before any event the clocks run up to the moment at which it began. Whatever wants
a second look abandons the step, which is then taken again from the same state.
"""

from collections import deque
from collections.abc import Sequence
from statistics import median

from msgspec import msgpack

from referee.events import (
    Command,
    Event,
    Expectation,
    Guess,
    Heard,
    Hold,
    Line,
    Look,
    Output,
    Ruling,
    Tick,
)
from referee.rules import cards, commands, endings, moose_rules, orders, roll_call, topics, turns
from referee.rules.activities import SPOKEN
from referee.rules.game import Game, ListenAgain
from referee.rules.masters import copy_cat, echo, question
from referee.rules.table import Master, Table
from referee.rules.weights import TOO_LOUD_DB

UNDO_DEPTH = 100
FRESH_CLOCK_S = 2.0  # a clock this young starts again when the referee has finished speaking
LOUDNESS_KEPT = 7  # utterances
TIMED_MASTERS = {
    "echo": echo.run_clock,
    "question": question.run_clock,
    "copy_cat": copy_cat.run_clock,
}
CHANGES_NOTHING = {"score", "help", "rules", "whose_turn", "replay", "pause", "resume"}


class Referee:
    def __init__(self, table: Table, typed: bool = False) -> None:
        self.table = table
        self._typed = typed  # times are exact, so deadlines need no grace
        self._history: deque[bytes] = deque(maxlen=UNDO_DEPTH)

    @property
    def finished(self) -> bool:
        """Whether the game, or the one activity that was asked for, is over."""
        table, game = self.table, self.table.options.game
        running = game == "full" or table.round or game in table.masters
        return bool(table.winners) or not running

    def open(self) -> list[Output]:
        """Begin a new game."""
        table, game = self.table, Game(self.table)
        first, key, topic = table.drawer, table.options.game, table.options.topic
        if key == "full":
            game.say("welcome_dealing" if table.options.deal else "welcome", player=first)
        elif key == "echo":
            table.card, table.masters[key] = key, Master(first)
            cards.choose_for_master(game, key, topic, table.after(first))
        else:
            table.card = key
            cards.begin(game, key, first, [Guess(topic, 1.0)] if topic else [], first)
        return game.out

    def close(self) -> list[Output]:
        """The end of a recording, which is no timeout."""
        unsaid, self.table.unsaid = self.table.unsaid, []
        return [*unsaid, endings.score(self.table)]

    def expectation(self) -> Expectation:
        table = self.table
        round_, master = table.round, table.master("echo")
        words = (*moose_rules.listened_for(table), *([master.word] if master else []))
        if round_ and round_.card in SPOKEN and not table.paused:
            activity = turns.activity_of(Game(table), round_)
            if activity.needs_topic and not round_.topic:
                return Expectation(topics.PROMPTS[round_.card], False, words)
            return Expectation(activity.prompt, True, words)
        prompt = commands.prompt(table) if table.options.game == "full" or table.paused else ""
        if master and master.word:
            prompt = f"{prompt} {echo.prompt(master)}".strip()
        return Expectation(
            prompt, bool(master and master.clock) or table.options.game == "echo", words
        )

    def step(self, event: Event) -> list[Output]:
        """If the last output is a `SecondLook`, send the event again with that look added."""
        if isinstance(event, Hold):
            self._hold(event)
            return []
        if isinstance(event, Tick):
            return self._take(event)
        out = self._take(Tick(event.span.start)) if isinstance(event, Heard) else []
        return out + self._take(event)

    def _take(self, event: Heard | Command | Tick) -> list[Output]:
        table = self.table
        if isinstance(event, Tick) and not (
            table.clocks or table.ask or table.round or table.unsaid
        ):
            table.now = max(table.now, event.at)
            return []
        saved, before, playing = msgpack.encode(table), endings.score(table), table.round
        game = Game(table, event if isinstance(event, Heard) else None)
        try:
            verb = self._act(game, event)
        except ListenAgain as again:
            self.table = msgpack.decode(saved, type=Table)
            return [again.request]
        if verb == "undo":
            self._undo(game)
        elif any(isinstance(one, Ruling) for one in game.out) or (
            verb and verb not in CHANGES_NOTHING and self._changed(saved)
        ):
            self._history.append(saved)
        self._fill_empty_seat(game)
        endings.announce(game, before, playing)
        return self._in_good_time(game.out)

    def _act(self, game: Game, event: Heard | Command | Tick) -> str:
        """Returns the verb, if the event was a command."""
        if isinstance(event, Tick):
            self._run_clocks(game, event.at)
            return ""
        if isinstance(event, Command):
            return self._obey(game, event, ())
        self._pass_time(event.span.end)
        understood = commands.hear(game, event)
        if isinstance(understood, tuple):
            return self._obey(game, *understood)
        table = self.table
        challenged = table.ask is not None and table.ask.kind == "challenge"
        if not (understood or table.paused or challenged or self.finished):
            return self._listen(game, event)
        return ""

    def _obey(self, game: Game, command: Command, said: Sequence[Guess]) -> str:
        round_ = self.table.round
        if command.verb == "answer" and round_ and round_.card in SPOKEN:
            look = Look(game.instant, (Guess(command.text, 1.0),))
            ask = self.table.ask
            player = ask.foul.player if ask and ask.kind == "retry" else round_.player
            self._listen(game, Heard(look, command.player or player, typed=True))
        elif command.verb != "undo":
            orders.carry_out(game, command, said)
        return command.verb

    def _listen(self, game: Game, heard: Heard) -> str:
        table, round_ = self.table, self.table.round
        self._mind_the_room(game, heard)
        if round_ and round_.card == roll_call.CARD:
            roll_call.hear(game, round_, heard)
            return ""
        if heard.speaker not in (None, *table.present):
            return ""
        asking, echoing = table.master("question"), table.master("echo")
        listening = bool(asking or moose_rules.listened_for(table))
        is_move = listening and turns.is_move(game, heard)
        if not table.frozen:
            moose_rules.hear(game, heard, is_move)
        if asking:
            question.hear(game, asking, heard, is_move)
        if echoing and echo.hear(game, echoing, heard):
            return ""
        if round_ and round_.card in SPOKEN:
            if SPOKEN[round_.card].needs_topic and not round_.topic:
                topics.hear(game, round_, heard)
                return "topic"
            turns.hear(game, round_, heard)
        return ""

    def _mind_the_room(self, game: Game, heard: Heard) -> None:
        table = self.table
        if heard.snr_db is None or heard.overlapped or heard.faint or not heard.text:
            return
        table.loudness = [*table.loudness, round(heard.snr_db, 1)][-LOUDNESS_KEPT:]
        too_loud = median(table.loudness) < TOO_LOUD_DB + 2 * table.advising
        if len(table.loudness) >= 3 and too_loud != table.advising:
            table.advising = too_loud
            game.say("too_loud" if too_loud else "quiet_again")

    def _pass_time(self, now: float) -> None:
        table = self.table
        if table.frozen:
            for clock in table.clocks:
                clock.deadline += max(0.0, now - table.now)
        if table.paused and table.ask:
            table.ask.until += max(0.0, now - table.now)
        table.now = max(table.now, now)

    def _run_clocks(self, game: Game, now: float) -> None:
        table = self.table
        if table.ask and now > table.ask.until and not table.paused:
            self._pass_time(table.ask.until)
            ask, table.ask = table.ask, None
            if ask.kind == "challenge":
                game.say("challenge_lapsed")
        self._pass_time(now)
        if table.frozen or table.winners:
            return
        holders = [("", table.round), *((key, table.master(key)) for key in TIMED_MASTERS)]
        due = sorted((h.clock.deadline if h.clock else now, key) for key, h in holders if h)
        for _, key in due:
            if master := table.master(key):
                TIMED_MASTERS[key](game, master, now, self._typed)
            elif not key and table.round and table.round.card in SPOKEN:
                turns.run_clock(game, table.round, now, self._typed)

    def _hold(self, hold: Hold) -> None:
        table, length = self.table, hold.span.end - hold.span.start
        if table.ask and not table.paused:
            table.ask.until += length
        for clock in [] if table.frozen else table.clocks:
            fresh = hold.span.start - (clock.deadline - clock.limit) < FRESH_CLOCK_S
            clock.deadline = max(clock.deadline + length, (hold.span.end + clock.limit) * fresh)
        if hold.deaf:  # anything may have been said meanwhile
            for master in table.masters.values():
                master.sure, master.maybe_at = False, hold.span.end
            if table.round:
                table.round.unexplained = True
                table.round.shaky = float(bool(table.round.answers))

    def _changed(self, saved: bytes) -> bool:
        was = msgpack.decode(saved, type=Table)
        was.now, was.called, was.loudness = self.table.now, self.table.called, self.table.loudness
        return was != self.table

    def _undo(self, game: Game) -> None:
        if not self._history:
            game.say("nothing_to_undo")
            return
        was, table = self.table, msgpack.decode(self._history.pop(), type=Table)
        table.now, table.paused, table.voices = was.now, was.paused, was.voices
        table.called, table.unsaid = None, []
        for master in table.masters.values():
            master.clock = None
        if table.ask:
            table.ask.until = table.now + 10
        self.table = game.table = table
        game.say("undone")
        if table.round and table.round.card in SPOKEN:
            turns.give_turn(game, table.round, table.round.player, table.now)
            game.say("your_turn", player=table.round.player)

    def _fill_empty_seat(self, game: Game) -> None:
        table, round_ = game.table, game.table.round
        for key, master in table.masters.items():
            if master.clock and not table.master(key):
                master.clock = None
        if table.ask and table.ask.foul.player not in (None, *table.present):
            table.ask = None
        if round_ and round_.player not in table.present:
            if round_.card == roll_call.CARD:
                roll_call.call_next(game, round_)
            else:
                turns.give_turn(game, round_, round_.player, table.now)

    def _in_good_time(self, out: list[Output]) -> list[Output]:
        """Lines wait while an echo is due: the referee must not talk over it."""
        table = self.table
        master = table.master("echo")
        if master and master.clock and not table.frozen and not table.winners:
            table.unsaid += [one for one in out if isinstance(one, Line)]
            return [one for one in out if not isinstance(one, Line)]
        unsaid, table.unsaid = table.unsaid, []
        return [*unsaid, *out]
