"""A game at a real table: the loop that takes sound and keys, and rides out device trouble."""

import math
import queue
import time
from collections.abc import Callable

from msgspec import msgpack

from referee.app.flood import Repeats
from referee.app.session import Announcement, Session, aloud
from referee.audio import Block, meter_db
from referee.audio.muting import DEAF_S
from referee.cards import deck
from referee.devices.microphone import Microphone
from referee.events import Command, Event, Heard, Hold, Line, Ruling, Score, Span
from referee.files import InputError, cause
from referee.recognition.transcriber import Transcriber
from referee.rules.wording import speech_for
from referee.speech.playback import BEEP, Playback
from referee.storage.recorder import Recorder
from referee.terms import Verb

ROOM_FIRST_S = 0.5  # the room is measured before the opening words
BEHIND_S = 3.0  # of unread sound; second passes are then skipped
GAP_S = 10.0  # with neither a turn of the loop nor sound: the lid was closed, or the laptop stalled
LONG_GAP_S = 60.0  # the game is paused even if the clocks show no sleep, as on Windows they cannot
BACK_S = 3.0  # of unbroken sound from a microphone that was silent; longer than an answer
REFRESH_S = 0.1
AFTER_WORDS_S = 0.4  # for the last syllable to leave the loudspeaker and the room
# With nobody at the screen or the keyboard to end the night, a full game ends it by itself:
APPEAL_S = 30.0  # after the winners are named, when the last penalty may still be overruled
GAME_OVER_S = 8.0  # after the table's own word, which may still be undone
MOST_UNSPOKEN = 10  # orders whose answers wait for the voice
URGENT = ("penalty", "retry", "confirm")  # the lines that are rendered ahead, for each player
SAVE_S = 1.0  # between tries at a full disk


