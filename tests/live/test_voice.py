"""pyttsx3 itself, and stand-ins that misbehave as it does on other systems."""

import sys
from contextlib import closing

import numpy as np
import pytest
from bench import Hummer
from virtual_room import wait_for

from referee.audio import RATE
from referee.speaking.playback import Playback
from referee.speaking.voice import Voice, VoiceError

# Like the drivers: it prints, speaks once for each engine, writes late, and writes AIFF.
AWKWARD_PYTTSX3 = """
import os, threading, numpy, soundfile

class Engine:
    used = False
    def connect(self, name, call): self.finished = call
    def setProperty(self, name, value): pass
    def save_to_file(self, text, path): self.job = text, path
    def runAndWait(self):
        print("Audio saved to", self.job[1], flush=True)
        threading.Timer(0.2, self.write).start()
    def write(self):
        text, path = self.job
        if text == "crash": os._exit(1)
        hum = numpy.cos(numpy.arange(0 if self.used else 22050) / 10) / 4
        soundfile.write(path, hum[: 0 if text == "mute" else None], 22050, format="AIFF")
        self.used = True
        self.finished(name=None, completed=True)
"""


@pytest.fixture
def voice():
    with closing(Voice(patience_s=60)) as voice:
        yield voice


@pytest.fixture
def awkward(voice, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text(AWKWARD_PYTTSX3)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return voice


def test_line_after_line_is_spoken_whole_and_nothing_is_printed(voice, capfd):
    lengths = [len(voice.render("Penalty, Bob. " * times, RATE)) / RATE for times in (1, 4, 2)]
    assert 0.5 < lengths[0] < lengths[2] / 1.8 < lengths[1] / 3.3
    assert capfd.readouterr() == ("", "")


def test_control_characters_do_not_change_the_speed(voice):
    before = len(voice.render("Ann already said apple.", RATE))
    voice.render("Penalty, \x01400S Bob", RATE)
    assert len(voice.render("Ann already said apple", RATE)) == pytest.approx(before, rel=0.1)


def test_a_late_aiff_from_a_noisy_one_shot_engine_is_decoded(awkward):
    assert [len(awkward.render(text, RATE)) for text in ("One.", "Two.")] == [RATE, RATE]


def test_a_crashed_engine_is_replaced(awkward):
    with pytest.raises(VoiceError, match="stopped answering"):
        awkward.render("crash", RATE)
    assert len(awkward.render("Play on.", RATE)) == RATE


def test_an_engine_that_makes_only_silence_is_a_failure(awkward):
    with pytest.raises(VoiceError, match="silence"):
        awkward.render("mute", RATE)


def test_a_line_with_nothing_to_pronounce_is_no_failure(voice):
    assert len(voice.render("?", RATE)) == 0


def test_an_engine_that_cannot_start_gives_its_cause(awkward, tmp_path):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('eSpeak is\\nnot installed')")
    with pytest.raises(VoiceError, match="^eSpeak is not installed$"):
        awkward.render("Hello.", RATE)


def test_a_reply_that_is_not_text_is_a_voice_error():
    babbles = [sys.executable, "-c", "import os; input(); os.write(1, b'\\xff\\n')"]
    with closing(Voice(babbles, patience_s=60)) as voice, pytest.raises(VoiceError):
        voice.render("Hello.", RATE)


def test_a_voice_that_recovers_is_used_and_its_next_failure_is_named(clock):
    class Fickle(Hummer):
        def render(self, text, rate):
            if text == "bad":
                raise VoiceError("hoarse")
            return super().render(text, rate)

    causes, spoken = [], []
    with closing(Playback(Fickle())) as playback:
        playback.on_failure = causes.append
        for text in ("bad", "good", "bad"):
            clock.awake_s += 60
            playback.say(text)
            wait_for(lambda: not playback._todo.unfinished_tasks, lambda: "the line")
            spoken.append(bool(np.any(playback.pull(playback.rate)[1])))
    assert spoken == [False, True, False]
    assert causes == ["hoarse", "hoarse"]
