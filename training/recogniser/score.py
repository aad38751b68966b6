"""How well models hear speech that they were not trained on, one utterance at a time.

python -m training.recogniser.score SPEECH MODEL... [--count 100] [--kinds word,noise]
"""

import argparse
import random
import tempfile
import time
from itertools import islice, product
from pathlib import Path

import numpy as np
import pronouncing
import scipy.signal
import soundfile
from rapidfuzz.distance import Levenshtein

from referee import models
from referee.audio import RATE, Samples
from referee.events import Hint
from referee.recognition.engines.whisper import Whisper
from referee.words.sounds.likeness import distance
from referee.words.text import plain
from training import corpus
from training.recogniser import voices
from training.recogniser.report_bank import gather
from training.recogniser.split import KOKORO, REPORT, learner_part, read_tsv

BELOW_DB = 25  # background talk, as at a table
CHILD = 13
COMMANDS = Path(__file__).with_name("commands.txt")
HINTS = {
    "name": Hint(topic="famous people"),
    "command": Hint(players=("Ann", "Bob", "Cleo", "Dev")),
}
Case = tuple[Samples, str, Hint]


def read(path: Path) -> Samples:
    return np.asarray(soundfile.read(path, dtype="float32")[0])


def at_a_table(
    sound: Samples, bank: Path, rng: random.Random, below_db: float = BELOW_DB
) -> Samples:
    power = np.convolve(sound**2, np.ones(320), "same")
    loud = np.flatnonzero(power > power.max() / 500)
    sound = np.pad(sound[max(loud[0] - 800, 0) : loud[-1] + 800], (RATE // 5, RATE // 5))
    rooms = sorted([*bank.glob("rooms/*.flac"), *bank.glob("home/rooms/*.flac")])
    sound = scipy.signal.fftconvolve(sound, read(rng.choice(rooms)))[: len(sound)]
    babble = read(rng.choice(sorted(bank.glob("noise/babble*"))))
    babble = np.resize(np.roll(babble, rng.randrange(len(babble))), len(sound))
    return np.asarray(sound / sound.std() + babble / babble.std() * 10 ** (-below_db / 20), "f4")


def say_commands(speech: Path, bank: Path, count: int) -> None:
    """In synthetic speech, by voices that nothing is trained or fitted on."""
    for name, text in islice(product(KOKORO[REPORT], corpus.rows(COMMANDS)), count):
        sound = voices.kokoro(text, np.load(speech / f"kokoro/{name}.npy"), name[0] == "b", 1.05)
        (bank / "commands" / name).mkdir(parents=True, exist_ok=True)
        soundfile.write(bank / "commands" / name / f"{plain(text)}.flac", sound, RATE)


def spoken(kind: str, speech: Path, bank: Path) -> list[tuple[Path, str]]:
    if kind in ("child", "adult"):
        rows = read_tsv(speech / "learners/clips.tsv")
        rows = [row for row in rows if (int(row["age"]) < CHILD) == (kind == "child")]
        rows = [row for row in rows if learner_part(row["speaker"]) == REPORT]
        return [(speech / "learners" / row["path"], row["text"]) for row in rows]
    if kind == "noise":
        patterns = ("noise/laugh*", "noise/cough*", "home/clatter/*")
        return [(path, "") for pattern in patterns for path in sorted(bank.glob(pattern))] * 2
    if kind == "command":
        return [(path, path.stem) for path in sorted(bank.glob("commands/*/*"))]
    rows = read_tsv(bank / "clips.tsv")
    if kind == "long":
        return [(Path(r["path"]), r["text"]) for r in rows if r["kind"].startswith("slip")]
    if kind == "word":  # of real speakers
        rows = [row for row in rows if Path(row["path"]).parent.name != "said"]
    return [(Path(row["path"]), row["text"]) for row in rows if row["kind"] == kind]


def cases(kind: str, speech: Path, bank: Path, count: int) -> list[Case]:
    rng, found = random.Random(kind), []
    clips = spoken(kind, speech, bank)
    for path, text in rng.sample(clips, min(count, len(clips))):
        hint = HINTS.get(kind, Hint())
        if kind == "word" and (rhymes := pronouncing.rhymes(text)):
            hint = Hint(rhymes_with=min(rhymes, key=len))
        sound = read(path)[: None if text else 2 * RATE]
        if kind == "long":  # three stories on end
            more = rng.sample(clips, 2)
            sound = np.concatenate([sound, *(read(path) for path, _ in more)])
            text = " ".join([text, *(told for _, told in more)])
        found.append((at_a_table(sound, bank, rng), plain(text), hint))
    return found


def measure(whisper: Whisper, tests: list[Case]) -> str:
    first = among = errors = words = 0
    began = time.process_time()
    for sound, text, hint in tests:
        guesses = [plain(guess.text) for guess in whisper.guess(sound, hint)] or [""]
        right = [g == text or bool(g and text and distance(g, text) == 0) for g in guesses]
        first, among = first + right[0], among + any(right)
        errors += 0 if right[0] else Levenshtein.distance(guesses[0].split(), text.split())
        words += len(text.split()) or 1
    count, seconds = len(tests), time.process_time() - began
    return (
        f"right {first / count:4.0%}  among the guesses {among / count:4.0%}  "
        f"words wrong {errors / words:4.0%}  {1000 * seconds / count:4.0f} ms  ({count} cases)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--kinds", default="word,name,command,long,child,adult,noise")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        gather(args.speech.resolve(), bank := Path(folder))
        say_commands(args.speech, bank, args.count if "command" in args.kinds else 0)
        kinds = {one: cases(one, args.speech, bank, args.count) for one in args.kinds.split(",")}
    for name in args.models:
        whisper = Whisper(models.whisper(name), second="small" in name)
        for kind, tests in kinds.items():
            print(f"{name[-32:]:33}{kind:9}{measure(whisper, tests)}", flush=True)


if __name__ == "__main__":
    main()
