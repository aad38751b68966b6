"""`referee judge --speak` and `--screen`: a recording or a script, played for people."""

import queue
import time
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING

from referee.app.judging import PreparedFile, files_in
from referee.app.session import Session, aloud
from referee.audio import RATE, meter_db
from referee.cli import report
from referee.cli.stopping import StopSignals
from referee.devices.loudspeaker import Loudspeaker
from referee.events import Command, Event, Heard, Line, Tick
from referee.files import InputError
from referee.screen import Screen
from referee.screen.relay import Relay, invite
from referee.speech.voice import Voice
from referee.terms import Verb

if TYPE_CHECKING:
    from referee.audio import Block

STEP_S = 0.05  # between looks at the page's orders
LEAD_S = 0.15  # of sound handed to the loudspeaker before it is due
BROWSER_S = 8.0  # for a browser that was started to show the page
BETWEEN_FILES_S = 4.0  # to read how the last one ended
LAST_SOUND_S = 0.3  # for the last syllable to leave the loudspeaker


class Presentation:
    """Like the clocks at a table, the file stands still while the referee speaks."""

    def __init__(self, args: Namespace) -> None:
        self._args, self._stack = args, ExitStack()
        self._signals = StopSignals()
        self._screen: Screen | None = None
        self._speaker: Loudspeaker | None = None
        self._session: Session | None = None
        self._relay: Relay | None = None
        self._orders: queue.SimpleQueue[Command | Line] = queue.SimpleQueue()
        self._closed = self._held = self._playing = False
        self._now = self._due = 0.0  # in the file, and when that moment is due by the wall clock
        self._level_db = -140.0

    def __enter__(self) -> "Presentation":
        self._stack.enter_context(self._signals.handled())
        if self._args.screen:
            self._screen = self._stack.enter_context(closing(Screen(self._args.port)))
        voice = Voice(name=self._args.voice)
        try:
            self._speaker = self._stack.enter_context(closing(Loudspeaker(voice)))
            self._speaker.playback.on_failure = lambda cause: report.complain(f"no voice: {cause}")
        except InputError as error:
            if self._args.speak:
                report.complain(f"the lines are not spoken: {error}")
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._signals.ask(self._close)
        with self._stack, suppress(KeyboardInterrupt):
            while kind is None and self._relay:
                self._wait(STEP_S)
        return kind is KeyboardInterrupt and self._screen is not None  # the way to end a show

    def run(self, case: PreparedFile) -> None:
        first, session = self._session is None, case.session
        if self._relay:
            self._wait(BETWEEN_FILES_S)
        self._session, self._now, self._playing = session, 0.0, True
        if self._speaker:
            session.subscribers.append(aloud(self._speaker.playback))
        if self._screen:
            self._relay = Relay(self._screen, session, self._orders.put, self._close)
            if first:
                self._invite(self._screen)
            if session.transcriber is None:
                session.before_event.append(self._keep_time)
        self._signals.ask(self._close)
        try:
            case.run(self._pace)
        finally:
            self._playing, self._level_db = False, -140.0
        self._give_way()
        self._wait(LAST_SOUND_S if self._speaker else 0)
        self._signals.ask(None)  # the next file may have to wait for a download

    def _invite(self, screen: Screen) -> None:
        if self._args.json:
            file = str(next(files_in(self._args.paths)))
            report.print_json({"type": "ready", "at": 0.0, "url": screen.url}, file=file)
        if invite(screen, self._args):
            screen.watched.wait(BROWSER_S)

    def _close(self) -> None:
        self._closed = True

    def _pace(self, block: "Block | None") -> None:
        self._give_way()
        if block is not None and self._screen:
            seconds = len(block.sound) / RATE
            self._level_db = meter_db(self._level_db, block.sound)
            if self._speaker:
                self._speaker.add(block.sound)
            self._pass(seconds)

    def _keep_time(self, event: Event) -> None:
        """A script sends its lines all at once, so each is held here until its time."""
        if self._session and isinstance(event, Heard | Tick):
            at = event.at if isinstance(event, Tick) else event.span.start
            while self._now + STEP_S < at:
                self._give_way()
                self._pass(STEP_S)
                self._session.send(Tick(self._now))

    def _pass(self, seconds: float) -> None:
        """Time lost to the recogniser is not made up: the screen would fall out of step."""
        self._now += seconds
        self._due = max(self._due, time.monotonic()) + seconds
        time.sleep(max(0.0, self._due - time.monotonic() - LEAD_S))

    def _give_way(self) -> None:
        self._attend()
        while (self._held and self._playing) or (self._speaker and self._speaker.speaking):
            self._wait(STEP_S)

    def _wait(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            time.sleep(STEP_S)
            self._attend()

    def _attend(self) -> None:
        """Take the page's orders, and show it what has happened."""
        session = self._session
        if self._closed:
            raise KeyboardInterrupt
        if not session or not self._relay:
            return
        while not self._orders.empty():
            if isinstance(order := self._orders.get(), Command):
                session.send(order)
                # A pause in the recording is ended by the recording; one from the page is not.
                self._held |= order.verb in (Verb.PAUSE, Verb.CHALLENGE)
        self._held &= not session.table.phase.runs_clocks
        status = "playing" if self._playing else "finished"
        if self._speaker and self._speaker.speaking:
            status = "speaking"
        elif self._held or session.table.paused:
            status = "paused"
        self._relay.refresh(status, self._now, self._level_db)
