"""The rules as one machine: an event goes in, and rulings, lines and scores come out.

Speech is offered in a fixed order: as a command, to the Moose Rules, to the Master cards, and to
the activity. Before any event the clocks run up to the moment at which it began. Whatever wants
a second look abandons the step, which is then taken again from the same state.
"""

from collections import deque
from collections.abc import Sequence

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
from referee.rules import (
    cards,
    clocks,
    commands,
    endings,
    listening,
    moose_rules,
    orders,
    seating,
    topics,
    turns,
)
from referee.rules.activities import SPOKEN
from referee.rules.game import ASK_S, Game, ListenAgain
from referee.rules.masters import echo
from referee.rules.table import Master, Table

UNDO_DEPTH = 100
NOT_UNDONE = {"pause", "resume", "forget"}
# Not part of the game: they neither make a step worth undoing, nor go back with one.
SURROUNDINGS = ("now", "paused", "voices", "loudness", "advising", "called", "wanted", "unsaid")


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

    def reopen(self) -> None:
        """Carry on with a saved game. Nobody owes an echo from before, and the turn starts anew."""
        for holder in (self.table.round, *self.table.masters.values()):
            if holder:
                holder.clock = None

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
            clocks.hold(self.table, event)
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
        saved, before = msgpack.encode(table), endings.Before.of(table)
        game = Game(table, event if isinstance(event, Heard) else None)
        try:
            verb = self._act(game, event)
        except ListenAgain as again:
            self.table = msgpack.decode(saved, type=Table)
            return [again.request]
        if verb == "undo":
            self._undo(game)
        elif any(isinstance(one, Ruling) for one in game.out) or (
            verb and verb not in NOT_UNDONE and self._restored(saved) != table
        ):
            self._history.append(saved)
        seating.skip_the_absent(game)
        endings.announce(game, before)
        return self._in_good_time(game.out)

    def _act(self, game: Game, event: Heard | Command | Tick) -> str:
        """Returns the verb, if the event was a command or did the work of one."""
        if isinstance(event, Tick):
            clocks.run(game, event.at, self._typed)
            return ""
        if isinstance(event, Command):
            return self._obey(game, event, ())
        clocks.pass_time(self.table, event.span.end)
        understood = commands.hear(game, event)
        if isinstance(understood, tuple):
            return self._obey(game, *understood)
        if understood or self.finished:
            return ""
        round_ = self.table.round
        choosing = round_ is not None and topics.is_awaited(round_)
        listening.hear(game, event)
        return "topic" if choosing and round_ and round_.topic else ""

    def _obey(self, game: Game, command: Command, said: Sequence[Guess]) -> str:
        table, round_ = self.table, self.table.round
        table.wanted = None
        if command.verb == "answer" and round_ and round_.card in SPOKEN:
            look = Look(game.instant, (Guess(command.text, 1.0),))
            ask = table.ask
            player = ask.foul.player if ask and ask.kind == "retry" else round_.player
            table.paused = False
            listening.hear(game, Heard(look, command.player or player, typed=True))
        elif command.verb != "undo":
            orders.carry_out(game, command, said)
        return command.verb

    def _restored(self, saved: bytes) -> Table:
        table = msgpack.decode(saved, type=Table)
        for name in SURROUNDINGS:
            setattr(table, name, getattr(self.table, name))
        return table

    def _undo(self, game: Game) -> None:
        if not self._history:
            game.say("nothing_to_undo")
            return
        table = self.table = game.table = self._restored(self._history.pop())
        for master in table.masters.values():
            master.clock = None
        if table.ask:
            table.ask.until = table.now + ASK_S[table.ask.kind]
        game.say("undone")
        if table.round and table.round.card in SPOKEN:
            turns.give_turn(game, table.round, table.round.player, table.now)

    def _in_good_time(self, out: list[Output]) -> list[Output]:
        """Lines wait while an echo is due: the referee must not talk over it."""
        table = self.table
        master = table.master("echo")
        if master and master.clock and not table.frozen and not table.winners:
            table.unsaid += [one for one in out if isinstance(one, Line)]
            return [one for one in out if not isinstance(one, Line)]
        unsaid, table.unsaid = table.unsaid, []
        return [*unsaid, *out]
