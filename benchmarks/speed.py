"""Speed and memory on a folder of rounds, beside the baseline. docs/figures.md has the method.

python -m benchmarks.speed FOLDER [--baseline 10] [--aloud 40] [--minutes 60]
"""

import argparse
import os
import resource
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path
from statistics import median

import msgspec

from benchmarks import aloud, scoring
from benchmarks.baseline import Baseline
from referee.app.judging import Judge
from referee.app.session import Session
from referee.audio import RATE
from referee.audio.recordings import Recording
from referee.game.state import Options, Table
from referee.recognition.transcriber import Transcriber
from referee.speakers.voices import Voices
from training.decision.played import Played

Rounds = dict[Path, Played]


def memory_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def endurance(judge: Judge, recordings: list[Path], minutes: float) -> None:
    """Recordings end to end, as the talk at one long game. Under real time, no backlog builds."""
    options = Options(players=["Ann", "Bob", "Cleo"], banned=["no", "first names"])
    session = Session(Table.set_for(options))
    transcriber = session.transcriber = Transcriber(judge._engines, Voices(), session.expectation)
    blocks = (block for path in cycle(recordings) for block in Recording(path).blocks())
    for quarter in range(1, 5):
        began, samples = time.process_time(), 0
        while samples < minutes * 15 * RATE:
            samples += len((block := next(blocks)).sound)
            session.send_all(transcriber.listen(block))
        load = (time.process_time() - began) / (samples / RATE)
        talked = f"after {minutes * quarter / 4:.0f} min of talk"
        print(f"{talked}: {load:.2f} of real time on one core, {memory_mb():.0f} MB")


def baseline(rounds: Rounds) -> float:
    obvious = Baseline()
    tallies = (
        scoring.of_round(truth.turns, obvious.judge(path, truth)) for path, truth in rounds.items()
    )
    print(scoring.row("baseline", sum(tallies, Counter())))
    print(f"baseline delay {median(obvious.delays):.2f} s")
    return median(obvious.delays)


def speed(rounds: Rounds, baseline_s: float) -> None:
    figures = aloud.measure(rounds)
    for verdict in ("ok", "doubt", "penalty"):
        if delays := figures[verdict]:
            delay = f"{median(delays):.2f} s = {median(delays) / baseline_s:.2f} of the baseline"
            print(f"{verdict:8} median delay {delay} ({len(delays)} rulings)")
    if figures["sound"]:
        print(f"a penalty's sound follows within {median(figures['sound']):.2f} s (median)")
    start, full_start = median(figures["start"]), figures["full_start"][0]
    print(f"listening after {start:.1f} s; in a full game {full_start:.1f} s")
    print(f"in silence {100 * figures['idle'][0]:.1f}% of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="it holds truth.json and rounds/")
    parser.add_argument("--baseline", type=int, default=10, help="rounds for the baseline")
    parser.add_argument("--aloud", type=int, default=40, help="rounds to time in a virtual room")
    parser.add_argument("--minutes", type=float, default=0, help="of unbroken talk")
    parser.add_argument("--talk", type=Path, nargs="+", help="recordings of it; else the rounds")
    args = parser.parse_args()

    def first(count: int | None, folder: Path = args.folder) -> Rounds:
        truths = msgspec.json.decode((folder / "truth.json").read_bytes(), type=dict[str, Played])
        names = sorted(truths, key=lambda name: name.rpartition("-")[2])  # each game in turn
        return {folder / "rounds" / f"{name}.wav": truths[name] for name in names[:count]}

    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home  # no saved games are left, and no own words help
        if args.minutes:
            endurance(Judge(), args.talk or [*first(None)], args.minutes)
        if args.baseline:
            baseline_s = baseline(first(args.baseline))
            if args.aloud:
                speed(first(args.aloud), baseline_s)


if __name__ == "__main__":
    main()
