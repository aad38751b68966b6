"""Everything that is true of a game at one moment.

The state is plain data, so one encoding serves for undo and for the journal. What can be worked
out (cards held, who is out, who has won) is never stored, so an overrule need not repair it.
A `field(name=...)` keeps the name under which saved games hold that field.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from referee.events import Command, Heard, Line, Reason, Remember, Ruling, Span, Verdict
from referee.game.phase import Phase
from referee.terms import DECK, CardKey, Verb

OUT_AT = 7  # Penalty cards
FEWEST_PLAYERS, MOST_PLAYERS = 2, 12
MOOSE_RULES_IN_PLAY = 2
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
    id: str = ""  # of its player, all night: the name that they came with, numbered if need be
    missed: int = 0  # of the game's `progress`, before they joined and while they were away
    away_since: int | None = None  # by the same count

    def __post_init__(self) -> None:
        self.id = self.id or self.name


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
    number: int = 0  # of its utterance in the round
    verdict: Verdict = Verdict.OK  # a doubt, if it is arguable or was not made out
    reason: Reason | None = None
    why: Line | None = None
    earlier: Span | None = None  # the answer that it clashes with
    clear: float = 1.0  # how sure the recogniser was of its words
    allowed: bool = False  # by the table, so it is never ruled on again


class Utterance(Struct):
    """Speech in a round, kept in memory so that it can be read differently later."""

    span: Span
    text: str
    answer: str  # that it would be
    player: str | None  # whose turn it was taken for
    bare: bool = True  # it was that answer and no more
    number: int = 0
    ruled: bool = False
    ticked: str | None = None  # the player who got the credit, whatever it later seemed to be
    asked: bool = False  # about, which the referee does only once
    heard: Heard | None = None  # with its second pass, so that a correction can replay it
    told: bool | None = None  # that it is an answer, or that it is none, by the table
    call: float = 0.0  # the chance that it calls a foul


class Hypothesis(Struct):
    """One way in which the round may have gone."""

    chance: float
    answers: list[Answer]
    player: str  # whose turn it is
    direction: int
    begun: Answer | None = None  # awaiting its end


class Round(Struct):
    """An Activity or Action card being played."""

    card: CardKey
    player: str  # whose turn it is
    topic: str = ""
    other_topics: list[str] = []  # what a spoken topic may have been instead
    direction: int = 1
    answers: list[Answer] = []
    clock: Clock | None = None
    deaf: bool = field(default=False, name="unexplained")  # speech in this turn may have been lost
    lone_name: str = field(default="", name="hint")  # given where two are needed
    hint_at: float | None = None  # when to say so
    wins: list[str] = []  # Rock Paper Scissors
    contestants: list[str] = []
    spoken_s: float = 0.0  # roll call
    called_at: float | None = None  # a called penalty that the table may take for the round's end
    utterances: int = 0
    settled: int = 0  # so many of them are no longer in question
    log: list[Utterance] = []  # the latest
    hypotheses: list[Hypothesis] = []  # likeliest first; none while the fields above are certain
    waits_until: float | None = None  # a ruling is pending on what the table does next
    quiet_at: float | None = None  # if nobody has spoken by then, that is evidence too
    arguing: bool = False
    on_break: bool = False

    @property
    def sure(self) -> float:
        """The chance that it is `player`'s turn."""
        return 1 - sum(one.chance for one in self.hypotheses if one.player != self.player)


class Cue(Struct):
    """A hypothesis about an echo: that it is owed for this speech, or that none is."""

    chance: float
    span: Span | None


class Master(Struct):
    player: str
    word: str = ""  # to echo, the action to mimic, or the question last asked
    partner: str | None = None  # the echo or the mimic
    clock: Clock | None = None
    cue: Span | None = None  # the speech that started the clock
    cues: list[Cue] = []  # likeliest first; none while the clock is certain
    deaf: bool = False  # speech may have been lost since the last cue
    weak: float = 0.0  # how weak the last speech was, against the room
    lapsed: float | None = None  # when the last clock ran out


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
    overheard: bool = False  # the table gave the card, without a word to the referee
    decided: bool = False  # by the table, so a correction does not rule on it again

    @property
    def as_penalty(self) -> Ruling:
        return Ruling(self.player, Verdict.PENALTY, self.reason, self.heard, self.span)

    @property
    def is_counted(self) -> bool:
        """Whether its player was known by nothing but whose turn it was."""
        return self.ends_round and not self.decided and self.reason is not Reason.CALLED


class DoubtKind(StrEnum):
    """Each is also the key of the line that puts it to the table."""

    RETRY = "retry"  # it was not heard well enough
    VOTE = "vote"  # it was, but the point is arguable
    CHALLENGE = "challenge"
    CONFIRM = "confirm"  # a foul, that the referee cannot stand behind alone
    WHO = "who"
    ANTLERS = "antlers"


VOTES = {DoubtKind.CHALLENGE: Phase.CHALLENGE, DoubtKind.VOTE: Phase.ARGUABLE}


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


class Call(Struct):
    """The table may have given a card, and has until then to say more."""

    span: Span
    until: float
    settings: tuple[str, ...]  # of the weights, for the line that was last heard


