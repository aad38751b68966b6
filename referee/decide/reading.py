"""What a listener is given, and what it offers in return."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Concatenate, ParamSpec

from referee.decide.tracker import Observation, Role
from referee.events import Command, Heard, Hint, Pass, Purpose, SecondPass, Span
from referee.game.activity import Activity
from referee.game.state import Table
from referee.game.step import Step

Move = Callable[[Step], None]  # a change to the table that an utterance calls for
Given = ParamSpec("Given")


def move(
    change: Callable[Concatenate[Step, Given], None], *given: Given.args, **named: Given.kwargs
) -> Move:
    """To be played once all the listening is done. A move never listens again."""
    return lambda step: change(step, *given, **named)


@dataclass(frozen=True)
class Reading:
    """One thing that an utterance may have been."""

    purpose: Purpose
    why: str  # a sentence for `--explain`; none for a reading that only keeps the books
    moves: tuple[Move, ...] = ()
    chance: float = 1.0
    speaker: str | None = None  # where the game tells, though the voice does not
    whole: bool = False  # it leaves nothing of the utterance for the activity
    parts: tuple[Heard, ...] = ()  # it was several utterances, each to be read in its turn
    command: Command | None = None  # that it gives
    unsure: bool = False  # it calls the referee, but with no command that is understood


class ListenAgain(Exception):
    """Abandons the listening. It is begun again once hearing has answered the request."""

    def __init__(self, request: SecondPass) -> None:
        self.request = request


@dataclass(frozen=True)
class Listening:
    """One utterance, and the table as it stood when that was said."""

    table: Table
    heard: Heard
    activity: Activity | None  # of the spoken round that is running
    told: bool = False  # it was entered as an answer, so it is one

    def second_pass(self, span: Span, hint: Hint, rivals: tuple[str, ...] = ()) -> Pass:
        request = SecondPass(span, hint, rivals)
        if request in self.heard.requests:
            return self.heard.second_passes[self.heard.requests.index(request)]
        raise ListenAgain(request)

    def fits(self, text: str) -> bool:
        """Whether these words are a listed answer in the round, and may be the turn."""
        activity = self.activity
        if not activity or activity.awaits_topic or not (answer := activity.clean(text)):
            return False
        story = activity.required_words
        meanings = activity.meanings(answer, self.heard.typed) if not activity.cumulative else []
        listed = any("listed" in one.features for one in meanings) or bool(
            story and answer.startswith(story)
        )
        return listed and self.heard.speaker in (None, activity.round.player)

    @cached_property
    def is_turn(self) -> bool:
        """Whether this is, on the face of it, the turn of the player whose turn it is."""
        activity = self.activity
        if not activity or self.heard.speaker not in (None, activity.round.player):
            return False
        if activity.awaits_topic:
            return True
        found = Observation(self.table, activity, self.heard, told=self.told).branches()
        return found[0].best.outcome.role is not Role.TALK


def talk(why: str, *moves: Move, chance: float = 1.0) -> Reading:
    return Reading(Purpose.TALK, why, moves, chance)
