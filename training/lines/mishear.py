"""Speak lines of the written nights in a room, and keep what the recogniser gets wrong.

    python -m training.lines.mishear SPEECH [--count 1200]

It writes data/misheard.tsv: each line, and what was heard, with the line's brackets and braces.
"""

import argparse
import random
import re
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from referee import models
from referee.events import Hint
from referee.recognition.engines.whisper import Whisper
from referee.words.text import plain
from training import corpus
from training.lines.commands import DATA
from training.recogniser import voices
from training.recogniser.rooms import Rooms, trimmed

LEAST_ALIKE = 0.5  # of its words; with fewer, the line's labels no longer hold


def marked_alike(marked: str, heard: str) -> str | None:
    """None if a mark's place cannot be told."""
    said, words = marked.split(), heard.split()
    matcher = SequenceMatcher(None, [*map(plain, said)], [*map(plain, words)], autojunk=False)
    starts, ends = {}, {}
    for change, first, last, start, end in matcher.get_opcodes():
        pairs = (
            zip(range(first, last), range(start, end), strict=False) if change == "equal" else ()
        )
        starts, ends = starts | (same := dict(pairs)), ends | same
        if change == "replace":
            starts[first], ends[last - 1] = start, end - 1
    for place, word in enumerate(said):
        for sign in re.findall(r"[][{}]", word):
            if (at := (starts if sign in "[{" else ends).get(place)) is None:
                return None
            words[at] = (
                sign + words[at]
                if sign in "[{"
                else re.sub(r"(?=[,.?!]*$)", sign, words[at], count=1)
            )
    return " ".join(words) if matcher.ratio() >= LEAST_ALIKE else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("--count", type=int, default=1200)
    args = parser.parse_args()
    rng, whisper = random.Random(0), Whisper(models.whisper(models.FIRST_PASS))
    nights = (night for path in sorted(DATA.glob("nights-*")) for night in corpus.nights(path))
    lines = [
        (line, one.players) for one in nights for r in one.rounds for line in r.lines if line.tags
    ]
    spoken = [
        (line, players, trimmed(voices.piper(line.text, rng)))
        for line, players in rng.sample(lines, args.count)
    ]
    rooms, rows = Rooms(args.speech, [sound for *_, sound in spoken], np.random.default_rng(0)), []
    for line, players, sound in spoken:
        guesses = whisper.guess(rooms.place(sound), Hint(players=(*players,)))
        if guesses and plain(guesses[0].text) != plain(line.text):
            rows += [
                f"{line.text}\t{one}\n"
                for one in [marked_alike(line.marked, guesses[0].text)]
                if one
            ]
    heading = "# Model-written lines, and what the recogniser made of them in synthetic speech.\n"
    (DATA / "misheard.tsv").write_text(heading + "".join(sorted(rows)), "utf-8")


if __name__ == "__main__":
    main()
