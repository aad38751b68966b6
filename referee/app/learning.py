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
    from referee.speakers.voices import Voices


class Hearing(Protocol):
    """What a session asks of the transcriber, or of a replay that stands in for it."""

    voices: "Voices"

    def second_pass(self, request: SecondPass) -> Pass: ...
    def sound(self, span: Span) -> Samples: ...
    def unknown_words(self, words: Sequence[str]) -> list[str]: ...


def store_word(lesson: Remember | Unlearn) -> None:
    """In the user's own lexicons. Raises OSError or InputError."""
    match lesson:
        case Remember(str(category), answer):
            lookup.remember(category, answer)
        case Remember(None, answer):
            famous.remember_name(answer)
        case Unlearn(Remember(str(category), answer)):
            lookup.forget(category, answer)
        case Unlearn(Remember(None, answer)):
            famous.forget_name(answer)


def learn_voices(transcriber: Hearing | None, lesson: Lesson) -> list[Line]:
    """Returns what only the transcriber can say. Raises OSError or InputError."""
    if isinstance(lesson, KeepVoices):
        kept = transcriber.voices.keep() if transcriber else []
        return [Line("voices_kept", {"names": ", ".join(kept)}) if kept else Line("no_voices_kept")]
    match lesson:
        case Enrol(None) if transcriber:
            transcriber.voices.forget()
        case Enrol(str(player), span) if transcriber:
            transcriber.voices.enrol(player, transcriber.sound(span))
        case Spoke(player, span) if transcriber:
            transcriber.voices.learn(player, transcriber.sound(span))
        case Renamed(old, new) if transcriber:
            transcriber.voices.rename(old, new)
    return []
