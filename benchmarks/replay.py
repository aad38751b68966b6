"""Run the rules over a folder of rounds again, from what the recognisers said the first time.

    python benchmarks/replay.py FOLDER [--kept NAME] [--errors] [--json FILE] [--explain ROUND]

The first run hears each recording and keeps its events, looks and speech in FOLDER/kept. Later
runs load no model, unless the rules ask for a look that was not kept: that one is computed, added
and counted. The recording is not cut into utterances again, so after a change to the segmenter
or to a model, give another name with --kept. Voices are compared afresh. Typed scripts are
simply judged.
"""

import argparse
import hashlib
import json
import pickle
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TextIO

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scoring import row, tally

from referee.audio import Samples
from referee.cli import report
from referee.events import Calibration, Event, Guess, Heard, Hint, Look, SecondLook, Span
from referee.files import write_atomically
from referee.hearing.ear import Ear, speech_within
from referee.hearing.engines import Engines, calibrations
from referee.hearing.speakers import company, pitch, sketch, voice_prints
from referee.hearing.speakers.voices import Voices
from referee.judging import UNNAMED, Judge, PreparedFile, prepare, setup_beside
from referee.play.session import Announcement, Session
from referee.rules.table.state import Table
from referee.stored import setup

FORMAT = 1
Question = tuple[bool, SecondLook]  # whether it is for the second recogniser


class Stream(Struct):
    """What hearing made of one recording."""

    format: int
    calibration: str
    voices: list[str]
    events: list[Event]
    looks: list[tuple[Question, tuple[Guess, ...]]]


class KeptEar:
    """Stands in for the ear, from a stream."""

    def __init__(self, path: Path, load: Callable[[], Engines]) -> None:
        self.stream = msgspec.json.decode(path.read_bytes(), type=Stream)
        if self.stream.format != FORMAT:
            raise SystemExit(f"{path}: kept in format {self.stream.format}; delete its folder")
        self.voices, self.added = Voices(), 0
        self._path, self._load, self._looks = path, load, dict(self.stream.looks)
        self._studies = path.with_suffix(f".{_way_of_studying()}.pickle")
        if self._studies.exists():
            self.voices.company.studies = pickle.loads(self._studies.read_bytes())
        self._studied = set(self.voices.company.studies)

    @property
    def calibration(self) -> Calibration:
        """Read afresh, so that a new fit can be tried."""
        return calibrations.load(self.stream.calibration)

    def first_look(self, span: Span, hint: Hint) -> Look:
        return Look(span, self._guesses(False, SecondLook(span, hint)))

    def look_again(self, request: SecondLook) -> Look:
        guesses = self._guesses(True, request)
        return Look(request.span, guesses, second=bool(guesses))

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        return []

    def sound(self, span: Span) -> Samples:
        return speech_within(span, self._speech)

    def save(self) -> None:
        if self.added:
            stream = replace(self.stream, looks=[*self._looks.items()])
            write_atomically(self._path, msgspec.json.encode(stream))
        if (studies := self.voices.company.studies).keys() - self._studied:
            write_atomically(self._studies, pickle.dumps(studies))

    @cached_property
    def _speech(self) -> list[tuple[Span, Samples]]:
        spans = [event.span for event in self.stream.events if isinstance(event, Heard)]
        with np.load(self._path.with_suffix(".npz")) as sounds:
            return [(span, sounds[f"arr_{number}"]) for number, span in enumerate(spans)]

    def _guesses(self, second: bool, request: SecondLook) -> tuple[Guess, ...]:
        if (second, request) not in self._looks:
            recogniser = self._load().second if second else self._load().first
            sound, self.added = self.sound(request.span), self.added + 1
            heard = (
                recogniser and len(sound) and recogniser.guess(sound, request.hint, request.rivals)
            )
            self._looks[second, request] = heard or ()
        return self._looks[second, request]


@cache
def _way_of_studying() -> str:
    """Studies of the voices are kept until the code that makes them changes."""
    code = (Path(module.__file__).read_bytes() for module in (company, pitch, sketch, voice_prints))
    return hashlib.sha256(b"".join(code)).hexdigest()[:8]


