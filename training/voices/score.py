"""How often is the right player named, and how good are the odds? On speakers never trained on.

    python -m training.voices.score SPEECH [CAST ...]

Each CAST holds rounds/NAME.wav, and a truth.json with each round's speakers and timed turns.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from referee.audio import Samples
from referee.audio.segmenter import Segmenter
from referee.events import Guess, Heard, Pass, Span
from referee.speakers.voices import Voices
from training.voices import speech
from training.voices.tables import SpeakerSet, tables

TABLES = 16
ROLL_CALL_WORDS = 18  # about 10 s of speech


def cast(folder: Path) -> Iterator[SpeakerSet]:
    """Each round is a table. Its roll call is other words, from rounds with other seats."""
    rounds, rng = [], random.Random(0)
    for name, truth in json.loads((folder / "truth.json").read_text()).items():
        segmenter, said = Segmenter(), {speaker: {} for speaker in truth["cast"]}
        segments = [*segmenter.feed(speech.read(folder / f"rounds/{name}.wav")), *segmenter.flush()]
        for turn in truth["turns"]:
            own, middle = said[truth["cast"][truth["players"].index(turn["player"])]], turn["start"]
            middle += (turn["end"] - turn["start"]) / 2
            for one in segments:
                if one.start < middle < one.end:
                    own.setdefault(turn["text"], one.sound)  # a repeat is the very same clip
        rounds.append(said)
    for said in rounds:
        table = SpeakerSet(turns=[[*own.values()] for own in said.values()])
        for speaker, own in said.items():
            words = [s for one in rounds for word, s in one[speaker].items() if word not in own]
            table.elsewhere.append(rng.sample(words, ROLL_CALL_WORDS))
        yield table


def enrolled(roll_call: list[list[Samples]], absent: int | None = None) -> Voices:
    voices = Voices()
    for seat, sounds in enumerate(roll_call):
        for sound in sounds * (seat != absent):
            voices.enrol(str(seat), sound)
    return voices


def outcome(named: str | None, seat: int | None) -> str:
    return "nobody" if named is None else "right" if named == str(seat) else "wrong"


def named(table: SpeakerSet, stranger: int) -> Iterator[tuple[str, str]]:
    for where, roll_call in (("own seat", table.roll_call), ("elsewhere", table.elsewhere)):
        if roll_call:
            voices = enrolled(roll_call, absent=stranger)
            for seat, sounds in [*enumerate(table.turns), (None, table.noises)]:
                who = {stranger: "not enrolled", None: "noises"}.get(seat, "enrolled")
                for sound in sounds:
                    yield f"roll call, {where}: {who}", outcome(voices.identify(sound), seat)


def in_play(table: SpeakerSet) -> Iterator[tuple[int, list[tuple[int, float]], dict[str, float]]]:
    """Each turn's seat, and its odds with the earlier turns' seats and the players so far."""
    voices = Voices()
    turns = sorted((n, seat) for seat, own in enumerate(table.turns) for n in range(len(own)))
    for start, (n, seat) in enumerate(turns):
        sound = table.turns[seat][n]
        heard = voices.compare(Heard(Pass(Span(start, start + 1), (Guess("word", 1.0),))), sound)
        yield (
            seat,
            [(turns[int(at)][1], odds) for at, odds in heard.like_earlier],
            heard.like_players,
        )
        voices.learn(str(seat), sound)


def quality(trials: list[tuple[bool, float]]) -> str:
    """The cost is Cllr: 0 bits is perfect, and 1 is what saying nothing costs."""
    same, odds = map(np.array, zip(*trials, strict=True))
    ours, theirs = np.sort(odds[same]), np.sort(odds[~same])
    missed = np.searchsorted(ours, theirs) / len(ours)
    equal = np.maximum(missed, np.linspace(1, 0, len(theirs))).min()
    bits = (np.logaddexp(0, -ours).mean() + np.logaddexp(0, theirs).mean()) / 2 / np.log(2)
    return (
        f"{len(odds)} trials, equal error {equal:.1%}, cost {bits:.2f} bits, mean odds "
        f"{ours.mean():+.1f} and {theirs.mean():+.1f}, "
        f"wrong by over 3: {np.mean(ours < -3):.1%} and {np.mean(theirs > 3):.1%}"
    )


def report(title: str, some: Iterable[SpeakerSet]) -> None:
    tallies, trials = defaultdict(Counter), defaultdict(list)
    for number, table in enumerate(some):
        for condition, result in named(table, stranger=number % len(table.turns)):
            tallies[condition][result] += 1
        for seat, earlier, players in in_play(table):
            trials["two utterances"] += [(seat == whose, odds) for whose, odds in earlier]
            trials["a learnt player"] += [(str(seat) == k, odds) for k, odds in players.items()]
            if len(players) == len(table.turns):
                likeliest = max(players, key=players.get)
                tallies["no roll call: the likeliest"][outcome(likeliest, seat)] += 1
    print(title)
    for condition, tally in sorted(tallies.items()):
        shares = (f"{what} {n} ({n / tally.total():.0%})" for what, n in sorted(tally.items()))
        print(f"  {condition}, {tally.total()}: {', '.join(shares)}")
    for kind, found in trials.items():
        print(f"  {kind}: {quality(found)}", flush=True)


def unmet(folder: Path) -> dict[str, speech.Speakers]:
    words = defaultdict(list)
    for home in (folder, folder / "people"):
        for row in speech.rows(home / "clips.tsv"):
            if home != folder or row["path"].startswith("gcompris"):
                words[row["speaker"]].append(speech.read(home / row["path"]))
    men = {one.name: speech.sounds(one, "*.flac") for one in sorted(folder.glob("voices/*/"))}
    return {"Four speakers' words": words, "Six men's digits": men}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("casts", type=Path, nargs="*")
    args = parser.parse_args()
    for title, speakers in unmet(args.speech).items():
        report(title, tables(args.speech, [speakers], TABLES, speeds=(1.0,)))
    for folder in args.casts:
        report(folder.name, cast(folder))


if __name__ == "__main__":
    main()
