"""Score the line model on lines that it was not trained on: commands, topics and questions.

python -m training.lines.score DINNER.txt
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import cases
from benchmarks.cases import HELD_OUT, PLAYERS
from referee.cards.categories import Categories
from referee.cards.rhyme import RhymeTime
from referee.game.state import Options, Round
from referee.rules.listeners.topic import stated_in
from referee.terms import CardKey
from referee.words.categories.lookup import find_category
from referee.words.finding import Fit
from referee.words.questions import is_question
from referee.words.replies import answers
from referee.words.text import plain
from training import corpus

GAMES = {"categories": Categories, "rhyme": RhymeTime}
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
    for line in (HELD_OUT / "replies.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            question, rest = line.split(":")
            for is_answer, group in zip((True, False), rest.split("|"), strict=True):
                yield from ((question, reply.strip(), is_answer) for reply in group.split(","))


def report_replies() -> None:
    for name, wanted in (("answers", True), ("safe replies", False)):
        tally = Counter(answers(*pair) for *pair, is_answer in replies() if is_answer is wanted)
        print(f"{name:23}{_shares(tally)}")


def finds_topic(game: str, said: str, topic: str) -> bool:
    """The topic of a line that is only chat is "-"."""
    found = stated_in(GAMES[game](Round(CardKey(game), "Ann"), Options(players=PLAYERS)), said)
    meant = find_category(topic) if game == "categories" and topic != "-" else None
    return (found or "-") == topic or bool(meant and meant == find_category(found))


def report_topics() -> None:
    rows = [line.split("\t") for line in corpus.rows(HELD_OUT / "stated.tsv")]
    right = sum(finds_topic(*row) for row in rows)
    print(f"{'topics, and chat':23}{right} of {len(rows)}")


def _shares(tally: Counter[Fit]) -> str:
    shares = (f"{fit} {100 * tally[fit] / (tally.total() or 1):5.1f}%" for fit in Fit)
    return f"{tally.total():5}  {'  '.join(shares)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dinner", type=Path, help="punctuated talk, one remark a line")
    args = parser.parse_args()
    cases.report(HELD_OUT / "wordings.toml")
    report_topics()
    report_questions(args.dinner)
    report_replies()


if __name__ == "__main__":
    main()