def keep(judge: Judge, recording: Path, path: Path, options: dict[str, object]) -> None:
    """Judge a recording as `referee judge` does, and write down what was heard."""
    prepared = prepare(judge, recording, options)
    session, ear, speech = prepared.session, prepared.session.ear, []
    assert isinstance(ear, Ear)
    stream = Stream(FORMAT, ear.calibration.name, list(session.table.voices), [], [])

    def before(event: Event) -> None:
        stream.events.append(event)
        if isinstance(event, Heard):
            stream.looks.append(((False, SecondLook(event.span, ear.hint)), event.look.guesses))
            speech.append(ear.sound(event.span))

    def after(event: Event) -> None:
        if isinstance(event, Heard):
            answered = zip(event.requests, event.second_looks, strict=True)
            stream.looks += [((True, request), look.guesses) for request, look in answered]

    session.before_event.append(before)
    session.after_event.append(after)
    prepared.run()
    path.parent.mkdir(exist_ok=True)
    np.savez(path.with_suffix(".npz"), *speech)
    path.write_bytes(msgspec.json.encode(stream))


class Replay:
    def __init__(self, folder: Path, kept: str = "kept", judge: Judge | None = None) -> None:
        self.folder, self.added = folder, 0
        self._kept, self._judge = folder / kept, judge or Judge()

    def prepare(self, name: str, **options: object) -> PreparedFile:
        script, recording = (self.folder / "rounds" / f"{name}{end}" for end in (".txt", ".wav"))
        if script.exists():
            return prepare(self._judge, script, options)
        if not (path := self._kept / f"{name}.json").exists():
            keep(self._judge, recording, path, options)
        chosen = setup.load(setup_beside(recording), options, UNNAMED)
        session = Session(Table.set_for(chosen.options))
        ear = session.ear = KeptEar(path, lambda: self._judge._engines)
        session.table.voices = list(ear.stream.voices)

        def play() -> Iterator[None]:
            for event in ear.stream.events:
                if isinstance(event, Heard):
                    look = ear.first_look(event.span, session.expectation().hint)
                    event = ear.voices.compare(replace(event, look=look), ear.sound(event.span))
                session.send(event)
                yield None
            self.added += ear.added
            ear.save()

        return PreparedFile(chosen, session, play)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", type=Path, nargs="+", help="each holds truth.json and rounds/")
    parser.add_argument("--kept", default="kept", help="the name of the folder of streams")
    parser.add_argument("--errors", action="store_true", help="list the rounds ruled wrongly")
    parser.add_argument("--explain", metavar="ROUND", help="print the rounds that start so")
    parser.add_argument("--json", type=argparse.FileType("w"), help="as `judge --json` prints")
    parser.add_argument("--engine", default="whisper")
    parser.add_argument("--model")
    parser.add_argument("--second-model")
    args = parser.parse_args()
    judge = Judge(args.engine, args.model, args.second_model)
    for folder in args.folders:
        replay, began = Replay(folder, args.kept, judge), time.perf_counter()
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for name, truth in json.loads((folder / "truth.json").read_text("utf-8")).items():
            if not name.startswith(args.explain or ""):
                continue
            prepared = replay.prepare(name)
            if args.explain:
                prepared.session.subscribers.append(report.transcript(explain=True))
            if args.json:
                prepared.session.subscribers.append(partial(_write, args.json, name))
            score = tally(truth["turns"], prepared.run().rulings)
            totals[truth["game"]].update(score)
            if args.errors and (
                score["wrong"] or score["asked"] or score["caught"] < score["fouls"]
            ):
                print(name, dict(+score))
        for game, total in {**totals, "all": sum(totals.values(), Counter())}.items():
            print(row(game, total))
        seconds = time.perf_counter() - began
        print(f"{folder}: {seconds:.0f} s, {replay.added} looks added", file=sys.stderr)


def _write(file: TextIO, name: str, announcement: Announcement) -> None:
    if event := report.as_json(announcement):
        print(json.dumps(event | {"file": f"{name}.wav"}), file=file)


if __name__ == "__main__":
    main()
