"""Tell a muted microphone from a silent table, and from a noise gate.

A microphone that works hears the room between the words. A mute switch takes the room away, and
leaves zeros or a faint hiss. A noise gate leaves zeros too, but opens whenever somebody speaks.
Until it has been seen to do so it counts as a mute, since a stopped clock costs nobody a card.
"""

import math
from collections import deque

from referee.audio import RATE, Samples, level_db
from referee.events import Span

# Set by judgement.
ROOM_STEPS, LEAST_ROOM_STEPS = 500, 50  # the room is measured over 10 s, and at least 1 s
DROP_DB, DROP_STEPS = 12.0, 15  # this far under the room's quietest moments, for 0.3 s
DEAD_DB = -85.0  # until the room is measured; two steps of 16-bit sound
OPENS_S, CLOSES_S = 0.5, 1.2  # a gate's silence ends and returns this close to the speech
ROOM_S = 3.0  # of sound with no speech in it: no gate lets that through
GAP_S = 0.1  # shorter silence is a dropped buffer
LOST_ANSWER_S = 1.5  # a mute this long may have hidden a whole turn
DEAF_S = 5.0  # the same, where it may yet prove to be a gate; the table is then told
OWN_DB, OWN_S = -40.0, 1.0  # the referee's own voice, loud and long enough to open a gate


class Muting:
    def __init__(self) -> None:
        self.muted_s = 0.0  # so far, without a break
        self._levels: deque[float] = deque(maxlen=ROOM_STEPS)
        self._latest: deque[float] = deque(maxlen=DROP_STEPS)
        self._room_db = DEAD_DB + DROP_DB
        self._hiss_ended_at = -math.inf
        self._zeros_s = self._wordless_s = self._unheard_own_s = 0.0
        self._opened_at, self._closed_at = -math.inf, math.inf  # of the latest burst of sound
        self._speech: Span | None = None  # within that burst
        self._bursts = 0  # in a row that held speech and nothing else
        self._heard_room = self._hears_referee = False

    @property
    def gated(self) -> bool:
        """Where the room has been heard, one burst may be somebody trying the mute key."""
        return self._bursts > self._heard_room

    @property
    def deaf(self) -> bool:
        """Whether something that was said may have been lost."""
        return self.muted_s > (LOST_ANSWER_S if self._heard_room else DEAF_S)

    def listen(self, span: Span, sound: Samples, own: Samples, ringing: bool, talk: bool) -> None:
        """One step of 20 ms, before echo control.

        `ringing`: the referee's voice is in the air. `talk`: an utterance may be under way.
        """
        silent, seconds = not sound.any(), len(sound) / RATE
        self._follow_bursts(span, silent, talk)
        if not (silent and ringing):
            self._unheard_own_s = 0.0
        if level_db(own) > OWN_DB:
            if not silent:
                self._hears_referee = True
                self.spoken(span)
            elif self._hears_referee:
                self._unheard_own_s += seconds
        if self._unheard_own_s > OWN_S:  # the gate used to open for this
            self._bursts = 0
        muted = not self.gated if silent else self._hisses(span, sound, ringing)
        self.muted_s = self.muted_s + seconds if muted else 0.0

    def spoken(self, span: Span) -> None:
        """This was speech. It may be reported after the gate has closed on it."""
        self._wordless_s = 0.0
        if abs(span.start - self._hiss_ended_at) < OPENS_S:  # so the room had only grown quieter
            self._levels.clear()
            self._room_db = self._hiss_ended_at = -math.inf
        self._speech = Span(self._speech.start if self._speech else span.start, span.end)
        self._count_burst()

    def _follow_bursts(self, span: Span, silent: bool, talk: bool) -> None:
        seconds = span.end - span.start
        if silent:
            self._zeros_s += seconds
            if self._zeros_s > GAP_S and self._closed_at == math.inf:
                self._closed_at, self._wordless_s = span.end - self._zeros_s, 0.0
                self._count_burst()
            return
        if self._closed_at < math.inf:
            self._opened_at, self._closed_at, self._speech = span.start, math.inf, None
        self._zeros_s = 0.0
        self._wordless_s += seconds * (not talk)
        if self._wordless_s > ROOM_S:
            self._heard_room, self._bursts = True, 0

    def _count_burst(self) -> None:
        speech = self._speech
        opened = speech and speech.start - self._opened_at < OPENS_S
        if speech and opened and self._closed_at - speech.end < CLOSES_S:
            self._bursts, self._opened_at = self._bursts + 1, -math.inf

    def _hisses(self, span: Span, sound: Samples, ringing: bool) -> bool:
        self._latest.append(level := level_db(sound - sound.mean()))
        if self.gated:  # all that is known of the room is speech
            self._levels.clear()
            self._room_db = -math.inf
        elif max(self._latest) < self._room_db - DROP_DB:
            self._heard_room |= bool(self._levels)
            return True
        elif self.muted_s:
            self._hiss_ended_at = span.start
        elif not ringing and level > self._room_db - DROP_DB:
            self._levels.append(level)
            if len(self._levels) >= LEAST_ROOM_STEPS:
                self._room_db = sorted(self._levels)[len(self._levels) // 10]
        return False
