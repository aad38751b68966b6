"""Rule on recordings and typed scripts."""

import os
import stat
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from referee.app.session import Said, Session
from referee.app.typed import new_name
from referee.audio.recordings import Recording, is_recording
from referee.events import Heard, Hold, Ruling, Span
from referee.files import InputError, read_text
from referee.game.state import Table
from referee.recognition import engines
from referee.storage import scripts, setup
from referee.storage.setup import Setup

if TYPE_CHECKING:
    from referee.audio import Block
    from referee.recognition.engines import Engines

UNNAMED = {"players": ["Player 1", "Player 2", "Player 3", "Player 4"]}
# Each step copies the table, for undo. A script could make it large enough to take hours.
MOST_PENALTIES, MOST_ANSWERS = 5_000, 2_000


@dataclass(frozen=True)
class Decision:
    """One ruling, as in the JSON output."""

    player: str | None
    verdict: str
    reason: str | None
    heard: str
    start: float
    end: float

    @classmethod
    def of(cls, ruling: Ruling) -> "Decision":
        reason, span = ruling.reason and ruling.reason.value, ruling.span
        times = round(span.start, 2), round(span.end, 2)
        return cls(ruling.player, ruling.verdict.value, reason, ruling.heard, *times)


@dataclass(frozen=True)
class Result:
    """How a recording or a script was ruled."""

    rulings: list[Decision]
    penalties: list[Decision]  # those that still stand at the end
    lines: list[str]  # all that the referee said
    cards: dict[str, int]  # of the last game, if there were several
    winners: list[str]


@dataclass
class PreparedFile:
    """A file that has been checked and is ready to be played."""

    setup: Setup
    session: Session
    play: Callable[[], Iterator["Block | None"]]  # yields each block of sound as it is taken

    def run(self, pace: Callable[["Block | None"], None] = lambda block: None) -> Result:
        lines: list[str] = []
        self.session.subscribers.append(
            lambda one: lines.append(one.text) if isinstance(one, Said) else None
        )
        self.session.open()
        for block in self.play():
            pace(block)
        self.session.close()
        table, games = self.session.table, self.session.games
        standing = (foul.as_penalty for game in games for foul in game.table.penalties)
        rulings = [Decision.of(ruling) for game in games for ruling in game.rulings]
        return Result(rulings, [*map(Decision.of, standing)], lines, table.cards, table.winners)


class Judge:
    """Judges any number of files with one set of models, loaded when first needed.

    Keyword arguments to `file` and `script` are keys of the set-up file, and override it.
    Input that cannot be used raises `InputError`.
    """

    def __init__(
        self, engine: str = "whisper", model: str | None = None, second_model: str | None = None
    ) -> None:
        engines.check(engine)
        self._choice = engine, model, second_model
        self._loaded: Engines | InputError | None = None

    def file(self, path: str | Path, **options: Any) -> Result:
        """A recording, or a typed script ending in .txt, with the set-up file beside it."""
        return prepare(self, Path(path), options).run()

    def script(self, text: str, **options: Any) -> Result:
        """The text of a typed script."""
        return _typed(text, setup.load(None, options, UNNAMED), "script").run()

    @property
    def _engines(self) -> "Engines":
        if self._loaded is None:
            try:
                self._loaded = engines.load(*self._choice)
            except InputError as error:  # kept, or each file of a batch would wait for it again
                self._loaded = error
        if isinstance(self._loaded, InputError):
            raise self._loaded
        return self._loaded


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """Each path, or for a folder the recordings and scripts directly in it."""
    for path in paths:
        try:
            inside = sorted(path.iterdir())
        except OSError:  # no folder, or one that `prepare` will explain
            inside = []
        playable = [
            one for one in inside
            if one.is_file() and one.name[0] != "."
            and (one.suffix.lower() == ".txt" or is_recording(one))
        ]  # fmt: skip
        yield from playable or [path]


def setup_beside(path: Path) -> Path | None:
    beside = (path.with_suffix(suffix) for suffix in (".toml", ".TOML", ".Toml"))
    return next((one for one in beside if one.is_file()), None)


def prepare(judge: Judge, path: Path, flags: dict[str, Any]) -> PreparedFile:
    _check_playable(path)
    try:
        chosen = setup.load(setup_beside(path), flags, UNNAMED)
    except InputError as error:
        raise error if setup_beside(path) else InputError(f"{path}: {error}") from None
    if path.suffix.lower() == ".txt":
        return _typed(read_text(path), chosen, path)
    return _recorded(judge, Recording(path, chosen.recorded), chosen)


def _check_playable(path: Path) -> None:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            os.listdir(path)  # one that is locked only looks empty
            raise InputError(f"{path}: the folder holds no recordings or scripts")
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if not stat.S_ISREG(mode):
        raise InputError(f"{path}: not a regular file")
    if path.suffix.lower() == ".toml":
        raise InputError(f"{path}: a set-up file; give the recording or the script beside it")


def _typed(text: str, chosen: Setup, source: Path | str) -> PreparedFile:
    # Read through once, so that a bad line is refused before any ruling.
    lines = scripts.parse(text, chosen.players, source, new_name)
    speakers = {event.speaker for event in lines if isinstance(event, Heard)}
    session = Session(Table.set_for(chosen.options), typed=True)
    if any(speakers):  # where any line names its speaker, the voices are known
        session.table.voices = list(chosen.players)

    def play() -> Iterator[None]:
        for event in scripts.parse(text, chosen.players, source, new_name):
            session.send(event)
            _check_size(session.table, source)
            yield None

    return PreparedFile(chosen, session, play)


def _check_size(table: Table, source: Path | str) -> None:
    if len(table.penalties) > MOST_PENALTIES:
        raise InputError(f"{source}: more than the limit of {MOST_PENALTIES:,} penalties in a game")
    if table.round and len(table.round.answers) > MOST_ANSWERS:
        raise InputError(f"{source}: more than the limit of {MOST_ANSWERS:,} answers in a round")


def _recorded(judge: Judge, recording: Recording, chosen: Setup) -> PreparedFile:
    from referee.audio import RATE, Block
    from referee.recognition.transcriber import STEP, Transcriber
    from referee.speakers.voices import Voices

    voices = Voices()
    voices.enrol_from_files(chosen.voices)
    session = Session(Table.set_for(chosen.options))
    owner = weakref.proxy(session)  # in a cycle, each file's sound would wait for the collector
    transcriber = session.transcriber = Transcriber(
        judge._engines, voices, lambda: owner.expectation(), chosen.recorded
    )
    session.table.voices = voices.names

    def play() -> Iterator[Block]:
        keyed = deque(sorted(chosen.keyed, key=lambda key: key.at))
        held = deque(sorted(chosen.held, key=lambda span: span.end))
        for whole in recording.blocks():
            for start in range(0, len(whole.sound), STEP):
                while keyed and keyed[0].at <= transcriber.now + 1e-3:
                    session.send(keyed.popleft().command)
                while held and held[0].end <= transcriber.now:
                    held.popleft()
                if held and held[0].start <= transcriber.now:
                    session.send(Hold(Span(transcriber.now, transcriber.now + STEP / RATE)))
                part = slice(start, start + STEP)
                block = Block(whole.sound[part], None if whole.own is None else whole.own[part])
                yield block
                session.send_all(transcriber.listen(block))
        session.send_all(transcriber.finish())
        session.send_all(key.command for key in keyed)

    return PreparedFile(chosen, session, play)
