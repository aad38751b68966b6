"""Make synthetic speech to train on.

python -m training.recogniser.say SPEECH OUT ENGINE KIND COUNT
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np
import pronouncing
import soundfile
from wordfreq import top_n_list

from training.recogniser import voices
from training.recogniser.split import may_train_on

ROOT = Path(__file__).resolve().parents[2]
PLAYERS = "Amy Ben Carla Dan Ella Femi Gus Hana Ivan Jo Kofi Liz Max Nina Omar Priya Raj Sue Tom"
ORDERS = (
    "pause|resume|undo|challenge|next turn|skip|what's the score?|whose turn is it?|new game"
    "|penalty {player}|penalty for {player}|overrule|that counts|say that again|end the round"
    "|categories, {word}|rhyme time, {word}|the word is {word}|name game|story time|start"
    "|{player} is echo master|{player} is question master|ban the word {word}|we're done"
)
FILLERS = ("Um.", "Uh.", "Hmm.", "Oh.", "Pass.", "I give up.", "Okay.", "Yeah.", "Like.", "What?")


def entries(folder: str) -> list[str]:
    found = set()
    for path in (ROOT / "lexicons" / folder).glob("*.txt"):
        for line in path.read_text("utf-8").splitlines():
            found |= {entry.strip() for entry in re.split("[,=]", line) if ":" not in line}
    return sorted(entry for entry in found if re.fullmatch(r"[A-Za-z]+( [A-Za-z]+)?", entry))


def single_words() -> list[str]:
    """Mostly of one syllable, where one consonant is all that tells two answers apart."""
    common = [w for w in top_n_list("en", 22_000) if w.isalpha() and len(w) > 2]
    listed = {entry.lower() for entry in entries("categories")}
    names = {word.lower() for name in entries("names") for word in name.split()} - listed
    beats = {w: pronouncing.syllable_count(p[0]) for w in common if (p := _phones(w))}
    short = [w for w in beats if beats[w] == 1 and w not in names and not re.search("(s|ed)$", w)]
    longer = [w for w in common[:6000] if beats.get(w) == 2]
    answers = [w for w in listed if all(part in beats for part in w.split()) and len(w) < 14]
    rng = random.Random(0)
    return short * 2 + rng.sample(longer, 700) + rng.sample(sorted(answers), 2200)


def _phones(word: str) -> list[str]:
    return list(pronouncing.phones_for_word(word))


def talk(folder: Path) -> list[str]:
    lines = set()
    for path in folder.glob("train-*.talk"):
        for line in path.read_text("utf-8").splitlines():
            if said := re.match(r"(?:\+\S+ )?[A-Z]\w*(?:[:>]|!\w+) (.*)", line):
                lines.add(" ".join(re.sub(r"#\S+|[\[\]]|\(.*?\)", "", said[1]).split()))
    return sorted(line for line in lines if line.count(" ") < 12)


def texts(kind: str, rng: random.Random, talk_folder: Path) -> list[str]:
    if kind == "word":
        return single_words()
    if kind == "name":
        return [n for n in entries("names") if " " in n and all(map(_phones, n.lower().split()))]
    if kind == "talk":
        return talk(talk_folder)
    pool = single_words()
    if kind == "story":  # a table's stories make little sense, and must not be corrected
        glue = top_n_list("en", 60)
        stories = [range(rng.randint(3, 16)) for _ in range(2000)]
        return [" ".join(rng.choice(rng.choice([pool, glue])) for _ in s) for s in stories]
    orders = [f"Referee, {order}" for order in ORDERS.split("|")] + list(FILLERS)
    players = PLAYERS.split()
    return [o.format(player=rng.choice(players), word=rng.choice(pool)) for o in orders * 30]


def speak(engine: str, text: str, rng: random.Random) -> voices.Sound:
    return {"piper": voices.piper, "flite": voices.flite}[engine](text, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speech", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("engine", choices=("piper", "flite"))
    parser.add_argument("kind", choices=("word", "name", "talk", "story", "command"))
    parser.add_argument("count", type=int)
    parser.add_argument("--talk", type=Path, default=ROOT / "training/lines/data")
    args = parser.parse_args()
    name = f"{args.engine}-{args.kind}"
    rng = random.Random(name)
    pool = [text for text in texts(args.kind, rng, args.talk) if may_train_on(text, args.speech)]
    folder = args.out / name
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "clips.tsv").open("w", buffering=1, encoding="utf-8") as index:
        index.write("path\ttext\n")
        for number, text in enumerate(rng.sample(pool, min(args.count, len(pool)))):
            text = text[0].upper() + text[1:] + "." * (text[-1] not in ".?!")
            sound = speak(args.engine, text, rng)
            sound = sound * 0.8 / np.abs(sound).max()
            soundfile.write(folder / f"{number}.flac", sound, voices.RATE)
            index.write(f"{number}.flac\t{text}\n")


if __name__ == "__main__":
    main()
