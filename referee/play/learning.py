"""What the rules teach the referee in play: answers that the table accepted, and voices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from referee.audio import Samples
from referee.events import Calibration, Enrol, Lesson, Look, Remember, SecondLook, Span, Unlearn
from referee.words.categories import lookup
from referee.words.names import famous

if TYPE_CHECKING:
    from referee.hearing.speakers.voices import Voices


class Hearing(Protocol):
    """What a session asks of the ear, or of a replay that stands in for it."""

    voices: "Voices"

    @property
    def calibration(self) -> Calibration: ...
    def look_again(self, request: SecondLook) -> Look: ...
    def sound(self, span: Span) -> Samples: ...
    def unknown_words(self, words: Sequence[str]) -> list[str]: ...


class NewWords:
    """The user's own lexicons. An undo takes out only what this night put in."""

    def __init__(self) -> None:
        self._written: set[Remember] = set()

    def learn(self, lesson: Remember | Unlearn) -> None:
        """Raises OSError or InputError."""
        if isinstance(lesson, Remember):
            if _remember(lesson):
                self._written.add(lesson)
        elif lesson.lesson in self._written:
            _forget(lesson.lesson)
            self._written.remove(lesson.lesson)


def learn_voices(ear: Hearing, lesson: Lesson) -> None:
    """Raises OSError or InputError."""
    if isinstance(lesson, Enrol):
        if lesson.player:
            ear.voices.enrol(lesson.player, ear.sound(lesson.span))
        else:
            ear.voices.forget()


def _remember(lesson: Remember) -> bool:
    if lesson.category:
        return lookup.remember(lesson.category, lesson.answer)
    return famous.remember_name(lesson.answer)


def _forget(lesson: Remember) -> None:
    if lesson.category:
        lookup.forget(lesson.category, lesson.answer)
    else:
        famous.forget_name(lesson.answer)
