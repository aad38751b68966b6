"""Choose the recognisers: a quick one for every utterance, a better one for a second look."""

import sys
import threading
from collections.abc import Sequence
from typing import Protocol

from referee.audio import Samples
from referee.events import Guess
from referee.files import InputError
from referee.hearing import models

SECOND_WINDOW_S = 8.0
SECOND_BEAM = 6


class Recogniser(Protocol):
    def guess(
        self, sound: Samples, prompt: str, rivals: Sequence[str] = ()
    ) -> tuple[Guess, ...]: ...

    def unknown_words(self, words: Sequence[str]) -> list[str]: ...


class Engines:
    """`second` is None while there is no larger model; the rules then lean towards doubt."""

    def __init__(self, first: Recogniser, second: Recogniser | None = None) -> None:
        self.first, self.second = first, second


def load(engine: str, model: str | None, second_model: str | None, wait: bool = True) -> Engines:
    """Unless told to wait, a larger model that is still to be fetched joins in when it is ready."""
    if engine == "vosk":
        from referee.hearing.engines.vosk import Vosk, find_model

        return Engines(Vosk(find_model(model)))
    from referee.hearing.engines.whisper import Whisper

    engines = Engines(Whisper(models.whisper(model or models.FIRST_LOOK)))
    name = second_model or models.SECOND_LOOK

    def load_second() -> None:
        engines.second = Whisper(models.whisper(name), SECOND_WINDOW_S, SECOND_BEAM)

    def when_fetched() -> None:
        if models.fetch_in_background(name).wait() == 0:
            load_second()

    if name == "none":
        return engines
    if second_model or models.cached(name).is_dir():
        load_second()
    elif not wait:
        threading.Thread(target=when_fetched, daemon=True).start()
    elif not model:  # whoever brings their own model may have no network
        try:
            load_second()
        except InputError as error:
            print(f"referee: no second look, so more fouls stay doubts: {error}", file=sys.stderr)
    return engines
