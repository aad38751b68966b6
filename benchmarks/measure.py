"""Fairness and speed on a folder of rounds, beside the baseline. See docs/fairness.md.

python benchmarks/measure.py FOLDER... [--baseline 10] [--aloud 10] [--minutes 60] [--talk FILE]

Each folder is a room. The speeds are those of the first.
"""

import argparse
import json
import os
import resource
import tempfile
import time
from collections import Counter, defaultdict
from itertools import cycle
from pathlib import Path
from statistics import median

from baseline import Baseline
from scoring import Truth, row, tally

from referee.audio import RATE
from referee.hearing.ear import Ear
from referee.hearing.recordings import Recording
from referee.hearing.speakers.voices import Voices
from referee.judging import Judge
from referee.play.session import Session
from referee.rules.table.state import Options, Table

Rounds = dict[Path, Truth]


def memory_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def fairness(judge: Judge, room: str, rounds: Rounds, strictness: str) -> None:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    seconds, began = 0.0, time.perf_counter()
    for path, truth in rounds.items():
        totals[truth["game"]].update(
            tally(truth["turns"], judge.file(path, strictness=strictness).rulings)
        )
        seconds += Recording(path).seconds
    for game, total in {**totals, f"all, {room}": sum(totals.values(), Counter())}.items():
        print(row(game, total))
    print(f"files judged at {seconds / (time.perf_counter() - began):.1f} times real time")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


def endurance(judge: Judge, recordings: list[Path], minutes: float) -> None:
    """Recordings end to end, as the talk at one long game. Under real time, no backlog builds."""
    options = Options(players=["Ann", "Bob", "Cleo"], banned=["no", "first names"])
    session = Session(Table.set_for(options))
    ear = session.ear = Ear(judge._engines, Voices(), session.expectation)
    blocks = (block for path in cycle(recordings) for block in Recording(path).blocks())
    for quarter in range(1, 5):
        began, samples = time.process_time(), 0
        while samples < minutes * 15 * RATE:
            samples += len((block := next(blocks)).sound)
            session.send_all(ear.listen(block))
        load = (time.process_time() - began) / (samples / RATE)
        talked = f"after {minutes * quarter / 4:.0f} min of talk"
        print(f"{talked}: {load:.2f} of real time on one core, {memory_mb():.0f} MB")


def baseline(rounds: Rounds) -> float:
    obvious = Baseline()
    tallies = (tally(truth["turns"], obvious.judge(path, truth)) for path, truth in rounds.items())
    print(row("baseline", sum(tallies, Counter())))
    print(f"baseline delay {median(obvious.delays):.2f} s")
    return median(obvious.delays)


def speed(rounds: Rounds, baseline_s: float) -> None:
    import aloud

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
    parser.add_argument("folders", type=Path, nargs="+", help="each holds truth.json and rounds/")
    parser.add_argument("--rounds", type=int, help="to judge; all by default")
    parser.add_argument("--baseline", type=int, default=10, help="rounds for the baseline")
    parser.add_argument("--aloud", type=int, default=10, help="rounds to time in a virtual room")
    parser.add_argument("--minutes", type=float, default=0, help="of unbroken talk")
    parser.add_argument("--talk", type=Path, nargs="+", help="recordings of it; else the rounds")
    parser.add_argument("--strictness", default="normal")
    args = parser.parse_args()

    def first(count: int | None, folder: Path = args.folders[0]) -> Rounds:
        truths = json.loads((folder / "truth.json").read_text("utf-8"))
        names = sorted(truths, key=lambda name: name.rpartition("-")[2])  # each game in turn
        return {folder / "rounds" / f"{name}.wav": truths[name] for name in names[:count]}

    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home  # no saved games are left, and no own words help
        judge = Judge()
        for folder in args.folders if args.rounds != 0 else ():
            fairness(judge, folder.name, first(args.rounds, folder), args.strictness)
        if args.minutes:
            endurance(judge, args.talk or [*first(None)], args.minutes)
        if args.baseline:
            baseline_s = baseline(first(args.baseline))
            if args.aloud:
                speed(first(args.aloud), baseline_s)


if __name__ == "__main__":
    main()
