"""Whether a remark answers a question."""

import re

from referee.words import talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.questions import is_question
from referee.words.text import plain, tokens

OPEN_QUESTION = re.compile(r"\b(?:what|who|whose|which|where|when|why|how)\b| or ")
YES_OR_NO = re.compile(
    r"(?:(?:well|oh|okay) )?(?:yes|yeah|yep|yup|no|nope|nah|sure|okay|ok|maybe|never|always|please"
    r"|definitely|absolutely|probably|of course|not|kind of|sort of|a (?:bit|little)|sometimes"
    r"|i (?:think|guess|suppose|hope|don't|dunno)"
    r"|(?:i|it|he|she|we|they|you) (?:do|does|did|am|is|are|was|can|will|would|have|has)(?:n't)?"
    r"|i (?:love|like|hate|want|already|never|sure)|all the time|totally|certainly|thanks"
    r"|i'm|it's|i'd|i can't|i won't)\b"
)
# How a sentence starts when it answers "what", "who" or "where", and is not news of its own.
TELLING = re.compile(
    r"(?:(?:well|oh|okay) )?(?:i|it|my|he|she|we|they|you|that would|that's|because|at|in|on|to"
    r"|about|around|from|with|just|me|mine|yours|his|hers|ours|nothing|nobody|everyone)\b"
)
# Elsewhere these are asides; after such a question they are its answer.
STOCK_ANSWERS = (("how", "(?:good|great|fine|okay)(?: thanks)?"), ("who", ".+'s (?:turn|go)"))
GROAN = re.compile(r"oh no|no way|not again|(?:you|he|she) (?:answered|fell for|did it).*")
CONTENT_ZIPF = 5.5  # a rarer word, shared with the question, ties a sentence to it
DODGE = re.compile(
    r"nice try|not (?:falling|answering|going to answer|gonna answer|telling)|question master"
    r"|(?:don't|won't) answer|it's a (?:trap|trick)"
)


def answers(question: str, reply: str) -> bool:
    said = " ".join(talk.without_fillers(reply))
    if not said or DODGE.search(said) or is_question(reply).fit is Fit.YES:
        return False
    if YES_OR_NO.match(said):
        return is_question(reply).fit is Fit.NO or " " not in said
    if talk.is_interjection(said) or talk.STOCK_REMARKS.fullmatch(said):
        return any(
            re.match(asks, plain(question)) and re.fullmatch(told, said)
            for asks, told in STOCK_ANSWERS
        )
    statement = is_question(reply).fit is Fit.NO
    shared = set(said.split()) & set(tokens(question))
    if statement and any(zipf(word) < CONTENT_ZIPF for word in shared):
        return True
    if not OPEN_QUESTION.search(question.lower()):
        return False
    if not talk.is_remark(said):  # "London", "half past nine"
        return True
    telling = TELLING.match(said) is not None
    return (telling and " " not in said) or (statement and (telling or "why" in tokens(question)))
