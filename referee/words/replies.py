"""Whether a remark answers a question.

An answer is a yes or a no, a fragment that only the question completes, or a sentence that takes
up the question's words. Any other sentence about the speaker or about "it" may be news of its own.
"""

import re

from referee.words import talk
from referee.words.categories.meanings import kinds
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.inflection import keys
from referee.words.questions import is_question
from referee.words.text import plain, tokens

OPEN_QUESTION = re.compile(r"\b(?:what|who|whose|which|where|when|why|how)\b| or (?!not\b)\w")
LEAD_IN = re.compile(r"^(?:(?:well|okay|ok|so|ooh|actually|honestly|like) )+")
HUMMED = re.compile(r"mhm|m+ hm+|u+h h?uh|nuh uh")
YES_OR_NO = re.compile(
    r"(?:yes|yeah|yep|yup|no|nope|nah|sure|maybe|never|always|definitely|absolutely|probably"
    r"|of course|not|kind of|sort of|kinda|sometimes|all the time|totally|certainly|dunno"
    r"|(?:i )?(?:don't|do not|can't) (?:know|remember)|(?:i|we) (?:do|did|didn't|haven't)"
    r"|i (?:have no|haven't (?:got )?a) (?:idea|clue)"
    r"|(?:i (?:don't )?(?:think|guess|suppose|hope|believe)|(?:i'm )?afraid) (?:so|not)"
    r"|i (?:think|guess|suppose|doubt it|dunno)$|i'm (?:good|fine|okay|all right|not sure))\b"
    r"|(?:okay|ok|alright|all right|right|exactly|correct|please|thanks|thank you)$"
    r"|(?:go (?:ahead|on|for it)|(?:here|there) you (?:go|are)|help yourself|be my guest)\b"
)
_HELPING = r"(?:do|does|did|am|is|are|was|were|can|could|will|would|should|might|must|have|has)"
# The verb is left to the question: "I did", "Cleo is", "should be".
ELLIPSIS = re.compile(
    rf"(?:i think )?(?:\w+ )?(?:{_HELPING}(?:n't| not| be)?|can't|won't|\w+'(?:m|s|re) not)"
    r"(?: (?:yeah|yes|no|thanks|actually|too))?"
)
# "It's nearly ten", "that was me", "there's one upstairs": the subject is the question's.
POINTS_BACK = re.compile(
    r"(?:i think )?(?:it|that|they|he|she|there|this is|because|cause|cuz)(?:'\w+)?\b"
    r"|(?:when|where|what) (?:i|we|he|she|they)\b"
)
OF_ONESELF = re.compile(r"(?:i|we|my|our)(?:'\w+)?\b")
TO_THE_HEARER = re.compile(r"\b(?:you|your|who|any(?:one|body)|some(?:one|body))\b")
# Stands for a thing that was asked about: "I'd love one", "can't stand them".
STANDS_IN = re.compile(r" (?:it|one|them|some|any|there|to)$| it to ")
PAST_QUESTION = re.compile(r"\b(?:did|didn't|was|were)\b")
PAST_REPLY = re.compile(r"(?:i|we) (?:just )?(?:\w+ed|got|took|went|came|had|made|found|forgot)\b")
# A sentence about the room, an order, or a cry of its own.
ELSEWHERE = re.compile(
    r"\b(?:this|these) (?!is\b|one\b|morning|week|year)\w|\bin here\b|^(?:let's|somebody|someone)\b"
    r"|^(?:careful|watch|mind|look|listen|wait|stop|keep|stay|pass|give|hang|hold|don't)\b"
    r"|^next (?:card|player|round)|^(?:that was )?(?:so )?close\b|^(?:good|nice) one$"
)
ABOUT_THE_TRAP = re.compile(
    r"\b(?:answer\w*|question\w*|trap\w*|trick\w*|ignor\w+|comment|fall\w* for|sneaky|clever|sh+"
    r"|quiet|silen\w+|lips|mouths?|(?:nice|good) try|(?:get|gett\w+|got|had|catch\w*) me"
    r"|say\w* (?:a word|a thing|anything|nothing)|not telling|not this time|very funny"
    r"|what you're (?:doing|up to|trying)|your game)\b"
)
GROAN = re.compile(r"oh no|no way|not again|(?:you|he|she) (?:answered|fell for|did it).*")
ASKS_BACK = re.compile(r"\b(?:what|who|where|which|why|how)$|^you(?:'\w+)? \w+ ?\w")
CONTENT_ZIPF = 5.5  # a rarer word, shared with the question, ties a sentence to it
LONGEST_FRAGMENT = 7  # words
FRAGMENT_WORDS = frozenset(
    {"me", "my", "mine", "your", "yours", "his", "her", "our", "just", "too"}
)
FRAGMENT_WORDS |= {"very", "nothing", "nobody", "everyone", "everybody", "that", "not"}


