"""Question Master: a question of theirs may be ignored, or answered with a question."""

import re
from collections.abc import Sequence

from referee.cards.master import MasterCard
from referee.decide import acoustic
from referee.decide.reading import Listening, Reading, move, talk
from referee.events import Heard, Hint, Purpose, Reason, line
from referee.game.state import Clock, Foul, Master, Table
from referee.game.step import Step
from referee.words import replies
from referee.words.finding import Fit
from referee.words.questions import is_question
from referee.words.talk import is_interjection, is_remark, without_fillers
from referee.words.text import plain

SECONDS = 5.0  # in which a reply begins; a house rule
SURE = 0.85  # of a question, and of an answer to it; set by judgement


class QuestionMaster(MasterCard):
    title = "Question Master"
    also = ("questions master",)
    icon = "M7 8c0-7 11-7 10 0-1 4-5 3-5 7M12 21v.1"
    how = (
        "When the Question Master asks something, stay silent or ask something back. Answering "
        "costs a card."
    )
    announcement = "{player} is Question Master."
    lines = {
        "drew_question_unheard": (
            "{player} is Question Master. I don't know that voice, so call the fouls yourselves."
        ),
        "answered_question": "That was an answer to {master}'s question.",
    }
    fault = "answered_question"
    clock_label = ""  # it is a trap

    def listen(self, listening: Listening) -> Reading | None:
        """Needs known voices: without them, anybody's question would be the master's."""
        master, heard = listening.table.master(self.key), listening.heard
        if not master or heard.overlapped or heard.faint or listening.is_turn:
            return None
        if heard.speaker != master.player:
            return _reply(listening, master)
        chance = acoustic.average([heard.first], lambda text: _asks(text, listening.table.names))
        if chance > SURE:
            why = "The Question Master asked a question."
            return Reading(Purpose.QUESTION, why, (move(_open_question, master, heard),), chance)
        return None if is_interjection(heard.text) else talk("", move(_drop_question, master))

    def line_for(self, table: Table, master: Master) -> str:
        return "drew_question" if master.player in table.voices else "drew_question_unheard"

    def run_clock(self, step: Step) -> None:
        master = step.table.masters[self.key]
        if master.clock and step.table.now > master.clock.deadline:
            master.clock = None


def _open_question(step: Step, master: Master, heard: Heard) -> None:
    master.word, master.cue = heard.text, heard.span
    master.clock = Clock(heard.span.end + SECONDS, SECONDS)


def _drop_question(step: Step, master: Master) -> None:
    """The talk has moved on, so what follows is no reply to the master."""
    master.clock = None


def _charge_answer(step: Step, master: Master, foul: Foul, sure: bool) -> None:
    step.charge(foul, sure)
    if step.table.doubt:  # one question to the table is enough
        master.clock = None


def _asks(text: str, players: Sequence[str]) -> bool:
    """A name at either end hides a question's wording: "you drove, didn't you Dev"."""
    names = "|".join(re.escape(plain(name)) for name in players)
    unaddressed = re.sub(f"^(?:{names}) | (?:{names})$", "", plain(text))
    stop = "." if text.rstrip().endswith((".", "!")) else ""
    return any(is_question(one).fit is Fit.YES for one in (text, unaddressed + stop))


def _reply(listening: Listening, master: Master) -> Reading | None:
    heard, said = listening.heard, plain(listening.heard.text)
    if not master.clock or not master.cue:
        return None
    if not without_fillers(said) and not (heard.typed and replies.HUMMED.fullmatch(said)):
        return None  # to a recogniser, "mhm" and a thoughtful "hmm" are alike
    if heard.span.start - master.cue.end > SECONDS:  # however long the referee spoke meanwhile
        return None
    caught = [foul.player for foul in listening.table.penalties if foul.earlier == master.cue]
    if caught and (heard.speaker in (None, *caught) or replies.GROAN.fullmatch(said)):
        return None
    passes = [heard.first]
    if not heard.typed and replies.answers(master.word, heard.text) is not Fit.NO:
        passes.append(listening.second_pass(heard.span, Hint()))
    chance = acoustic.average(passes, lambda text: replies.answers(master.word, text) is not Fit.NO)
    if chance <= SURE:
        why = "It does not answer the Question Master."
        return None if is_interjection(said) else talk(why, move(_drop_question, master))
    # After the first penalty, a sentence is more likely about that than about the question.
    if caught and not replies.YES_OR_NO.match(said) and is_remark(said):
        return None
    fault = line("answered_question", master=master.player)
    foul = Foul(heard.speaker, Reason.ANSWERED_QUESTION, fault, heard.span, heard.text, master.cue)
    why = f"It answers {master.player}'s question."
    sure = acoustic.average(passes, lambda text: replies.answers(master.word, text) is Fit.YES)
    return Reading(
        Purpose.ANSWERED_QUESTION, why, (move(_charge_answer, master, foul, sure > SURE),), chance
    )
