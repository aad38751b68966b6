"""`play --record`: a game as a fixture, a WAV with its set-up file beside it."""

import wave
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from referee import setup
from referee.audio import RATE
from referee.events import Command
from referee.files import InputError
from referee.hearing.echo_control import Block
from referee.hearing.voices import Voices
from referee.rules.table import Table
from referee.setup import Expected, Keyed, Setup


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
        self._path, self._setup = (
            path,
            replace(chosen, recorded=True, keyed=[], answers=None, voices={}),
        )
        try:
            self._raw = path.open("xb", buffering=0)
            self._file = wave.open(self._raw, "wb")  # noqa: SIM115  (it mends its header at each write)
            self._file.setparams((2, 2, RATE, 0, "NONE", ""))
            for seat, name in enumerate(voices.names, 1):
                sample = path.with_name(f"{path.stem}-voice-{seat}.json")
                voices.save(name, sample)
                self._setup.voices[name] = sample.name
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror})") from error

    def add(self, block: Block) -> None:
        own = np.zeros_like(block.sound) if block.own is None else block.own
        self._file.writeframes(
            (np.stack([block.sound, own], axis=1) * 2**15).astype("<i2").tobytes()
        )

    def keyed(self, at: float, command: Command) -> None:
        self._setup.keyed.append(Keyed(round(at, 3), command))

    def expect(self, table: Table) -> None:
        """The penalties that stand, after the table's appeals."""
        self._setup.expect = [Expected(foul.player or "", foul.reason) for foul in table.penalties]
        setup.save(self._path.with_suffix(".toml"), self._setup)

    def close(self) -> None:
        with suppress(OSError), self._raw:  # a full disk has been reported already
            self._file.close()
