"""Cut a stream of sound into utterances.

Silero tells speech from slaps and music, but takes a roomful of distant talk for one endless
utterance. So a frame counts only if it also stands out from the room's own level. Every level is
relative, so a faint recording is cut like a loud one.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from referee.audio import RATE, Samples, level_db
from referee.audio.speech_detector import speech_detector

FRAME = 512  # samples; Silero's own size
FRAME_S = FRAME / RATE
LEAD_FRAMES = 8  # kept before the speech: soft consonants set off nothing
TAIL_FRAMES = 3  # kept after it
SHORTEST_FRAMES = 4  # anything shorter is a click, or the referee's own tick
LONGEST_FRAMES = 250  # 8 s; endless chatter must not hold up a timeout
WARM_UP_FRAMES = 47  # the room is measured on 1.5 s before anything is cut
ROOM_FRAMES = 312  # and from then on over the last 10 s
RISE_DB, STEADY_DB = 10.0, 14.0  # a rise that then varies this little may be the room's new level
HUM_FRAMES, HUM_DB = 19, -36.0  # 0.6 s is enough to tell, if the sound is soft
MURMUR_DB = 15.0  # steady talk this far below the players is the room's
MUTE_DB = -130.0  # digital silence
RANGE_DB = 27.0  # further below an utterance's peak is only its echo
STAND_OUT_DB = 4.0  # how far an utterance's peak must top the threshold
DIP_FRAMES, DIP_DB = 3, 18.0  # a gap too short to cut at, which the rules may yet split
SPEECH_CHANCE = 0.3  # Silero's score, above which a frame may be speech
SILERO_PEAK_DB, SILERO_ROOM_DB = -15.0, -42.0  # the most it is given; any softer, it misses words
PATIENCE_FRAMES = 10  # how long a loud sound may go on without Silero's agreement
# Silero misses some breathy words in an echo. A sound as loud and as long as a word is kept anyway.
WORD_DB, WORD_FRAMES = 18.0, range(6, 32)


@dataclass(frozen=True)
class Segment:
    """One stretch of speech. `sound` has a little more at both ends."""

    sound: Samples
    start: float
    end: float
    level_db: float
    snr_db: float
    voiced: float  # Silero's mean score
    dip: float | None  # the end of the longest gap inside it


@dataclass(frozen=True)
class _Frame:
    sound: Samples
    level_db: float
    voiced: float
    strong: bool  # as far above the room as a word


class Segmenter:
    def __init__(self) -> None:
        self.pause_s = 0.19  # the gap that ends an utterance
        self.measuring = True  # False while the sound is not the room's own
        self._detector = speech_detector()
        self._waiting: Samples = np.zeros(0, np.float32)
        self._levels: deque[float] = deque(maxlen=ROOM_FRAMES)
        self._scores: deque[float] = deque(maxlen=WARM_UP_FRAMES)  # Silero's
        self._samples = 0  # consumed so far
        self._frames: list[_Frame] = []
        self._first: int | None = None  # indices into the frames, while an utterance is open
        self._last = 0
        self._unvoiced = 0
        self._floor_db = self._threshold_db = self._loudest_db = 0.0

    @property
    def settled(self) -> float:
        """The time before which all speech has been handed over."""
        return self._time(len(self._frames) if self._first is None else self._first)

    @property
    def speaking(self) -> bool:
        return self._first is not None

    def feed(self, sound: Samples) -> Iterator[Segment]:
        if not self._levels and not len(self._waiting):  # digital silence says nothing of the room
            heard = np.trim_zeros(sound, "f")
            self._samples += len(sound) - len(heard)
            sound = heard
        self._waiting = np.concatenate([self._waiting, sound])
        if self._levels or not self.measuring or len(self._waiting) >= WARM_UP_FRAMES * FRAME:
            yield from self._drain()

    def flush(self) -> Iterator[Segment]:
        """At the end of a recording."""
        yield from self._drain()
        if segment := self._close():
            yield segment

    def preview(self) -> Segment | None:
        """The open utterance, if it has gone quiet: what `feed` will yield unless it resumes."""
        return self._segment() if len(self._frames) - 1 - self._last >= TAIL_FRAMES else None

    def _drain(self) -> Iterator[Segment]:
        whole = len(self._waiting) // FRAME * FRAME
        frames, self._waiting = self._waiting[:whole].reshape(-1, FRAME), self._waiting[whole:]
        levels = [level_db(frame - frame.mean()) for frame in frames]
        if not self._levels:
            self._levels.extend(levels[:WARM_UP_FRAMES])
        for frame, level in zip(frames, levels, strict=True):
            if segment := self._step(frame, level):
                yield segment

    def _measure_room(self, level: float) -> None:
        if self.measuring:
            self._levels.append(level)
        for frames in (WARM_UP_FRAMES, HUM_FRAMES):
            if len(self._levels) > frames and self._is_new_room(frames):
                self._levels = deque(list(self._levels)[-frames:], maxlen=ROOM_FRAMES)
                break
        levels = sorted(self._levels)
        low, usual = levels[len(levels) // 10], levels[len(levels) * 35 // 100]
        self._floor_db, self._loudest_db = low, levels[-1]
        # Talk wavers by several decibels and needs a wide margin; a fan does not.
        self._threshold_db = low + 4.5 + 1.5 * min(usual - low, 3.3)

    def _is_new_room(self, frames: int) -> bool:
        """Whether the latest frames are the room grown louder. In an echo, speech is steady too."""
        lately = list(self._levels)[-frames:]
        low, high, brief = min(lately), max(lately), frames < WARM_UP_FRAMES
        if low <= self._floor_db + RISE_DB or high - low >= STEADY_DB or (brief and high >= HUM_DB):
            return False
        wordless = sum(list(self._scores)[-frames:]) < SPEECH_CHANCE * frames
        unmuted = self._floor_db < MUTE_DB and not brief
        return wordless or unmuted or high < self._loudest_db - MURMUR_DB

    def _step(self, sound: Samples, level: float) -> Segment | None:
        self._measure_room(level)
        gain_db = min(
            SILERO_PEAK_DB - max(self._loudest_db, level), SILERO_ROOM_DB - self._floor_db
        )
        voiced = self._detector.process((sound * np.float32(10 ** (gain_db / 20))).tobytes())
        strong = self.measuring and level > self._floor_db + WORD_DB
        self._frames.append(_Frame(sound, level, voiced, strong))
        self._scores.append(voiced)
        self._samples += FRAME
        now = len(self._frames) - 1
        self._unvoiced = 0 if voiced > SPEECH_CHANCE else self._unvoiced + 1
        if self._first is None:
            if level > self._threshold_db:
                self._first, self._last, self._unvoiced = now, now, 0
            else:
                del self._frames[:-LEAD_FRAMES]
            return None
        peak = max(frame.level_db for frame in self._frames[self._first :])
        patience = WORD_FRAMES.stop if strong else PATIENCE_FRAMES
        if level > max(self._threshold_db, peak - RANGE_DB) and self._unvoiced < patience:
            self._last = now
        if (now - self._last) * FRAME_S >= self.pause_s or now - self._first >= LONGEST_FRAMES:
            return self._close()
        return None

    def _close(self) -> Segment | None:
        segment = self._segment()
        self._detector.reset()  # left running, Silero can grow deaf to single words
        self._frames, self._first = self._frames[self._last + 1 :], None
        return segment

    def _segment(self) -> Segment | None:
        if self._first is None:
            return None
        frames = self._frames[: self._last + 1 + TAIL_FRAMES]
        peak = max(frame.level_db for frame in frames[self._first :])
        # A murmur just before the speech may have opened the utterance; it is no part of it.
        loud = max(self._threshold_db + STAND_OUT_DB, peak - RANGE_DB)
        if peak <= loud:
            return None
        onset = next(n for n in range(self._first, len(frames)) if frames[n].level_db > loud)
        first = max(self._first, onset - 2)
        speech = frames[first : self._last + 1]
        voiced = max(frame.voiced for frame in frames[first:]) >= SPEECH_CHANCE
        wordlike = sum(frame.strong for frame in speech) in WORD_FRAMES
        if len(speech) < SHORTEST_FRAMES or not (voiced or wordlike):
            return None
        level = level_db(np.concatenate([frame.sound for frame in speech]))
        return Segment(
            sound=np.concatenate([frame.sound for frame in frames[max(0, first - LEAD_FRAMES) :]]),
            start=self._time(first),
            end=self._time(self._last + 1),
            level_db=level,
            snr_db=level - self._floor_db,
            voiced=float(np.mean([frame.voiced for frame in speech])),
            dip=self._dip(first, peak),
        )

    def _dip(self, first: int, peak: float) -> float | None:
        quiet = max(self._threshold_db + STAND_OUT_DB, peak - DIP_DB)
        longest, run, end = DIP_FRAMES - 1, 0, None
        for index in range(first + SHORTEST_FRAMES, self._last - SHORTEST_FRAMES):
            run = run + 1 if self._frames[index].level_db < quiet else 0
            if run > longest:
                longest, end = run, self._time(index)
        return end

    def _time(self, index: int) -> float:
        return (self._samples - (len(self._frames) - index) * FRAME) / RATE
