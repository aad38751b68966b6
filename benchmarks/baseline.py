"""The obvious referee: wait 0.25 s, transcribe with Whisper base's 30 s window, trust the text."""

import time
from pathlib import Path

from referee import models
from referee.app.judging import Decision
from referee.app.session import Session
from referee.audio.recordings import Recording
from referee.audio.segmenter import Segmenter
from referee.events import Heard, Hint, Pass, Span, Tick
from referee.game.state import Options, Table
from referee.recognition.engines.whisper import Tuning, Whisper
from training.decision.played import Played

PAUSE_S = 0.25


class Baseline:
    """Decodes greedily and unprompted, which is the quickest that it can be."""

    def __init__(self) -> None:
        self._whisper = Whisper(
            models.whisper(models.PUBLISHED_FIRST_PASS), tuning=Tuning(30, 0, 1, 1)
        )
        self.delays: list[float] = []

    def judge(self, path: Path, truth: Played) -> list[Decision]:
        options = Options(game=truth.game, players=truth.players, topic=truth.topic or "")
        session, segmenter = Session(Table.set_for(options), typed=True), Segmenter()
        segmenter.pause_s = PAUSE_S
        recording = Recording(path)
        session.open()
        for segment in [*segmenter.feed(recording.sound()), *segmenter.flush()]:
            began = time.perf_counter()
            guesses = self._whisper.guess(segment.sound, Hint())
            self.delays.append(PAUSE_S + time.perf_counter() - began)
            session.send(Heard(Pass(Span(segment.start, segment.end), guesses), typed=True))
        session.send(Tick(recording.seconds))
        return [Decision.of(ruling) for ruling in session.rulings]
