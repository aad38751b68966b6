"""Deal the recorded speech into banks that share no word, room or noise, to make rounds from.

`fit` and `near` are for calibration, and `report` for the figures. Only one real speaker says words
that rhyme, so she is in all, with other words.
"""

import argparse
import random
import shutil
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pronouncing
import soundfile

from scripts.ears import voices
from scripts.ears.say import entries
from scripts.ears.split import (
    FIT,
    KOKORO,
    REPORT,
    TRAIN,
    file_part,
    read_tsv,
    speaker_part,
    word_part,
)

IN_BOTH, REPORT_ONLY = "art4apps", "wycherley"
SOUNDS = ("rooms/*.flac", "noise/*.flac", "home/*/*.flac")
NAMES, NEW_NAMES, NEW_WORDS = 45, 28, 45  # synthesis is slow
UNTRAINED = "piper-cori"
SMALLEST_TOPIC = 4
COMMANDS = (
    "give Cleo a penalty|Bob was last|that was only talk|take that back|who has the most cards"
    "|Ann drew sky high|let that answer stand|hold on a minute|carry on|we challenge that"
    "|Cleo is the thumb master|Bob didn't echo|read us the story|roll call for Ann"
    "|what are the rules|nobody may say yes|it was Bob who said that|be more lenient"
    "|how long is left|slap jack"
)
# The recordings' own list leaves too few of these to fit on. Model-labelled.
MORE_OUTSIDERS = (
    "bib boat branch brick cave cloth comb crib cube door drum fork gift glove glue hut jewel kite "
    "map mug pen pole rug screw shed shoe sink sled spear stick toy trash tray tube whisk"
)
NEARER_DB = (4, 8, 12)  # less echo, as at a seat nearer the microphone
DRY = ("bedroom-8", "bedroom-12", "treatment-8", "treatment-12", "front-12")  # the least of all
Row = dict[str, str]


def recorded(speech: Path, part: str) -> list[Row]:
    def belongs(row: Row) -> bool:
        speaker = row["speaker"]
        side = {IN_BOTH: part, REPORT_ONLY: REPORT}.get(speaker) or speaker_part(speaker)
        return row["kind"] == "word" and word_part(row["text"]) == part == side

    rows = filter(belongs, read_tsv(speech / "clips.tsv"))
    return [row | {"path": str(speech / row["path"])} for row in rows]


def to_say(speech: Path, said: Path, part: str, words: set[str]) -> list[tuple[str, str]]:
    """Kinds and texts. The recordings of names and stories are in voices that were trained on."""
    rows = read_tsv(speech / "clips.tsv")
    names = sorted({row["text"] for row in rows if row["kind"] == "name"})
    if part == FIT:
        trained = {
            r["text"][:-1].lower() for path in said.glob("*-name/*.tsv") for r in read_tsv(path)
        }
        taken = trained.union(names)
        fresh = [n for n in entries("names") if " " in n and n.lower() not in taken]
        chained = [n for n in fresh if {word[0] for word in n.split()} <= set("BCDJMS")]
        names = [name.lower() for name in random.Random(0).sample(chained, NAMES)]
    else:  # those that an untrained voice has said, and some more
        ready = {row["text"] for row in rows if row["speaker"] == UNTRAINED}
        names = [name for name in names if name in ready or name in names[:NEW_NAMES:2]]
    told = sorted({(r["kind"], r["text"]) for r in rows if r["kind"].startswith(("story", "slip"))})
    openings = sorted({text.split()[0] for _, text in told})[part == FIT :: 2]
    remarks = sorted({row["text"] for row in rows if row["kind"] == "chatter"})[part == FIT :: 2]
    commands = [("command", f"referee, {order}") for order in COMMANDS.split("|")]
    return [
        *(("name", name) for name in names),
        *((kind, text) for kind, text in told if text.split()[0] in openings),
        *(("chatter", remark) for remark in remarks),
        *(("word", word) for word in sorted(words)),
        *(commands if part == REPORT else ()),
    ]


