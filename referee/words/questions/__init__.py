"""Whether a sentence is a question, from its words: recognisers punctuate unreliably.

Word order settles the plain cases. A logistic model, which `scripts/train_questions.py` fits,
weighs the rest: lead-ins, tags, and questions with a statement's order or no verb.
"""

import json
import math
import re
from functools import cache, lru_cache
from pathlib import Path

from referee.words.finding import Finding, Fit
from referee.words.questions.features import features
from referee.words.questions.word_order import SET_PHRASE, TOO_SHORT, by_word_order
from referee.words.talk import is_interjection
from referee.words.text import plain

WEIGHTS = Path(__file__).with_name("weights.json")
# Chances, chosen on talk that the model was not fitted to.
PLAIN = 0.8
LIKELY = 0.6
POSSIBLE = 0.15
UNLIKELY = 0.1
LONGEST_BY_TUNE = 7  # words; a longer question nearly always shows in its wording
SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def is_question(sentence: str) -> Finding:
    """YES for a question mark or a question's wording; UNSURE if only the tune could tell."""
    if not plain(sentence):
        return Finding(Fit.UNSURE, "no words")
    if sentence.rstrip("\"'”’)! \t").endswith(("?", "？")):
        return Finding(Fit.YES, "it ends in a question mark")
    findings = [_judge(part) for part in SENTENCE_END.split(sentence) if plain(part)]
    if "?" in sentence:
        findings.append(Finding(Fit.UNSURE, "a question is followed by more words"))
    return min(findings, key=lambda finding: (Fit.YES, Fit.UNSURE, Fit.NO).index(finding.fit))


@lru_cache(maxsize=1024)
def chance_by_words(sentence: str) -> float:
    """The model's chance that these words are a question, whatever their punctuation."""
    weights = _weights()
    return 0.5 + 0.5 * math.tanh(sum(weights.get(one, 0.0) for one in features(sentence)) / 2)


def _judge(sentence: str) -> Finding:
    order, chance = by_word_order(sentence), chance_by_words(sentence)
    closed = sentence.rstrip().endswith((".", "!"))
    if order is SET_PHRASE or (order.fit is Fit.NO and closed):
        return order
    if order.fit is Fit.YES and chance > POSSIBLE:
        return order
    long = len(sentence.split()) > LONGEST_BY_TUNE
    if chance >= (PLAIN if long or order is TOO_SHORT else LIKELY) and not closed:
        return Finding(Fit.YES, "it is worded like a question")
    fragment = order is TOO_SHORT and not closed and not is_interjection(sentence)
    least = POSSIBLE if long and order.fit is Fit.NO else UNLIKELY
    if chance > least or fragment or order.fit is Fit.YES:
        return Finding(Fit.UNSURE, "only its tune could tell")
    return Finding(Fit.NO, "it is worded like a statement")


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8"))["weights"])
