"""Question Master: a question of theirs may be ignored, or answered with a question."""

import re

from referee.events import Heard, Reason
from referee.rules import spotting
from referee.rules.game import Game, line
from referee.rules.table import Clock, Foul, Master
from referee.words import talk
from referee.words.finding import Fit
from referee.words.questions import is_question

SECONDS = 5.0
SURE = 0.85
OPEN_QUESTION = re.compile(r"\b(?:what|who|whose|which|where|when|why|how)\b| or ")
YES_OR_NO = re.compile(
    r"(?:(?:well|oh|okay) )?(?:yes|yeah|yep|yup|no|nope|nah|sure|okay|ok|maybe|never|always|please"
    r"|definitely|absolutely|probably|of course|not|kind of|sort of|a (?:bit|little)|sometimes"
    r"|i (?:think|guess|suppose|hope|don't|dunno)"
    r"|(?:i|it|he|she|we|they|you) (?:do|does|did|am|is|are|was|can|will|would|have|has)(?:n't)?"
    r"|i'm|it's|i'd|i can't|i won't)\b"
)
DODGE = re.compile(
    r"nice try|not (?:falling|answering|going to answer)|question master|don't answer"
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
    if not master.clock or not talk.without_fillers(heard.text):
        return
    looks = [heard.look]
    if not heard.typed and _answers(master.word, heard.text):
        looks.append(game.second_look(heard.span, ""))
    if spotting.average(looks, lambda text: _answers(master.word, text)) > SURE:
        why = line("answered_question", master=master.player)
        reason = Reason.ANSWERED_QUESTION
        game.charge(Foul(heard.speaker, reason, why, heard.span, heard.text, master.cue))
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
    aside = talk.is_interjection(said) or talk.STOCK_REMARKS.fullmatch(said)
    telling = is_question(reply).fit is Fit.NO or not talk.is_remark(said)
    return bool(OPEN_QUESTION.search(question.lower())) and telling and not aside
