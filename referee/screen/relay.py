"""Between a session and the table screen: views go out, and checked orders come in."""

import sys
import time
import unicodedata
from argparse import Namespace
from collections.abc import Callable
from typing import TypeVar

import msgspec

from referee.app.session import Session
from referee.app.typed import understand
from referee.cards import moose_rules
from referee.events import Command, Hold, Line, Span
from referee.files import InputError
from referee.game.state import LONGEST_NAME, MOST_PLAYERS, Table
from referee.rules.referee import Referee
from referee.screen import Handler, Screen, browser, view
from referee.screen.view import cards, countdown
from referee.terms import Verb
from referee.words.text import plain

T = TypeVar("T")
LONGEST_TEXT = 500  # characters; enough to type out a story
DRIFT_S = 0.3  # the page runs the countdown itself, and is corrected when it is this far out
HOLD_LASTS_S = 2.5  # a tab with a dialog open asks every second, so one that dies holds nothing
HOLD_AHEAD_S = 0.6  # the clocks are held this far ahead of the sound
UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")  # Unicode categories; an emoji's joiners are welcome
ALSO_TALK = (Verb.YES, Verb.NO, Verb.ANSWER)  # as speech, these still answer a question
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
    """The callbacks are called on the server's thread; `refresh` belongs to the game's."""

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
        self._shown_game: Referee | None = session.referee
        self._clock: view.Json | None = None
        self._clock_at = 0.0
        self._hearing: view.Json = {}
        self._held_until = 0.0  # by the wall clock
        self._held_to, self._holding = 0.0, False  # in seconds of audio
        screen.publish("clock", None)
        self._handlers: dict[str, Handler] = {
            "command": self._command,
            "typed": self._typed,
            "words": self._words,
            "hold": self._hold,
            "rule": read_rule,
            "round": lambda _: self._view.whole_round,
            "close": lambda _: close(),
        }
        if change_table:
            self._handlers["table"] = lambda _: change_table()
        screen.handlers = self._handlers

    def come_back(self) -> None:
        """From the set-up page, to the same game."""
        self._shown_game = None

    def refresh(self, status: str, now: float, level_db: float = -140.0) -> None:
        if returning := not self._screen.handlers:  # the set-up page has had the screen
            if self._session.referee is self._shown_game:  # and the next game is yet to open
                return
            self._screen.handlers, self._hearing = self._handlers, {}
        if returning or self._view.changed:
            self._shown_game = self._session.referee
            changeable = {"can_change_table": "table" in self._handlers}
            self._screen.publish("view", self._view.build() | changeable)
        if status != "speaking":
            self._view.fell_silent()
        if (hearing := {"status": status, "level": meter(level_db)}) != self._hearing:
            self._hearing = hearing
            self._screen.publish("hearing", hearing)
        table, running = self._session.table, status in ("listening", "playing")
        held = time.monotonic() < self._held_until
        self._keep_holding(now, held and running and bool(table.clocks or table.doubt))
        clock = countdown.clock(table, max(now, self._held_to))
        if clock:
            clock["running"] = running and not held and clock["left"] > 0
        if self._page_is_out(clock):
            self._clock, self._clock_at = clock, time.monotonic()
            self._screen.publish("clock", clock)

    def _keep_holding(self, now: float, holding: bool) -> None:
        """Each hold starts where the last one ended, so no time slips through between them."""
        if holding and now + HOLD_AHEAD_S / 2 > self._held_to:
            start = self._held_to if self._holding else max(now, self._held_to)
            self._held_to = now + HOLD_AHEAD_S
            self._session.send(Hold(Span(start, self._held_to)))
        self._holding = holding

    def _page_is_out(self, clock: view.Json | None) -> bool:
        shown = self._clock
        if not clock or not shown:
            return clock != shown
        left = shown["left"] - shown["running"] * (time.monotonic() - self._clock_at)
        return {**shown, "left": clock["left"]} != clock or abs(left - clock["left"]) > DRIFT_S

    def _hold(self, body: bytes) -> None:
        """A dialog covers the clock, or no longer does."""
        self._held_until = time.monotonic() + HOLD_LASTS_S * decode(body, bool)

    def _command(self, body: bytes) -> None:
        command = decode(body, Command)
        if command.card and not command.card.copies:
            raise InputError(f"there is no card {command.card.value!r}")
        for name in (command.player, command.other):
            if name is not None and name not in self._session.table.names:
                raise InputError(f"{name[:40]!r} is not at this table")
        if command.text or command.verb is Verb.ANSWER:
            check_words(command.text)
        if command.verb in (Verb.JOIN, Verb.RENAME):
            _check_name(self._session.table, command)
        self._submit(command)

    def _typed(self, body: bytes) -> None:
        """A line as it would be typed in the terminal."""
        check_words(typed := decode(body, str))
        order = understand(typed, self._session.table.names)
        if isinstance(order, Line):
            raise InputError(f"I don't understand “{typed}”")
        if order.text:
            check_words(order.text)
        self._submit(order)

    def _words(self, body: bytes) -> None:
        """A line that is a command if it can be, and else what a player said."""
        check_words(typed := decode(body, str))
        order = understand(typed, self._session.table.names)
        if isinstance(order, Line) or order.verb in ALSO_TALK:
            self._submit(Command(Verb.ANSWER, text=typed))
        else:
            self._typed(body)


def read_rule(body: bytes) -> view.Json:
    """How a Moose Rule would be taken. It changes nothing."""
    check_words(text := decode(body, str).strip())
    return cards.moose_rule(moose_rules.as_typed(text))


def _check_name(table: Table, command: Command) -> None:
    """The page can say why a name will not do, while it is still in its box."""
    name, joining = command.text.strip(), command.verb is Verb.JOIN
    same = next((seat for seat in table.seats if plain(seat.name) == plain(name)), None)
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"a name has 1 to {LONGEST_NAME} letters")
    if "," in name:
        raise InputError("a name cannot hold a comma: each player needs a seat")
    if same and not (same.away if joining else same.name == command.player):
        raise InputError(f"{same.name} is already at this table")
    if joining and not same and len(table.seats) >= MOST_PLAYERS:
        raise InputError(f"the table is full at {MOST_PLAYERS} players")


def check_words(text: str) -> None:
    unprintable = any(unicodedata.category(sign) in UNPRINTABLE for sign in text)
    if len(text) > LONGEST_TEXT or unprintable or not plain(text):
        raise InputError(f"that must be words, at most {LONGEST_TEXT} characters")
