"""Between a session and the table screen: views go out, and checked orders come in."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

import msgspec

from referee.events import Command, Line
from referee.files import InputError
from referee.play import view
from referee.play.session import Session
from referee.play.typed import understand
from referee.screen import Handler, Screen, browser
from referee.terms import Verb
from referee.words.text import plain

T = TypeVar("T")
LONGEST_TEXT = 500  # characters; enough to type out a story
DRIFT_S = 0.3  # the page runs the countdown itself, and is corrected when it is this far out
METER_STEPS = 12  # for the 60 dB below full scale; coarse, so that a quiet room sends nothing


def decode(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"that is no order: {error}") from error


def meter(level_db: float) -> float:
    return round(METER_STEPS * min(max(level_db / 60 + 1, 0), 1)) / METER_STEPS


def invite(screen: Screen, args: Namespace) -> bool:
    """Say where the screen is, and open it. Returns whether a browser was started."""
    if not args.json or sys.stderr.isatty():
        where = sys.stderr if args.json else sys.stdout
        print(f"The table screen: {screen.url}", file=where, flush=True)
    return not args.no_browser and browser.open_page(screen.url)


class Relay:
    """`submit` and `close` are called on the server's thread; `refresh` belongs to the game's."""

    def __init__(
        self,
        screen: Screen,
        session: Session,
        submit: Callable[[Command | Line], None],
        close: Callable[[], None],
        change_table: Callable[[], None] | None = None,
    ) -> None:
        self._screen, self._session, self._submit = screen, session, submit
        self._view = view.View(session)
        self._clock: view.Json | None = None
        self._clock_at = 0.0
        self._hearing: view.Json = {}
        screen.publish("clock", None)
        self._handlers: dict[str, Handler] = {
            "command": self._command,
            "typed": self._typed,
            "close": lambda _: close(),
        }
        if change_table:
            self._handlers["table"] = lambda _: change_table()
        screen.handlers = self._handlers

    def refresh(self, status: str, now: float, level_db: float = -140.0) -> None:
        if returning := not self._screen.handlers:  # the set-up page has had the screen
            self._screen.handlers, self._hearing = self._handlers, {}
        if returning or self._view.changed:
            self._screen.publish("view", self._view.build())
        if status != "speaking":
            self._view.fell_silent()
        if (hearing := {"status": status, "level": meter(level_db)}) != self._hearing:
            self._hearing = hearing
            self._screen.publish("hearing", hearing)
        clock = view.clock(self._session.table, now)
        if clock:
            clock["running"] = status in ("listening", "playing") and clock["left"] > 0
        if self._page_is_out(clock):
            self._clock, self._clock_at = clock, time.monotonic()
            self._screen.publish("clock", clock)

    def _page_is_out(self, clock: view.Json | None) -> bool:
        shown = self._clock
        if not clock or not shown:
            return clock != shown
        left = shown["left"] - shown["running"] * (time.monotonic() - self._clock_at)
        return {**shown, "left": clock["left"]} != clock or abs(left - clock["left"]) > DRIFT_S

    def _command(self, body: bytes) -> None:
        command = decode(body, Command)
        if command.card and not command.card.copies:
            raise InputError(f"there is no card {command.card.value!r}")
        for name in (command.player, command.other):
            if name is not None and name not in self._session.table.names:
                raise InputError(f"{name[:40]!r} is not at this table")
        if command.text or command.verb is Verb.ANSWER:
            _check_words(command.text)
        self._submit(command)

    def _typed(self, body: bytes) -> None:
        """A line as it would be typed in the terminal."""
        _check_words(typed := decode(body, str))
        order = understand(typed, self._session.table.names)
        if isinstance(order, Line):
            raise InputError(f"I don't understand “{typed}”")
        if order.text:
            _check_words(order.text)
        self._submit(order)


def _check_words(text: str) -> None:
    if len(text) > LONGEST_TEXT or not text.isprintable() or not plain(text):
        raise InputError(f"that must be words, at most {LONGEST_TEXT} characters")
