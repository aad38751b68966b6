"""Gather the recordings that nothing is trained or fitted on, to make the reported rounds from.

python -m training.recogniser.report_bank SPEECH OUT
"""

import argparse
from pathlib import Path

from training.recogniser.split import REPORT, file_part, read_tsv, speaker_part, word_part

FEWEST_ANSWERS = 4  # of a topic


def is_reported(row: dict[str, str]) -> bool:
    """One speaker says most of the words that rhyme, so she is in the fit too, with other words."""
    if row["kind"] != "word" or row["speaker"] == "wycherley":
        return True
    part = word_part(row["text"]) if row["speaker"] == "art4apps" else speaker_part(row["speaker"])
    return part == REPORT


def write(path: Path, rows: list[dict[str, str]]) -> None:
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def gather(speech: Path, out: Path) -> None:
    for path in speech.glob("home/*/*.flac"):
        if file_part(path) == REPORT:
            (link := out / path.relative_to(speech)).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(path)
    for name in "people", "rooms", "noise":
        (out / name).symlink_to(speech / name)
    clips = [
        r | {"path": str(speech / r["path"])}
        for r in read_tsv(speech / "clips.tsv")
        if is_reported(r)
    ]
    topics = [r for r in read_tsv(speech / "topics.tsv") if r["word"] in {c["text"] for c in clips}]
    names = [row["topic"] for row in topics]
    write(out / "clips.tsv", clips)
    write(
        out / "topics.tsv", [row for row in topics if names.count(row["topic"]) >= FEWEST_ANSWERS]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("speech", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    gather(args.speech.resolve(), args.out)


if __name__ == "__main__":
    main()
