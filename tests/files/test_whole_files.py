"""Odd files that FFmpeg plays are judged whole, and those that lack sound are refused."""

import struct

import av
import numpy as np
import pytest
from sound_forms import CLEAN, FORMS, RATE, saved

from referee import InputError
from referee.app.judging import files_in
from referee.audio.recordings import Recording

SECONDS = len(CLEAN) / RATE
CODECS = {".opus": "libopus", ".mp3": "libmp3lame", ".webm": "libopus", ".mka": "libopus"}
CODECS |= {".mov": "aac", ".flac": "flac"}


def coded(folder, suffix, part=slice(None), rate=48_000, layout="mono", gap_s=0, more=(), **how):
    """A file's bytes. `gap_s`: its clock jumps halfway. `more`: the codecs of further tracks."""
    path = folder / f"part{suffix}"
    with av.open(str(path), "w", options=how) as file:
        codecs = CODECS[suffix], *more
        for track in [file.add_stream(codec, rate=rate, layout=layout) for codec in codecs]:
            frame = av.AudioFrame.from_ndarray(CLEAN[None, part] * 0.7, "fltp", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            packets = [*track.encode(frame), *track.encode(None)]
            for packet in packets[len(packets) // 2 :] if gap_s else ():
                packet.pts = packet.dts = packet.pts + int(gap_s / packet.time_base)
            file.mux(packets)
    return path.read_bytes()


def joined(folder, suffix, **second):
    first = coded(folder, suffix, slice(3 * RATE))
    return first + coded(folder, suffix, slice(3 * RATE, None), **second)


def with_end_flags(ogg, *flagged):
    pages = [bytearray(b"OggS" + page) for page in ogg.split(b"OggS")[1:]]
    pages[-1][5] &= ~4
    for number in flagged:
        pages[number][5] |= 4
    for page in pages[-2:]:
        page[22:26], check = bytes(4), 0
        for byte in page:
            check ^= byte << 24
            for _ in range(8):
                check = (check << 1 ^ 0x04C11DB7 * (check >> 31)) & 0xFFFFFFFF
        page[22:26] = struct.pack("<I", check)
    return b"".join(pages)


def with_an_unknown_first_track(folder):
    return coded(folder, ".mka", more=["aac"]).replace(b"A_OPUS", b"A_NONE")


def vorbis(folder, part=slice(None)):
    return saved(".ogg", change=lambda sound: sound[part])(folder).read_bytes()


WHOLE = {
    "chained.opus": lambda at: joined(at, ".opus"),
    "chained.ogg": lambda at: vorbis(at, slice(6 * RATE)) + vorbis(at, slice(6 * RATE, None)),
    "no end flag.opus": lambda at: with_end_flags(coded(at, ".opus")),
    "two end flags.opus": lambda at: with_end_flags(coded(at, ".opus"), -2, -1),
    "padded.ogg": lambda at: vorbis(at) + bytes(200_000),
    "Latin-1.mp3": lambda at: coded(at, ".mp3", id3v2_version="0") + b"TAGSoir\xe9e" + bytes(119),
    "joined.mp3": lambda at: joined(at, ".mp3"),
    "joined to stereo.mp3": lambda at: joined(at, ".mp3", rate=44_100, layout="stereo"),
    "padded.mp3": lambda at: FORMS["MP3"](at).read_bytes() + bytes(100_000),
    "second track.mkv": with_an_unknown_first_track,
}


@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_file_is_heard_to_its_end(tmp_path, capfd, name):
    (tmp_path / name).write_bytes(WHOLE[name](tmp_path))
    sound = Recording(tmp_path / name).sound()
    assert len(sound) / RATE == pytest.approx(SECONDS, abs=0.2)
    last, wanted, size = sound[-3 * RATE :], CLEAN[-3 * RATE :], 2**17
    overlap = np.fft.irfft(np.fft.rfft(last, size) * np.fft.rfft(wanted, size).conj())
    assert overlap.max() / np.linalg.norm(last) / np.linalg.norm(wanted) > 0.9
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("suffix", [".webm", ".mov", ".opus"])
def test_a_pause_of_the_recorder_is_no_damage(tmp_path, suffix):
    path = tmp_path / f"round{suffix}"
    path.write_bytes(coded(tmp_path, suffix, gap_s=2))
    assert Recording(path).seconds == pytest.approx(SECONDS, abs=0.2)


def halved(data):
    return data[: len(data) // 2]


def holed(data):
    tenth = len(data) // 10
    return data[: 4 * tenth] + bytes(tenth) + data[5 * tenth :]


NOT_WHOLE = {
    "half.webm": (lambda at: halved(coded(at, ".webm")), r"only 4\.\d s of its 8\.9 s"),
    "half.au": (lambda at: halved(saved(".au")(at).read_bytes()), "cut off"),
    "second part cut.opus": (lambda at: joined(at, ".opus")[:-3000], "cut off"),
    "holed.opus": (lambda at: holed(coded(at, ".opus")), "damaged"),
    "holed.webm": (lambda at: holed(coded(at, ".webm")), "damaged"),
    "holed.flac": (lambda at: holed(coded(at, ".flac")), "damaged"),
    "unknown.mkv": (
        lambda at: coded(at, ".webm").replace(b"A_OPUS", b"A_NONE"),
        "no sound that can be decoded",
    ),
}


@pytest.mark.parametrize("name", NOT_WHOLE)
def test_a_file_is_never_judged_in_part(tmp_path, capfd, name):
    make, cause = NOT_WHOLE[name]
    (tmp_path / name).write_bytes(make(tmp_path))
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        Recording(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_a_chain_of_mono_and_stereo_is_whole_or_refused(tmp_path):
    """FFmpeg played these until it learnt to check their channels."""
    (path := tmp_path / "round.opus").write_bytes(joined(tmp_path, ".opus", layout="stereo"))
    try:
        assert Recording(path).seconds == pytest.approx(SECONDS, abs=0.2)
    except InputError as error:
        assert "cannot play the file to its end" in str(error)


def test_a_folder_gives_its_recordings_whatever_they_are_called(tmp_path):
    memo, folder = coded(tmp_path, ".mov"), tmp_path / "night"
    folder.mkdir()
    for name in ("a.qta", "b.memo", "c"):
        (folder / name).write_bytes(memo)
    (folder / "a.toml").write_text('game = "names"')
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(999))
    (folder / "empty").touch()
    assert [path.name for path in files_in([folder])] == ["a.qta", "b.memo", "c"]
