"""Fit the question model. The last quarter of the real talk is left for benchmarks/questions.py.

    python scripts/train_questions.py TRANSCRIPT

TRANSCRIPT is punctuated talk, an utterance to a line. The shipped weights come from a dinner
party of CHiME-6 (the CHiME Challenge's organisers and transcribers, CC BY-SA 4.0), with the
model-written lines of `questions.txt` and `talk/`. Needs scikit-learn.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from referee.words.finding import Fit
from referee.words.questions import SENTENCE_END, WEIGHTS
from referee.words.questions.features import features
from referee.words.questions.word_order import by_word_order
from referee.words.text import plain

HERE = Path(__file__).parent
CREDIT = (
    "Fitted by scripts/train_questions.py on model-written lines and on a CHiME-6 transcript "
    "(the CHiME Challenge's organisers and transcribers, CC BY-SA 4.0)."
)
LOOSENESS = 0.2  # scikit-learn's C, by cross-validation
LEAST_USES = 6  # of a feature
LEAST_WEIGHT = 0.03
JOINED = 2500  # made-up utterances of a statement and then another sentence
TALK_LINE = re.compile(r"(?:\+[\d.]+ )?\w+(?::|>|!\w+) ([^#]+)")


class Example(NamedTuple):
    text: str
    asks: bool
    weight: float = 1.0


def real(lines: list[str]) -> Iterator[Example]:
    """Sentences and whole utterances. One that was broken off may have been either."""
    for line in lines:
        sentences = [one for one in SENTENCE_END.split(line) if plain(one)]
        for text in dict.fromkeys((*sentences, line)):
            asks = "?" in text
            if asks or text.endswith((".", "!")) or by_word_order(text).fit is Fit.NO:
                yield Example(text, asks, 1.0 if text in sentences else 0.5)


def written() -> Iterator[Example]:
    for line in (HERE / "questions.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            yield from (Example(text, "?" in text, 1.5) for text in line.split(" | "))


def at_play() -> Iterator[Example]:
    """Remarks around a game. Their questions often lack a mark, so only statements are taken."""
    for name in ("train-a.talk", "train-b.talk"):
        for line in (HERE / "talk" / name).read_text("utf-8").splitlines():
            said = TALK_LINE.match(line)
            if said and not {"?", "["} & set(line) and by_word_order(said[1]).fit is not Fit.YES:
                yield Example(said[1], False, 0.2)


def joined(examples: list[Example]) -> Iterator[Example]:
    """Talk runs on: a question is still one after a statement, and two statements are none."""
    chooser = random.Random(0)
    full = [one for one in examples if len(one.text.split()) > 3]
    statements = [one for one in full if not one.asks]
    ends = [one for one in full if not one.asks or by_word_order(one.text).fit is Fit.YES]
    for _ in range(JOINED):
        last = chooser.choice(ends)
        yield Example(f"{chooser.choice(statements).text} {last.text}", last.asks, 0.3)


def fit(lines: list[str]) -> dict[str, float]:
    examples = [*real(lines), *written()]
    examples += [*joined(examples), *at_play()]
    rows = [features(one.text) for one in examples]
    uses = Counter(feature for row in rows for feature in row)
    columns = DictVectorizer()
    table = columns.fit_transform(
        {one: 1 for one in row if uses[one] >= LEAST_USES} for row in rows
    )
    model = LogisticRegression(C=LOOSENESS, fit_intercept=False, max_iter=500)
    model.fit(table, [one.asks for one in examples], [one.weight for one in examples])
    weights = zip(columns.feature_names_, model.coef_[0], strict=True)
    return {name: round(float(value), 2) for name, value in weights if abs(value) >= LEAST_WEIGHT}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("transcript", type=Path)
    text = parser.parse_args().transcript.read_text("utf-8")
    lines = [line for line in text.splitlines() if plain(line)]
    cut = len(lines) * 3 // 4
    stored = {"credit": CREDIT, "weights": fit(lines[:cut])}
    WEIGHTS.write_text(json.dumps(stored, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
