"""The recognisers: a quick one for every utterance, and perhaps a better one for a second pass."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from referee.files import InputError

if TYPE_CHECKING:  # `--help` needs the names alone, and should be quick
    from referee.audio import Samples
    from referee.events import Guess, Hint

# Each is a file in this folder, imported only when it is chosen.
ENGINES = ("whisper", "vosk")


class Recogniser(Protocol):
    def guess(self, sound: Samples, hint: Hint, rivals: Sequence[str] = ()) -> tuple[Guess, ...]:
        """Best first. The less the chances add up to, the less sure the recogniser is."""

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        """Those that it can never hear."""


class Engines:
    """`second` is None while there is no larger model; the rules then lean towards doubt."""

    def __init__(self, first: Recogniser, second: Recogniser | None = None) -> None:
        self.first, self.second = first, second


class Engine(Protocol):
    """What an engine's file offers."""

    def load(self, model: str | None, second_model: str | None, wait: bool) -> Engines:
        """Unless told to wait, a model that is still to be fetched may join in later."""

    def fetch(self, model: str | None, second_model: str | None) -> None: ...


def check(name: str) -> None:
    if name not in ENGINES:
        raise InputError(f"unknown engine {name!r}; use {' or '.join(ENGINES)}")


def engine(name: str) -> Engine:
    check(name)
    return cast(Engine, import_module(f"{__name__}.{name}"))


def load(name: str, model: str | None, second_model: str | None, wait: bool = True) -> Engines:
    return engine(name).load(model, second_model, wait)