class Live:
    """Only `submit`, `stop` and `change_table` may be called from another thread."""

    def __init__(
        self,
        session: Session,
        transcriber: Transcriber,
        microphone: Microphone,
        playback: Playback,
        recorder: Recorder | None = None,
    ) -> None:
        self.session = session
        self.attended: Callable[[], bool] = lambda: False  # somebody can ask for another game
        self.unsaved: list[str] = []  # why a recording that has ended is not whole
        self.level_db = -140.0
        self.on_ready: list[Callable[[], None]] = []
        self.on_refresh: list[Callable[[], None]] = []
        self._playback = playback
        self._inbox: queue.SimpleQueue[Command | Line] = queue.SimpleQueue()
        self._repeats, self._unspoken = Repeats(), 0
        self._stopped = self._changing = self._refreshing = False
        self._quiet_since = self._refreshed = self._counted = self._saved_at = 0.0
        self._looked_at = time.time(), time.monotonic()
        playback.on_failure = lambda why: self.submit(Line("voice_failed", {"cause": why}))
        if not microphone.can_speak:
            playback.on_failure("no loudspeaker could be opened")
        session.subscribers += [aloud(playback), self._follow]
        session.before_event.append(self._note_hold)
        self.listen_with(transcriber, microphone, recorder)
        self._earlier_games = 0  # that the recording does not hold

    def listen_with(
        self, transcriber: Transcriber, microphone: Microphone, recorder: Recorder | None
    ) -> None:
        """For the next table, which may have chosen another microphone."""
        self.transcriber, self.microphone, self._recorder = transcriber, microphone, recorder
        transcriber.eager = True
        self._was_lost = self._was_silent = False
        self._sounding_since = transcriber.now
        self._finished_at: float | None = None
        self._earlier_games = len(self.session.games)

    @property
    def stopped(self) -> bool:
        return self._stopped

    @property
    def wants_new_table(self) -> bool:
        return self._changing and not self._stopped

    @property
    def status(self) -> str:
        if self.microphone.lost or self.transcriber.muting.muted_s > DEAF_S:
            return "deaf"
        if self._playback.busy:
            return "speaking"
        return "paused" if self.session.table.paused else "listening"

    def submit(self, order: Command | Line) -> None:
        self._inbox.put(order)

    def stop(self) -> None:
        self._stopped = True

    def change_table(self) -> None:
        """`run` returns, for the table to be set up again. An unfinished game stays saved."""
        self._changing = True

    def run(self, opening: Callable[[], None]) -> None:
        while self._changing and not self._inbox.empty():  # they were meant for the last table
            self._inbox.get()
        self._changing = False
        began, self._looked_at = self.transcriber.now, (time.time(), time.monotonic())
        try:
            self._run_until(lambda: self.transcriber.now - began >= ROOM_FIRST_S, orders=False)
            opening()
            self._prepare_lines()
            self._quiet_since = self.transcriber.now
            self._run_until(lambda: self.transcriber.now - self._quiet_since > AFTER_WORDS_S)
            for ready in [] if self._stopped or self._changing else self.on_ready:
                ready()
            self._run_until(self._over)
        finally:
            self._end_recording()

    def _end_recording(self) -> None:
        self._expect()
        recorder, self._recorder = self._recorder, None
        try:
            if recorder:
                recorder.close()
        except (OSError, InputError) as error:
            self.unsaved.append(cause(error))

    def _over(self) -> bool:
        table = self.session.table
        full = table.options.game == "full"
        if not table.finished or (full and self.attended()):
            self._finished_at = None
            return False
        self._finished_at = self._finished_at or self.transcriber.now
        wait = (GAME_OVER_S if table.over else APPEAL_S) if full else 0
        return (
            self.transcriber.now - max(self._quiet_since, self._finished_at) > AFTER_WORDS_S + wait
        )

    def _run_until(self, done: Callable[[], bool], orders: bool = True) -> None:
        while not (self._stopped or self._changing or done()):
            self.microphone.dozing = not (self.transcriber.speaking or self._playback.busy)
            block = self.microphone.read()
            self._mind_gaps()
            self._mind_devices()
            for _ in range(self._inbox.qsize() if orders else 0):  # a flood must not deafen it
                self._take(self._inbox.get())
            self._hear(block)
            self._count_down()
            if time.monotonic() - self._refreshed > REFRESH_S:
                self._refreshed = time.monotonic()
                self._refreshing = True
                for refresh in self.on_refresh:
                    refresh()
                self._refreshing = False
            if time.monotonic() - self._saved_at > SAVE_S:
                self._saved_at = time.monotonic()
                self.session.save_again()
                if self._record(Recorder.save):
                    self.session.saved("the recording")

    def _take(self, order: Command | Line) -> None:
        """A flood is merged: its repeats go unanswered, and only its last lines are spoken."""
        if self._repeats.is_spent(order, self.transcriber.now):
            return
        self._unspoken = self._unspoken + 1 if self._playback.busy else 0
        if self._unspoken >= MOST_UNSPOKEN:
            self._unspoken = 0
            self._playback.hush()
        before = msgpack.encode(self.session.table)
        self._obey(order)
        if msgpack.encode(self.session.table) == before:
            self._repeats.answered(order, self.transcriber.now)
        else:
            self._repeats.clear()

    def _obey(self, order: Command | Line) -> None:
        if isinstance(order, Line):
            self.session.say(order.key, **order.facts)
            return
        if self._recorder:
            self._recorder.keyed(self.transcriber.now, order)
        self.session.send(order)

    def _hear(self, block: Block) -> None:
        self._record(lambda recorder: recorder.add(block))
        self.level_db = meter_db(self.level_db, block.sound)
        self.transcriber.behind = self.microphone.backlog_s > BEHIND_S
        self.session.send_all(self.transcriber.listen(block))
        if self._playback.busy or (block.own is not None and block.own.any()):
            self._quiet_since = self.transcriber.now

    def _mind_gaps(self) -> None:
        """A stall shows on both clocks, and sleep on the wall clock alone."""
        before, self._looked_at = self._looked_at, (time.time(), time.monotonic())
        wall_s, awake_s = (now - then for now, then in zip(self._looked_at, before, strict=True))
        gap_s, slept = wall_s - self.microphone.backlog_s, wall_s - awake_s > GAP_S
        if gap_s > GAP_S and not self.session.table.paused:
            self.session.send(Hold(Span(self.transcriber.now, self.transcriber.now), deaf=True))
            self.session.say("slept" if slept else "stalled")
            if slept or gap_s > LONG_GAP_S:
                self._obey(Command(Verb.PAUSE))

    def _mind_devices(self) -> None:
        session, microphone = self.session, self.microphone
        if microphone.lost:
            self._playback.hush()  # or every line would be heard late, all at once
        if microphone.lost != self._was_lost:
            self._was_lost = microphone.lost
            session.say("microphone_lost" if microphone.lost else "microphone_back")
            # Say where the game stands: nothing was heard meanwhile. To resume would end a vote.
            if not (microphone.lost or session.table.phase.is_a_vote):
                self._obey(Command(Verb.PAUSE if session.table.paused else Verb.RESUME))
        self._mind_silence()

    def _mind_silence(self) -> None:
        """A microphone that comes and goes is named only once."""
        transcriber = self.transcriber
        if self.microphone.lost:
            transcriber.muting.muted_s = 0.0  # that silence was not the microphone's
        if transcriber.muting.muted_s or self.microphone.lost or self._playback.busy:
            self._sounding_since = transcriber.now
        if not self._was_silent and transcriber.muting.muted_s > DEAF_S:
            self._was_silent = True
            self.session.say("microphone_silent")
        elif self._was_silent and transcriber.now - self._sounding_since > BACK_S:
            self._was_silent = False
            self.session.say("microphone_back")

    def _count_down(self) -> None:
        """A beep for each second of a clock that is counted aloud."""
        counted = (self.session.table.master(card.key) for card in deck.masters() if card.beeps)
        master = next(filter(None, counted), None)
        left = (
            math.ceil(master.clock.deadline - self.transcriber.now)
            if master and master.clock
            else 0
        )
        if left > 0 and left != self._counted and not self._playback.busy:
            self._playback.chime(BEEP)
        self._counted = left

    def _note_hold(self, event: Event) -> None:
        """The screen stops the clocks while a dialog is open, which the sound does not show."""
        if self._refreshing and self._recorder and isinstance(event, Hold):
            self._recorder.held(event.span)

    def _follow(self, announcement: Announcement) -> None:
        if isinstance(announcement, Ruling | Heard):
            self._repeats.clear()
        elif isinstance(announcement, Score):
            self._expect()
            self._record(Recorder.save)
            self._prepare_lines()  # somebody may have joined

    def _prepare_lines(self) -> None:
        lines = (Line(key, {"player": one}) for key in URGENT for one in self.session.table.names)
        self._playback.prepare(speech_for(line, times) for line in lines for times in range(3))

    def _expect(self) -> None:
        if self._recorder:
            games = self.session.games[self._earlier_games :]
            self._recorder.expect(foul for game in games for foul in game.table.penalties)

    def _record(self, write: Callable[[Recorder], None]) -> bool:
        try:
            if self._recorder:
                write(self._recorder)
        except (OSError, InputError) as error:
            self.session.cannot_save("the recording", error)
            return False
        return True
