"""What every card may do: speak, rule, ask the table, penalise, and listen again."""

from typing import Literal

from referee.events import Heard, Line, Look, Output, Ruling, SecondLook, Span, Verdict
from referee.rules.table import Ask, Foul, Table, Wanted

ASK_S = {"retry": 8.0, "vote": 6.0, "challenge": 45.0, "confirm": 10.0, "who": 10.0, "antlers": 12}
WANTED_S = 8.0  # for the rest of a command that the referee asked for
AUDIO_GRACE_S = 0.15  # the ends of speech are found to about this, and the player gets the benefit


class ListenAgain(Exception):
    """Abandons a step. It is taken again once hearing has answered the request."""

    def __init__(self, request: SecondLook) -> None:
        self.request = request


class Game:
    """The table during one step, and what the step has put out so far."""

    def __init__(self, table: Table, heard: Heard | None = None) -> None:
        self.table = table
        self.out: list[Output] = []
        self._second_looks = heard.second_looks if heard else ()

    @property
    def instant(self) -> Span:
        return Span(self.table.now, self.table.now)

    def say(self, key: str, **facts: object) -> None:
        self.out.append(line(key, **facts))

    def ask_for(self, key: str, verb: str, words: str = "") -> None:
        """Say the line `key`, and take the reply as the end of a command that starts `words`."""
        self.table.wanted = Wanted(verb, words, self.table.now + WANTED_S)
        self.say(key)

    def second_look(self, span: Span, prompt: str, rivals: tuple[str, ...] = ()) -> Look:
        for look in self._second_looks:
            if look.span == span:
                return look
        raise ListenAgain(SecondLook(span, prompt, rivals))

    def accept(self, player: str, heard: str, span: Span) -> None:
        self.table.accepted[player] = self.table.accepted.get(player, 0) + 1
        self.out.append(Ruling(player, Verdict.OK, None, heard, span))

    def doubt(
        self, kind: Literal["retry", "vote", "challenge", "confirm", "who", "antlers"], foul: Foul
    ) -> None:
        self.table.ask = Ask(kind, foul, max(self.table.now, foul.span.end) + ASK_S[kind])
        self.out.append(Ruling(foul.player, Verdict.DOUBT, None, foul.heard, foul.span))
        self.out.append(line(kind, player=foul.player or "", heard=foul.heard, why=foul.why))

    def charge(self, foul: Foul, sure: bool = True) -> None:
        """A foul that the referee noticed itself: a penalty only if it can stand behind one."""
        if foul.player is None:
            self.doubt("who", foul)
        elif sure and not self.table.advising:
            self.penalise(foul)
        else:
            self.doubt("confirm", foul)

    def penalise(self, foul: Foul) -> None:
        table = self.table
        foul.holder = foul.player
        table.penalties.append(foul)
        self.out.append(Ruling(foul.player, Verdict.PENALTY, foul.reason, foul.heard, foul.span))
        self.out.append(line("penalty", player=foul.player, why=foul.why))
        if foul.discards:
            foul.discarded = table.masters.pop(foul.discards, None)
        if foul.ends_round and table.round:
            foul.ended = table.round
            self.end_round()

    def end_round(self) -> None:
        table, ended = self.table, self.table.round
        if ended is None:
            return
        ended.clock = ended.fragment = ended.hint_at = ended.called_at = None
        table.round, table.last_round = None, ended
        if table.ask and table.ask.foul.ends_round:
            table.ask = None


def line(key: str, **facts: object) -> Line:
    """A `why` that is itself a line is folded in, to be worded along with this one."""
    why = facts.pop("why", None)
    folded = {**why.facts, "why": why.key} if isinstance(why, Line) else {}
    return Line(key, folded | {name: str(fact) for name, fact in facts.items()})
