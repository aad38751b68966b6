"""The one place that decides what an utterance was.

It has one purpose, but may also hold a banned word, an echo's cue or an answer to the Question
Master. The listeners' chances are not on one scale, so they are asked in order, and one that is
not reached asks for no second look.
"""

import re
from collections.abc import Iterator, Sequence

from referee.events import Heard, Purpose, Trace
from referee.rules.cards import deck
from referee.rules.listeners import banned_word, command, topic, turn
from referee.rules.listeners.phrases import WAKE_WORDS
from referee.rules.reading import Listening, Reading, talk
from referee.rules.table.room import Loudness
from referee.rules.weighing.activity import Activity
from referee.words.talk import is_remark
from referee.words.text import tokens

SHORT_ANSWER = 3  # words
WORDS_OWED = (Purpose.CUE, Purpose.ECHO)


def choose(listening: Listening) -> list[Reading]:
    """The readings that hold, in the order in which their moves are to be played."""
    addressed = command.listen(listening)
    if addressed.purpose is not Purpose.TALK:
        return [addressed]
    if listening.table.finished:
        return [addressed, talk("The game is over.")]
    return [addressed, *in_play(listening)]


def in_play(listening: Listening) -> Iterator[Reading]:
    """The readings of speech that is no command."""
    table, heard, activity = listening.table, listening.heard, listening.activity
    audible = heard.text and not (heard.overlapped or heard.faint or table.stopped)
    if audible and heard.snr_db is not None:
        yield talk("", Loudness(heard.snr_db))
    if claimed := next(filter(None, (card.claim(listening) for card in deck.every())), None):
        yield claimed
    elif table.stopped:
        yield talk("Play is paused." if table.paused else "The table is deciding a challenge.")
    elif heard.speaker not in (None, *table.present):
        yield talk(f"{heard.speaker} is not playing.")
    else:
        held = [banned_word.listen(listening), *(card.listen(listening) for card in deck.every())]
        # A foul may cost its speaker the seventh card, so it is played first.
        yield from sorted(filter(None, held), key=lambda one: one.purpose in WORDS_OWED)
        if activity and _is_about_the_referee(listening, activity):
            yield talk("It is a remark about the referee.")
        elif activity and not any(one and one.whole for one in held):
            yield topic.listen(listening, activity) or turn.listen(listening, activity)


def _is_about_the_referee(listening: Listening, activity: Activity) -> bool:
    """With no answer beside it: "mango, the referee will like that" is a turn."""
    text = listening.heard.text
    if activity.cumulative or activity.awaits_topic or listening.fits(text):
        return False
    clauses = [tokens(clause) for clause in re.split("[,.;!?]", text)]
    about = [" ".join(one) for one in clauses if set(WAKE_WORDS) & set(one)]
    sentence = any(is_remark(one) or one.count(" ") >= SHORT_ANSWER for one in about)
    return sentence and not any(listening.fits(" ".join(one)) for one in clauses)


def trace(heard: Heard, readings: Sequence[Reading]) -> Trace:
    """The purpose is the weightiest of the readings, and the others add their reasons."""
    order = list(Purpose)
    told = sorted((one for one in readings if one.why), key=lambda one: order.index(one.purpose))
    idle = "It is no command, and no card in play listens for it."
    if not heard.text:
        idle = "It is the referee's own voice." if heard.overlapped else "It holds no words."
    chosen, *others = told or [talk(idle)]
    why = " ".join([chosen.why, *(one.why for one in others if one.purpose is not Purpose.TALK)])
    speaker = heard.speaker or chosen.speaker
    return Trace(
        heard.span, heard.text, speaker, chosen.purpose, chosen.chance, why, chosen.command
    )
