"""How questions and their replies are found in talk that has lost its punctuation.

    python -m benchmarks.questions [TRANSCRIPT]

TRANSCRIPT is punctuated talk, an utterance to a line. Only the part that the line model is not
trained on is used.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from referee.words.finding import Fit
from referee.words.questions import is_question
from referee.words.replies import answers
from referee.words.text import plain
from training import corpus

REPLIES = Path(__file__).parent / "words" / "held-out-replies.txt"
SENTENCE = 3  # words; in fewer, little but the tune can show a question


def report_questions(transcript: Path) -> None:
    lines = [*filter(plain, transcript.read_text("utf-8").splitlines()[corpus.REPORT_REMARKS])]
    groups = {
        "questions": [line for line in lines if line.endswith("?")],
        "statements": [line for line in lines if line.endswith((".", "!")) and "?" not in line],
    }
    for name, group in groups.items():
        for least in (1, SENTENCE):
            said = [text for text in map(plain, group) if len(text.split()) >= least]
            tally = Counter(is_question(text).fit for text in said)
            print(f"{name:11}of {least}+ words {_shares(tally)}")


def replies() -> Iterator[tuple[str, str, bool]]:
    """A question, a reply and whether that answers it."""
    for line in REPLIES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            question, rest = line.split(":")
            for is_answer, group in zip((True, False), rest.split("|"), strict=True):
                yield from ((question, reply.strip(), is_answer) for reply in group.split(","))


def report_replies() -> None:
    for name, wanted in (("answers", True), ("safe replies", False)):
        tally = Counter(answers(*pair) for *pair, is_answer in replies() if is_answer is wanted)
        print(f"{name:23}{_shares(tally)}")


def _shares(tally: Counter[Fit]) -> str:
    shares = (f"{fit} {100 * tally[fit] / (tally.total() or 1):5.1f}%" for fit in Fit)
    return f"{tally.total():5}  {'  '.join(shares)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("transcript", type=Path, nargs="?")
    if transcript := parser.parse_args().transcript:
        report_questions(transcript)
    report_replies()


if __name__ == "__main__":
    main()
