"""`play --record`: a game as a fixture, a WAV with its set-up file beside it."""

import struct
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from referee.audio import RATE, Block
from referee.events import Command
from referee.files import InputError
from referee.hearing.speakers.voices import Voices
from referee.rules.table.state import Foul
from referee.stored import setup
from referee.stored.setup import Expected, Keyed, Setup

FRAME_BYTES = 4  # two channels of 16 bits
HEADER = struct.Struct("<4sI8sIHHIIHH4sI")
LONGEST_UNSAVED_S = 600  # on a full disk; then the recording ends, as one with a hole would mislead


def check_free(path: Path) -> Path:
    path = path if path.suffix.lower() == ".wav" else path.with_name(f"{path.name}.wav")
    for taken in (path, path.with_suffix(".toml")):
        if taken.exists():
            raise InputError(f"{taken}: already exists; record under another name")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no folder {path.parent}")
    return path


class Recorder:
    """The first channel is the microphone. The second is the referee's voice, for echo control."""

    def __init__(self, path: Path, chosen: Setup, voices: Voices) -> None:
        self._path = path
        self._setup = replace(chosen, recorded=True, keyed=[], answers=None, voices={})
        self._saved, self._unsaved = 0, bytearray()
        try:
            self._file = path.open("xb", buffering=0)
            self._write_header()
            for seat, name in enumerate(voices.names, 1):
                sample = path.with_name(f"{path.stem}-voice-{seat}.json")
                voices.save(name, sample)
                self._setup.voices[name] = sample.name
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from error

    def add(self, block: Block) -> None:
        """Raises OSError. What could not be written goes out with the next block."""
        if len(self._unsaved) > LONGEST_UNSAVED_S * RATE * FRAME_BYTES:
            return
        own = np.zeros_like(block.sound) if block.own is None else block.own
        self._unsaved += (np.stack([block.sound, own], axis=1) * 2**15).astype("<i2").tobytes()
        self._flush()

    def keyed(self, at: float, command: Command) -> None:
        self._setup.keyed.append(Keyed(round(at, 3), command))

    def expect(self, fouls: Iterable[Foul]) -> None:
        """The penalties that stand, after the table's appeals."""
        self._setup.expect = [Expected(foul.player or "", foul.reason) for foul in fouls]
        setup.save(self._path.with_suffix(".toml"), self._setup)

    def close(self) -> None:
        with suppress(OSError), self._file:  # a full disk has been reported already
            self._flush()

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
