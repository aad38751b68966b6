"""`play --record`: a game as a fixture, a WAV with its set-up file beside it."""

import os
import struct
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from referee.audio import RATE, Block
from referee.events import Command, Span
from referee.files import InputError, cause
from referee.game.state import Foul
from referee.speakers.voices import Voices
from referee.storage import setup
from referee.storage.setup import Expected, Keyed, Setup
from referee.words.text import printable

FRAME_BYTES = 4  # two channels of 16 bits
HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
LONGEST_UNSAVED_S = 600  # on a full disk; then the recording ends, as one with a hole would mislead


def check_free(path: Path) -> Path:
    path = path if path.suffix.lower() == ".wav" else path.with_name(f"{path.name}.wav")
    if taken := _taken(path):
        raise InputError(f"{taken}: already exists; record under another name")
    if not os.path.isdir(path.parent):
        raise InputError(f"{path}: there is no folder {path.parent}")
    return path


def next_free(path: Path) -> Path:
    """For a later table of the same night, or a name taken meanwhile: night-2.wav, and so on."""
    later = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(one for one in chain([path], later) if not _taken(one))


def _taken(path: Path) -> Path | None:
    return next(filter(os.path.lexists, (path, path.with_suffix(".toml"))), None)


class Recorder:
    """The first channel is the microphone. The second is the referee's voice, for echo control."""

    def __init__(self, path: Path, chosen: Setup, voices: Voices, start: float = 0.0) -> None:
        """`start`: the time of the game at which the recording begins."""
        self._path, self._start = path, start
        self._setup = replace(chosen, recorded=True, keyed=[], held=[], answers=None, voices={})
        self._setup.expect, self._setup_due = [], True
        self._saved, self._unsaved, self._ended = 0, bytearray(), False
        try:
            self._file = path.open("xb", buffering=0)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from error
        try:
            self._write_header()
            self._save_voices(voices)
        except (OSError, InputError) as error:
            self._file.close()
            path.unlink()  # or it would stand in the way of the next try
            raise InputError(f"{path}: cannot be written ({cause(error)})") from error

    def add(self, block: Block) -> None:
        """Raises OSError. What could not be written goes out with the next block."""
        self._ended |= len(self._unsaved) > LONGEST_UNSAVED_S * RATE * FRAME_BYTES
        if self._ended:
            return
        own = np.zeros_like(block.sound) if block.own is None else block.own
        steps = np.clip(np.stack([block.sound, own], axis=1) * 2**15, -(2**15), 2**15 - 1)
        self._unsaved += steps.astype("<i2").tobytes()
        self._flush()

    def keyed(self, at: float, command: Command) -> None:
        if self._ended:
            return
        if command.at is not None:
            command = replace(command, at=command.at - self._start)
        self._setup.keyed.append(Keyed(round(at - self._start, 3), command))
        self._setup_due = True

    def held(self, span: Span) -> None:
        """The clocks were stopped for a reason that is not in the sound."""
        start, end = (round(at - self._start, 3) for at in (span.start, span.end))
        if self._setup.held and self._setup.held[-1].end >= start:
            start = self._setup.held.pop().start
        self._setup.held.append(Span(start, end))
        self._setup_due = True

    def expect(self, fouls: Iterable[Foul]) -> None:
        """The penalties that stand, after the table's appeals."""
        if self._ended:
            return
        self._setup.expect = [Expected(foul.player or "", foul.reason) for foul in fouls]
        self._setup_due = True

    def answers(self, answers: list[str]) -> None:
        """Those that must be heard when the fixture is verified."""
        self._setup.answers, self._setup_due = answers or None, True

    def save(self) -> None:
        """All that is not on disk yet. Raises OSError or InputError, and may be tried again."""
        try:
            self._flush()  # first: the sound cannot be made again
        finally:
            if self._setup_due:
                os.fsync(self._file.fileno())
                setup.save(self._path.with_suffix(".toml"), self._setup)
                self._setup_due = False

    def close(self) -> None:
        with self._file:
            self.save()
        if self._ended:
            raise InputError(f"the disk was full for over {LONGEST_UNSAVED_S // 60} minutes")

    def _save_voices(self, voices: Voices) -> None:
        stem = printable(self._path.stem)  # the set-up file can name only what is text
        samples = (self._path.with_name(f"{stem}-voice-{number}.json") for number in count(1))
        for name in filter(self._setup.players.__contains__, voices.names):
            sample = next(one for one in samples if not os.path.lexists(one))
            voices.save(name, sample)
            self._setup.voices[name] = sample.name

    def _flush(self) -> None:
        """Not with `wave`, which misses a short write and garbles all that follows it."""
        self._file.seek(HEADER.size + self._saved)
        while self._unsaved:
            written = self._file.write(self._unsaved)
            self._saved += written
            del self._unsaved[:written]
        self._write_header()  # each time, so that the file is whole after a crash

    def _write_header(self) -> None:
        size = min(self._saved, 2**32 - HEADER.size)
        layout = 16, 1, 2, RATE, RATE * FRAME_BYTES, FRAME_BYTES, 16
        self._file.seek(0)
        self._file.write(HEADER.pack(b"RIFF", size + 36, b"WAVEfmt ", *layout, b"data", size))
