"""What passes between the parts of the referee. All times are seconds of audio."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from referee.terms import CardKey, Verb


class Verdict(StrEnum):
    OK = "ok"
    DOUBT = "doubt"
    PENALTY = "penalty"


class Reason(StrEnum):
    REPEAT = "repeat"
    NOT_IN_CATEGORY = "not_in_category"
    NO_RHYME = "no_rhyme"
    WRONG_LETTER = "wrong_letter"
    NOT_FULL_NAME = "not_full_name"
    STORY_MISMATCH = "story_mismatch"
    TIMEOUT = "timeout"
    GAVE_UP = "gave_up"
    ANSWERED_QUESTION = "answered_question"
    BANNED_WORD = "banned_word"
    BOMB = "bomb"
    CALLED = "called"


class Purpose(StrEnum):
    """What an utterance was taken for. Where it was two things, the earlier one names it."""

    COMMAND = "command"
    REPLY = "reply"  # to the referee
    ROLL_CALL = "roll_call"
    DRAW = "draw"
    TOPIC = "topic"
    TURN = "turn"
    PARTIAL = "partial"  # the start of a turn
    ECHO = "echo"
    CUE = "cue"  # for an echo
    BANNED_WORD = "banned_word"
    ANSWERED_QUESTION = "answered_question"
    QUESTION = "question"  # the Question Master's
    VERDICT = "verdict"  # the table's own
    TALK = "talk"


class Span(Struct, frozen=True):
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return self.end - self.start


class Guess(Struct, frozen=True):
    """One thing that may have been said. No text stands for a laugh, a cough or other noise."""

    text: str
    chance: float


class Pass(Struct, frozen=True):
    """One recogniser's guesses at a stretch of sound, best first. None, if it could not listen."""

    span: Span
    guesses: tuple[Guess, ...]
    second: bool = field(default=False, name="closer")  # by the larger model

    @classmethod
    def certain(cls, span: Span, text: str) -> "Pass":
        return cls(span, (Guess(text, 1.0),))


class Hint(Struct, frozen=True, omit_defaults=True):
    """What speech is likely to be about. Each engine words it in its own way, or ignores it."""

    topic: str = ""  # of which it names one
    rhymes_with: str = ""
    examples: tuple[str, ...] = ()  # of such answers
    story: tuple[str, ...] | None = None  # that it retells
    choosing: str = ""  # it states a "category" or a "word"
    players: tuple[str, ...] = ()  # it may be a command at their table
    calls: tuple[str, ...] = ()  # it is a command, perhaps one of these
    word: str = ""  # that it may hold
    listened_for: tuple[str, ...] = ()  # words that must not be dropped, nor suggested


class SecondPass(Struct, frozen=True):
    """The rules will not decide until this sound is heard again, with these rivals scored."""

    span: Span
    hint: Hint
    rivals: tuple[str, ...] = ()


# Into the rules


class Heard(Struct, frozen=True, tag="heard"):
    first: Pass = field(name="look")
    speaker: str | None = None  # only when the voice is known for sure
    typed: bool = False  # the words and their times are certain
    overlapped: bool = False  # spoken over the referee's own voice
    faint: bool = False  # much quieter than the players have been
    snr_db: float | None = None
    voiced: float = 1.0  # how much it sounded like speech to the detector
    dip: float | None = None  # a gap inside it, where one player may have followed another
    # The log odds that the voice is the same, for the start of each recent utterance, and for
    # each player whose voice has been learnt in play. Nothing, where it cannot tell.
    like_earlier: tuple[tuple[float, float], ...] = ()
    like_players: dict[str, float] = {}
    one_voice: float | None = None  # the same odds between its own halves, if it is a few words
    rising: float = 0.0  # the chance that its pitch ends as a question's does
    voice_s: float | None = None  # how much of it a voice can be learnt from, if that is known
    requests: tuple[SecondPass, ...] = ()
    second_passes: tuple[Pass, ...] = field(default=(), name="second_looks")  # one for each request

    def with_pass(self, request: SecondPass, again: Pass) -> "Heard":
        requests, passes = (*self.requests, request), (*self.second_passes, again)
        return replace(self, requests=requests, second_passes=passes)

    @property
    def span(self) -> Span:
        return self.first.span

    @property
    def text(self) -> str:
        return self.first.guesses[0].text if self.first.guesses else ""


