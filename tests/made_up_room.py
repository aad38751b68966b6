"""Put a clean recording in a made-up room, with an echo and a murmur of talk."""

import numpy as np

from referee.audio import RATE

ECHO_S = 0.5  # to fade by 60 dB
ECHO_DB = -3.0  # beside the direct sound
TALKERS = 6


def convolved(sound, response):
    size = 1 << (len(sound) + len(response)).bit_length()
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))[: len(sound)]


def speech_level(sound):
    frames = sound[: len(sound) // 320 * 320].reshape(-1, 320)
    powers = np.mean(frames**2, axis=1)
    return np.sqrt(powers[powers > powers.max() / 300].mean())


def in_a_room(sound, seed, murmur_db=25.0):
    """The murmur is the same speech, backwards and several times over, so it holds no words."""
    rng, clock = np.random.default_rng(seed), np.arange(int(ECHO_S * RATE)) / RATE
    response = rng.normal(size=len(clock)) * 10 ** (-3 * clock / ECHO_S) * (clock > 0.004)
    response *= 10 ** (ECHO_DB / 20) / np.linalg.norm(response)
    response[0] = 1
    wet = convolved(sound, response)
    talk = np.resize(sound[np.abs(sound) > speech_level(sound) / 30][::-1], len(sound))
    murmur = convolved(
        sum(np.roll(talk, n) for n in rng.integers(len(talk), size=TALKERS)), response
    )
    mixed = wet + murmur * speech_level(wet) / murmur.std() * 10 ** (-murmur_db / 20)
    return mixed * 0.5 / np.abs(mixed).max()
