"""How rounds and nights that nothing was fitted on are ruled. docs/figures.md has the method.

    python -m benchmarks.rulings [--remarks DINNER.txt] [--games] [--errors] [FILE...]

With no FILE it prints every row, from benchmarks/held_out. A FILE holds written rounds (.talk),
written nights (.night), or the guesses that training/decision/listen.py kept (.json.gz).
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks import scoring
from referee.app.judging import Decision
from referee.app.session import Announcement, Session
from referee.audio import Samples
from referee.cli import report
from referee.events import Drawn, Guess, Heard, Pass, SecondPass, Span, Tick
from referee.game.state import Options, Table
from referee.speakers.voices import Voices
from training import corpus
from training.corpus import WrittenNight
from training.decision import played, scripts, typed
from training.decision.played import Played

HELD_OUT = sorted(Path(__file__).with_name("held_out").rglob("*.*"))
DRAW_S, LONGEST_TYPED_S = 6.0, 1.2  # before a draw; that a line of a night takes to say
IDLE_S = 3.0  # between remarks
Tallies = dict[str, Counter[str]]  # by game


class KeptPasses:
    """Stands in for the transcriber, with the second passes that were kept."""

    def __init__(self, heard: list[Heard]) -> None:
        self.voices, self._kept = Voices(), {one.span: one.second_passes for one in heard}

    def second_pass(self, request: SecondPass) -> Pass:
        return (*self._kept.get(request.span, ()), Pass(request.span, ()))[0]

    def sound(self, span: Span) -> Samples:
        return np.zeros(0, np.float32)

    def unknown_words(self, words: Sequence[str]) -> list[str]:
        return []


def replay(options: Options, heard: list[Heard], end: float) -> list[Announcement]:
    session, told = Session(Table.set_for(options), typed=all(one.typed for one in heard)), []
    session.table.voices = options.players * any(one.speaker for one in heard)
    session.transcriber = None if heard and heard[0].typed else KeptPasses(heard)
    session.subscribers.append(told.append)
    session.open()
    session.send_all([*(replace(one, second_passes=()) for one in heard), Tick(end)])
    session.close()
    return told


def rounds(some: Iterable[Played], errors: bool = False) -> Tallies:
    tallies: Tallies = defaultdict(Counter)
    for one in some:
        told = replay(
            Options(game=one.game, topic=one.topic or "", players=one.players), one.heard, one.end
        )
        rulings = [Decision.of(ruling) for ruling in told if isinstance(ruling, scoring.Ruling)]
        tallies[one.game].update(tally := scoring.of_round(one.turns, rulings))
        if errors and (tally["wrong"] or tally["caught"] < tally["fouls"]):
            _show(
                (one.topic, dict(+tally), [(t.start, t.player, t.text, t.foul) for t in one.turns]),
                told,
            )
    return tallies


def written(
    paths: Iterable[Path], named: bool, remarks: list[str] | None = None
) -> Iterator[Played]:
    rng = random.Random(0)
    writer = scripts.Writer(rng, remarks or [])
    for one in (one for path in paths for one in corpus.rounds(path)):
        one = writer.amid_remarks(one, 0.35) if remarks else one
        found = typed.typed(one, named, rng)
        waits = [
            b.start - a.start for a, b in zip(found.turns, found.turns[1:], strict=False) if b.text
        ]
        if max(waits, default=0) < 14:  # else the talk would have run the clock down
            found.end = (
                found.end if found.turns[-1].foul else min(found.end, found.turns[-1].start + 14)
            )
            yield found


def night(one: WrittenNight, named: bool, errors: bool = False) -> Counter[str]:
    rng, now, heard, draws = random.Random(0), 0.0, [], []
    for round_ in one.rounds:
        for place, line in enumerate(round_.lines):
            now = round(now + (line.gap or (rng.uniform(0.5, 1.4) if place else DRAW_S)), 2)
            draws += [(now, round_)] * (not place)
            first = Pass(Span(now, now), (Guess(line.text, 1.0),))
            heard += [Heard(first, line.player if named else None, typed=True)] * bool(line.text)
            now += min(0.2 + 0.25 * len(line.text.split()), LONGEST_TYPED_S)
    told = replay(Options(players=one.players, banned=one.banned), heard, now + DRAW_S)
    tallies = scoring.of_night(draws, told)
    for (start, draw), tally, end in zip(
        draws, tallies, [*(at for at, _ in draws[1:]), now + DRAW_S], strict=True
    ):
        if errors and (tally["wrong"] or tally["right"] < tally["due"] or not tally["followed"]):
            _show((draw.drawer, draw.game, draw.due, dict(+tally)), told, start - 1, end - 1)
    return sum(tallies, Counter())


def nights(paths: Iterable[Path], named: bool, errors: bool = False) -> Tallies:
    every = (night(one, named, errors) for path in paths for one in corpus.nights(path))
    return {"nights": sum(every, Counter())}


def idle_talk(remarks: list[str]) -> Tallies:
    """Real talk with no game in it."""
    spans = (Span(IDLE_S * number, IDLE_S * number) for number in range(1, len(remarks) + 1))
    passes = (Pass(span, (Guess(text, 1.0),)) for span, text in zip(spans, remarks, strict=True))
    heard = [Heard(one, typed=True) for one in passes]
    told = replay(Options(players=scripts.PLAYERS[:4]), heard, heard[-1].span.end + DRAW_S)
    verdicts = Counter(str(one.verdict) for one in told if isinstance(one, scoring.Ruling))
    cards = len({one.start for one in told if isinstance(one, Drawn)})
    return {"idle": verdicts + Counter(remarks=len(remarks), cards=cards)}


def _show(heading: object, told: list[Announcement], start: float = 0, end: float = 1e9) -> None:
    print("==", heading)
    now = 0.0
    for one in told:
        now = max(now, one.span.start if isinstance(one, Heard) else now)
        if start <= now < end and (text := report.as_text(one, explain=True)):
            print(text)


def rows(
    files: Sequence[Path], remarks: list[str] | None = None, errors: bool = False
) -> dict[str, Callable[[], Tallies]]:
    """Each row's label, and how to measure it."""
    talk, evenings, kept = (
        [path for path in files if path.suffix == end] for end in (".talk", ".night", ".gz")
    )
    forms, found = {"voices known": True, "no voice known": False}, {}
    for label, named in forms.items() if evenings else ():
        found[f"Nights, typed, {label}"] = partial(nights, evenings, named, errors)
    if evenings and remarks:
        found["Idle talk"] = partial(idle_talk, remarks)
    for label, named in forms.items() if talk else ():
        found[f"Talk, typed, {label}"] = partial(rounds, written(talk, named), errors)
    if talk and remarks:
        found["Talk, typed, real remarks"] = partial(rounds, written(talk, False, remarks), errors)
    for path in kept:
        label = f"Bare answers, {path.name.partition('.')[0]}"
        found[label] = partial(rounds, played.load(path), errors)
    return {**found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", type=Path, nargs="*", default=HELD_OUT)
    parser.add_argument("--remarks", type=Path, help="real talk, to put between the written turns")
    parser.add_argument("--games", action="store_true", help="a row for each game too")
    parser.add_argument("--errors", action="store_true", help="never on what is held out")
    args = parser.parse_args()
    remarks = args.remarks.read_text("utf-8").splitlines() if args.remarks else []
    for label, measure in rows(args.files, remarks[corpus.REPORT_REMARKS], args.errors).items():
        tallies = measure()
        print(scoring.row(label, sum(tallies.values(), Counter())), flush=True)
        for game in sorted(tallies) if args.games and len(tallies) > 1 else ():
            print(scoring.row(f"  {game}", tallies[game]))


if __name__ == "__main__":
    main()
