"""Take the referee's own voice out of what the microphone hears."""

import numpy as np
from pywebrtc_audio import EchoCanceller

from referee.audio import PENDING, RATE, Samples

RINGS_ON_S = 0.35  # after the last sample is sent: the sound card's delay, and the room's echo


class EchoControl:
    """The canceller distorts the players too, so it is used only while there is an echo."""

    def __init__(self) -> None:
        self._canceller = EchoCanceller(RATE, 1)
        self._since_voice_s = RINGS_ON_S

    @property
    def active(self) -> bool:
        return self._since_voice_s < RINGS_ON_S

    def clean(self, sound: Samples, own: Samples) -> Samples:
        speaking = np.abs(own).max() > 2 * PENDING
        self._since_voice_s = 0.0 if speaking else self._since_voice_s + len(sound) / RATE
        if not self.active:
            return sound
        cleaned = self._canceller.process(np.ascontiguousarray(sound), np.ascontiguousarray(own))
        return np.asarray(cleaned, np.float32)
