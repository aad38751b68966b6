"""The one place where a sound file, in whatever form, becomes mono samples at 16 kHz."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import soundfile
import soxr

from referee.audio import RATE, Block, Samples
from referee.files import InputError, cause

if TYPE_CHECKING:
    from referee.audio.tracks import Track

SOUND = "wav wave bwf rf64 w64 flac mp2 mp3 ogg oga opus m4a m4b aac aif aiff aifc au caf amr wma"
CONTAINERS = "mp4 m4v mov qt qta 3gp 3g2 webm weba mkv mka ogv avi wmv flv mpg mpeg mts m2ts"
SUFFIXES = tuple(f".{suffix}" for suffix in f"{SOUND} {CONTAINERS}".split())
LONGEST_HOURS = 12
LARGEST_BYTES = 32 * 2**30
RATES = range(4_000, 384_001)
BLOCK = 16_384  # frames
UNWRITTEN_SIZE = 0x7FFF0000  # what a recorder that cannot seek back puts in the header, or more
SHORT_DATA = re.compile(r"(?:data|SSND|riff|Data Size) *: (\d+) \(should be (\d+)\)")
RF64_FRAMES = re.compile(r"'ds64' chunk of (\d+)")
PLAIN_SOUND = (b"RIFF", b"RIFX", b"RF64", b"riff", b"FORM", b"caff", b".snd")  # how they begin


def is_recording(path: Path) -> bool:
    """By its name, so that a broken one is reported, or else by its content."""
    if path.suffix.lower() in SUFFIXES:
        return True
    from referee.audio.tracks import holds_sound

    return holds_sound(path)


class PlainTrack:
    """A WAV or the like, by libsndfile: unlike FFmpeg, it reports one that is cut short."""

    def __init__(self, path: Path) -> None:
        self._name = str(path) if os.name == "nt" else os.fsencode(path)  # any name will open
        with soundfile.SoundFile(self._name) as file:
            self.rate: int = file.samplerate
            frames, notes = file.frames, file.extra_info
        short, stated = SHORT_DATA.search(notes), RF64_FRAMES.search(notes)
        if (short and int(short[2]) + 8 < int(short[1]) < UNWRITTEN_SIZE) or (
            stated and frames < int(stated[1])
        ):
            raise InputError("the file is cut off before its end")
        self.stated_s: float = frames / self.rate if frames < 2**62 else 0

    def frames(self, block: int) -> Iterator[Samples]:
        with soundfile.SoundFile(self._name) as file:
            while len(frames := file.read(block, dtype="float32", always_2d=True)):
                yield frames


def _track(path: Path) -> "PlainTrack | Track":
    with path.open("rb") as raw, suppress(soundfile.LibsndfileError):
        if raw.read(4) in PLAIN_SOUND and (plain := PlainTrack(path)).stated_s:
            return plain
    from referee.audio.tracks import Track  # slow to import, and seldom needed

    return Track(path)


class Recording:
    """Opening it reads it through once, so that a damaged file is refused before any ruling."""

    def __init__(self, path: Path, with_own_voice: bool = False) -> None:
        """`with_own_voice`: from `play --record`, whose second channel is the referee's voice."""
        self.path = path
        try:
            size = path.stat().st_size
            if not 0 < size <= LARGEST_BYTES:
                raise InputError("larger than 32 GB" if size else "the file is empty")
            self._track = _track(path)
            self._rate = self._track.rate
            if self._rate not in RATES:
                raise InputError(f"a sample rate of {self._rate} Hz is outside 4 to 384 kHz")
            _check_length(self._track.stated_s)
            self._mix = self._survey(with_own_voice)
        except (InputError, OSError) as error:
            raise InputError(f"{path}: {cause(error)}") from error
        except (RuntimeError, ValueError, EOFError) as error:
            raise InputError(f"{path}: the file is damaged or cut off") from error

    def blocks(self) -> Iterator[Block]:
        """Streamed, so that memory does not grow with the length."""
        channels = self._mix.shape[1]
        resampler = soxr.ResampleStream(self._rate, RATE, channels, dtype="float32")

        def block(frames: Samples, last: bool = False) -> Block:
            mixed = np.einsum("fc,cm->fm", frames, self._mix)
            if self._rate != RATE:
                mixed = resampler.resample_chunk(np.ascontiguousarray(mixed), last=last)
            return Block(mixed[:, 0], mixed[:, 1] if channels == 2 else None)

        yield from map(block, self._frames())
        yield block(np.zeros((0, len(self._mix)), np.float32), last=True)

    def sound(self) -> Samples:
        return np.concatenate([block.sound for block in self.blocks()])

    def _frames(self) -> Iterator[Samples]:
        return (np.nan_to_num(one, posinf=0, neginf=0) for one in self._track.frames(BLOCK))

    def _survey(self, with_own_voice: bool) -> Samples:
        """How to mix the channels. Their main component survives a dead or an inverted one."""
        count, spread = 0, np.zeros((1, 1))
        for frames in self._frames():
            # A dead channel may rest far from zero.
            swing = frames - frames.mean(axis=0, dtype=np.float64)
            count, spread = count + len(frames), spread + np.einsum("fa,fb->ab", swing, swing)
            _check_length(count / self._rate)
        self.seconds = count / self._rate
        if with_own_voice and len(spread) == 2:
            return np.eye(2, dtype=np.float32)
        main = np.linalg.eigh(spread)[1][:, -1:]
        mix: Samples = (
            main * np.sign(main.flat[np.abs(main).argmax()]) / np.abs(main).sum()
        ).astype(np.float32)
        return mix


def _check_length(seconds: float) -> None:
    if seconds > LONGEST_HOURS * 3600:
        raise InputError(f"longer than the limit of {LONGEST_HOURS} hours")
