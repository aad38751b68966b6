"""pyttsx3 itself, and stand-ins that misbehave as it does on other systems."""

import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from bench import Hummer
from virtual_room import wait_for

from referee.audio import RATE
from referee.speech.playback import Playback
from referee.speech.voice import Voice, VoiceError

# Like the drivers: it prints, speaks once for each engine, writes late, and writes AIFF.
AWKWARD_PYTTSX3 = """
import os, threading, numpy, soundfile

class Engine:
    used, driver_name = False, "nsss"
    def connect(self, name, call): setattr(self, name.partition("-")[0], call)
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


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_in_the_terminal_leaves_the_voice_running():
    script = """
import os, signal
from referee.speech.voice import Voice
voice = Voice(name="system", patience_s=60)
voice.render("One.", 16000)
child = voice._child
signal.signal(signal.SIGINT, lambda *_: None)
os.killpg(0, signal.SIGINT)
voice.render("Two.", 16000)
print(voice._child is child)
voice.close()
"""
    command = [sys.executable, "-c", script]
    ran = subprocess.run(command, start_new_session=True, capture_output=True, text=True)
    assert ran.stdout == "True\n", ran.stderr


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
    assert len(voice.render("?", RATE)) == 0 < len(voice.render("Who?", RATE))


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


# Windows' side of pyttsx3's own SAPI5 driver. Without the flag for it, `Speak` returns only when
# it has finished. Its events wait for the message pump.
SAPI5 = """
import sys, types, numpy, soundfile
from unittest.mock import Mock

events = []

class SpVoice:
    Voice, AudioOutputStream = Mock(Id="David"), None
    def GetVoices(self): return [self.Voice]
    def Speak(self, text, flags=0):
        soundfile.write(self.AudioOutputStream.path, numpy.cos(numpy.arange(22050)) / 4, 22050)
        events.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))

class SpFileStream:
    def Open(self, path, mode): self.path = path
    def close(self): pass

def pump():
    while events: events.pop()()

client = types.SimpleNamespace(
    CreateObject=lambda name: SpVoice() if name.lower() == "sapi.spvoice" else SpFileStream(),
    GetEvents=lambda source, sink: setattr(source, "sink", sink),
)
sys.modules.update({
    "comtypes": Mock(client=client), "comtypes.client": client, "comtypes.gen": Mock(),
    "pythoncom": types.SimpleNamespace(PumpWaitingMessages=pump),
})
import pyttsx3.engine
pyttsx3.engine.default_engine_by_sys_platform = lambda: "sapi5"
from referee.speech.render import serve
serve()
"""


def test_windows_speaks_though_its_driver_never_says_that_it_has_finished():
    with closing(Voice([sys.executable, "-c", SAPI5], patience_s=15)) as voice:
        assert [len(voice.render(text, RATE)) for text in ("One.", "Two.")] == [RATE, RATE]