class Night(Struct):
    """What the referee has gathered from the talk since the last draw."""

    drawn: int = 0  # the number of that draw
    start: float = 0.0
    drawers: dict[str, float] = {}  # the chance that each player drew
    card_chance: float = 1.0
    missed: float = 0.0  # the chance that a draw has gone unnoticed since
    perhaps: float = 0.0  # or that the last few lines told of one, which the next may yet show
    pauses: int = 0  # in the talk, long enough to draw a card in
    other_title: bool = False  # another card has been named
    penalties: int = 0  # that were held before it
    replaced: Master | None = None  # by it
    lines: int = 0
    spoke_at: float = 0.0  # when the last of them ended
    evidence: dict[str, dict[str, float]] = {}  # against each player, which fades
    totals: dict[str, dict[str, float]] = {}  # the same, summed
    told: dict[str, float] = {}  # that each player is next
    titled: dict[str, float] = {}  # that each card was named
    announced: float = 0.0  # that the last line told somebody to go
    call: Call | None = None
    asked: list[str] = []  # about a call on them, which is done only once

    @property
    def sure(self) -> float:
        """Of the drawer, from whom unknown voices are counted."""
        return max(self.drawers.values(), default=1.0)

    @property
    def lost(self) -> bool:
        """The likeliest drawer is likelier wrong than right."""
        return self.sure < 0.5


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
    taught: list[Remember] = []  # answers that the table has allowed tonight
    kept: list[Remember] = []  # those of them that it asked to have in its own lexicons
    night: Night = field(default_factory=Night)
    left: list[Seat] = []  # of those who have played tonight, but are no longer at the table
    to_draw: list[str] = []  # in this lap of the table, if seats have changed during it
    roll_called: dict[str, bool] = {}  # whether each voice was learnt, until the next draw

    @classmethod
    def set_for(cls, options: Options) -> "Table":
        seats = [Seat(name, child=name in options.children) for name in options.players]
        rules = [MooseRule(text) for text in options.banned]
        rules += [MooseRule(text, heard=False) for text in options.rules]
        return cls(options, seats, seats[0].name, rules)

    def set_again(self) -> "Table":
        """For another game, with the seats and the Moose Rules as they are now."""
        options = replace(self.options, players=self.names, seed=(self.options.seed + 1) % 2**63)
        seats, left = (
            [replace(seat, missed=0, away_since=0) for seat in some]
            for some in (self.seats, self.left)
        )
        return Table(options, seats, seats[0].name, [*self.moose_rules], left=left)

    @property
    def everybody(self) -> list[Seat]:
        """No two have the same name, or the same id."""
        return [*self.seats, *self.left]

    @property
    def names_by_id(self) -> dict[str, str]:
        return {seat.id: seat.name for seat in self.everybody}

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
    def short_of_players(self) -> bool:
        """The game waits for somebody to come back, or to join."""
        return len(self.present) < FEWEST_PLAYERS and not self.winners

    @property
    def progress(self) -> int:
        """Cards drawn and Penalty cards given, since a table need not tell of its draws."""
        return self.drawn + len(self.penalties)

    def played(self, seat: Seat) -> int:
        """How much of that progress its player was there for."""
        since = seat.away_since if seat.away else None
        return (self.progress if since is None else since) - seat.missed

    @property
    def contenders(self) -> list[str]:
        """Who may win: those present who have played over half as much as any of them."""
        out = self.out
        names = self.present or [name for name in self.names if name not in out]
        played = {name: self.played(self.seat(name)) for name in names}
        most = max(played.values(), default=0)
        return [name for name in names if played[name] == most or 2 * played[name] > most]

    @property
    def leaders(self) -> list[str]:
        cards, contenders = self.cards, self.contenders
        fewest = min((cards[name] for name in contenders), default=0)
        return [name for name in contenders if cards[name] == fewest]

    @property
    def winners(self) -> list[str]:
        out = self.out
        if out and len(self.seats) - len(out) <= 2:
            return self.contenders
        return self.leaders if self.over or self.deck_is_done else []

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
            return self.draws_after(self.drew_last)
        return self.or_next(self.drawer if self.drawn else self.seats[0].name)

    @property
    def night_now(self) -> Night:
        """A correction or an undo is the table's word on the card and its drawer."""
        night, drawers = self.night, self.night.drawers
        in_step = not drawers or drawers.get(self.drew_last or "") == night.sure
        if night.drawn == self.drawn and in_step and {*drawers} <= {*self.names}:
            return night
        certain = {self.drew_last: 1.0} if self.drew_last in self.names and self.drew_last else {}
        return Night(self.drawn, self.now, certain, penalties=len(self.penalties))

    @property
    def in_step(self) -> float:
        """Unknown voices are counted round from the drawer, of whom the referee may be unsure."""
        return 1.0 if self.voices else self.night_now.sure

    @property
    def finished(self) -> bool:
        """Whether the game, or the one activity that was asked for, is over."""
        game = self.options.game
        return bool(self.winners) or not (game == "full" or self.round or game in self.masters)

    @property
    def phase(self) -> Phase:
        if self.winners:
            return Phase.OVER
        if self.paused:
            return Phase.PAUSED
        if self.short_of_players:
            return Phase.WAITING
        return VOTES.get(self.doubt.kind, Phase.PLAYING) if self.doubt else Phase.PLAYING

    @property
    def challenged(self) -> bool:
        """Whether a challenge is open, perhaps beneath a pause."""
        return self.doubt is not None and self.doubt.kind is DoubtKind.CHALLENGE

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

    def draws_after(self, name: str) -> str:
        """Clockwise, once a lap in which seats changed has been finished."""
        owed = self.to_draw if name == self.drew_last else []
        return next((one for one in self.present if one in owed), None) or self.after(name)

    def seats_from(self, one: str, other: str) -> int:
        """Clockwise, among those present."""
        present = self.present
        return present.index(self.or_next(other)) - present.index(self.or_next(one))

    def moved(self, name: str, seats: int) -> str:
        present = self.present
        return present[(present.index(self.or_next(name)) + seats) % len(present)]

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
