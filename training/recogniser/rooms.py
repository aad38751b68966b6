"""Put a dry sound at a table: another throat, another mood, a room, a background, a microphone."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
import scipy.signal
import soundfile
import soxr

from training.recogniser.split import TRAIN, file_part, read_tsv
from training.recogniser.voices import RATE, Sound


def read(speech: Path, *patterns: str) -> list[Sound]:
    paths = [path for pattern in patterns for path in sorted(speech.glob(pattern))]
    return [soundfile.read(p, dtype="float32")[0] for p in paths if file_part(p) == TRAIN]


def packed(speech: Path) -> Iterator[tuple[dict[str, str], Sound]]:
    """The clips of `training/`, many to a file."""
    rows = read_tsv(speech / "training/clips.tsv")
    for path, clips in groupby(rows, lambda row: row["path"]):
        sound = soundfile.read(speech / "training" / path, dtype="float32")[0]
        yield from ((row, sound[int(row["start"]) : int(row["stop"])]) for row in clips)


def level(sound: Sound) -> float:
    return float(np.sqrt(np.mean(sound**2))) + 1e-9


def trimmed(sound: Sound, db: float = 35) -> Sound:
    power = scipy.signal.fftconvolve(sound**2, np.ones(320), "same")
    loud = np.flatnonzero(power > power.max() * 10 ** (-db / 10))
    return sound[loud[0] : loud[-1] + 1]


class Rooms:
    def __init__(self, speech: Path, talk: list[Sound], rng: np.random.Generator) -> None:
        self.rng, self._talk = rng, talk
        self._echoes = read(speech, "home/rooms/*.flac")
        self._backgrounds = read(speech, "home/backgrounds/*", "noise/hiphop*", "noise/party*")
        self._bursts = read(speech, "home/clatter/*", "noise/laugh*", "noise/laugh*")

    def voice(self, sound: Sound) -> Sound:
        """As a child, a giant or a player who shouts, laughs or hurries might say it."""
        rng, mood = self.rng, self.rng.random()
        if mood < 0.45:
            return np.asarray(soxr.resample(sound, RATE * rng.uniform(0.88, 1.15), RATE))
        if mood < 0.65:  # another adult
            return self._reshaped(sound, rng.uniform(0.88, 1.15), rng.uniform(85, 240))
        if mood < 0.8:  # a child
            return self._reshaped(sound, rng.uniform(1.12, 1.35), rng.uniform(240, 360))
        sound = self._reshaped(sound, rng.uniform(0.98, 1.15), rng.uniform(190, 400))
        if mood < 0.95:  # a shout is bright and flat
            sound = scipy.signal.lfilter([1, -rng.uniform(0.5, 0.95)], 1, sound)
            return np.asarray(np.tanh(sound / np.abs(sound).max() * rng.uniform(1, 4)))
        shake = np.sin(np.arange(len(sound)) * 2 * np.pi * rng.uniform(4, 7) / RATE)
        return np.asarray(sound * (1 + 0.7 * shake))

    def _reshaped(self, sound: Sound, formants: float, pitch: float) -> Sound:
        import parselmouth  # only training needs it

        spread, length = self.rng.uniform(0.7, 1.6), self.rng.uniform(0.75, 1.25)
        voice = parselmouth.Sound(np.pad(sound, 800).astype(float), RATE)
        try:
            voice = parselmouth.praat.call(
                voice, "Change gender", 75, 500, formants, pitch, spread, length
            )
        except parselmouth.PraatError:  # a wide range can push the pitch below zero
            return sound
        return trimmed(voice.values[0]) if np.abs(voice.values).max() > 0 else sound

    def place(self, sound: Sound) -> Sound:
        """With as much before and after it as the segmenter keeps."""
        rng = self.rng
        lead, tail = int(RATE * rng.uniform(0.1, 0.32)), int(RATE * rng.uniform(0.06, 0.3))
        sound = np.pad(sound / level(sound), (lead, tail))
        if rng.random() < 0.12:
            burst = self._stretch(self._bursts, len(sound), loop=False)
            sound = sound + burst / level(burst) * 10 ** (-rng.uniform(6, 20) / 20)
        if rng.random() < 0.88:
            sound = scipy.signal.fftconvolve(sound, self.echo())[: len(sound)]
        noise = self._background(len(sound))
        if rng.random() < 0.3:  # music and talk ring in the room too
            noise = scipy.signal.fftconvolve(noise, self.echo())[: len(sound)]
        below = 10 ** (-rng.triangular(8, 20, 45) / 20)
        return self._coloured(sound / level(sound[lead:-tail]) + noise / level(noise) * below)

    def noise(self, length: int) -> Sound:
        """A room in which nobody stands out."""
        return self._coloured(self._background(length, talkers=5))

    def _background(self, length: int, talkers: int = 2) -> Sound:
        rng, kind = self.rng, self.rng.random()
        if kind < 0.55:
            talk = [self._stretch(self._talk, length) for _ in range(rng.integers(talkers, 8))]
            return np.asarray(np.sum([one / (level(one) + 0.02) for one in talk], 0))
        if kind < 0.85:
            return self._stretch(self._backgrounds, length)
        hum = scipy.signal.lfilter([1], [1, -rng.uniform(0, 0.99)], rng.normal(size=length))
        return np.asarray(hum)

    def _stretch(self, sounds: list[Sound], length: int, loop: bool = True) -> Sound:
        sound = sounds[self.rng.integers(len(sounds))]
        if not loop:
            return np.roll(np.pad(sound, (0, length))[:length], self.rng.integers(length))
        return sound.take(np.arange(length) + self.rng.integers(len(sound)), mode="wrap")

    def echo(self) -> Sound:
        rng = self.rng
        if rng.random() < 0.15:
            return self._echoes[rng.integers(len(self._echoes))]
        seconds = np.arange(RATE * 3 // 4) / RATE
        ring = rng.uniform(0.2, 0.9)  # the time to fall by 60 dB; treble dies sooner
        dense = rng.random(len(seconds)) < 0.02 + (seconds / rng.uniform(0.02, 0.08)) ** 2
        noise = rng.normal(size=len(seconds)) * dense
        bass = scipy.signal.lfilter([0.35], [1, -0.65], noise)
        echo = bass * 10 ** (-3 * seconds / ring)
        echo += (noise - bass) * 10 ** (-3 * seconds / (ring * rng.uniform(0.5, 1)))
        echo[: rng.integers(16, 120)] = 0
        echo *= 10 ** (rng.uniform(-8, 10) / 20) / np.linalg.norm(echo)
        echo[0] = 1
        return np.asarray(echo)

    def _coloured(self, sound: Sound) -> Sound:
        """No two microphones agree, and some hear little bass or treble."""
        rng, hertz = self.rng, [0, 120, 300, 700, 1500, 2500, 3800, 5500, 8000]
        gains = rng.normal(0, 3.5, len(hertz))
        gains[:2] -= rng.uniform(0, 20)
        gains[-2:] -= rng.uniform(10, 40) * (rng.random() < 0.2)
        shape = scipy.signal.firwin2(129, hertz, 10 ** (gains / 20), fs=RATE)
        return np.asarray(scipy.signal.fftconvolve(sound, shape, "same"), np.float32)
