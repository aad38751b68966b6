"""One voice: how much of the referee's lines is understood in a room, and how soon they come.

    python benchmarks/speaking.py VOICE    # as --voice takes it

The listener is Whisper, not a person, so this measures clearness and not how pleasant a voice is.
"""

import sys
import tempfile
import time
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from referee.audio import RATE
from referee.audio.recordings import Recording
from referee.events import Hint
from referee.recognition import engines
from referee.speech import choice, render
from referee.speech.piper import Piper
from referee.speech.voice import TRIMMED
from referee.words.text import tokens

LINES = (
    "Penalty, Bob.",
    "Penalty, Maria.",
    "Penalty, Kevin.",
    "Once more, Sarah?",
    "Was that David?",
    "Your turn, Lucy.",
    "Tom already said elephant.",
    "Carrot is not a fruit.",
    "Window does not rhyme with table.",
    "The word drink is banned.",
    "Peter puts the card back.",
    "It counts unless you challenge.",
    "Emma is Question Master.",
    "Things in a kitchen.",
    "Who was it?",
    "The card goes to Oliver.",
    "Nobody has a Penalty card.",
    "You left out purple.",
    "Grace draws first.",
    "Say that again?",
)
ROOM_S, NOISE_DB = 0.4, -10.0  # the time for an echo to die away; noise, against the voice


def in_a_room(sound, seed):
    random = np.random.default_rng(seed)
    clock = np.arange(int(ROOM_S * RATE)) / RATE
    echo = random.normal(size=len(clock)) * 10 ** (-3 * clock / ROOM_S)
    echo[0] = np.linalg.norm(echo)  # as much direct sound as echo
    heard = np.convolve(sound, echo)
    heard = np.pad(heard / heard.std(), RATE // 5)
    return (0.05 * (heard + random.normal(0, 10 ** (NOISE_DB / 20), len(heard)))).astype("float32")


def measure(name, listener, path):
    choice.fetch(name)
    save = render.render if name == choice.SYSTEM else Piper(choice.model(name)).save
    times, errors, seconds = [], 0, 0.0
    for seed, line in enumerate(LINES):
        began = time.process_time()
        with redirect_stdout(None):  # pyttsx3 prints
            save(line, str(path))
        times.append(time.process_time() - began)
        sound = Recording(path).sound()
        seconds += np.ptp(np.flatnonzero(np.abs(sound) > TRIMMED * np.abs(sound).max())) / RATE
        heard = listener.guess(in_a_room(sound, seed), Hint())
        wrong = Levenshtein.distance(tokens(line), tokens(heard[0].text) if heard else [])
        errors += min(wrong, len(tokens(line)))
    words = sum(len(tokens(line)) for line in LINES)
    print(
        f"{name:24} {errors}/{words} words misheard, {1000 * np.median(times):.0f} ms of CPU for "
        f"a sentence, {seconds / len(LINES):.2f} s to say it",
        flush=True,
    )


if __name__ == "__main__":
    whisper = engines.load("whisper", "openai/whisper-base", "none").first
    with tempfile.TemporaryDirectory() as folder:
        measure(sys.argv[1], whisper, Path(folder, "line.wav"))
