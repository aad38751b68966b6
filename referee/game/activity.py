"""What the referee needs to know about a spoken activity."""

import dataclasses
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self

from msgspec.structs import replace

from referee.events import Hint, Line, Reason, Remember, line
from referee.game.state import Answer, Options, Round
from referee.words import stating, talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.line_model import Act

NAMING = re.compile(
    r"^(?:(?:the |my )?(?:category|topic|word) is|(?:words? that )?rhymes? with|rhyming with|name"
    r"|time(?= \w+$)) "  # the end of "Rhyme... Time"
)
AFTER_CARD = re.compile(r"^(?:with|of|on|for|and|about) ")


Features = Mapping[str, float]  # `decide/weights.toml` has a weight for each name
EVERYDAY_ZIPF = 4.5  # a word's rarity is counted from here
LEAST_SHARE = 0.003  # an earlier answer may always have been something that nobody guessed


class MeaningKind(Enum):
    PARTIAL = auto()  # the start of an answer
    LEGAL = auto()
    ARGUABLE = auto()  # for the table to decide
    FOUL = auto()


@dataclass(frozen=True)
class Meaning:
    """What a text would be as a turn. Its features say how likely such a turn is."""

    text: str
    kind: MeaningKind
    features: Features = field(default_factory=dict)  # with "listed", if a list vouches for it
    reason: Reason | None = None
    why: Line | None = None
    earlier: Answer | None = None  # the answer that makes it a foul
    skips: int = 0  # turns that it shows to have gone unheard
    recognised: bool = True  # else the text is only a stand-in

    def with_text(self, text: str) -> "Meaning":
        return dataclasses.replace(self, text=text)


def log_share(chance: float) -> float:
    return math.log(min(chance + LEAST_SHARE, 1.0))


class Activity:
    """A round of one activity, as it stands. Never changes the round."""

    chooses = ""  # what the drawer states first: a "category" or a "word"
    sample_topic = ""  # to build its indexes with
    suggestions: tuple[str, ...] = ()  # topics that it rules on well
    slow_to_index = False
    longest_listed = 0  # words, of an answer that is looked for inside a sentence
    act = Act.CATEGORIES  # the line model's game whose turns are worded most like its own
    cumulative = False  # each answer holds the last, so the next turn tells what this one was
    usual_foul = Reason.REPEAT  # the foul that a challenge most likely means

    def __init__(self, round_: Round, options: Options, taught: Sequence[Remember] = ()) -> None:
        self.round, self.options, self.taught = round_, options, taught

    def after(self, answers: list[Answer]) -> Self:
        """The same activity, on a copy of the round that has these answers."""
        return type(self)(replace(self.round, answers=answers), self.options, self.taught)

    @property
    def awaits_topic(self) -> bool:
        return bool(self.chooses) and not self.round.topic

    @property
    def letter(self) -> str:
        """The capital that the next answer must start with."""
        return ""

    @property
    def seconds(self) -> float:
        return self.options.turn_seconds

    @property
    def examples(self) -> Sequence[str]:
        """Answers that show the first pass what to expect. It may also hear them in a cough."""
        return ()

    @property
    def hint(self) -> Hint:
        """For the first pass."""
        if self.awaits_topic:
            return Hint(choosing=self.chooses)
        return replace(self.plain_hint, examples=tuple(self.examples))

    @property
    def plain_hint(self) -> Hint:
        """For a second pass, on which a penalty may rest, and so with no answer suggested."""
        return Hint(topic=self.round.topic)

    @property
    def required_words(self) -> str:
        """Words that any answer must hold."""
        return ""

    def clean(self, text: str) -> str:
        """The part of an utterance that is the answer."""
        return talk.answer_in(text)

    def meanings(self, text: str, typed: bool) -> list[Meaning]:
        """Each thing that it may be as a turn, leaving repeats aside."""
        raise NotImplementedError

    def group(self, meaning: Meaning) -> str:
        """The meanings of a group are put alike, so they share the weights of their phrasing."""
        if meaning.reason in (Reason.REPEAT, Reason.GAVE_UP):
            return "giving_up" if meaning.reason is Reason.GAVE_UP else "repeat"
        if meaning.kind in (MeaningKind.FOUL, MeaningKind.PARTIAL):
            name = "misfit" if meaning.kind is MeaningKind.FOUL else "begun"
        else:
            name = "listed" if "listed" in meaning.features else "unlisted"
        return f"story_{name}" if self.cumulative else f"{name}_answer"

    def rarity(self, name: str, text: str) -> dict[str, float]:
        """Recognisers favour common words, and so do players, each to their own degree."""
        rarity = EVERYDAY_ZIPF - zipf(text)
        return {f"{name}.rare": max(rarity, 0), f"{name}.common": max(-rarity, 0)}

    def stand_in(self, heard: str) -> str:
        """For an answer that was not made out."""
        return heard

    def is_listed(self, text: str) -> bool:
        """Whether a list vouches for just these words. It is asked of every run of words."""
        return False

    def rivals(self, heard: Sequence[str]) -> list[str]:
        """Legal answers that sound like what was heard."""
        return []

    def repeats(self, earlier: str, new: str) -> Fit:
        return Fit.NO

    def reverses(self, answer: str) -> bool:
        return False

    # Of an activity that `chooses`

    @classmethod
    def topic_in(cls, text: str) -> str:
        """The topic in what the drawer said, by its set phrases; nothing if it was a remark."""
        text = stating.without_sign_off(text, [])
        if named := cls.topic_named_in(text):
            return named
        said = talk.answer_in(text)
        topic = talk.answer_in(NAMING.sub("", said))
        return topic if topic != said or cls.is_topic(topic) else ""

    @classmethod
    def topic_named_in(cls, text: str) -> str:
        """A sure topic after "let's do" or its like, wherever in the sentence that is."""
        named = talk.answer_in(stating.named_in(text))
        return named if named and cls.is_sure_topic(named) else ""

    @classmethod
    def is_sure_topic(cls, text: str) -> bool:
        return False

    @classmethod
    def topic_after_card(cls, text: str) -> str:
        """The topic in the words that follow the card's name."""
        return cls.topic_in(AFTER_CARD.sub("", text))

    @classmethod
    def is_topic(cls, text: str) -> bool:
        return not talk.is_remark(text)

    def topic_odds(self, text: str) -> float:
        """How much likelier this topic is than others that sound like it."""
        return 1.0

    def is_another_topic(self, text: str) -> bool:
        """Whether this other hearing of the topic would make a different round."""
        return text != self.round.topic

    def opening_line(self) -> Line:
        return line("topic_begins", topic=self.round.topic, player=self.round.player)
