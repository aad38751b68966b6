"""Everything that is true of a game at one moment.

The state is plain data, so one encoding serves for undo and for the journal. What can be worked
out (cards held, who is out, who has won) is never stored, so an overrule need not repair it.
A `field(name=...)` keeps the name under which saved games hold that field.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from referee.events import Command, Heard, Line, Look, Reason, Remember, Span
from referee.terms import DECK, CardKey, Verb

OUT_AT = 7  # Penalty cards
FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
MOOSE_RULES_IN_PLAY = 2
ARGUING = 0.3  # objections. Set low: a clock that waits wrongs nobody
FIRST_NAMES = "first names"
LONGEST_NAME = 40  # characters


class Options(Struct, kw_only=True):
    """What the table agreed before the first card."""

    game: Literal["full", "categories", "rhyme", "story", "names", "echo"] = "full"
    players: list[str] = []
    topic: str = ""
    doubles: bool = False
    banned: list[str] = []
    rules: list[str] = []  # Moose Rules that no microphone can judge
    mode: Literal["elimination", "fewest"] = "elimination"
    turn_seconds: float = 15.0  # where the rulebook sets no limit; 0 for none
    strictness: Literal["lenient", "normal", "strict"] = "normal"
    children: list[str] = []  # their clocks run twice as long
    deal: bool = False  # the referee holds the deck
    seed: int = 0  # of its shuffle
    wait_for_call: bool = False  # a broken Moose Rule is only confirmed, never announced
    plain: bool = False  # one wording for each line, and no remarks
    no_hints: bool = False  # questions that would give a player an edge go unanswered


class Seat(Struct):
    name: str
    away: bool = False
    child: bool = False


class Clock(Struct):
    deadline: float
    limit: float
    warned: bool = False


class Answer(Struct):
    """A turn that was taken. `chances` holds what else it may have been."""

    player: str
    text: str
    span: Span
    chances: dict[str, float]
    looks: tuple[Look, ...] = ()  # none if it was typed
    doubted: bool = False
    number: int = 0  # of its utterance in the round
    legal: bool = True


class Utterance(Struct):
    """Speech in a round, kept in memory so that it can be read differently later."""

    span: Span
    text: str
    answer: str  # that it would be
    player: str | None  # whose turn it was taken for
    bare: bool = True  # it was that answer and no more
    number: int = 0
    ruled: bool = False  # or never to be ticked


class Account(Struct):
    """One way in which the round may have gone."""

    chance: float
    answers: list[Answer]
    player: str  # whose turn it is
    direction: int
    voices_tell: float  # the chance that the voices at this table tell its players apart


class Round(Struct):
    """An Activity or Action card being played."""

    card: CardKey
    player: str  # whose turn it is
    topic: str = ""
    other_topics: list[str] = []  # what a spoken topic may have been instead
    direction: int = 1
    answers: list[Answer] = []
    clock: Clock | None = None
    shaky: float = 0.0  # the chance that it is another player's turn
    unexplained: bool = False  # something in this turn may have been the answer
    partial_answer: Heard | None = field(default=None, name="fragment")  # awaiting its end
    lone_name: str = field(default="", name="hint")  # given where two are needed
    hint_at: float | None = None  # when to say so
    wins: list[str] = []  # Rock Paper Scissors
    contestants: list[str] = []
    spoken_s: float = 0.0  # roll call
    called_at: float | None = None  # a called penalty that the table may take for the round's end
    utterances: int = 0
    settled: int = 0  # so many of them are no longer in question
    log: list[Utterance] = []  # the latest
    accounts: list[Account] = []  # likeliest first; none while the fields above are certain
    suspicion: "Suspicion | None" = None
    objections: float = 0.0  # the chances that the lines of this turn were one, added up
    on_break: bool = False

    @property
    def arguing(self) -> bool:
        return self.objections > ARGUING

    @property
    def sure(self) -> float:
        return 1 - self.shaky


class Master(Struct):
    player: str
    word: str = ""  # to echo, the action to mimic, or the question last asked
    partner: str | None = None  # the echo or the mimic
    clock: Clock | None = None
    cue: Span | None = None  # the speech that started the clock
    sure: bool = True  # that the clock was rightly started, and nothing since has met it
    maybe_at: float | None = None  # when the word may have been said unnoticed


class MooseRule(Struct):
    text: str
    heard: bool = True


class Foul(Struct):
    """A foul, suspected or penalised, with what it takes to play it back or to take it back."""

    player: str | None
    reason: Reason
    why: Line
    span: Span
    heard: str = ""
    earlier: Span | None = None  # the answer that it clashes with
    ends_round: bool = False
    discards: CardKey = CardKey.NONE  # a Master card
    stolen_by: str | None = None  # the new Moose Master
    holder: str | None = None  # of the Penalty card
    ended: Round | None = None
    discarded: Master | None = None
    suspect: str | None = None  # the likeliest player, where the table is asked who it was


class Suspicion(Struct):
    """A foul if it was a turn at all. The whistle waits for what the table does next."""

    foul: Foul
    number: int  # of its utterance
    until: float
    turn: float = 1.0  # the chance that it was one, before the table reacted


class DoubtKind(StrEnum):
    """Each is also the key of the line that puts it to the table."""

    RETRY = "retry"  # it was not heard well enough
    VOTE = "vote"  # it was, but the point is arguable
    CHALLENGE = "challenge"
    CONFIRM = "confirm"  # a foul, that the referee cannot stand behind alone
    WHO = "who"
    ANTLERS = "antlers"


class Doubt(Struct):
    """A suspected foul that the table may settle. If nobody does, there was none."""

    kind: DoubtKind
    foul: Foul
    until: float


class AwaitedReply(Struct):
    """A command that lacked something, which the referee has asked for."""

    verb: Verb
    words: str  # that the reply completes
    until: float
    offered: Command | None = None  # or the whole command, which a yes confirms


class Table(Struct):
    options: Options
    seats: list[Seat]
    drawer: str
    moose_rules: list[MooseRule] = []
    round: Round | None = None
    last_round: Round | None = None
    masters: dict[CardKey, Master] = {}
    penalties: list[Foul] = []
    doubt: Doubt | None = field(default=None, name="ask")
    uncalled_foul: Foul | None = field(default=None, name="noticed")  # until somebody calls it
    card: CardKey = CardKey.NONE  # face up
    drawn: int = 0
    paused: bool = False
    over: bool = False  # by the table's word
    now: float = 0.0
    voices: list[str] = []  # the players whose voices are known
    learns_voices: bool = True  # not without the model for them
    accepted: dict[str, int] = {}  # good answers, for the awards
    unsaid: list[Line] = []
    unfinished_command: Heard | None = field(default=None, name="called")
    prompt_at: float | None = None  # when to tell its speaker to go on
    last_talk: Heard | None = None  # a "referee" straight after it may be its end
    command_before: Command | None = None  # that it then is, unless another follows
    loudness: list[float] = []  # of the latest speech over the room, in decibels
    advising: bool = False  # the room is too loud for penalties
    drew_last: str | None = None  # `drawer` follows from this, whoever comes and goes meanwhile
    earlier_uncalled: list[Foul] = field(default_factory=list, name="noticed_before")
    awaited_reply: AwaitedReply | None = field(default=None, name="wanted")
    suspended: Round | None = None  # for a roll call
    story: str = ""  # the last one finished
    taught: list[Remember] = []  # by the table in this game, so that an undo can unlearn it

    @classmethod
    def set_for(cls, options: Options) -> "Table":
        seats = [Seat(name, child=name in options.children) for name in options.players]
        rules = [MooseRule(text) for text in options.banned]
        rules += [MooseRule(text, heard=False) for text in options.rules]
        return cls(options, seats, seats[0].name, rules)

    def set_again(self) -> "Table":
        """For another game, with the seats and the Moose Rules as they are now."""
        options = replace(self.options, players=self.names, seed=(self.options.seed + 1) % 2**63)
        return Table(options, [*map(replace, self.seats)], self.seats[0].name, [*self.moose_rules])

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def cards(self) -> dict[str, int]:
        holders = [penalty.holder for penalty in self.penalties]
        return {name: holders.count(name) for name in self.names}

    @property
    def out(self) -> list[str]:
        eliminating = self.options.mode == "elimination"
        return [name for name, held in self.cards.items() if eliminating and held >= OUT_AT]

    @property
    def present(self) -> list[str]:
        out = self.out
        return [seat.name for seat in self.seats if not seat.away and seat.name not in out]

    @property
    def winners(self) -> list[str]:
        out = self.out
        left = {name: held for name, held in self.cards.items() if name not in out}
        here = {name: held for name, held in left.items() if not self.seat(name).away} or left
        if out and len(left) <= 2:
            return list(here)
        over = self.over or self.deck_is_done
        return [name for name in here if over and here[name] == min(here.values())]

    @property
    def deck_is_empty(self) -> bool:
        """An elimination game shuffles and goes on."""
        return self.options.mode == "fewest" and self.drawn >= len(DECK)

    @property
    def deck_is_done(self) -> bool:
        return self.deck_is_empty and not (self.round or self.doubt)

    @property
    def due_to_draw(self) -> str:
        if self.drew_last:
            return self.after(self.drew_last)
        return self.or_next(self.drawer if self.drawn else self.seats[0].name)

    @property
    def finished(self) -> bool:
        """Whether the game, or the one activity that was asked for, is over."""
        game = self.options.game
        return bool(self.winners) or not (game == "full" or self.round or game in self.masters)

    @property
    def deciding(self) -> bool:
        return self.doubt is not None and self.doubt.kind in (DoubtKind.VOTE, DoubtKind.CHALLENGE)

    @property
    def frozen(self) -> bool:
        """No clock runs."""
        return self.paused or self.deciding

    @property
    def stopped(self) -> bool:
        """Nor is any turn taken."""
        return self.paused or (self.doubt is not None and self.doubt.kind is DoubtKind.CHALLENGE)

    @property
    def clocks(self) -> list[Clock]:
        holders = [self.round, *self.masters.values()]
        return [holder.clock for holder in holders if holder and holder.clock]

    def seat(self, name: str) -> Seat:
        return self.seats[self.names.index(name)]

    def after(self, name: str, direction: int = 1) -> str:
        """The next player who is present."""
        names, present = self.names, self.present
        index = names.index(name) if name in names else -direction
        around = (
            names[(index + step * direction) % len(names)] for step in range(1, len(names) + 1)
        )
        return next((other for other in around if other in present), name)

    def seat_before(self, name: str) -> str:
        """Whether or not its player is present."""
        return self.names[self.names.index(name) - 1]

    def or_next(self, name: str, direction: int = 1) -> str:
        return name if name in self.present else self.after(name, direction)

    def master(self, card: CardKey) -> Master | None:
        """The card in play. It sleeps while its holder or their partner is away or out."""
        master, present = self.masters.get(card), self.present
        if master and master.player in present and master.partner in (None, *present):
            return master
        return None

    def clock_for(self, player: str, seconds: float, start: float) -> Clock | None:
        limit = seconds * (2 if self.seat(player).child else 1)
        return Clock(start + limit, limit) if limit else None


def line(key: str, **facts: object) -> Line:
    """A `why` that is itself a line is folded in, to be worded along with this one."""
    why = facts.pop("why", None)
    folded = {**why.facts, "why": why.key} if isinstance(why, Line) else {}
    if folded.get("why") == "repeat" and folded.get("first") == facts.get("player"):
        folded["why"] = "own_repeat"
    return Line(key, folded | {name: str(fact) for name, fact in facts.items()})
