"""Table talk without a foul, spoken to a full game: it should draw no ruling and no command.

    python benchmarks/chatter.py [--minutes 10]

Half of it is synthetic: the lines of tests/rules/data/chatter.txt, which mention cards and the
referee on purpose. The other half is one real voice, Asterisk's telephone prompts. It needs what
scripts/make_fixtures.py needs.
"""

import argparse
import gzip
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import cycle, product
from pathlib import Path

import numpy as np
import soundfile
import soxr

from referee import Judge
from referee.audio import RATE

ROOT = Path(__file__).resolve().parents[1]
sys.path += [str(ROOT / "scripts"), str(ROOT / "tests")]
import make_fixtures as studio  # noqa: E402
from made_up_room import in_a_room  # noqa: E402

PROMPTS = Path("/usr/share/doc/asterisk-core-sounds-en/core-sounds-en.txt.gz")
BANNED = ["no", "like"]
PLAYERS = list(studio.VOICES)


def synthetic(rng: random.Random) -> Iterator[np.ndarray]:
    lines = (ROOT / "tests/rules/data/chatter.txt").read_text("utf-8").splitlines()
    said = [*product(PLAYERS, lines)]
    return (studio.speech(*one) for one in cycle(rng.sample(said, len(said))))


def real(rng: random.Random) -> Iterator[np.ndarray]:
    with gzip.open(PROMPTS, "rt", errors="replace") as file:
        prompts = re.findall(r"^([\w-]+): ([^\[(<]{20,120})$", file.read(), re.MULTILINE)
    for name, text in cycle(rng.sample(prompts, len(prompts))):
        path = studio.ASTERISK.parent / f"{name}.wav"
        if path.exists() and not set(BANNED) & set(re.findall(r"\w+", text.lower())):
            sound, rate = soundfile.read(path)
            yield studio.at_level(soxr.resample(sound, rate, RATE), studio.SPEECH_DB)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, parts = random.Random(args.seed), []
    for talker in cycle((synthetic(rng), real(rng))):
        if sum(map(len, parts)) > args.minutes * 60 * RATE:
            break
        parts += [np.zeros(round(rng.uniform(0.3, 1.5) * RATE)), next(talker)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "chatter.wav"
        soundfile.write(path, in_a_room(np.concatenate(parts), args.seed), RATE)
        result = Judge().file(path, players=PLAYERS, banned=BANNED)
    lines = result.lines[1:]  # after the welcome
    print(f"{len(parts) // 2} utterances: {len(result.rulings)} rulings, {len(lines)} spoken lines")
    for one in (*result.rulings, *lines):
        print(one)


if __name__ == "__main__":
    main()
