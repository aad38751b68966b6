"""The one path from sound to events, for a microphone and for a file alike."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from referee.audio import RATE, Block, Samples
from referee.audio.echo_control import EchoControl
from referee.audio.muting import Muting
from referee.audio.own_voice import OwnVoice
from referee.audio.segmenter import FRAME, TAIL_FRAMES, Segment, Segmenter
from referee.events import (
    Event,
    Expectation,
    Heard,
    Hint,
    Hold,
    Pass,
    SecondPass,
    Span,
    Tick,
)
from referee.recognition.engines import Engines
from referee.speakers.voices import Voices

STEP = 320  # samples; however sound arrives it is taken in these, so that the events are the same
TICK_S = 0.09
BRISK_PAUSE_S, EASY_PAUSE_S = 0.19, 0.45  # the gap that ends an utterance
KEPT = 120  # utterances, in memory only, for second passes and replays
FAINT_DB = 14.0  # this far below the players, speech is from another room


class Transcriber:
    def __init__(
        self,
        engines: Engines,
        voices: Voices,
        expect: Callable[[], Expectation],
        live: bool = False,
        start: float = 0.0,
    ) -> None:
        """`live` sound comes, or once came, from a microphone, which may be muted."""
        self.engines, self.voices = engines, voices
        self.eager = False  # decode while still waiting to be sure that the speech has ended
        self.behind = False  # skip second passes until the backlog is gone
        self.muting = Muting()
        self._expect, self._live, self._start = expect, live, start
        self._segmenter, self._echo, self._own_voice = Segmenter(), EchoControl(), OwnVoice()
        self._waiting: Samples = np.zeros((2, 0), np.float32)
        self._samples = 0
        self._ticked = self._voice_until = -1.0
        self._segments: deque[tuple[Span, Samples]] = deque(maxlen=KEPT)
        self._levels: deque[float] = deque(maxlen=12)
        self._ready: tuple[tuple[Span, Hint], Heard] | None = None
        self._expected = expect()

    @property
    def now(self) -> float:
        return self._start + self._samples / RATE

    @property
    def hint(self) -> Hint:
        """That the first pass is being given."""
        return self._expected.hint

    @property
    def speaking(self) -> bool:
        """Whether somebody is, perhaps, in the middle of an utterance."""
        return self._segmenter.speaking

    def listen(self, block: Block) -> Iterator[Event]:
        """Lazily: each event should be acted on before the next is asked for."""
        own = np.zeros_like(block.sound) if block.own is None else block.own
        self._waiting = np.concatenate([self._waiting, [block.sound, own]], axis=1)
        while self._waiting.shape[1] >= STEP:
            (sound, own), self._waiting = self._waiting[:, :STEP], self._waiting[:, STEP:]
            yield from self._step(sound, own, block.lost)
        if self.eager and not self.behind and (segment := self._segmenter.preview()):
            self._recognise(segment)

    def finish(self) -> Iterator[Event]:
        for segment in self._segmenter.flush():
            yield self._deliver(segment)
        yield Tick(self.now)

    def second_pass(self, request: SecondPass) -> Pass:
        sound, second = self.sound(request.span), self.engines.second
        if second is None or self.behind or not len(sound):
            return Pass(request.span, ())
        return Pass(request.span, second.guess(sound, request.hint, request.rivals), second=True)

    def sound(self, span: Span) -> Samples:
        """The speech within a span, if it is still kept."""
        return speech_within(span, self._segments)

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        return self.engines.first.unknown_words(words)

    def _step(self, sound: Samples, own: Samples, lost: bool) -> Iterator[Event]:
        span = Span(self.now, self.now + STEP / RATE)
        self._samples += STEP
        if self._live and not lost:
            self.muting.listen(span, sound, own, self._echo.active, self.speaking)
        sound = self._echo.clean(sound, own)
        self._own_voice.played(own)
        if self._echo.active:
            self._voice_until = max(self._voice_until, span.end)
        if self._voice_until >= span.end or own.any() or self.muting.muted_s or lost:
            yield Hold(span, deaf=lost or self.muting.deaf)
        self._segmenter.measuring = not self._echo.active and not lost
        for segment in self._segmenter.feed(sound):
            yield self._deliver(segment)
            self._adjust()
        settled = self._start + self._segmenter.settled
        if settled >= self._ticked + TICK_S:
            self._ticked = settled
            yield Tick(settled)
            self._adjust()

    def _adjust(self) -> None:
        self._expected = self._expect()
        self._segmenter.pause_s = BRISK_PAUSE_S if self._expected.brisk else EASY_PAUSE_S

    def _deliver(self, segment: Segment) -> Heard:
        heard = self.voices.compare(self._recognise(segment), segment.sound)
        if heard.text:
            self.muting.spoken(heard.span)
        self._segments.append((heard.span, segment.sound))
        usual = np.percentile(self._levels, 70) if len(self._levels) > 1 else -np.inf
        if heard.text and not heard.overlapped:
            self._levels.append(segment.level_db)
        return replace(heard, faint=bool(segment.level_db < usual - FAINT_DB))

    def _recognise(self, segment: Segment) -> Heard:
        span = Span(round(self._start + segment.start, 3), round(self._start + segment.end, 3))
        key = span, self._expected.hint
        if self._ready is None or self._ready[0] != key:
            hint = replace(self._expected.hint, listened_for=self._expected.listened_for)
            overlapped = self._voice_until > span.start
            late_s = None if overlapped else self._own_voice.still_to_come(segment.sound)
            if late_s is not None:
                self._voice_until = max(self._voice_until, span.end + late_s)
                first, overlapped = Pass.certain(span, ""), True
            else:
                first = Pass(span, self.engines.first.guess(segment.sound, hint))
            speaker = None if overlapped else self.voices.identify(segment.sound)
            dip = segment.dip and round(self._start + segment.dip, 3)
            sound = {"snr_db": segment.snr_db, "voiced": segment.voiced, "dip": dip}
            self._ready = key, replace(Heard(first, speaker, overlapped=overlapped), **sound)
        return self._ready[1]


def speech_within(span: Span, segments: Iterable[tuple[Span, Samples]]) -> Samples:
    parts = [np.zeros(0, np.float32)]
    for kept, sound in segments:
        if span.start < kept.end and kept.start < span.end:
            after = len(sound) - TAIL_FRAMES * FRAME  # the sample at which the speech ends
            first = after - round((kept.end - span.start) * RATE) if span.start > kept.start else 0
            last = after - round((kept.end - span.end) * RATE) if span.end < kept.end else None
            parts.append(sound[max(first, 0) : last])
    return np.concatenate(parts)
