"""The demonstration recording, saved again as recorders, editors and phones save it."""

import struct

import av
import numpy as np
import soundfile
import soxr
from running import DEMO

CLEAN, RATE = soundfile.read(DEMO, dtype="float32")


def saved(suffix=".wav", rate=RATE, change=lambda sound: sound, **how):
    def write(folder):
        path = folder / f"round{suffix}"
        # Headroom, because resampling and lossy coding overshoot.
        sound = change(soxr.resample(CLEAN * 0.7, RATE, rate))
        with soundfile.SoundFile(path, "w", rate, sound[0].size, **how) as file:
            for start in range(0, len(sound), 8192):  # the Vorbis coder dislikes long blocks
                file.write(sound[start : start + 8192])
        return path

    return write


def channels(*gains, offsets=0):
    return lambda sound: sound[:, None] * np.array(gains) + offsets


def coded(suffix, codec, rate=44_100, **options):
    def write(folder):
        path = folder / f"round{suffix}"
        with av.open(str(path), "w", options=options) as file:
            stream = file.add_stream(codec, rate=rate, layout="mono")
            frame = av.AudioFrame.from_ndarray(CLEAN[None] * 0.7, format="fltp", layout="mono")
            frame.sample_rate, frame.pts = RATE, 0
            file.mux([*stream.encode(frame), *stream.encode(None)])
        return path

    return write


def edited(write, edit):
    def rewrite(folder):
        path = write(folder)
        path.write_bytes(edit(path.read_bytes()))
        return path

    return rewrite


def sizes(riff, data):
    return lambda wav: (
        wav[:4] + struct.pack("<I", riff) + wav[8:40] + struct.pack("<I", data) + wav[44:]
    )


def with_notes(wav):
    """An editor's chunk of odd length, before the sound."""
    body = wav[8:36] + b"note" + struct.pack("<I", 3) + b"abc\0" + wav[36:]
    return b"RIFF" + struct.pack("<I", len(body)) + body


FORMS = {
    **{f"{rate} Hz": saved(rate=rate) for rate in (8_000, 11_025, 22_050, 44_100, 48_000, 96_000)},
    **{
        subtype: saved(subtype=subtype)
        for subtype in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW", "ALAW")
    },
    "extensible": saved(format="WAVEX", subtype="PCM_24", rate=48_000, change=channels(1, 1)),
    "RF64": saved(format="RF64"),
    "RF64 with no sizes": edited(saved(format="RF64"), lambda wav: wav[:20] + bytes(24) + wav[44:]),
    "Wave64": saved(".w64"),
    "sizes left at zero": edited(saved(), sizes(0, 0)),
    "sizes of an empty file": edited(saved(), sizes(36, 0)),
    "sizes left at their largest": edited(saved(), sizes(2**32 - 1, 2**32 - 1)),
    "sizes as sox pipes them": edited(saved(), sizes(0x7FFFF024, 0x7FFFF000)),
    "an extra chunk": edited(saved(), with_notes),
    "capital suffix": saved(".WAV"),
    "dead left": saved(change=channels(0, 1)),
    "dead right": saved(change=channels(1, 0)),
    "dead channel off centre": saved(change=channels(0, 1, offsets=np.array([0.3, 0]))),
    "inverted": saved(change=channels(1, -1)),
    "six channels": saved(change=channels(0, 0, 1, 0, 0.2, -0.2)),
    "very faint": saved(subtype="PCM_24", change=lambda sound: sound / 300),
    "floats on the 16-bit scale": saved(subtype="FLOAT", change=lambda sound: sound * 2**15),
    "FLAC": saved(".flac", 44_100),
    "AIFF": saved(".aiff"),
    "MP3": saved(".mp3", 44_100),
    "MP3 without a length": coded(".mp3", "libmp3lame", write_xing="0"),
    "Ogg Vorbis": saved(".ogg", 44_100),
    "Ogg Opus": saved(".opus", 48_000, format="OGG", subtype="OPUS"),
    "m4a": coded(".m4a", "aac"),
}
FORMS["m4a named .wav"] = lambda folder: FORMS["m4a"](folder).rename(folder / "round.wav")
