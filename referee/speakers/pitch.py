"""The pitch of an utterance, and whether it ends as a question's does."""

from functools import cache

import numpy as np

from referee.audio import RATE, Samples

WINDOW, HOP, TRANSFORM = 800, 160, 2048  # samples: a frame of 50 ms every 10 ms
LOWEST_HZ, HIGHEST_HZ = 65, 550
HUM_HZ, HARMONICS_HZ = 55, 1600  # the band in which harmonics outlast an echo
BASE_HZ = 100  # semitones are counted from here
CLEAR = 0.5  # the autocorrelation above which a frame is voiced
RANGE_DB = 18.0  # further below the loudest frame, the pitch is the echo's or the room's
OCTAVE_COST = 0.06  # every multiple of a period fits as well as the period does
STRAY_COST = 0.25  # for each octave away from the utterance's usual pitch
FEWEST_FRAMES = 5
END_FRAMES, BODY_FRAMES = 8, 60  # the last of the voice, and the stretch that it rises from
RISE, RISE_SPREAD = 2.5, 0.9  # semitones: an even chance, and how gradually it changes
LEAP = 10.5  # semitones; more than this is a slip of an octave, or a creak
SUREST = 0.9


def track(sound: Samples) -> Samples:
    """Semitones above BASE_HZ, for each voiced frame in order. Empty for a whisper or a knock."""
    nothing = np.zeros(0, np.float32)
    if len(sound) < WINDOW:
        return nothing
    frames = np.lib.stride_tricks.sliding_window_view(sound, WINDOW)[::HOP]
    hertz = np.fft.rfftfreq(TRANSFORM, 1 / RATE)
    spectra = np.abs(np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32), TRANSFORM))
    spectra *= (hertz > HUM_HZ) & (hertz < HARMONICS_HZ)
    power = np.square(spectra).sum(axis=1)
    spectra = spectra[power > power.max() * 10 ** (-RANGE_DB / 10)]
    lags = np.arange(RATE // HIGHEST_HZ, RATE // LOWEST_HZ)
    # Less than squared, so that one strong harmonic does not pass for the pitch.
    fits = np.fft.irfft(spectra**1.3)
    fits = fits[:, lags] / (fits[:, :1] + 1e-20) / _taper()[lags]
    fits = fits[fits.max(axis=1, initial=0) > CLEAR]
    if len(fits) < FEWEST_FRAMES:
        return nothing
    octaves = np.log2(RATE / lags / BASE_HZ)
    fits += OCTAVE_COST * octaves
    usual = np.median(octaves[fits.argmax(axis=1)])
    best = (fits - STRAY_COST * np.abs(octaves - usual)).argmax(axis=1)
    nearby = np.lib.stride_tricks.sliding_window_view(np.pad(octaves[best], 2, "reflect"), 5)
    semitones: Samples = 12 * np.median(nearby, axis=1).astype(np.float32)
    return semitones


def rising(semitones: Samples) -> float:
    """The chance that a track ends as a question's does."""
    if len(semitones) < 2 * END_FRAMES:
        return 0.0
    body, end = semitones[-BODY_FRAMES:-END_FRAMES], semitones[-END_FRAMES:]
    rise = float(np.median(end) - np.median(body))
    leap = np.abs(np.diff(semitones[-3 * END_FRAMES :])).max()
    if leap > LEAP:
        return 0.0
    return round(SUREST / (1 + float(np.exp((RISE - rise) / RISE_SPREAD))), 2)


@cache
def _taper() -> Samples:
    """How the window alone makes the autocorrelation fall."""
    own = np.fft.irfft(np.abs(np.fft.rfft(np.hanning(WINDOW), TRANSFORM)) ** 2)
    taper: Samples = (own / own[0]).astype(np.float32)
    return taper
