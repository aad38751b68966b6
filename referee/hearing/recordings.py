"""The one place where a sound file, in whatever form, becomes mono samples at 16 kHz."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee.audio import RATE, Block, Samples
from referee.files import InputError

SOUND = "wav wave bwf rf64 w64 flac mp2 mp3 ogg oga opus m4a m4b aac aif aiff aifc au caf amr wma"
CONTAINERS = "mp4 m4v mov qt 3gp 3g2 webm weba mkv mka ogv avi wmv flv mpg mpeg mts m2ts"
SUFFIXES = tuple(f".{suffix}" for suffix in f"{SOUND} {CONTAINERS}".split())
LONGEST_HOURS = 12
LARGEST_BYTES = 32 * 2**30
RATES = range(4_000, 384_001)
BLOCK = 16_384  # frames
UNWRITTEN_SIZE = 0x7FFF0000  # what a recorder that cannot seek back puts in the header, or more
SHORT_DATA = re.compile(r"(?:data|SSND|riff) *: (\d+) \(should be (\d+)\)")
RF64_FRAMES = re.compile(r"'ds64' chunk of (\d+)")
MP3 = re.compile(rb"ID3|\xff[\xe0-\xff]")
FFMPEG_OPTIONS = {
    # Sound containers only: a playlist would have FFmpeg open other files and addresses.
    "format_whitelist": "mov,wav,w64,flac,mp3,ogg,aac,aiff,matroska,"
    "avi,asf,amr,caf,flv,mpeg,mpegts",
    "ignore_length": "1",  # a WAV comes this way when its length was never written
}


class Recording:
    """Opening it reads it through once, so that a damaged file is refused before any ruling."""

    def __init__(self, path: Path, with_own_voice: bool = False) -> None:
        """`with_own_voice`: from `play --record`, whose second channel is the referee's voice."""
        self.path = path
        try:
            size = path.stat().st_size
            if not 0 < size <= LARGEST_BYTES:
                raise self._refusal("larger than 32 GB" if size else "the file is empty")
            self._open()
        except OSError as error:
            raise self._refusal(error.strerror or str(error)) from error
        if self._rate not in RATES:
            raise self._refusal(f"a sample rate of {self._rate} Hz is outside 4 to 384 kHz")
        self._check_length(self._declared)
        self._mix = self._survey(with_own_voice)

    def blocks(self) -> Iterator[Block]:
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

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}")

    def _check_length(self, frames: int) -> None:
        if frames > LONGEST_HOURS * 3600 * self._rate:
            raise self._refusal(f"longer than the limit of {LONGEST_HOURS} hours")

    def _open(self) -> None:
        self._declared, notes = 0, ""
        with self.path.open("rb") as raw, suppress(soundfile.LibsndfileError):
            if not MP3.match(raw.peek(3)):  # libsndfile would guess its length, and print warnings
                with soundfile.SoundFile(raw) as file:
                    self._rate, self._declared = file.samplerate, file.frames
                    notes = file.extra_info
        short = SHORT_DATA.search(notes)
        if "lacks an end-of" in notes or (
            short and int(short[2]) + 8 < int(short[1]) < UNWRITTEN_SIZE
        ):
            raise self._refusal("the file is cut off before its end")
        if stated := RF64_FRAMES.search(notes):
            self._declared = int(stated[1])
        self._by_ffmpeg = not 0 < self._declared < 2**62
        if self._by_ffmpeg:
            self._open_with_ffmpeg()

    def _open_with_ffmpeg(self) -> None:
        """For MP3, for a phone's .m4a, and for files whose length was never written."""
        import av  # slow to import, and seldom needed

        try:
            with self.path.open("rb") as raw, av.open(raw, "r", options=FFMPEG_OPTIONS) as file:
                stream = file.streams.audio[0]
                self._rate, self._declared = stream.rate, 0
                # Only an MP3 whose header states its length also states its coder's delay.
                stated = "m4a" in file.format.name or (
                    file.format.name == "mp3" and stream.start_time
                )
                if stated and stream.duration and stream.time_base:
                    self._declared = int(stream.duration * stream.time_base * stream.rate)
        except (av.FFmpegError, IndexError, ValueError) as error:
            raise self._refusal("not a sound file, or cut off within its header") from error

    def _frames(self) -> Iterator[Samples]:
        with self.path.open("rb") as raw:
            if not self._by_ffmpeg:
                with soundfile.SoundFile(raw) as file:
                    while len(frames := file.read(BLOCK, dtype="float32", always_2d=True)):
                        yield np.nan_to_num(frames, posinf=0, neginf=0)
                return
            import av

            with av.open(raw, "r", options=FFMPEG_OPTIONS) as container:
                to_float = av.AudioResampler(format="fltp", rate=self._rate)
                for frame in container.decode(audio=0):
                    for converted in to_float.resample(frame):
                        yield np.nan_to_num(converted.to_ndarray().T.astype(np.float32))

    def _survey(self, with_own_voice: bool) -> Samples:
        """How to mix the channels. Their main component survives a dead or an inverted one."""
        count, spread = 0, np.zeros((1, 1))
        try:
            for frames in self._frames():
                # A dead channel may rest far from zero.
                swing = frames - frames.mean(axis=0, dtype=np.float64)
                count, spread = count + len(frames), spread + np.einsum("fa,fb->ab", swing, swing)
                self._check_length(count)
        except (RuntimeError, ValueError, OSError, EOFError) as error:
            raise self._refusal("the file is damaged or cut off") from error
        if not count:
            raise self._refusal("the file holds no sound")
        if count < self._declared - self._rate // 4:
            raise self._refusal("the file is cut off before its end")
        self.seconds = count / self._rate
        if with_own_voice and len(spread) == 2:
            return np.eye(2, dtype=np.float32)
        main = np.linalg.eigh(spread)[1][:, -1:]
        mix: Samples = (
            main * np.sign(main.flat[np.abs(main).argmax()]) / np.abs(main).sum()
        ).astype(np.float32)
        return mix
