"""The word orders that make a sentence a question, and those that only look so."""

import re

from referee.words.finding import Finding, Fit
from referee.words.text import plain, word_set


def _any(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ") for word in words.split()) + ")"


OPENER = _any(
    "and but so or well oh uh um er erm hmm huh ah okay ok now then hey yeah yes no right "
    "alright anyway like i_mean you_know wait sorry excuse_me please also actually just say "
    "by_the_way guys dude man gosh wow"
)
WH = _any("what who whom whose which when where why how")
BE = _any("is are was were am isn't aren't wasn't weren't ain't")
MODAL = _any(
    "does did has can could will would shall should may might must doesn't didn't hasn't "
    "haven't hadn't can't couldn't won't wouldn't shouldn't"
)
ORDER = _any("do don't have had")  # these also open orders: "do it", "have a drink"
AUXILIARY = f"(?:{BE}|{MODAL}|{ORDER})"
PERSON = _any("i you we they he she y'all ya anyone anybody someone somebody everyone everybody")
PRONOUN = f"(?:{PERSON}|it|that|there|this|these|those)"
DETERMINER = _any("the your my our his her their any anything something all either most")

OPENERS = re.compile(f"^(?:{OPENER} )+")
STUTTER = re.compile(r"\b((?:[\w']+ ){1,3})\1+")
FILLER = re.compile(r"\b(?:uh|um|er|erm) ")

# Each pattern is matched at the start of the sentence, which always ends in a space.
EXCLAMATION = re.compile(
    f"what an? |how {_any('nice funny rude cool sad awful lovely sweet dare odd weird')} "
    f"|{WH} {PERSON}(?:'\\w+)? |when {DETERMINER} |{WH} it(?:'s)? "
    f"|which (?:{BE}|means|makes) (?!your |it |the \\w+est |better |worse )"
    f"|what {_any('happens happened matters')} {BE} |{MODAL} (?:be|have|do|not) "
)
# A question's word order in something that is none.
INVERTED = re.compile(
    f"(?:{OPENER} )*(?:{_any('so neither nor')} {AUXILIARY} {_any('i we')} $|never |don't you dare "
    f"|{_any('this that')} is it $)"
)
ASKS = re.compile(
    f"(?:{BE}|{MODAL}) (?:{PRONOUN}|{DETERMINER}) |{ORDER} (?:{PERSON}|people|any of) "
    f"|(?:{_any('in at to for from on with about since')} )?"
    f"{WH}(?:'(?:s|re|d|ll|ve))? (?:$|{AUXILIARY} |about |if |come |else |for |not |now )"
    f"|{WH}'(?:s|re|d|ll) |{_any('what which whose how')} (?:[\\w']+ ){{1,4}}{AUXILIARY} "
    f"|{_any('who whose')} |what \\w+(?:s|ed) |how {_any('many much long old far often')} "
    f"|{_any('wanna want_to want_a want_some want_another any_idea guess_what')} "
)
ASKS_LATER = re.compile(
    f"\\b{_any('do did are were would could can have will')} you (?!know )(?=\\w)"
    f"|\\b{WH} (?:{MODAL}|do|are) {PERSON} |\\b{_any('how what')} about "
    f"|\\b(?:{OPENER}|know|wondering) (?:{BE}|{MODAL}|do|have) (?:{PERSON}|there) (?=\\w)"
    f"|\\b(?:{OPENER}|know|wondering) (?:(?:is|does|would|isn't|doesn't) (?:it|that|this) (?=\\w)"
    f"|(?:what|how|where|why)(?:'s| {BE}| {MODAL}| do) (?:{PRONOUN}|the|your) )"
    f"|\\b(?:does|did|has|can|would) {_any('anyone anybody')} |\\bshall (?:we|i) "
    f"|\\b(?:thing|question) is (?:{MODAL}|do|are) {PERSON} "
)
TAG = re.compile(
    f"\\b(?:\\w+n't (?:{PERSON}|it|there)|{_any('do did does are is was were will would')} "
    f"{_any('you they he she we')}|is it|or what|huh|eh|innit|you mean) $"
)
# A last "right" is a tag, unless the word before it makes it an adjective or a side.
BEFORE_NO_TAG = word_set("""
    that's you're it's he's she's they're is are was were be been not all the your my its to turn
    quite about exactly absolutely just probably totally sounds seems look looks feel feels and or
    yeah yes oh okay right mhm mm well so but
""")
MAY_ASK = re.compile(
    f"(?:{WH}|{BE}|{MODAL}) |{_any('really seriously pardon ready anyone anybody any')} "
    f"|.*\\b(?:{_any('you your y.all yours')}(?:'\\w+)? |i wonder|(?:right|or|then) $)"
)
# Words that every statement is strewn with, and that would look like a question to "you".
ASIDE = re.compile(r"\b(?:you know|you see|thank you|mind you) (?!what |who |where |how )")
SET_PHRASE = Finding(Fit.NO, "it is a set phrase")
TOO_SHORT = Finding(Fit.UNSURE, "too short to tell")
SHORT_WORDS = 3  # "the red one" may be a question by its tune alone


def by_word_order(sentence: str) -> Finding:
    """YES for a question's word order; UNSURE if only the tune could tell."""
    said = STUTTER.sub(r"\1", FILLER.sub("", plain(sentence) + " "))
    words = OPENERS.sub("", said)
    # The first word may be the name of whoever is asked: "Bob, do you want one".
    after_name = "" if re.match(f"{PRONOUN}\\b|{WH}\\b", words) else words.partition(" ")[2]
    if INVERTED.match(said):
        return SET_PHRASE
    if ASKS.match(words) and not EXCLAMATION.match(words):
        return Finding(Fit.YES, "it opens like a question")
    if re.match(f"(?:{WH}(?:'s)? )?{AUXILIARY} {PERSON} |{WH}'s ", after_name):
        return Finding(Fit.YES, "it opens like a question")
    if TAG.search(words) and len(words.split()) > 2:
        return Finding(Fit.YES, "it ends in a tag question")
    *clause, before, last = ["", "", *words.split()]
    if last == "right" and before not in BEFORE_NO_TAG and any(clause):
        return Finding(Fit.YES, "it ends in a tag question")
    if ASKS_LATER.search(words):
        return Finding(Fit.YES, "it has the word order of a question")
    rest = ASIDE.sub("", words)
    about_self = re.match(r"(?:i|we|my|let's)\b(?! wonder| guess| take it| suppose)", rest)
    if MAY_ASK.match(rest) and not about_self:
        return Finding(Fit.UNSURE, "only its tune could tell")
    if len(rest.split()) <= SHORT_WORDS and not about_self and not re.match(PRONOUN, rest):
        return TOO_SHORT
    return Finding(Fit.NO, "it has the word order of a statement")
