"""Whether a sentence is a question, from its words: recognisers punctuate unreliably."""

import re

from referee.words import line_model
from referee.words.finding import Finding, Fit
from referee.words.line_model import Act, Word
from referee.words.text import plain

# The line model's chances. Between them, only the tune could tell.
LIKELY, UNLIKELY = 0.6, 0.1
PLAIN = 0.9  # for a sentence that ends in a stop, which is a statement unless it is this clear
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


def chance_by_words(sentence: str) -> float:
    """That these words are a question, whatever their punctuation."""
    words = tuple(Word(word.text) for word in line_model.words_of(sentence))
    return line_model.read_all([words])[0].chance(Act.QUESTION)


def _judge(sentence: str) -> Finding:
    chance, closed = chance_by_words(sentence), sentence.rstrip().endswith((".", "!"))
    if chance >= (PLAIN if closed else LIKELY):
        return Finding(Fit.YES, "it is worded like a question")
    if chance > (LIKELY if closed else UNLIKELY):
        return Finding(Fit.UNSURE, "only its tune could tell")
    return Finding(Fit.NO, "it is worded like a statement")
