"""What the referee needs to know about a spoken activity."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from referee.events import Line, Reason
from referee.rules.table import Answer, Options, Round
from referee.words import talk
from referee.words.finding import Fit


class Kind(Enum):
    TALK = auto()  # or noise: no turn
    PARTIAL = auto()  # the start of an answer
    LEGAL = auto()
    ARGUABLE = auto()  # for the table to decide
    FOUL = auto()
    UNCLEAR = auto()  # a turn, but nothing that was guessed


@dataclass(frozen=True)
class Reading:
    """What a text would mean, had it been said. `traits` say how likely that is beforehand."""

    text: str
    kind: Kind
    traits: dict[str, float] = field(default_factory=dict)
    reason: Reason | None = None
    why: Line | None = None
    earlier: Answer | None = None  # the answer that makes it a foul
    sure: float = 1.0  # that the earlier answer was as it was heard; else this one is legal
    skips: int = 0  # turns that it shows to have been missed, or imagined if negative


class Activity:
    """A round of one activity, as it stands. Never changes the round."""

    needs_topic = False
    said_in_parts = False  # a pause may fall inside an answer
    must_be_made_out = True  # or else the next turn tells what this one was
    clashes = Reason.REPEAT  # the foul that a challenge most likely means

    def __init__(self, round_: Round, options: Options) -> None:
        self.round, self.options = round_, options

    @property
    def seconds(self) -> float:
        return self.options.turn_seconds

    @property
    def examples(self) -> Sequence[str]:
        """Answers that show the first look what to expect. It may also hear them in a cough."""
        return ()

    @property
    def prompt(self) -> str:
        """Primes the first look."""
        return " ".join([self.plain_prompt, *(f"{example}," for example in self.examples)])

    @property
    def plain_prompt(self) -> str:
        """Primes a second look, on which a penalty may rest, and so suggests no answer."""
        return ""

    def parrots(self, text: str) -> bool:
        """Whether a guess is the prompt read back, and so says nothing of the speech."""
        return False

    @property
    def least(self) -> str:
        """Words that any answer must hold."""
        return ""

    def clean(self, text: str) -> str:
        """The part of an utterance that is the answer."""
        return talk.answer_in(text)

    def read(self, text: str, typed: bool) -> Reading:
        raise NotImplementedError

    def rivals(self, heard: Sequence[str]) -> list[str]:
        """Legal answers that sound like what was heard."""
        return []

    def repeats(self, earlier: str, new: str) -> Fit:
        return Fit.NO

    def keeps_step(self, answer: str) -> bool:
        """False if the answer itself suggests that a turn was missed or imagined."""
        return True

    def reverses(self, answer: str) -> bool:
        return False


def remark(text: str) -> Reading:
    return Reading(text, Kind.TALK, {"remark" if " " in text else "short_remark": 1})
