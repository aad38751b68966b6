"""What the rules teach the referee in play: answers that the table accepted, and voices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from referee.audio import Samples
from referee.events import (
    Enrol,
    KeepVoices,
    Lesson,
    Line,
    Pass,
    Remember,
    Renamed,
    SecondPass,
    Span,
    Spoke,
    Unlearn,
)
from referee.words.categories import lookup
from referee.words.names import famous

if TYPE_CHECKING:
    from referee.hearing.speakers.voices import Voices


class Hearing(Protocol):
    """What a session asks of the ear, or of a replay that stands in for it."""

    voices: "Voices"

    def second_pass(self, request: SecondPass) -> Pass: ...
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


def learn_voices(ear: Hearing | None, lesson: Lesson) -> list[Line]:
    """Returns what only the ear can say. Raises OSError or InputError."""
    if isinstance(lesson, KeepVoices):
        kept = ear.voices.keep() if ear else []
        return [Line("voices_kept", {"names": ", ".join(kept)}) if kept else Line("no_voices_kept")]
    match lesson:
        case Enrol(None) if ear:
            ear.voices.forget()
        case Enrol(str(player), span) if ear:
            ear.voices.enrol(player, ear.sound(span))
        case Spoke(player, span) if ear:
            ear.voices.learn(player, ear.sound(span))
        case Renamed(old, new) if ear:
            ear.voices.rename(old, new)
    return []


def _remember(lesson: Remember) -> bool:
    if lesson.category:
        return lookup.remember(lesson.category, lesson.answer)
    return famous.remember_name(lesson.answer)


def _forget(lesson: Remember) -> None:
    if lesson.category:
        lookup.forget(lesson.category, lesson.answer)
    else:
        famous.forget_name(lesson.answer)
