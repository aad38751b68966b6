"""The sound track of a coded file or a video, as FFmpeg plays it.

FFmpeg plays as much as there is, so what it finds is compared with the length that is stated.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, groupby
from pathlib import Path
from typing import Any, BinaryIO

import av
import numpy as np
from av.container import InputContainer

from referee.audio import Samples
from referee.files import InputError

# No playlists: those would have FFmpeg open other files and addresses.
FORMATS = (
    "mov,wav,w64,flac,mp3,ogg,aac,aiff,matroska,avi,asf,amr,caf,flv,mpeg,mpegts,"
    "au,ircam,nistsphere,voc,wv,ac3,eac3"
)
OPTIONS = {
    "format_whitelist": FORMATS,
    "ignore_length": "1",  # a WAV comes this way when its length was never written
}
LENGTH_IN_HEADER, LENGTH_IN_INDEX = ("flac", "mp3", "matroska"), ("ogg", "mov")
MAY_HOLD_JUNK = ("mp3", "aac", "ogg")  # tags, headers and padding between the frames
SLACK_S = 0.25  # a coder's delay and padding
FIRST_SOUND, LARGEST_HEADER = 2048, 2**26  # bytes
OGG_HEADER, LARGEST_OGG_PAGE = 27, 65_307  # bytes

av.logging.set_level(av.logging.PANIC)  # its errors are then counted, but not printed


def holds_sound(path: Path) -> bool:
    with suppress(av.FFmpegError, OSError), path.open("rb") as raw, _opened(raw) as file:
        return bool(file.streams.audio)
    return False


class Track:
    """The first that can be decoded. Its `InputError` does not name the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            with path.open("rb") as raw, _opened(raw) as file:
                self._format = file.format.name.partition(",")[0]
                known = [track.index for track in file.streams.audio if track.codec_context]
        except av.FFmpegError as error:
            raise InputError("not a sound file, or cut off within its header") from error
        for self._index in known:
            if first := next(self._decoded(), None):
                self.rate, self._layout = first.sample_rate, first.layout
                self.stated_s = self._stated_s()
                return
        raise InputError("the file holds no sound that can be decoded")

    def frames(self, block: int) -> Iterator[Samples]:
        """Files that were joined may differ in rate and channels. All get those of the first.

        FFmpeg cannot play an Ogg file whose parts differ in their channels, so that is refused.
        """
        errors, count = av.logging.get_last_error()[0], 0
        for _, part in groupby(self._decoded(), _form):
            to_float = av.AudioResampler("flt", self._layout, self.rate, block)
            for frame in chain(part, [None]):
                for one in to_float.resample(frame):
                    count += one.samples
                    yield one.to_ndarray().reshape(one.samples, -1).astype(np.float32)
        self._check_whole(count / self.rate, av.logging.get_last_error()[0] > errors)

    def _decoded(self) -> Iterator[av.AudioFrame]:
        self._head, self._reached_s, self._undecoded_s = 0, 0.0, 0.0
        with self._path.open("rb") as raw, _opened(raw) as file:
            track: Any = file.streams[self._index]
            for packet in _packets(file, raw):
                tick = packet.time_base or 0
                seconds = float((packet.duration or 0) * tick)
                # Where the track has no length of its own, the longest one's is stated.
                if packet.pts is not None and (packet.stream is track or not track.duration):
                    self._reached_s = max(self._reached_s, float(packet.pts * tick) + seconds)
                if packet.stream is track:
                    self._head = self._head or (packet.pos or 0) + FIRST_SOUND
                    try:
                        yield from track.decode(packet)
                    except av.FFmpegError:
                        self._undecoded_s += seconds

    def _stated_s(self) -> float:
        """FFmpeg may guess a length from the file's size, so it is shown the header alone."""
        if self._format not in LENGTH_IN_HEADER + LENGTH_IN_INDEX:
            return 0.0
        if self._format == "ogg" and not _last_page(self._path):  # it is lost in padding
            return 0.0
        with self._path.open("rb") as raw, suppress(av.FFmpegError, IndexError):
            size = min(self._head, LARGEST_HEADER)
            shown = io.BytesIO(raw.read(size)) if self._format in LENGTH_IN_HEADER else raw
            with _opened(shown, self._format) as file:
                track = file.streams[self._index]
                if track.duration and track.time_base:
                    return float(track.duration * track.time_base)
                return (file.duration or 0) / av.time_base
        return 0.0

    def _check_whole(self, found_s: float, complained: bool) -> None:
        whole_s = self.stated_s
        if self._format not in MAY_HOLD_JUNK:
            whole_s = max(whole_s, found_s + self._undecoded_s)
        # A whole track may have gaps, start late, or end before its picture.
        if found_s < whole_s - SLACK_S and (complained or self._reached_s < whole_s - SLACK_S):
            share = f"{found_s:.1f} s of its {whole_s:.1f} s"
            raise InputError(f"the file is cut off or damaged: only {share} can be read")
        if self._format == "ogg" and _is_cut(_last_page(self._path)):
            raise InputError("the file is cut off before its end")


@contextmanager
def _opened(raw: BinaryIO, format: str | None = None) -> Iterator[InputContainer]:
    with av.open(raw, "r", format, container_options=OPTIONS, metadata_errors="ignore") as file:
        yield file


def _packets(file: InputContainer, raw: BinaryIO) -> Iterator[Any]:
    try:
        yield from file.demux()
    except av.error.PatchWelcomeError as error:
        raise InputError("FFmpeg cannot play the file to its end") from error
    except av.FFmpegError as error:
        if any(rest.strip(b"\0") for rest in iter(lambda: raw.read(2**16), b"")):  # not padding
            raise InputError("the file is damaged or cut off") from error


def _form(frame: av.AudioFrame) -> tuple[int, str, str]:
    return frame.sample_rate, frame.layout.name, frame.format.name


def _last_page(path: Path) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - LARGEST_OGG_PAGE))
        _, mark, rest = file.read().rpartition(b"OggS\0")
    return mark and mark + rest


def _is_cut(page: bytes) -> bool:
    """Ogg states no length but that of its last whole page, and FFmpeg drops the rest unsaid."""
    body = OGG_HEADER + sum(page[OGG_HEADER - 1 : OGG_HEADER])  # after the sizes of its segments
    return 0 < len(page) < body + sum(page[OGG_HEADER:body])
