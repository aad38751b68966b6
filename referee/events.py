"""What passes between the rooms of the referee. All times are seconds of audio."""

from enum import StrEnum

from msgspec import Struct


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


class Span(Struct, frozen=True):
    start: float
    end: float


class Guess(Struct, frozen=True):
    """One thing that may have been said. No text stands for a laugh, a cough or other noise."""

    text: str
    chance: float


class Look(Struct, frozen=True):
    """One recogniser's guesses at a stretch of sound, best first. None, if it could not look."""

    span: Span
    guesses: tuple[Guess, ...]
    closer: bool = False  # by the larger model


# Into the rules


class Heard(Struct, frozen=True, tag="heard"):
    look: Look
    speaker: str | None = None  # only when the voice is known for sure
    typed: bool = False  # the words and their times are certain
    overlapped: bool = False  # spoken over the referee's own voice
    faint: bool = False  # much quieter than the players have been
    snr_db: float | None = None
    voiced: float = 1.0  # how much it sounded like speech to the detector
    dip: float | None = None  # a gap inside it, where one player may have followed another
    second_looks: tuple[Look, ...] = ()  # the answers to `SecondLook`

    @property
    def span(self) -> Span:
        return self.look.span

    @property
    def text(self) -> str:
        return self.look.guesses[0].text if self.look.guesses else ""


class Command(Struct, frozen=True, tag="command"):
    """An order from the table, whether spoken, keyed or clicked. docs/playing.md has the verbs."""

    verb: str
    player: str | None = None
    text: str = ""
    card: str = ""
    other: str | None = None  # a second player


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


class SecondLook(Struct, frozen=True):
    """The rules will not decide until this sound is heard again, with these rivals scored."""

    span: Span
    prompt: str
    rivals: tuple[str, ...] = ()


Output = Ruling | Line | Score | Replay | Remember | Enrol | SecondLook


class Expectation(Struct, frozen=True):
    """What the rules tell hearing before each utterance."""

    prompt: str = ""
    brisk: bool = False  # turns come quickly, so a short gap ends an utterance
    listened_for: tuple[str, ...] = ()
