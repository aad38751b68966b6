"""What becomes of far-fetched but acceptable answers, and of outsiders, under loosely put topics.

python benchmarks/topics.py benchmarks/words/topics.txt [--errors]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from referee.words.categories.lookup import find_category, fits, is_doubtful
from referee.words.finding import Fit

OUTCOMES = ("counts", "asked", "refused")


def rows(path: Path) -> Iterator[tuple[str, str, bool]]:
    """The topic, an answer and whether a table would accept it."""
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            topic, answers = line.split(":", 1)
            for legal, group in zip((True, False), answers.split("|"), strict=True):
                yield from ((topic, one.strip(), legal) for one in group.split(",") if one.strip())


def outcome(topic: str, answer: str) -> str:
    category = find_category(topic)
    fit = fits(category, answer).fit
    if fit is Fit.NO:
        return "refused"
    return "asked" if fit is Fit.UNSURE and is_doubtful(category, answer) else "counts"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--errors", action="store_true", help="list what was not judged right")
    args = parser.parse_args()
    tallies = {True: Counter[str](), False: Counter[str]()}
    for topic, answer, legal in rows(args.file):
        result = outcome(topic, answer)
        tallies[legal][result] += 1
        if args.errors and result != ("counts" if legal else "refused"):
            print(f"{topic}: {answer}: {result}")
    for legal, tally in tallies.items():
        shares = "  ".join(f"{one} {100 * tally[one] / tally.total():5.1f}%" for one in OUTCOMES)
        print(f"{'acceptable' if legal else 'outsiders':11}{tally.total():5}  {shares}")


if __name__ == "__main__":
    main()
