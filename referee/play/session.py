"""One game, wired up: events go to the rules, and what comes out is saved and then announced."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.audio import Samples
from referee.events import (
    Command,
    Enrol,
    Event,
    Guess,
    Heard,
    Hold,
    Line,
    Look,
    Output,
    Remember,
    Replay,
    Ruling,
    Score,
    SecondLook,
    Tick,
)
from referee.files import InputError
from referee.rules.referee import Referee
from referee.rules.table import Table
from referee.stored.journal import Journal
from referee.wording import words_for
from referee.words.categories import lookup
from referee.words.names import famous
from referee.words.text import plain

if TYPE_CHECKING:
    from referee.hearing.ear import Ear
    from referee.speaking.playback import Playback

OWN_WORDS = 70  # likeness, in per cent, at which overlapped speech is the referee's own line


@dataclass(frozen=True)
class Said:
    """A line, in words."""

    text: str
    key: str = ""


@dataclass(frozen=True)
class Evidence:
    """Recorded speech, to be played back."""

    sounds: list[Samples]


Announcement = Ruling | Said | Score | Heard | Evidence
Listener = Callable[[Announcement], None]


class Session:
    """Not thread-safe: other threads hand their commands to whoever drives it."""

    def __init__(
        self,
        table: Table,
        typed: bool = False,
        journal: Journal | None = None,
        learns: bool = False,
    ) -> None:
        """`learns`: keep what the table accepts in the user's own lexicons."""
        self.referee = Referee(table, typed)
        self.ear: Ear | None = None
        self.listeners: list[Listener] = []
        self.rulings: list[Ruling] = []
        self._journal, self._learns = journal, learns
        self._lately_said: deque[str] = deque(maxlen=4)
        self._saved = self._essence()
        self._quiet_until: Tick | None = None  # the latest time that passed unrecorded
        self._checked: set[str] = set()
        self._troubles: set[str] = set()

    @property
    def table(self) -> Table:
        return self.referee.table

    def open(self) -> None:
        self._announce(self.referee.open())
        self._saved = self._essence()
        self._check_vocabulary()

    def reopen(self) -> None:
        """Carry on with a saved game."""
        self.referee.reopen()
        self.say("resumed")
        self.close()

    def close(self) -> None:
        self._announce(self.referee.close())

    def say(self, key: str, **facts: str) -> None:
        """A line that is not the rules' own, such as trouble with a device."""
        self._announce([Line(key, facts)])

    def send_all(self, events: Iterable[Event]) -> None:
        for event in events:
            self.send(event)

    def send(self, event: Event) -> None:
        if isinstance(event, Heard):
            if event.overlapped and self._is_own_voice(event):  # or a player, drowned out by it
                event = replace(event, look=Look(event.span, (Guess("", 1.0),)))
            else:
                self._tell(event)
        out = self.referee.step(event)
        while out and isinstance(request := out[-1], SecondLook):
            assert isinstance(event, Heard) and self.ear
            event = replace(event, second_looks=(*event.second_looks, self.ear.look_again(request)))
            out = out[:-1] + self.referee.step(event)
        self._save(event, out)
        self._announce(out)
        if out:
            self._check_vocabulary()

    def cannot_save(self, what: str, error: Exception) -> None:
        if what not in self._troubles:
            self._troubles.add(what)
            self.say("cannot_save", what=what, cause=getattr(error, "strerror", None) or str(error))

    def _is_own_voice(self, heard: Heard) -> bool:
        said = plain(heard.text)
        return any(
            fuzz.partial_ratio(f" {said} ", f" {line} ") >= OWN_WORDS for line in self._lately_said
        )

    def _essence(self) -> bytes:
        """The table without what changes all the time."""
        return msgspec.msgpack.encode(replace(self.table, now=0.0, loudness=[]))

    def _save(self, event: Event, out: list[Output]) -> None:
        if self._journal is None:
            return
        if isinstance(event, Tick) and not out:
            self._quiet_until = event
            return
        if isinstance(event, Command) and self._quiet_until:  # a key carries no time of its own
            self._journal.note(self._quiet_until)
        if not isinstance(event, Hold):
            self._quiet_until = Tick(event.span.start) if isinstance(event, Heard) else None
        essence = self._essence()
        if isinstance(event, Hold):
            self._journal.note(event)
        elif out or essence != self._saved:  # table talk changes nothing, and is not kept
            self._journal.note(event)
            try:
                self._journal.write([one for one in out if isinstance(one, Ruling)], self.table)
                self._troubles.discard("the game")
            except OSError as error:
                self.cannot_save("the game", error)
        self._saved = essence

    def _announce(self, out: list[Output]) -> None:
        for one in out:
            if isinstance(one, Line):
                self._lately_said.append(plain(text := words_for(one)))
                self._tell(Said(text, one.key))
            elif isinstance(one, Ruling):
                self.rulings.append(one)
                self._tell(one)
            elif isinstance(one, Score):
                self._tell(one)
            elif isinstance(one, Replay):
                sounds = [self.ear.sound(span) for span in one.spans] if self.ear else []
                if sounds := [sound for sound in sounds if len(sound)]:
                    self._tell(Evidence(sounds))
                else:
                    self.say("nothing_to_replay")
            elif isinstance(one, Remember | Enrol):
                self._learn(one)

    def _learn(self, lesson: Remember | Enrol) -> None:
        try:
            if isinstance(lesson, Enrol) and self.ear:
                if lesson.player:
                    self.ear.voices.enrol(lesson.player, self.ear.sound(lesson.span))
                else:
                    self.ear.voices.forget()
            elif isinstance(lesson, Remember) and self._learns:
                if lesson.category:
                    lookup.remember(lesson.category, lesson.answer)
                else:
                    famous.remember_name(lesson.answer)
        except (OSError, InputError) as error:
            self.cannot_save("voices" if isinstance(lesson, Enrol) else "new words", error)

    def _check_vocabulary(self) -> None:
        words = set(self.referee.expectation().listened_for) - self._checked
        self._checked |= words
        for word in self.ear.engines.first.unknown_words(sorted(words)) if self.ear else ():
            self.say("cannot_hear_word", word=word)

    def _tell(self, announcement: Announcement) -> None:
        for listener in self.listeners:
            listener(announcement)


def aloud(playback: "Playback") -> Listener:
    """A listener that gives each announcement its sound."""

    def listener(announcement: Announcement) -> None:
        if isinstance(announcement, Said):
            playback.say(announcement.text)
        elif isinstance(announcement, Ruling):
            playback.mark(announcement)
        elif isinstance(announcement, Evidence):
            for sound in announcement.sounds:
                playback.play(sound)

    return listener
