"""Question Master: a question of theirs may be ignored, or answered with a question."""

import re

from referee.events import Heard, Reason
from referee.rules import spotting
from referee.rules.game import Game, line
from referee.rules.table import Clock, Foul, Master
from referee.words import talk
from referee.words.finding import Fit
from referee.words.frequency import zipf
from referee.words.questions import is_question
from referee.words.text import plain, tokens

SECONDS = 5.0
SURE = 0.85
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


def hear(game: Game, master: Master, heard: Heard, is_move: bool) -> None:
    """Needs known voices: without them, anybody's question would be the master's."""
    if heard.overlapped or heard.faint or is_move:
        return
    if heard.speaker == master.player:
        if spotting.average([heard.look], lambda t: is_question(t).fit is Fit.YES) > SURE:
            master.word, master.cue = heard.text, heard.span
            master.clock = Clock(heard.span.end + SECONDS, SECONDS)
        elif not talk.is_interjection(heard.text):
            master.clock = None
        return
    if not master.clock or not master.cue or not talk.without_fillers(heard.text):
        return
    if heard.span.start - master.cue.end > SECONDS:  # however long the referee spoke meanwhile
        return
    caught = [foul.player for foul in game.table.penalties if foul.earlier == master.cue]
    if caught and (heard.speaker in (None, *caught) or GROAN.fullmatch(plain(heard.text))):
        return
    looks = [heard.look]
    if not heard.typed and _answers(master.word, heard.text):
        looks.append(game.second_look(heard.span, ""))
    if spotting.average(looks, lambda text: _answers(master.word, text)) > SURE:
        why = line("answered_question", master=master.player)
        reason = Reason.ANSWERED_QUESTION
        foul = Foul(heard.speaker, reason, why, heard.span, heard.text, master.cue)
        # After the first penalty, a sentence is more likely about that than about the question.
        if not caught or YES_OR_NO.match(plain(heard.text)) or not talk.is_remark(heard.text):
            game.charge(foul)
        if game.table.ask:  # one question to the table is enough
            master.clock = None
    elif not talk.is_interjection(heard.text):  # what follows replies to this, not to the master
        master.clock = None


def run_clock(game: Game, master: Master, now: float, typed: bool) -> None:
    if master.clock and now > master.clock.deadline:
        master.clock = None


def _answers(question: str, reply: str) -> bool:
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
