"""Whether a sentence is a question, from its words: recognisers punctuate unreliably.

Word order settles the plain cases, and the line model weighs the rest.
"""

import re

from referee.words import line_model
from referee.words.finding import Finding, Fit
from referee.words.line_model import Act, Word
from referee.words.talk import is_interjection
from referee.words.text import plain
from referee.words.word_order import SET_PHRASE, TOO_SHORT, by_word_order

# The line model's chances, from which it decides alone, and below which it overrules the order.
PLAIN, POSSIBLE = 0.95, 0.15
LIKELY = 0.6  # a statement's word order may still be a question by its tune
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
    order, chance = by_word_order(sentence), chance_by_words(sentence)
    closed = sentence.rstrip().endswith((".", "!"))
    if order is SET_PHRASE or (order.fit is Fit.NO and closed):
        return order
    if order.fit is Fit.YES and chance > POSSIBLE:
        return order
    if chance >= PLAIN and not closed:
        return Finding(Fit.YES, "it is worded like a question")
    fragment = order is TOO_SHORT and not closed and not is_interjection(sentence)
    if chance > (LIKELY if order.fit is Fit.NO else POSSIBLE) or fragment or order.fit is Fit.YES:
        return Finding(Fit.UNSURE, "only its tune could tell")
    return Finding(Fit.NO, "it is worded like a statement")