def speak(text: str, voice: str, speech: Path, rng: random.Random) -> voices.Sound:
    if voice in voices.PIPER:
        return voices.piper(text, rng, voice)
    return voices.kokoro(text, np.load(speech / f"kokoro/{voice}.npy"), voice[0] == "b", 1.0)


def rhyming(rows: list[Row]) -> list[str]:
    words = sorted({row["text"] for row in rows})
    return [word for word in words if len(set(pronouncing.rhymes(word)) & set(words)) >= 4]


def write(folder: Path, name: str, rows: list[Row]) -> None:
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    (folder / name).write_text("\n".join(lines) + "\n", "utf-8")


def copy_sounds(speech: Path, folder: Path, part: str) -> None:
    for path in (path for pattern in SOUNDS for path in speech.glob(pattern)):
        # Rooms and noises are few, so calibration also has those of training.
        if (file_part(path) == REPORT) == (part == REPORT):
            target = folder / path.relative_to(speech)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)
    if part == FIT:  # the office is the report's, so the seats are those of homes
        (folder / "rooms").mkdir(exist_ok=True)
        for path, db in product(sorted(folder.glob("home/rooms/*")), NEARER_DB):
            echo = soundfile.read(path)[0]
            echo[np.abs(echo).argmax() + 40 :] *= 10 ** (-db / 20)
            soundfile.write(folder / f"rooms/{path.stem}-{db}.flac", echo, voices.RATE)


def copy_nearer(fit: Path, near: Path) -> None:
    """The bank for calibration again, with less echo and clearer synthetic voices."""
    shutil.copytree(fit, near, dirs_exist_ok=True)
    for path in near.glob("rooms/*.flac"):
        if not path.stem.endswith(DRY):
            path.unlink()
    rng, rows = random.Random(1), read_tsv(fit / "clips.tsv")
    for row in (row for row in rows if row["speaker"] == "cori"):
        text = row["text"].title() if row["kind"] == "name" else row["text"].capitalize()
        row["path"] = str(near / "said" / f"{row['text']}.flac")
        soundfile.write(row["path"], voices.piper(f"{text}.", rng), voices.RATE)
    write(near, "clips.tsv", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("said", type=Path, help=f"the speech to {TRAIN} on")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    for part in (REPORT, FIT):
        rng, folder = random.Random(part), args.out.resolve() / part
        (folder / "said").mkdir(parents=True, exist_ok=True)
        rows = recorded(args.speech.resolve(), part)
        topics = [r for r in read_tsv(args.speech / "topics.tsv") if word_part(r["word"]) == part]
        sizes = Counter(row["topic"] for row in topics)
        topics = [row for row in topics if sizes[row["topic"]] >= SMALLEST_TOPIC]
        if part == FIT:
            topics += [{"topic": "(outsider)", "word": word} for word in MORE_OUTSIDERS.split()]
        words = {row["word"] for row in topics} | set(rhyming(rows))
        if part == FIT:
            words -= {row["text"] for row in rows}
        else:
            words = set(rng.sample(sorted(words), NEW_WORDS))
        ready = {
            r["text"]: r for r in read_tsv(args.speech / "clips.tsv") if r["speaker"] == UNTRAINED
        }
        for kind, text in to_say(args.speech, args.said, part, words):
            if part == REPORT and text in ready:
                rows.append(
                    ready[text] | {"path": str(args.speech.resolve() / ready[text]["path"])}
                )
                continue
            voice = "cori" if part == FIT else rng.choice(KOKORO[REPORT])
            path = folder / "said" / f"{text}.flac"
            if not path.exists():
                written = f"{text.title() if kind == 'name' else text[0].upper() + text[1:]}."
                sound = speak(written, voice, args.speech, rng)
                soundfile.write(path, sound, voices.RATE)
            rows.append({"path": str(path), "text": text, "speaker": voice, "kind": kind})
        copy_sounds(args.speech, folder, part)
        write(folder, "clips.tsv", rows)
        write(folder, "topics.tsv", topics)
    copy_nearer(args.out.resolve() / FIT, args.out.resolve() / "near")


if __name__ == "__main__":
    main()
