"""What cards and commands may do: speak, rule, ask the table, and penalise."""

from referee.events import Command, Output, Ruling, Span, Verdict, line
from referee.game.state import AwaitedReply, Doubt, DoubtKind, Foul, Table
from referee.terms import Verb

# How long the table has to settle each kind of doubt, in seconds. Set by judgement.
DOUBT_S = {
    DoubtKind.RETRY: 8.0,
    DoubtKind.VOTE: 6.0,
    DoubtKind.CHALLENGE: 45.0,
    DoubtKind.CONFIRM: 10.0,
    DoubtKind.WHO: 10.0,
    DoubtKind.ANTLERS: 12.0,
}
REPLY_S = 8.0  # for the rest of a command that the referee asked for
AUDIO_GRACE_S = 0.15  # the ends of speech are found to about this, and the player gets the benefit


class Step:
    """The table during one step, and what the step has put out so far.

    Every doubt is opened and closed here.
    """

    def __init__(self, table: Table, typed: bool = False) -> None:
        self.table, self.typed = table, typed
        self.grace_s = 0.0 if typed else AUDIO_GRACE_S  # after a deadline
        self.out: list[Output] = []
        self.undoable = False  # though it made no ruling
        self.undo = False  # the table asks for the last step back

    @property
    def instant(self) -> Span:
        return Span(self.table.now, self.table.now)

    def say(self, key: str, **facts: object) -> None:
        self.out.append(line(key, **facts))

    def ask_for(self, key: str, verb: Verb, words: str = "") -> None:
        """Say the line `key`, and take the reply as the end of a command that starts `words`."""
        self.table.awaited_reply = AwaitedReply(verb, words, self.table.now + REPLY_S)
        self.say(key)

    def offer(self, key: str, command: Command, **facts: object) -> None:
        """Say the line `key`, and obey the command at a yes, or at the name that it lacks."""
        self.table.awaited_reply = AwaitedReply(command.verb, "", self.table.now + REPLY_S, command)
        self.say(key, **facts)

    def accept(self, player: str, heard: str, span: Span) -> None:
        self.table.accepted[player] = self.table.accepted.get(player, 0) + 1
        self.out.append(Ruling(player, Verdict.OK, None, heard, span))

    def doubt(self, kind: DoubtKind, foul: Foul) -> None:
        self.out.append(Ruling(foul.player, Verdict.DOUBT, None, foul.heard, foul.span))
        self.put_to_the_table(kind, foul)

    def put_to_the_table(self, kind: DoubtKind, foul: Foul) -> None:
        self.open_doubt(kind, foul, max(self.table.now, foul.span.end))
        self.say(kind, player=foul.player or "", heard=foul.heard, why=foul.why)

    def open_doubt(self, kind: DoubtKind, foul: Foul, since: float) -> None:
        """With no ruling and no line."""
        self.table.doubt = Doubt(kind, foul, since + DOUBT_S[kind])

    def close_doubt(self) -> Doubt | None:
        doubt, self.table.doubt = self.table.doubt, None
        return doubt

    def move_on(self) -> None:
        """Play has gone past a doubt about the round, so the doubted answer stands."""
        if self.table.doubt and self.table.doubt.foul.ends_round:
            self.close_doubt()

    def charge(self, foul: Foul, sure: bool = True) -> None:
        """A foul that the referee noticed itself: a penalty only if it can stand behind one."""
        if foul.player is None:
            self.doubt(DoubtKind.WHO, foul)
        elif sure and not self.table.advising:
            self.penalise(foul)
        else:
            self.doubt(DoubtKind.CONFIRM, foul)

    def penalise(self, foul: Foul) -> None:
        table = self.table
        foul.holder = foul.player
        if table.penalties and (earlier := table.penalties[-1].ended):
            earlier.hypotheses = []  # they are large, and every step of undo holds a copy
        table.penalties.append(foul)
        self.out.append(foul.as_penalty)
        self.say("penalty", player=foul.player, why=foul.why)
        if foul.discards:
            foul.discarded = table.masters.pop(foul.discards, None)
        if foul.ends_round and table.round:
            foul.ended = table.round
            self.end_round()

    def end_round(self) -> None:
        table, ended = self.table, self.table.round
        if ended is None:
            return
        ended.clock = ended.hint_at = ended.called_at = ended.waits_until = ended.quiet_at = None
        table.round, table.last_round = None, ended
        self.move_on()