class Command(Struct, frozen=True, tag="command"):
    """An order from the table, whether spoken, keyed or clicked. docs/playing.md has the verbs."""

    verb: Verb
    player: str | None = None
    text: str = ""
    card: CardKey = CardKey.NONE
    other: str | None = None  # a second player
    at: float | None = None  # the start of the utterance that it corrects, if not the latest
    answer: str = ""  # the drawer's own, in the same breath as the topic


class Tick(Struct, frozen=True, tag="tick"):
    """All speech begun before this time has been delivered."""

    at: float


class Hold(Struct, frozen=True, tag="hold"):
    """The clocks stood still: the referee was speaking, or the sound was lost."""

    span: Span
    deaf: bool = False


Event = Heard | Command | Tick | Hold


# Out of the rules


class Ruling(Struct, frozen=True):
    """The referee's decision on one turn, echo or foul."""

    player: str | None
    verdict: Verdict
    reason: Reason | None
    heard: str
    span: Span


class Line(Struct, frozen=True):
    """Something to say: a key of the wording table and the facts that fill it in."""

    key: str
    facts: dict[str, str] = {}


def line(key: str, **facts: object) -> Line:
    """A `why` that is itself a line is folded in, to be worded along with this one."""
    why = facts.pop("why", None)
    folded = {**why.facts, "why": why.key} if isinstance(why, Line) else {}
    if folded.get("why") == "repeat" and folded.get("first") == facts.get("player"):
        folded["why"] = "own_repeat"
    return Line(key, folded | {name: str(fact) for name, fact in facts.items()})


class Drawn(Struct, frozen=True):
    """The card in play and its drawer, as the referee now takes them to be."""

    card: CardKey
    player: str
    start: float  # of the speech that told it


class Score(Struct, frozen=True):
    cards: dict[str, int]
    out: tuple[str, ...]
    winners: tuple[str, ...]


class Replay(Struct, frozen=True):
    spans: tuple[Span, ...]


class Remember(Struct, frozen=True):
    """The table accepted an answer that the lexicons lack. No category means a famous name."""

    category: str | None
    answer: str


class Enrol(Struct, frozen=True):
    """This speech is a sample of this player's voice. No player: forget every voice."""

    player: str | None
    span: Span


class Spoke(Struct, frozen=True):
    """The turn order shows that this player said this. Their voice is learnt for the night."""

    player: str
    span: Span


class KeepVoices(Struct, frozen=True):
    """The table asks for the voices learnt in play to be stored."""


class Renamed(Struct, frozen=True):
    """A player's voice goes by another name from now on."""

    old: str
    new: str


class Unlearn(Struct, frozen=True):
    """The table no longer wants this kept."""

    lesson: Remember


class Trace(Struct, frozen=True):
    """What an utterance was taken for, and why. It is never saved."""

    span: Span
    text: str
    speaker: str | None
    purpose: Purpose
    chance: float
    why: str
    command: Command | None = None  # that it gave


class NewGame(Struct, frozen=True):
    """The table wants to play again."""


Lesson = Remember | Enrol | Spoke | KeepVoices | Renamed | Unlearn
Output = Ruling | Line | Score | Drawn | Replay | Lesson | SecondPass | Trace | NewGame


class Expectation(Struct, frozen=True):
    """What the rules tell hearing before each utterance."""

    hint: Hint = Hint()
    brisk: bool = False  # turns come quickly, so a short gap ends an utterance
    listened_for: tuple[str, ...] = ()
