"""Know the referee's own speech when the microphone hears it, however late that is.

Echo control expects it within a second. A busy laptop or a wireless loudspeaker can do worse, so
each utterance is also matched against the sound that was played. A player who says the same words
has another pitch and pace, and does not match.
"""

from collections import deque
from statistics import fmean

import numpy as np

from referee.audio import PENDING, RATE, Samples

KEPT_S, FORGOTTEN_S = 12.0, 30.0  # so much of its latest speech is known again, for so long
WINDOW, HOP, BINS = 512, 160, slice(5, 130)  # samples; about 150 to 4,000 Hz
# The correlations of onsets, and of their harmonics. Other speech reaches 0.22 and 0.12.
ALIKE = 0.3, 0.14


class OwnVoice:
    def __init__(self) -> None:
        self._played: deque[Samples] = deque()
        self._silent_s = np.inf

    def played(self, own: Samples) -> None:
        """Every block, all of one length."""
        seconds = len(own) / RATE
        self._silent_s = 0.0 if np.abs(own).max() > 2 * PENDING else self._silent_s + seconds
        if self._silent_s < 0.5:  # with the pauses between its words
            self._played.append(own)
        if len(self._played) * seconds > KEPT_S * (self._silent_s < FORGOTTEN_S):
            self._played.popleft()

    def is_in(self, sound: Samples) -> bool:
        if not self._played:
            return False
        pairs = zip(_onsets(np.concatenate(self._played)), _onsets(sound), ALIKE, strict=True)
        return fmean(_correlation(played, heard) / least for played, heard, least in pairs) > 1


def _onsets(sound: Samples) -> tuple[Samples, Samples]:
    """Where each pitch grows louder, which a room's echo leaves in place; and its fine detail."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(sound, (0, 2 * WINDOW)), WINDOW)[::HOP]
    size = np.abs(np.fft.rfft(frames * np.hanning(WINDOW)))[:, BINS]
    level = np.log(size + 0.006 * size.max() + 1e-9)
    rises = np.maximum(level[3:] - level[:-3], 0)
    return rises - rises.mean(axis=1, keepdims=True), 2 * rises[:, 2:-2] - rises[:, :-4] - rises[
        :, 4:
    ]


def _correlation(played: Samples, heard: Samples) -> float:
    """At the best of all delays."""
    length = len(played) + len(heard) - 1
    size = 2 ** length.bit_length()
    cross = np.fft.rfft(played, size, axis=0) * np.fft.rfft(heard[::-1], size, axis=0)
    shared = np.fft.irfft(cross.sum(axis=1))[:length]
    energy = np.convolve(np.square(played).sum(axis=1), np.ones(len(heard)))
    return float(
        (shared / np.sqrt((energy + 0.3 * energy.max()) * np.square(heard).sum() + 1e-9)).max()
    )
