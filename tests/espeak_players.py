"""A table of synthetic players (espeak-ng), heard by the real ear but for its recogniser."""

import io
import shutil
import subprocess
from functools import cache

import numpy as np
import pytest
import soundfile
import soxr

from referee.app.session import Said, Session
from referee.audio import RATE, Block, silence
from referee.events import Guess, Heard
from referee.game.state import Options, Table
from referee.recognition.engines import Engines
from referee.recognition.transcriber import Transcriber
from referee.speakers.voices import Voices

SPEAKERS = {"Ann": "en-us+f3", "Bob": "en-us+m3"}
DAY = "I walked to the market this morning, and bought some bread and cheese for the party."
COUNT = "one two three four five six seven eight nine ten"


@cache
def say(name, text):
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng")
    command = ["espeak-ng", "-v", SPEAKERS[name], "--stdout", text]
    wav = subprocess.run(command, capture_output=True, check=True).stdout
    sound, rate = soundfile.read(io.BytesIO(wav), dtype="float32")
    return soxr.resample(sound, rate, RATE) * np.float32(0.5)


def in_a_room(*sounds):
    """One after another, over a faint hiss."""
    sound = np.concatenate([part for one in sounds for part in (silence(1), one)] + [silence(1)])
    return sound + np.random.default_rng(0).normal(0, 3e-4, len(sound)).astype(np.float32)


class Prompter:
    """A recogniser that is told what it hears."""

    text = ""

    def guess(self, sound, hint, rivals=()):
        return (Guess(self.text, 1.0),)

    def unknown_words(self, words):
        return []


class Night:
    def __init__(self, **options):
        self.session = Session(Table.set_for(Options(players=[*SPEAKERS], **options)))
        self.voices, self._prompter = Voices.remembered(SPEAKERS), Prompter()
        engines = Engines(self._prompter, self._prompter)
        self._transcriber = self.session.transcriber = Transcriber(
            engines, self.voices, self.session.expectation
        )
        self._told = []
        self.session.subscribers.append(self._told.append)
        self.session.open()

    @property
    def said(self):
        return [one for one in self._told if isinstance(one, Said)]

    def speak(self, name, text, sound=None):
        """Returns the last thing that the ear has heard."""
        self._prompter.text = text
        sound = say(name, text) if sound is None else sound
        self.session.send_all(self._transcriber.listen(Block(in_a_room(sound), None)))
        return next((one for one in reversed(self._told) if isinstance(one, Heard)), None)
