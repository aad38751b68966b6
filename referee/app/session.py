"""A night of games, wired up: events go to the rules, and what comes out is saved and announced."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rapidfuzz import fuzz

from referee.app.learning import Hearing, learn_voices, store_word
from referee.audio import Samples
from referee.events import (
    Drawn,
    Event,
    Expectation,
    Heard,
    Lesson,
    Line,
    NewGame,
    Output,
    Pass,
    Remember,
    Replay,
    Ruling,
    Score,
    SecondPass,
    Trace,
    Unlearn,
)
from referee.files import InputError, cause
from referee.game.state import Table
from referee.game.tally import Tally
from referee.rules.referee import Referee
from referee.rules.wording import Wording
from referee.storage.autosave import Autosave
from referee.storage.journal import Journal
from referee.words.text import plain

if TYPE_CHECKING:
    from referee.speech.playback import Playback

OWN_WORDS = 70  # likeness, in per cent, at which overlapped speech is the referee's own line


@dataclass(frozen=True)
class Said:
    """A line, in words."""

    text: str
    key: str = ""
    spoken: str = field(default="", compare=False)  # the text, as the voice must be given it


@dataclass(frozen=True)
class Clips:
    """Recorded speech, to be played back."""

    sounds: list[Samples]


@dataclass(frozen=True)
class PlayedGame:
    table: Table
    rulings: list[Ruling]


Announcement = Ruling | Said | Score | Drawn | Heard | Trace | Clips | NewGame
Subscriber = Callable[[Announcement], None]


class Session:
    """Not thread-safe: other threads hand their commands to whoever drives it."""

    def __init__(
        self,
        table: Table,
        typed: bool = False,
        journal: Journal | None = None,
        learns: bool = False,
        tally: Tally | None = None,
    ) -> None:
        """`learns`: the table may have words kept in the user's own lexicons."""
        self.referee = Referee(table, typed)
        self.transcriber: Hearing | None = None
        self.subscribers: list[Subscriber] = []
        self.before_event: list[Callable[[Event], None]] = []
        self.after_event: list[Callable[[Event], None]] = []  # with its second passes
        self.rulings: list[Ruling] = []  # of this game
        self.earlier_games: list[PlayedGame] = []
        self.tally = tally or Tally()
        self._admit(table, journal)
        self._autosave = Autosave(journal, table) if journal else None
        self._typed, self._learns = typed, learns
        self._wording = Wording()
        self._lately_said: deque[str] = deque(maxlen=4)
        self._checked: set[str] = set()
        self._troubles: set[str] = set()

    @property
    def table(self) -> Table:
        return self.referee.table

    @property
    def games(self) -> list[PlayedGame]:
        return [*self.earlier_games, PlayedGame(self.table, self.rulings)]

    def expectation(self) -> Expectation:
        return self.referee.expectation()

    def next_game(
        self, table: Table, journal: Journal | None = None, rulings: Sequence[Ruling] = ()
    ) -> None:
        """The voices, the devices and the screen stay. A saved game brings its journal."""
        last = self.table
        table.now = max(table.now, last.now)
        table.loudness, table.advising = last.loudness, last.advising
        if not journal:
            table.taught, table.kept = last.taught, last.kept
        # A game that is taken up again is not also an earlier one.
        others = [one for one in self.games if not journal or one.table.options != table.options]
        self.earlier_games, self.rulings = others, [*rulings]
        self.referee = Referee(table, self._typed)
        saved = journal or (Journal() if self._autosave else None)
        self._admit(table, saved)
        table.voices = [name for name in table.names if name in (*table.voices, *last.voices)]
        if self._autosave and saved:
            self._autosave.switch_to(saved)
        self._tell(NewGame())
        if journal:
            self.reopen()
        else:
            self.open()
            self.close()

    def open(self) -> None:
        self._announce(self.referee.open())
        if self._autosave:
            self._autosave.begin(self.table)
        self._check_vocabulary()

    def reopen(self) -> None:
        """Carry on with a saved game."""
        self.referee.reopen()
        self.say("resumed")
        if self._damage:
            self.say(self._damage)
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
        for hook in self.before_event:
            hook(event)
        if isinstance(event, Heard):
            if event.speaker and event.speaker not in self.table.names and not event.typed:
                event = replace(event, speaker=None)  # they played at an earlier table
            if event.overlapped and self._is_own_voice(event):  # or a player, drowned out by it
                event = replace(event, first=Pass.certain(event.span, ""))
            else:
                self._tell(event)
        out = self.referee.step(event)
        while out and isinstance(request := out[-1], SecondPass):
            assert isinstance(event, Heard) and self.transcriber
            event = event.with_pass(request, self.transcriber.second_pass(request))
            out = out[:-1] + self.referee.step(event)
        for hook in self.after_event:
            hook(event)
        try:
            if self._autosave:
                self._autosave.keep(event, out, self.table)
        except OSError as error:
            self.cannot_save("the game", error)
        self._announce(out)
        if out:
            self._check_vocabulary()

    def save_again(self) -> OSError | None:
        """Write whatever the disk refused earlier. Returns the error, if it still does."""
        try:
            if self._autosave:
                self._autosave.flush()
        except OSError as error:
            return error
        self.saved("the game")
        return None

    def set_aside(self) -> None:
        """The table is being changed. Once saved, this game is among those to be resumed."""
        if self._autosave:
            self._autosave.switch_to(Journal())
        self.save_again()

    def release(self) -> None:
        """Let another referee carry on with the game."""
        if self._autosave:
            self._autosave.release()

    def saved(self, what: str) -> None:
        """Later trouble with it is news again."""
        self._troubles.discard(what)

    def cannot_save(self, what: str, error: Exception) -> None:
        if what not in self._troubles:
            self._troubles.add(what)
            self.say("cannot_save", what=what, cause=cause(error))

    def _admit(self, table: Table, journal: Journal | None) -> None:
        """The tally knows a game by its file, so that one which is resumed counts once."""
        self._game = journal.path.name if journal else str(len(self.tally.games))
        self._damage = journal.damage if journal else None
        self.tally.admit(self._game, table)

    def _is_own_voice(self, heard: Heard) -> bool:
        said = plain(heard.text)
        return any(
            fuzz.partial_ratio(f" {said} ", f" {line} ") >= OWN_WORDS for line in self._lately_said
        )

    def _announce(self, out: list[Output]) -> None:
        if out:
            self.tally.note(self._game, self.table)
        for one in out:
            if isinstance(one, Line):
                text, spoken = self._wording.words(one, self.table.options.plain)
                self._lately_said.append(plain(text))
                self._tell(Said(text, one.key, spoken))
            elif isinstance(one, Ruling):
                self.rulings.append(one)
                self._tell(one)
            elif isinstance(one, Score | Drawn | Trace):
                self._tell(one)
            elif isinstance(one, NewGame):
                self.next_game(self.table.set_again())
            elif isinstance(one, Replay):
                sounds = (
                    [self.transcriber.sound(span) for span in one.spans] if self.transcriber else []
                )
                if sounds := [sound for sound in sounds if len(sound)]:
                    self._tell(Clips(sounds))
                else:
                    self.say("nothing_to_replay")
            elif isinstance(one, Lesson):
                self._learn(one)

    def _learn(self, lesson: Lesson) -> None:
        try:
            if isinstance(lesson, Remember | Unlearn):
                if self._learns:
                    store_word(lesson)
            else:
                self._announce([*learn_voices(self.transcriber, lesson)])
        except (OSError, InputError) as error:
            words = isinstance(lesson, Remember | Unlearn)
            self.cannot_save("new words" if words else "voices", error)

    def _check_vocabulary(self) -> None:
        words = set(self.referee.expectation().listened_for) - self._checked
        self._checked |= words
        for word in self.transcriber.unknown_words(sorted(words)) if self.transcriber else ():
            self.say("cannot_hear_word", word=word)

    def _tell(self, announcement: Announcement) -> None:
        for subscriber in self.subscribers:
            subscriber(announcement)


def aloud(playback: "Playback") -> Subscriber:
    """A subscriber that gives each announcement its sound."""

    def subscriber(announcement: Announcement) -> None:
        if isinstance(announcement, Said):
            playback.say(announcement.spoken)
        elif isinstance(announcement, Ruling):
            playback.mark(announcement)
        elif isinstance(announcement, Clips):
            for sound in announcement.sounds:
                playback.play(sound)

    return subscriber
