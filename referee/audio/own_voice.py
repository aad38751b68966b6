"""Know the referee's own speech when the microphone hears it, however late that is.

Echo control expects it within a second. A busy laptop or a wireless loudspeaker can do worse, so
each utterance is also looked for in the sound that was played. A player who says the same words
has another pitch and pace, and is not found there.
"""

from collections import deque

import numpy as np

from referee.audio import PENDING, RATE, Samples
from referee.audio.echo_control import best_lag

KEPT_S, FORGOTTEN_S = 12.0, 30.0  # so much of its latest speech is known again, for so long
PAUSE_S = 0.5  # a longer one ends what it had to say
WINDOW, HOP, BINS = 512, 160, slice(5, 130)  # samples; about 150 to 4,000 Hz
SAME_WAVE = 8.5  # standard deviations. Other speech reaches 6.5
SAME_ONSETS = 0.3  # a correlation. Other speech reaches 0.22


class OwnVoice:
    def __init__(self) -> None:
        self._played: deque[Samples] = deque()
        self._silent_s = np.inf

    def played(self, own: Samples) -> None:
        """Every block, all of one length."""
        seconds = len(own) / RATE
        self._silent_s = 0.0 if np.abs(own).max() > 2 * PENDING else self._silent_s + seconds
        if self._silent_s < PAUSE_S:
            self._played.append(own)
        if len(self._played) * seconds > KEPT_S * (self._silent_s < FORGOTTEN_S):
            self._played.popleft()

    def still_to_come(self, sound: Samples) -> float | None:
        """If this is its own voice, for how many more seconds that went on."""
        if not self._played:
            return None
        played = np.concatenate(self._played)
        # A room and a rattling loudspeaker blur the wave, but leave the onsets in place.
        start, standing = best_lag(sound, played, -len(sound), len(played))
        if standing < SAME_WAVE:
            start, alike = _best_onsets(_onsets(played), _onsets(sound))
            if alike < SAME_ONSETS:
                return None
        loud = np.flatnonzero(np.abs(played[max(start + len(sound), 0) :]) > 2 * PENDING)
        ends = np.diff(loud, prepend=0) > (PAUSE_S - 0.1) * RATE
        return float(np.append(0, loud)[ends.argmax() if ends.any() else -1] / RATE)


def _onsets(sound: Samples) -> Samples:
    """Where each pitch grows louder."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, (0, 2 * WINDOW)), WINDOW)[::HOP]
    size = np.abs(np.fft.rfft(frames * np.hanning(WINDOW)))[:, BINS]
    level = np.log(size + 0.006 * size.max() + 1e-9)
    rises = np.maximum(level[3:] - level[:-3], 0)
    return np.asarray(rises - rises.mean(axis=1, keepdims=True))


def _best_onsets(played: Samples, heard: Samples) -> tuple[int, float]:
    """The sample at which they agree best, and their correlation there."""
    length = len(played) + len(heard) - 1
    size = 2 ** length.bit_length()
    cross = np.fft.rfft(played, size, axis=0) * np.fft.rfft(heard[::-1], size, axis=0)
    shared = np.fft.irfft(cross.sum(axis=1))[:length]
    energy = np.convolve(np.square(played).sum(axis=1), np.ones(len(heard)))
    alike = shared / np.sqrt((energy + 0.3 * energy.max()) * np.square(heard).sum() + 1e-9)
    return int(alike.argmax() - len(heard) + 1) * HOP, float(alike.max())