def answers(question: str, reply: str) -> Fit:
    """UNSURE for a sentence that may be an answer or news of its own."""
    asked, words = plain(question), " ".join(talk.without_fillers(reply))
    if HUMMED.fullmatch(plain(reply)):
        return Fit.NO if OPEN_QUESTION.search(asked) else Fit.YES
    said = LEAD_IN.sub("", words)
    if not said or ABOUT_THE_TRAP.search(said) or _asks_back(reply, said):
        return Fit.NO
    if YES_OR_NO.match(said) or ELLIPSIS.fullmatch(said):
        return Fit.YES
    if _takes_up(asked, said):
        return Fit.YES
    if ELSEWHERE.search(said):
        return Fit.NO
    if _is_fragment(said):
        return _judge_fragment(asked, said)
    return _judge_sentence(asked, said)


def _asks_back(reply: str, said: str) -> bool:
    if "?" in reply:
        return True
    if reply.rstrip().endswith((".", "!")):
        return is_question(reply).fit is Fit.YES
    by_tune = ASKS_BACK.search(said) and not ELLIPSIS.fullmatch(said)
    return bool(by_tune) or is_question(reply).fit is Fit.YES


def _takes_up(asked: str, said: str) -> bool:
    topics = {key for word in asked.split() if zipf(word) < CONTENT_ZIPF for key in keys(word)}
    return any(topics.intersection(keys(word)) for word in said.split())


def _is_fragment(said: str) -> bool:
    """Whether it has no verb of its own: "half past nine", but not "the dog wants out"."""
    words = tokens(talk.TAIL.sub("", said))
    if len(words) > LONGEST_FRAGMENT or POINTS_BACK.match(said) and said != "that one":
        return False
    if any(word in talk.SENTENCE_WORDS - FRAGMENT_WORDS for word in words):
        return False
    # After a noun, "'s" with more to come is "is", and a verb's ending makes a verb.
    is_verb = (one.endswith(("s", "ed")) and "verb" in kinds(one)[:2] for one in words[1:-1])
    return not any(is_verb) and not any(
        one.endswith("'s") for one in words[:-1] if words[-1] != "turn"
    )


def _judge_fragment(asked: str, said: str) -> Fit:
    if talk.is_interjection(said):  # "great" answers "how was it", and is otherwise a cry
        return Fit.YES if re.search(r"\bhow\b", asked) and kinds(said.split()[-1]) else Fit.NO
    return Fit.YES


def _judge_sentence(asked: str, said: str) -> Fit:
    if POINTS_BACK.match(said):
        return Fit.YES
    if OF_ONESELF.match(said) and TO_THE_HEARER.search(asked):
        same_time = PAST_QUESTION.search(asked) and PAST_REPLY.match(said)
        fits = same_time or STANDS_IN.search(said) or OPEN_QUESTION.search(asked)
        return Fit.YES if fits else Fit.UNSURE
    if STANDS_IN.search(said) or re.search(r"\bwhy\b", asked):
        return Fit.UNSURE
    return Fit.NO
