"""Fairness in natural table talk. docs/fairness.md gives the method and the figures.

    python benchmarks/table_talk.py [--remarks DINNER.txt] [--spoken FOLDER]

Only rates are printed: nobody who tunes the referee should read the held-out rounds.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from replay import Replay
from scoring import Truth, row, tally

from referee import Judge

sys.path.append(str(Path(__file__).resolve().parents[1] / "scripts"))
import talk_rounds
from talk_rounds import Line, TalkRound

HELD_OUT = Path(__file__).parent / "talk" / "held-out.talk"
UNTRAINED_REMARKS = 700  # the first of the file; scripts/train_roles.py learns from the rest
CLOCK_S, PATIENCE_S = 15.0, 7.0  # a turn's limit, and how much later its penalty may come
THINKING_S, QUIPPING_S, WORD_S = (0.5, 2.5), (0.3, 1.0), 0.25
ON_THE_MENU = re.compile("food|fruit|veg|drink|kitchen|pizza|breakfast|dessert|cheese|spice|meat")


def staged(one: TalkRound, named: bool, rng: random.Random) -> tuple[str, list[Truth]]:
    """A typed script with the times of speech, and the turns that are in it."""
    script, turns, now, due = [], [], 0.5, 0.0
    for line in one.lines:
        if line.mark == "!timeout":
            start, now = due, max(now, due + 1)
        else:
            start = now + (line.gap or rng.uniform(*QUIPPING_S if line.mark == ":" else THINKING_S))
            now = start + WORD_S * (1 + len(line.text.split()))
            speaker = f"{line.player}: " if named else ""
            script.append(f"{start:.2f} {speaker}{line.text.replace(':', ',')}")
        if line.mark != ":":
            span = {"start": start - 0.1, "end": now, "grace": PATIENCE_S}
            turns.append({"player": line.player, "foul": line.mark[1:], **span})
            due = start + CLOCK_S
    end = now + PATIENCE_S if turns[-1]["foul"] else max(now, min(now + PATIENCE_S, due - 1))
    return "\n".join([*script, f"{end:.2f}"]), turns


def typed(rounds: Iterable[TalkRound], named: bool) -> Counter[str]:
    judge, rng, total = Judge(), random.Random(0), Counter[str]()
    for one in rounds:
        script, turns = staged(one, named, rng)
        result = judge.script(script, game=one.game, topic=one.topic, players=one.players)
        total += tally(turns, result.rulings)
    return total


def among_real_talk(rounds: Iterable[TalkRound], path: Path) -> Iterator[TalkRound]:
    """Diners name food, and a person too would take that for an answer in a round about food."""
    lines = path.read_text("utf-8").splitlines()[:UNTRAINED_REMARKS]
    often = {text for text, count in Counter(lines).items() if count > 2}
    remarks = cycle(text for text in lines if text in often or 3 < len(text.split()) < 13)
    rng = random.Random(0)
    for one in (one for one in rounds if not ON_THE_MENU.search(one.topic.lower())):
        played: list[Line] = []
        for turn in (line for line in one.lines if line.mark != ":"):
            count = rng.choice((0, 0, 0, 1, 2)) * bool(played and turn.text)
            played += [*(Line("", ":", next(remarks)) for _ in range(count)), turn]
        yield replace(one, lines=played)


def spoken(folder: Path) -> Counter[str]:
    replay, truths = Replay(folder), json.loads((folder / "truth.json").read_text("utf-8"))
    played = (
        tally(one["turns"], replay.prepare(name).run().rulings) for name, one in truths.items()
    )
    return sum(played, Counter[str]())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=Path, default=HELD_OUT)
    parser.add_argument("--remarks", type=Path, help="real talk, one remark a line")
    parser.add_argument("--spoken", type=Path, help="holds truth.json and rounds/, as recordings")
    args = parser.parse_args()
    rounds = talk_rounds.read(args.rounds)
    print(row("named", typed(rounds, named=True)))
    print(row("typed", typed(rounds, named=False)))
    if args.remarks:
        print(row("real talk", typed(among_real_talk(rounds, args.remarks), named=False)))
    if args.spoken:
        print(row("spoken", spoken(args.spoken)))


if __name__ == "__main__":
    main()
