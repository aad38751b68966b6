"""Sound files as testers bring them."""

import os
import shutil
import tracemalloc

import numpy as np
import pytest
import soundfile
from running import DEMO, referee
from sound_forms import CLEAN, FORMS, RATE, coded, edited, saved, sizes

from referee import InputError, Judge
from referee.audio import recordings
from referee.audio.recordings import Recording
from referee.audio.segmenter import Segmenter


def utterances(sound):
    segmenter = Segmenter()
    return [(one.start, one.end) for one in (*segmenter.feed(sound), *segmenter.flush())]


def likeness(sound):
    """The best correlation with the clean sound, whatever delay a coder added."""
    sound, size = sound - sound.mean(), 2**19
    overlap = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(CLEAN, size).conj())
    return np.abs(overlap).max() / np.linalg.norm(sound) / np.linalg.norm(CLEAN)


@pytest.fixture(scope="module")
def clean_starts():
    starts = [start for start, _ in utterances(CLEAN)]
    assert len(starts) == 5
    return starts


@pytest.fixture(scope="module")
def judge():
    return Judge()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_holds_the_same_speech(tmp_path, clean_starts, form):
    sound = Recording(FORMS[form](tmp_path)).sound()
    assert len(sound) == pytest.approx(len(CLEAN), abs=0.1 * RATE)
    assert likeness(sound) > 0.95
    assert [start for start, _ in utterances(sound)] == pytest.approx(clean_starts, abs=0.15)


@pytest.mark.parametrize("form", ["8000 Hz", "inverted", "very faint", "m4a"])
def test_the_rulings_are_those_of_the_clean_file(tmp_path, judge, form):
    folder = tmp_path / "Zoë’s soirée 2"
    folder.mkdir()
    shutil.copy(DEMO.with_suffix(".toml"), folder / "round.toml")
    result = judge.file(FORMS[form](folder))
    assert [one.player for one in result.rulings] == ["Ann", "Bob", "Cleo", "Ann", "Bob"]
    assert [(one.player, one.reason) for one in result.penalties] == [("Bob", "repeat")]


def test_leading_silence_only_delays_the_speech(tmp_path, clean_starts):
    path = saved(change=lambda sound: np.concatenate([np.zeros(5 * RATE), sound]))(tmp_path)
    starts = [start - 5 for start, _ in utterances(Recording(path).sound())]
    assert starts == pytest.approx(clean_starts, abs=0.1)


def test_samples_that_are_no_numbers_are_silenced(tmp_path):
    def spoil(sound):
        sound[[10, 20, 30]] = np.nan, np.inf, -np.inf
        return sound

    assert likeness(Recording(saved(subtype="FLOAT", change=spoil)(tmp_path)).sound()) > 0.99


def halved(data):
    return data[: len(data) // 2]


REFUSED = {
    "empty": (edited(saved(), lambda _: b""), "empty"),
    "text": (edited(saved(), lambda _: b"tiger\nlion\n" * 50), "not a sound file"),
    "a picture": (edited(saved(), lambda _: b"\x89PNG\r\n\x1a\n" + bytes(999)), "not a sound file"),
    "a playlist": (edited(saved(), lambda _: b"#EXTM3U\nother.wav\n"), "not a sound file"),
    "half a header": (edited(saved(), lambda wav: wav[:20]), "cut off"),
    "a header alone": (edited(saved(), lambda wav: sizes(36, 0)(wav)[:44]), "no sound"),
    "too slow a rate": (saved(rate=1_000), "1000 Hz"),
    "half a streamable m4a": (
        edited(coded(".m4a", "aac", movflags="faststart"), halved),
        "cut off",
    ),
    **{
        f"half of {form}": (edited(FORMS[form], halved), "cut off")
        for form in ("44100 Hz", "RF64", "Wave64", "FLAC", "AIFF", "MP3", "Ogg Vorbis", "m4a")
    },
}


@pytest.mark.parametrize("fault", REFUSED)
def test_an_unusable_file_gets_one_line_and_no_rulings(tmp_path, capfd, fault):
    write, cause = REFUSED[fault]
    path = write(tmp_path)
    outcome = referee("judge", path, "--json")
    assert outcome.refusal().startswith(f"referee: {path}: ")
    assert cause in outcome.err.removeprefix(f"referee: {path}")
    assert outcome.out == ""
    assert capfd.readouterr().err == "", "a decoder wrote lines of its own"


@pytest.mark.parametrize(("size", "limit"), [(13 * 3600 * 4000, "12 hours"), (33 * 2**30, "32 GB")])
def test_a_limit_is_enforced_before_any_decoding(tmp_path, monkeypatch, size, limit):
    path = saved(rate=4_000, subtype="PCM_U8")(tmp_path)
    declared = min(size, 2**31)
    path.write_bytes(sizes(declared + 36, declared)(path.read_bytes()))
    os.truncate(path, size + 44)  # a hole, which takes no room on the disk
    monkeypatch.setattr(Recording, "_frames", lambda _: pytest.fail("it was decoded"))
    assert limit in referee("judge", path).refusal()
    path.unlink()


def test_the_limit_holds_for_a_file_that_states_no_length(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "LONGEST_HOURS", 1 / 3600)
    with pytest.raises(InputError, match="longer than the limit"):
        Recording(FORMS["MP3 without a length"](tmp_path))


def test_a_long_recording_takes_no_more_memory(tmp_path, judge):
    def peak(seconds):
        path = tmp_path / f"{seconds}.wav"
        hiss = np.random.default_rng(0).normal(0, 0.001, seconds * RATE)
        soundfile.write(path, hiss, RATE)
        tracemalloc.start()
        try:
            judge.file(path, game="categories", topic="animals", turn_seconds=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    judge.file(DEMO)  # the models and lexicons load once
    short, long = peak(6), peak(60)
    assert long - short < 54 * RATE * 4 / 10  # a tenth of the added samples
