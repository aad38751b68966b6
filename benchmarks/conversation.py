"""Real conversation, heard as rounds of "types of fruit" with no clock. It should be left alone.

    python benchmarks/conversation.py FOLDER [--kept NAME] [--explain]

FOLDER/rounds holds recordings in which nobody plays; docs/fairness.md names some. What the
recognisers said is kept as replay.py keeps it.
"""

import argparse
from collections import Counter
from pathlib import Path

from replay import Replay

from referee.cli import report
from referee.events import Verdict
from referee.hearing.recordings import Recording

PLAYERS = ["Ann", "Bob", "Cleo", "Dev"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kept", default="kept", help="the name of the folder of streams")
    parser.add_argument("--explain", action="store_true", help="print what was heard and ruled")
    args = parser.parse_args()
    replay, verdicts, seconds = Replay(args.folder, args.kept), Counter[str](), 0.0
    for path in sorted((args.folder / "rounds").glob("*.wav")):
        prepared = replay.prepare(
            path.stem, game="categories", topic="types of fruit", players=PLAYERS, turn_seconds=0
        )
        if args.explain:
            prepared.session.subscribers.append(report.transcript(explain=True))
        verdicts.update(ruling.verdict for ruling in prepared.run().rulings)
        seconds += Recording(path).seconds
    ticks, doubts, penalties = (verdicts[verdict] for verdict in Verdict)
    print(f"{seconds / 60:.1f} min: {ticks} ticks, {doubts} doubts, {penalties} penalties")


if __name__ == "__main__":
    main()
