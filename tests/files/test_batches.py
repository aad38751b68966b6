"""Folders of recordings, and what a recorded game holds besides its sound."""

import gc
import weakref

import av
import numpy as np
import pytest
import soundfile
from running import referee

from referee import Judge
from referee.app.judging import prepare
from referee.audio import RATE
from referee.events import Command, Span
from referee.recognition import engines
from referee.recognition.engines import Engines
from referee.storage import setup
from referee.storage.setup import Keyed, Setup
from referee.terms import Verb


class NoWords:
    def guess(self, sound, hint, rivals=()):
        return ()

    def unknown_words(self, words):
        return []


@pytest.fixture(autouse=True)
def no_models(monkeypatch):
    monkeypatch.setattr(engines, "load", lambda *choice: Engines(NoWords()))


def hum(seconds):
    return np.random.default_rng(0).normal(0, 0.001, seconds * RATE).astype(np.float32)


def recorded(folder, seconds=1, **keys):
    soundfile.write(path := folder / "night.wav", hum(seconds), RATE)
    setup.save(path.with_suffix(".toml"), Setup(players=["Ann", "Bob", "Cleo"], **keys))
    return path


def film(path, codec):
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(hum(3)[None], format="fltp", layout="mono")
        frame.sample_rate, frame.pts = 48_000, 0
        file.mux([*stream.encode(frame), *stream.encode(None)])


def test_a_folders_videos_are_judged_and_a_broken_one_is_named(tmp_path):
    films = {"b.mp4": "aac", "c.MOV": "aac", "d.webm": "libopus", "e.mkv": "flac", "f.avi": "mp2"}
    for name, codec in films.items():
        film(tmp_path / name, codec)
    (tmp_path / "g.wmv").write_bytes(b"nothing of the kind")
    (tmp_path / "README.md").write_text("Friday's rounds")
    outcome = referee("judge", tmp_path, "--json")
    assert [one["file"] for one in outcome.events("score")] == [str(tmp_path / f) for f in films]
    assert "g.wmv: not a sound file" in outcome.refusal()


@pytest.mark.parametrize("at", [0.5, 99.0], ids=["in the sound", "after its end"])
def test_keys_of_one_moment_replay_in_the_order_written(tmp_path, at):
    commands = Command(Verb.PENALTY, "Bob"), Command(Verb.OVERRULE), Command(Verb.PENALTY, "Ann")
    path = recorded(tmp_path, keyed=[Keyed(at, command) for command in commands])
    assert Judge().file(path).cards == {"Ann": 1, "Bob": 0, "Cleo": 0}


@pytest.mark.parametrize(("held", "cards"), [([], 1), ([Span(0.5, 3.5)], 0)])
def test_clocks_that_the_screen_stopped_stop_again(tmp_path, held, cards):
    path = recorded(tmp_path, 5, game="categories", topic="fruit", turn_seconds=2.5, held=held)
    assert Judge().file(path).cards["Ann"] == cards


def test_a_files_ear_is_freed_without_waiting_for_the_collector(tmp_path):
    gc.disable()
    try:
        prepared = prepare(Judge(), recorded(tmp_path), {})
        prepared.run()
        transcriber, session = (
            weakref.ref(prepared.session.transcriber),
            weakref.ref(prepared.session),
        )
        del prepared
        assert (transcriber(), session()) == (None, None)
    finally:
        gc.enable()
